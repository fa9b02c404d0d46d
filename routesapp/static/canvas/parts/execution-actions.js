// Retry and Interrupt, for one execution or for all that pass some filters.

import { get, post, query, url } from "../api.js";
import { h } from "../dom.js";
import { plural, whole } from "../format.js";
import { live } from "../live.js";
import { badge, toneOf } from "./blocks.js";
import { button, confirm, toast } from "./controls.js";

const ACTIONS = {
  retry: { label: "Retry", done: "Retried", picture: "retry", act: retry },
  interrupt: { label: "Interrupt", done: "Interrupted", picture: "stop", act: interrupt },
};

export const actionFor = ({ finishedAt }) => (finishedAt ? "retry" : "interrupt");

/**
 * A button for an `action` that has ceased to apply is disabled, and never becomes the other.
 * `afterwards` is awaited once it has been pressed.
 */
export function actionButton(execution, { action = actionFor(execution), afterwards }) {
  if (!live.graph.can.controlExecutions) return null;
  const { label, picture, act } = ACTIONS[action];
  return button(h("span", label), () => act(execution).finally(afterwards), {
    picture,
    class: ["small", "quiet"],
    title: label,
    "aria-label": label,
    disabled: action !== actionFor(execution),
  });
}

async function interrupt({ id }) {
  await post(url`/executions/${id}/interrupt`);
  toast("Interrupted.");
}

/** Asks first if the retry would keep finished steps, and so not run them again. */
async function retry({ id, eventId }) {
  const run = async () => {
    const { message, status } = await post(url`/executions/${id}/retry`);
    toast(message, ["warn", "bad"].includes(toneOf(status)) ? "warn" : "good");
  };
  const { keeps, replayable } = await get(url`/executions/${id}/retry`);
  if (!keeps.length) return run();
  confirm({
    title: "Retry this execution?",
    content: keptSteps(keeps, replayable),
    choices: [
      ...(replayable ? [["Replay the event", () => replay(eventId)]] : []),
      ["Retry", run, "primary"],
    ],
  });
}

function keptSteps(names, replayable) {
  return [
    h("p", "A retry keeps the results of these finished steps, and does not run them again:"),
    h(
      "ul",
      names.map((name) => h("li", h("code", name))),
    ),
    replayable && h("p", "For a whole new run, replay the event through today's routes."),
  ];
}

async function replay(eventId) {
  const { correlationId, duplicate } = await post(url`/events/${eventId}/replay`);
  if (duplicate) toast("It was already replayed. This is that run; nothing is new.", "warn");
  else toast("Replayed through today's routes. This is the new run.");
  location.hash = url`#/trace/${correlationId}`;
}

/** Says how many executions of which status the action would take, and asks before it does. */
export function bulkButton(action, filters) {
  const { label, done, picture } = ACTIONS[action];
  const given = Object.fromEntries(Object.entries(filters).filter(([, value]) => value));
  const ask = async () => {
    const plan = await get(`/executions/${action}${query(given)}`);
    if (!plan.count) return toast(`None of these can be ${done.toLowerCase()}.`, "warn");
    const run = async () => {
      const { count } = await post(`/executions/${action}`, { ...given, asOf: plan.asOf });
      toast(`${done} ${plural(count, "execution")}.`);
    };
    confirm({
      title: `${label} ${plural(plan.count, "execution")}?`,
      content: [h("ul.tally", Object.entries(plan.byStatus).map(tallyLine)), h("p", plan.note)],
      choices: [[`${label} ${whole(plan.count)}`, run, "primary"]],
    });
  };
  const unfiltered = !Object.keys(given).length;
  return button(`${label} all…`, ask, {
    picture,
    class: "small",
    disabled: unfiltered,
    title: unfiltered ? "Choose a filter first" : "All that pass these filters, on every page",
  });
}

const tallyLine = ([status, count]) => h("li", h("b", whole(count)), " ", badge(status));
