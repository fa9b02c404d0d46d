// The controls that narrow the list of executions.

import { fill, h } from "../dom.js";
import { live } from "../live.js";
import { options, select } from "../parts/controls.js";

const AGE_MS = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

/** `onchange` is given the API's filters. `show` sets the controls, and gives the same. */
export function filterBar(onchange) {
  const { statuses, reasons, agents, routes } = live.graph;
  const choices = {
    status: statuses,
    reason: reasons,
    agent: agents.map(({ name }) => name),
    route: routes.map(({ name }) => name),
  };
  let filters = {};
  const change = (key, value) => onchange({ ...filters, [key]: value });
  const selects = Object.keys(choices).map((key) => [
    key,
    select(`Filter by ${key}`, `Any ${key}`, [], null, ({ target }) => change(key, target.value)),
  ]);
  const timeInput = (key) => {
    const chosen = ({ target: { value } }) => change(key, value && new Date(value).toISOString());
    return h("input", { type: "datetime-local", max: "9999-12-31T23:59", onchange: chosen });
  };
  const times = { since: timeInput("since"), until: timeInput("until") };
  const unmended = h("input", {
    type: "checkbox",
    onchange: () => change("unmended", unmended.checked),
  });

  function show({ status, reason, agent, route, since, until, unmended: onlyUnmended }) {
    filters = { status, reason, agent, route, since, until, unmended: onlyUnmended === "true" };
    for (const [key, control] of selects) {
      fill(control, control.firstChild, options(choices[key], filters[key]));
      control.value = filters[key] ?? "";
    }
    for (const [key, control] of Object.entries(times)) {
      const text = localTime(filters[key]);
      if (control.value !== text) control.value = text; // setting it would cut short the typing
    }
    unmended.checked = filters.unmended;
    return filters;
  }

  const element = h(
    "div.filters",
    selects.map(([, control]) => control),
    h("label.moment", h("span", "From"), times.since),
    h("label.moment", h("span", "To"), times.until),
    h("label.check", { title: "Did not succeed, and has not been retried" }, unmended, "Unmended"),
  );
  return { element, show };
}

/** A time or an age, as the API takes them, in the form of a `datetime-local` input. */
function localTime(text = "") {
  const age = text.match(/^(\d+)([smhdw])$/);
  const date = new Date(age ? Date.now() - age[1] * AGE_MS[age[2]] : text);
  const shifted = new Date(date - date.getTimezoneOffset() * AGE_MS.m);
  return shifted.toJSON()?.slice(0, 16) ?? "";
}
