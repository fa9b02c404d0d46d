// Executions, live and filtered. The filters are in the address, so that it can be shared.

import { query } from "../api.js";
import { fill, h } from "../dom.js";
import { live } from "../live.js";
import { empty, page } from "../parts/blocks.js";
import { options, select } from "../parts/controls.js";
import { executionList } from "../parts/execution-list.js";

const PAGE = 50;

export function executionsView(_, signal) {
  const { statuses, reasons, agents, routes } = live.graph;
  const choices = {
    status: statuses,
    reason: reasons,
    agent: agents.map(({ name }) => name),
    route: routes.map(({ name }) => name),
  };
  const selects = Object.fromEntries(
    Object.keys(choices).map((key) => {
      const choose = () => (location.hash = `#/executions${query(chosen())}`);
      return [key, select(`Filter by ${key}`, `Any ${key}`, [], null, choose)];
    }),
  );
  const chosen = () =>
    Object.fromEntries(Object.entries(selects).map(([key, { value }]) => [key, value]));
  const [list, pager] = [h("div.card"), h("div.buttons")];
  let listLife = new AbortController();

  function go({ params: { cursor, ...given } }) {
    for (const [key, control] of Object.entries(selects)) {
      fill(control, control.firstChild, options(choices[key], given[key]));
      control.value = given[key] ?? "";
    }
    const filters = chosen();
    const link = (label, at) =>
      h("a.button", { href: `#/executions${query({ ...filters, cursor: at })}` }, label);
    const onpage = ({ next }) =>
      fill(
        pager,
        cursor && link("Newest"),
        next && link("Older", new URL(next, location).searchParams.get("cursor")),
      );
    const nothing = () =>
      query(filters)
        ? empty("search", "None like that", "Any that pass these filters will appear here.")
        : empty(
            "list",
            "Nothing has run yet",
            "Each time a route fires, its execution appears here.",
          );
    listLife.abort();
    listLife = new AbortController();
    fill(
      list,
      executionList(
        { filters, cursor, limit: PAGE, nothing, onpage },
        AbortSignal.any([signal, listLife.signal]),
      ),
    );
  }

  const lead = "Every request to an agent, as it happens. One that a guard dropped says why.";
  return {
    element: page("Executions", lead, h("div.filters", Object.values(selects)), list, pager),
    go,
  };
}
