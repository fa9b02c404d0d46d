// Publishing an event that a route matches, and showing what it starts.

import { get, post, query, url } from "../api.js";
import { fill, h } from "../dom.js";
import { Draft, typeInto } from "../drafts.js";
import { clip, moment } from "../format.js";
import { firstOfChain } from "../graph/chains.js";
import { live, on } from "../live.js";
import { throttled } from "../pacing.js";
import { badge, load, note } from "../parts/blocks.js";
import { field, guarded, setError, textInput } from "../parts/controls.js";

const RESERVED = /^(agent|dispatch|command|flow)\./;
const MOST_SHOWN = 10;

export function testEvent(route, signal) {
  const first = firstOfChain(route, live.graph);
  if (!first || RESERVED.test(first.topic)) {
    return h("p.muted", "Only Patchbay publishes on this topic, and no route here leads to it.");
  }
  const element = h("div.stack");
  load(element, async () => [
    first !== route && h("p", "This follows an outcome, so the test starts at ", link(first), "."),
    form(await get(url`/graph/routes/${first.name}`), new Draft(`test ${first.name}`), signal),
  ]);
  return element;
}

const link = ({ name }) => h("a", { href: url`#/route/${name}` }, name);

function form({ sample, latest }, draft, signal) {
  const controls = {
    topic: textInput({ class: "code", required: true, value: sample.topic }),
    subject: textInput({ class: "code", value: sample.subject, placeholder: "Optional" }),
    payload: h("textarea.code", { rows: 6, spellcheck: "false" }, sample.payload),
  };
  const { topic, subject, payload } = controls;
  const result = h("div.stack", { role: "status" });
  let watching = new AbortController();

  async function send() {
    watching.abort();
    watching = new AbortController();
    fill(result);
    setError(payload, mistakeIn(payload.value));
    if (payload.ariaInvalid) return;
    try {
      const receipt = await post("/events", eventText(controls));
      watch(receipt, result, AbortSignal.any([signal, watching.signal]));
    } catch (error) {
      fill(result, note("bad", `Not sent. ${error.message}`));
    }
  }

  const offer = (label, event) => {
    const use = () => Object.keys(controls).forEach((k) => typeInto(controls[k], event[k] ?? ""));
    return h("button.chip", { type: "button", onclick: use }, label);
  };
  draft.attach(controls);
  return h(
    "form",
    { onsubmit: guarded(send) },
    h("p.muted", "This is a real event: every route that matches it calls its agent."),
    h(
      "div.chips",
      offer("Sample", sample),
      latest && offer(`Latest real event, ${moment(latest.timestamp)}`, latest),
    ),
    field("Topic", topic),
    field("Subject", subject),
    field("Payload", payload),
    h("div.buttons", h("button.button.primary", "Send test event")),
    result,
  );
}

function mistakeIn(json) {
  try {
    JSON.parse(json.trim() || "{}");
    return "";
  } catch (error) {
    return `This is not JSON: ${error.message}`;
  }
}

/** The payload goes as it was typed, since parsing it would round a long integer. */
function eventText({ topic, subject, payload }) {
  const envelope = JSON.stringify({
    id: `canvas-test-${crypto.getRandomValues(new BigUint64Array(1))[0].toString(16)}`,
    topic: topic.value.trim(),
    subject: subject.value.trim() || null,
  });
  return `${envelope.slice(0, -1)},"payload":${payload.value.trim() || "{}"}}`;
}

/** Keep `element` saying what has come of an event. */
function watch({ id, correlationId }, element, signal) {
  const outcome = h("div.stack", h("p.muted", "Sent, and waiting to be routed."));
  const trace = h("a", { href: url`#/trace/${correlationId}` }, "Open its trace");
  const why = h("a", { href: `#/explain${query({ event: id })}` }, "Explain it");
  const draw = throttled(300, () =>
    load(outcome, async () => {
      const { matched } = await get(url`/events/${id}`, signal);
      if (matched === null) {
        draw();
        return [...outcome.children];
      }
      if (!matched) return note("warn", "Sent, but it started nothing.");
      const { results } = await get(`/executions${query({ correlationId })}`, signal);
      return results.toReversed().slice(0, MOST_SHOWN).map(started);
    }),
  );
  fill(element, h("div.links", trace, why), outcome);
  on("executions", signal, (all) => all.some((e) => e.correlationId === correlationId) && draw());
  on("missed", signal, draw);
  draw();
}

function started({ agent, skill, status, summary }) {
  return h(
    "div.started",
    h("div.item", h("span.grow", h("b", agent ?? "no agent"), ` ${skill}`), badge(status)),
    summary && h("small", clip(summary, 300)),
  );
}
