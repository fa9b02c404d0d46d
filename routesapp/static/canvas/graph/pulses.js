// A spark along a cable for each dispatch. In a flood, as many as an eye can follow.

import { h, svg } from "../dom.js";
import { cablePath } from "./layout.js";
import { stem } from "./wiring.js";

const TRAVEL_MS = 900;
const SPACING_MS = 150; // between two on one cable
const MOST = 30;
const STEPS = 24;

const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Pulses {
  #layer = h("div.pulses");
  #routes = new Map();
  #implicit = [];
  #resting = new Set();
  #width = 0;
  #view = { top: 0, height: 0 }; // kept here, as asking the board would force a layout

  constructor(board, gap) {
    gap.append(this.#layer);
    const measure = () => (this.#view = { top: board.scrollTop, height: innerHeight });
    board.addEventListener("scroll", measure, { passive: true });
    measure();
  }

  follow(cables, width) {
    this.#routes = new Map(cables.filter(({ name }) => name).map((cable) => [cable.name, cable]));
    this.#implicit = cables.filter(({ name }) => !name);
    this.#width = width;
  }

  fire(execution) {
    if (document.hidden || this.#layer.childElementCount >= MOST) return;
    const cable = this.#cableOf(execution);
    if (!cable || this.#resting.has(cable.id) || !this.#inView(cable)) return;
    const dropped = execution.status === "dropped";
    const spark = h("span.pulse", { class: dropped && "dropped", "data-cable": cable.id });
    const journey = calm.matches ? [1, 1] : [0, dropped ? 0.8 : 1];
    const frames = {
      transform: positions(cablePath(cable, this.#width), ...journey),
      opacity: [0.4, 1, 1, 1, 1, dropped ? 0 : 0.6],
    };
    this.#layer.append(spark);
    const flight = spark.animate(frames, { duration: TRAVEL_MS, easing: "ease-in-out" });
    flight.onfinish = () => spark.remove();
    this.#resting.add(cable.id);
    setTimeout(() => this.#resting.delete(cable.id), SPACING_MS);
  }

  #cableOf({ route, routedBy, agent, topic }) {
    if (route) return this.#routes.get(route);
    const carries = (cable) => topic?.toLowerCase().startsWith(stem(cable.topic).toLowerCase());
    return this.#implicit.find((c) => c.routedBy === routedBy && c.target === agent && carries(c));
  }

  #inView({ from, to }) {
    const { top, height } = this.#view;
    return Math.max(from, to) > top && Math.min(from, to) < top + height;
  }
}

/** Transforms, unlike a motion path, are animated without repainting the board. */
function positions(d, from, to) {
  const path = svg("path", { d });
  const length = path.getTotalLength();
  return Array.from({ length: STEPS + 1 }, (_, step) => {
    const { x, y } = path.getPointAtLength(length * (from + ((to - from) * step) / STEPS));
    return `translate(${x}px, ${y}px)`;
  });
}
