// The canvas: the board, with a toolbar above, executions below, and a panel at the side.

import { fill, h, reconcile } from "../dom.js";
import { plural } from "../format.js";
import { Board } from "../graph/board.js";
import { wiringOf } from "../graph/wiring.js";
import { live, on } from "../live.js";
import { agentPanel } from "../panels/agent.js";
import { newRoutePanel } from "../panels/new-route.js";
import { palette } from "../panels/palette.js";
import { routePanel } from "../panels/route.js";
import { empty } from "../parts/blocks.js";
import { searchBox, select } from "../parts/controls.js";
import { executionList } from "../parts/execution-list.js";
import { icon } from "../parts/icons.js";

const PANELS = { new: newRoutePanel, route: routePanel, agent: agentPanel };

const filter = { search: "", agent: "" }; // kept while another view is open

export function canvasView(_, signal) {
  const board = new Board(signal);
  const search = searchBox("Search routes", () => narrow({ search: search.input.value }));
  const [agents, count, hint] = [h("span"), h("span.count"), h("div.hint")];
  const side = h("aside.side", { "aria-label": "Details" });
  const shelf = palette(signal);
  let panelLife = new AbortController();

  function narrow(change) {
    Object.assign(filter, change);
    board.element.scrollTop = 0;
    board.draw(wiringOf(live.graph, filter));
    draw();
  }

  function focusOn(agent) {
    search.input.value = "";
    narrow({ agent, search: "" });
    if (getComputedStyle(side).position === "fixed") location.hash = "#/"; // it covers the board
  }

  function draw() {
    const { graph } = live;
    const wiring = wiringOf(graph, filter);
    const shown = wiring.cables.filter((cable) => cable.name).length;
    const names = graph.agents.map((agent) => agent.name);
    board.follow(() => wiringOf(live.graph, filter));
    fill(
      count,
      shown < graph.routes.length && `${shown} of `,
      plural(graph.routes.length, "route"),
    );
    reconcile(agents, [{ id: "agents", names, chosen: filter.agent }], ({ chosen }) =>
      select("Focus on an agent", "All agents", names, chosen, (e) =>
        narrow({ agent: e.target.value }),
      ),
    );
    reconcile(hint, [{ id: situation(graph, wiring) }], ({ id }) =>
      h("div", { class: id }, advice(id)),
    );
  }

  function go(place) {
    const open = Object.hasOwn(PANELS, place.name) && PANELS[place.name];
    if (!open && side.contains(document.activeElement)) board.focusSelected();
    panelLife.abort();
    panelLife = new AbortController();
    const life = AbortSignal.any([signal, panelLife.signal]);
    fill(side, open ? open(place, life, { focusOn }) : shelf.element);
    if (!open) shelf.draw();
    side.classList.toggle("open", Boolean(open) || place.name === "add");
    board.select(place.name === "new" ? place.params : { [place.name]: place.id });
    if (place.name === "add") shelf.element.querySelector("input").focus();
    else if (open) (side.querySelector(place.name === "new" ? "input" : "h2") ?? side).focus();
  }

  search.input.value = filter.search;
  on("graph", signal, draw);
  addEventListener("keydown", (event) => shortcut(event, search.input), { signal });
  draw();
  const toolbar = h("div.toolbar", search.element, agents, count, starters());
  const stage = h("div.stage", toolbar, hint, board.element, dock(signal));
  return { element: h("div.canvas", stage, side), go };
}

function starters() {
  return [
    live.graph.readOnly && h("span.badge", { title: "Edits are made in git" }, "read-only"),
    h("a.button.narrow-only", { href: "#/add" }, "Browse"),
    live.graph.can.editRoutes &&
      h("a.button.primary", { href: "#/new", title: "New route (N)" }, icon("plus"), "New route"),
  ];
}

function shortcut(event, search) {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]"))
    return;
  if (event.key === "Escape") location.hash = "#/";
  if (event.target.matches("input, select, textarea")) return;
  const act = {
    "/": () => search.focus(),
    a: openPalette,
    n: () => live.graph.can.editRoutes && (location.hash = "#/new"),
  }[event.key];
  if (act) event.preventDefault();
  act?.();
}

function openPalette() {
  location.hash = "#/add";
  document.querySelector(".palette input")?.focus();
}

function situation(graph, { cables, agents, spare }) {
  if (!graph.agents.length && !graph.routes.length) return "no-agents";
  if (!cables.length && !agents.length && !spare.length) return "no-match";
  return graph.routes.length || !graph.can.editRoutes ? "wired" : "no-routes";
}

function advice(situation) {
  const add =
    live.graph.can.editAgents &&
    h("a", { href: "/admin/routesapp/agent/add/?kind=llm" }, "Add an agent");
  return {
    "no-agents": empty(
      "route",
      "Nothing is wired yet",
      "A route says: when this topic fires, this agent runs this skill. ",
      add ? [add, " to begin, or run "] : "To begin, run ",
      h("code", "patchbay init"),
      " for working examples.",
    ),
    "no-match": empty(
      "search",
      "Nothing matches",
      "Search by a route's name, description, topic, skill or agent.",
    ),
    "no-routes": h(
      "p",
      icon("route"),
      "Drag from a trigger to an agent, or press New route, to make your first route.",
    ),
  }[situation];
}

function dock(signal) {
  const testable = live.graph.can.publish && live.graph.routes.length > 0;
  const tip = testable && " Click a cable and send it a test event.";
  const nothing = () => h("p.muted", "Nothing has run yet.", tip);
  const list = executionList({ limit: 20, nothing }, signal);
  return h(
    "details.dock",
    { open: innerHeight > 600 && innerWidth > 720 },
    h("summary", icon("chevron"), "Latest executions", list.newer),
    list.element,
  );
}
