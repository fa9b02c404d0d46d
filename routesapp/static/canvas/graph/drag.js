// Drawing a cable from a trigger to an agent. Dropping it opens the form for a new route.

import { query } from "../api.js";
import { svg } from "../dom.js";
import { live } from "../live.js";
import { curve } from "./layout.js";

const SLACK = 5; // pixels that the pointer may wander in a click
const EDGE = 48; // this near the top or bottom, the board scrolls

export function enableDragging(board, gap) {
  board.addEventListener("pointerdown", (event) => {
    const trigger = event.target.closest(".trigger");
    // A finger on a node scrolls the board; on its port it draws.
    const draws = event.pointerType !== "touch" || event.target.matches(".port");
    if (trigger && draws && event.button === 0 && live.graph.can.editRoutes) {
      new Drag(board, gap, trigger, event);
    }
  });
}

class Drag {
  #life = new AbortController();
  #line = svg("path.drawing");
  #target = null;

  constructor(board, gap, trigger, start) {
    Object.assign(this, { board, gap, start, pointer: start, topic: trigger.dataset.topic });
    this.from = middleOf(trigger) - gap.getBoundingClientRect().top;
    const listen = (type, listener) =>
      addEventListener(type, listener, { signal: this.#life.signal });
    listen("pointermove", (event) => this.#move(event));
    listen("pointerup", () => this.#drop());
    listen("pointercancel", () => this.#end());
    listen("keydown", (event) => event.key === "Escape" && this.#end());
  }

  #move(event) {
    this.pointer = event;
    const moved = Math.hypot(event.x - this.start.x, event.y - this.start.y) > SLACK;
    if (!moved || this.#line.isConnected) return;
    this.gap.querySelector("svg").append(this.#line);
    this.board.classList.add("dragging");
    this.#frame();
  }

  #frame() {
    if (this.#life.signal.aborted) return;
    const { top, bottom } = this.board.getBoundingClientRect();
    const { y } = this.pointer;
    this.board.scrollTop += (Math.max(0, y - bottom + EDGE) - Math.max(0, top + EDGE - y)) / 3;
    this.#aim();
    requestAnimationFrame(() => this.#frame());
  }

  #aim() {
    const { x, y } = this.pointer;
    const gap = this.gap.getBoundingClientRect();
    this.#target?.classList.remove("aimed");
    this.#target = document.elementFromPoint(x, y)?.closest("a.agent");
    this.#target?.classList.add("aimed");
    const [endX, endY] = this.#target ? [gap.right, middleOf(this.#target)] : [x, y];
    this.#line.setAttribute(
      "d",
      `M0 ${this.from}${curve(0, this.from, endX - gap.left, endY - gap.top)}`,
    );
  }

  #drop() {
    if (this.#line.isConnected) this.#aim();
    const agent = this.#target?.dataset.agent;
    this.#end();
    if (agent) location.hash = `#/new${query({ topic: this.topic, agent })}`;
  }

  #end() {
    this.#life.abort();
    this.#line.remove();
    this.#target?.classList.remove("aimed");
    this.board.classList.remove("dragging");
  }
}

function middleOf(element) {
  const { top, height } = element.getBoundingClientRect();
  return top + height / 2;
}
