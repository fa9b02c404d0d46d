// The page's frame: which view the address asks for, and the header's state.

import { fill } from "./dom.js";
import { Draft } from "./drafts.js";
import { live, on, refresh, start } from "./live.js";
import { empty } from "./parts/blocks.js";
import { showProblems } from "./parts/problems.js";
import { steadily } from "./steady.js";
import { approvalsView } from "./views/approvals.js";
import { canvasView } from "./views/canvas.js";
import { executionsView } from "./views/executions.js";
import { explainView } from "./views/explain.js";
import { historyView } from "./views/history.js";
import { traceView } from "./views/trace.js";
import { usageView } from "./views/usage.js";

// A view takes the place and a signal that ends it. It gives `{element, go}`, where `go`, if it
// has one, moves it to another place without starting again.
const VIEWS = {
  executions: executionsView,
  approvals: approvalsView,
  explain: explainView,
  usage: usageView,
  history: historyView,
  trace: traceView,
};

const main = document.querySelector("main");
let shown = null;

/** "#/trace/abc?x=1" is `{name: "trace", id: "abc", params: {x: "1"}}`. */
function currentPlace() {
  const [, name, id, search] = location.hash.match(/^#?\/?([^/?]*)\/?([^?]*)\??(.*)$/s);
  return {
    name,
    id: new URLSearchParams(`id=${id.replace(/[+&]/g, encodeURIComponent)}`).get("id"),
    params: Object.fromEntries(new URLSearchParams(search)),
  };
}

function show() {
  const place = currentPlace();
  const view = Object.hasOwn(VIEWS, place.name) ? VIEWS[place.name] : canvasView;
  if (shown?.view !== view || !shown.go) {
    shown?.life.abort();
    const life = new AbortController();
    shown = { view, life, ...view(place, life.signal) };
    fill(main, shown.element);
    main.scrollTop = 0;
  }
  shown.go?.(place);
  markTab(view === canvasView ? "" : place.name.replace("trace", "executions"));
}

function markTab(name) {
  for (const tab of document.querySelectorAll(".tabs a")) {
    tab.ariaCurrent = tab.hash === `#/${name}` ? "page" : null;
    if (tab.ariaCurrent) document.title = `${tab.firstChild.textContent.trim()} · Patchbay`;
  }
}

on("connection", undefined, (open) => {
  const status = document.querySelector("#connection");
  status.dataset.open = open;
  status.firstChild.textContent = open ? "Live" : "Reconnecting";
});

on("graph", undefined, (graph) => {
  document.querySelector("#waiting").textContent = graph.approvals || "";
  steadily(main, () => showProblems(document.querySelector("#problems"), graph.problems));
  if (!shown) show();
});

document.querySelector("#sign-out").addEventListener("submit", () => {
  for (const name of Draft.names()) new Draft(name).discard();
});

addEventListener("hashchange", () => live.graph && show());
start();
refresh().catch((error) => fill(main, empty("alert", "The wiring did not load", error.message)));
