// Executions, live and filtered. The filters are in the address, so that it can be shared.

import { get, query } from "../api.js";
import { fill, h } from "../dom.js";
import { plural } from "../format.js";
import { live, on } from "../live.js";
import { throttled } from "../pacing.js";
import { empty, load, page } from "../parts/blocks.js";
import { bulkButton } from "../parts/execution-actions.js";
import { executionList } from "../parts/execution-list.js";
import { filterBar } from "./execution-filters.js";

const PAGE = 50;
const RECOUNT_MS = 2000;

export function executionsView(_, signal) {
  const bar = filterBar((filters) => (location.hash = `#/executions${query(filters)}`));
  const [summary, table, pager] = [h("div.list-head"), h("div.card"), h("div.buttons")];
  let listLife = new AbortController();

  function go({ params: { cursor, ...given } }) {
    listLife.abort();
    listLife = new AbortController();
    const life = AbortSignal.any([signal, listLife.signal]);
    const filters = bar.show(given);
    const link = (label) => h("a.button", { href: `#/executions${query(filters)}` }, label);
    const older = link("Older");
    const ondraw = (next) => {
      older.hidden = !next;
      older.href = `#/executions${query({ ...filters, cursor: next })}`;
    };
    const nothing = () => (query(filters) ? noneLikeThat() : noneYet());
    const list = executionList({ filters, cursor, limit: PAGE, nothing, ondraw }, life);
    const actions = live.graph.can.controlExecutions ? ["retry", "interrupt"] : [];
    const buttons = actions.map((action) => bulkButton(action, filters));
    ondraw(null);
    fill(summary, counter(filters, life), list.newer, h("div.buttons", buttons));
    fill(table, list.element);
    fill(pager, cursor && link("Newest"), older);
    document.querySelector("main").scrollTop = 0;
  }

  const lead = "Every request to an agent, as it happens. One that a guard dropped says why.";
  return { element: page("Executions", lead, bar.element, summary, table, pager), go };
}

const noneLikeThat = () =>
  empty("search", "None like that", "Any that pass these filters will appear here.");
const noneYet = () =>
  empty("list", "Nothing has run yet", "Each time a route fires, its execution appears here.");

function counter(filters, signal) {
  const element = h("span.count");
  const recount = throttled(RECOUNT_MS, () =>
    load(element, async () => {
      const { count, exact } = await get(`/executions/count${query(filters)}`, signal);
      return `${exact ? "" : "More than "}${plural(count, "execution")}`;
    }),
  );
  for (const news of ["executions", "missed"]) on(news, signal, recount);
  recount();
  return element;
}
