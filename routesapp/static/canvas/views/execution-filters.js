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
  const checkbox = (key) =>
    h("input", { type: "checkbox", onchange: ({ target }) => change(key, target.checked) });
  const boxes = { unmended: checkbox("unmended"), hideSkipped: checkbox("hideSkipped") };

  function show({ status, reason, agent, route, since, until, ...ticked }) {
    filters = { status, reason, agent, route, since, until };
    for (const [key, box] of Object.entries(boxes)) {
      filters[key] = box.checked = ticked[key] === "true";
    }
    for (const [key, control] of selects) {
      fill(control, control.firstChild, options(choices[key], filters[key]));
      control.value = filters[key] ?? "";
    }
    for (const [key, control] of Object.entries(times)) {
      const text = localTime(filters[key]);
      if (control.value !== text) control.value = text; // setting it would cut short the typing
    }
    return filters;
  }

  const element = h(
    "div.filters",
    selects.map(([, control]) => control),
    h("label.moment", h("span", "From"), times.since),
    h("label.moment", h("span", "To"), times.until),
    check(boxes.unmended, "Unmended", "Did not succeed, and has not been retried"),
    check(boxes.hideSkipped, "Hide skipped", "Leave out the events that a recipe skipped"),
  );
  return { element, show };
}

const check = (box, label, title) => h("label.check", { title }, box, label);

/** A time or an age, as the API takes them, in the form of a `datetime-local` input. */
function localTime(text = "") {
  const age = text.match(/^(\d+)([smhdw])$/);
  const date = new Date(age ? Date.now() - age[1] * AGE_MS[age[2]] : text);
  const shifted = new Date(date - date.getTimezoneOffset() * AGE_MS.m);
  return shifted.toJSON()?.slice(0, 16) ?? "";
}
