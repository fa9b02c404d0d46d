// The graph itself: nodes in HTML, over cables in SVG.

import { url } from "../api.js";
import { drawnIn, h, reconcile, svg } from "../dom.js";
import { live, on } from "../live.js";
import { isAimedAt, postpone } from "../steady.js";
import { enableArrows } from "./arrows.js";
import { enableDragging } from "./drag.js";
import { cablePath, layOut } from "./layout.js";
import { node } from "./nodes.js";
import { Pulses } from "./pulses.js";
import { describer } from "./wiring.js";

export class Board {
  #wires = svg("g");
  #nodes = h("div.nodes");
  #gap = h("div.gap", svg("svg.cables", { "aria-hidden": "true" }, this.#wires));
  #sheet = h(
    "div.sheet",
    h("h2.column.when", "When"),
    h("h2.column.skill", "Run"),
    h("h2.column.who", "On"),
    this.#gap,
    this.#nodes,
  );
  #pulses;
  #layout = null;
  #width = 0;
  #selected = {};

  element = h("div.board", { role: "group", "aria-label": "Routes" }, this.#sheet);

  constructor(signal) {
    this.#pulses = new Pulses(this.element, this.#gap);
    const resized = new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width === this.#width) return;
      this.#width = contentRect.width;
      this.#drawCables();
    });
    resized.observe(this.#gap);
    signal.addEventListener("abort", () => resized.disconnect());
    on("dispatch", signal, (execution) => this.#pulses.fire(execution));
    enableDragging(this.element, this.#gap);
    enableArrows(this.#nodes);
    for (const type of ["pointerover", "focusin"]) {
      this.element.addEventListener(type, ({ target }) =>
        this.#light(target.closest("a")?.dataset),
      );
    }
    this.element.addEventListener("pointerleave", () => this.#light());
  }

  /** Draw the latest wiring, unless that would move the node or label under the pointer. */
  follow(latest) {
    const layout = layOut(latest());
    const aimed = drawnIn(this.#nodes).find(({ element }) => isAimedAt(element))?.item;
    const stays = ({ id, y }) => id === aimed.id && y === aimed.y;
    if (!aimed || nodesOf(layout).some(stays)) this.#show(layout);
    else postpone(this.element, () => this.follow(latest));
  }

  draw(wiring) {
    this.#show(layOut(wiring));
  }

  #show(layout) {
    this.#layout = layout;
    this.#sheet.style.setProperty("--height", `${layout.height}px`);
    this.#sheet.classList.toggle("editable", live.graph.can.editRoutes);
    reconcile(this.#nodes, nodesOf(layout), node);
    this.#drawCables();
  }

  /** Mark `{route}`, `{agent}`, or with `{topic, agent}` a route that is being drafted. */
  select(selected) {
    this.#selected = selected;
    this.#drawCables();
    this.#nodes.querySelector(".selected:not(.trigger)")?.scrollIntoView({ block: "nearest" });
  }

  focusSelected() {
    this.#nodes.querySelector(".selected")?.focus();
  }

  #drawCables() {
    if (!this.#layout) return;
    const wires = [...this.#layout.cables, ...this.#draft()].map((cable) => {
      const { id, name, state, topic, target } = cable;
      return { id, name, state, topic, target, path: cablePath(cable, this.#width) };
    });
    reconcile(this.#wires, this.#width ? wires : [], wire); // not yet measured, or a phone
    this.#pulses.follow(this.#layout.cables, this.#width);
    const { route, agent, topic } = this.#selected;
    for (const element of this.#nodes.children) {
      const is = (key, value) => Boolean(value) && element.dataset[key] === value;
      element.classList.toggle(
        "selected",
        is("route", route) || is("agent", agent) || is("topic", topic),
      );
    }
    for (const element of this.#wires.children) {
      element.classList.toggle("selected", Boolean(route) && element.dataset.route === route);
    }
  }

  #draft() {
    const to = this.#layout.agents.find(({ name }) => name === this.#selected.agent)?.y;
    const starts = this.#layout.triggers.filter(({ topic }) => topic === this.#selected.topic);
    const from = starts.map(({ y }) => y).sort((a, b) => Math.abs(a - to) - Math.abs(b - to))[0];
    return from && to ? [{ id: "draft", state: "draft", from, y: from, to }] : [];
  }

  /** Bring forward the cables of whatever is under the pointer or has the focus. */
  #light(of = {}) {
    for (const element of this.#wires.children) {
      const shares = (key) => key in of && of[key] === element.dataset[key];
      element.classList.toggle("lit", ["cable", "topic", "agent"].some(shares));
    }
  }
}

/** In reading order: each trigger and its labels, then the agents. */
function nodesOf({ triggers, agents, heading }) {
  const describe = describer(live.graph);
  const editable = live.graph.can.editRoutes;
  const withLabels = ({ id, topic, y, cables }) => [
    {
      type: "trigger",
      id: `trigger ${id}`,
      topic,
      y,
      ...describe(topic),
      spare: !cables.length,
      editable,
    },
    ...cables.map((cable) => ({ ...cable, type: "label" })),
  ];
  return [
    ...triggers.filter(({ cables }) => cables.length).flatMap(withLabels),
    ...agents.map((agent) => ({ ...agent, type: "agent", id: `agent ${agent.name}` })),
    ...(heading ? [{ type: "heading", id: "heading", y: heading }] : []),
    ...triggers.filter(({ cables }) => !cables.length).flatMap(withLabels),
  ];
}

function wire({ id, name, state, topic, target, path }) {
  const open = name && (() => (location.hash = url`#/route/${name}`));
  return svg(
    "g.cable",
    {
      class: state,
      "data-cable": id,
      "data-route": name,
      "data-topic": topic,
      "data-agent": target,
      onclick: open,
    },
    svg("path.wire", { d: path }),
    name && svg("path.grip", { d: path }),
  );
}
