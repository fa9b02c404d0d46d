// What fires for a topic or a past event, why the near misses do not, and what matched nothing.

import { get, query, url } from "../api.js";
import { fill, h } from "../dom.js";
import { plural } from "../format.js";
import { topicSuggestions } from "../graph/wiring.js";
import { live, on } from "../live.js";
import { throttled } from "../pacing.js";
import { badge, load, page, section, time, topicText } from "../parts/blocks.js";
import { complain, options, textInput } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { reconcileSteadily } from "../steady.js";

const STRAYS_MS = 3000;

export function explainView(_, signal) {
  const input = textInput({
    class: "code",
    list: "topics",
    required: true,
    "aria-label": "Topic",
    placeholder: "message.inbound.github.acme.site.issues.opened",
  });
  const content = textInput({
    "aria-label": "Content",
    placeholder: "What the message says, for keywords",
  });
  const answer = h("div.stack", { "aria-live": "polite" });
  let asked = {};
  let asking = new AbortController();

  function explain() {
    asking.abort();
    asking = new AbortController();
    if (!query(asked)) return fill(answer);
    load(answer, async () => {
      const explanation = await get(`/explain${query(asked)}`, asking.signal);
      const event = asked.event && (await get(url`/events/${asked.event}`, asking.signal));
      if (event) input.value = event.topic;
      return report(explanation, event);
    });
  }

  function go({ params: { topic, content: said, event } }) {
    // A pattern is explained by a topic that it matches.
    const example = topic?.replace(/(?<=^|\.)[*#](?=\.|$)/g, "any");
    asked = event ? { event } : { topic: example, content: example && said };
    input.value = asked.topic ?? "";
    content.value = asked.content ?? "";
    explain();
  }

  function submit(event) {
    event.preventDefault();
    const hash = `#/explain${query({ topic: input.value.trim(), content: content.value.trim() })}`;
    if (location.hash === hash) explain();
    location.hash = hash;
  }

  for (const news of ["workspace", "missed"]) on(news, signal, explain);
  const topics = topicSuggestions(live.graph).filter((topic) => !/[*#]/.test(topic));
  const form = h(
    "form.ask",
    { onsubmit: submit },
    input,
    content,
    h("datalist", { id: "topics" }, options(topics)),
    h("button.button.primary", "Explain"),
  );
  const lead = "What a topic fires and, for each near miss, why not. No agent is called.";
  const unmatched = section("Events that matched nothing", strays(signal));
  return { element: page("Explain", lead, form, answer, unmatched), go };
}

function report({ topic, matches, misses, moreMisses, waits }, event) {
  const trace = event && h("a", { href: url`#/trace/${event.correlationId}` }, "Open its trace");
  const nothing = h(
    "div.finding",
    h("span.grow.muted", event ? "Nothing fired." : "Nothing would fire."),
    newRoute(topic),
  );
  return [
    event && h("p.muted", "The event that arrived at ", time(event.timestamp), ". ", trace),
    section(
      event ? "Fired" : "Fires",
      h("div.card", matches.length ? matches.map(match) : nothing),
    ),
    waits.length > 0 && section("Waits", h("div.card", waits.map(endedWait))),
    misses.length > 0 && section("Near misses", h("div.card", misses.map(miss))),
    moreMisses > 0 && h("p.muted", `${moreMisses} more, less likely, not shown.`),
  ];
}

const routeLink = (name) => h("a", { href: url`#/route/${name}` }, name);

function match({ route, routedBy, skill, agent, guard, status }) {
  const how = route ? routeLink(route) : h("b", `By ${routedBy}`);
  const said = h(
    "div.grow",
    how,
    h("p", h("b", agent), " runs ", h("code", skill)),
    guard && h("p.muted", guard),
  );
  return h("div.finding.good", icon("check"), said, status && badge(status));
}

function endedWait({ executionId, why }) {
  const href = url`/admin/routesapp/execution/${executionId}/change/`;
  const said = h("div.grow", h("a", { href }, `Execution ${executionId}`), h("p", why));
  return h("div.finding.good", icon("check"), said);
}

function miss({ route, why }) {
  return h(
    "div.finding.warn",
    icon("close"),
    h("div.grow", route && routeLink(route), h("p", why)),
  );
}

function newRoute(topic) {
  return (
    live.graph.can.editRoutes &&
    h("a.button.small", { href: `#/new${query({ topic })}` }, icon("plus"), "New route")
  );
}

/** Fetched again only when the unrouted traffic has changed, as it looks through a week. */
function strays(signal) {
  const list = h("div.card");
  const draw = throttled(STRAYS_MS, async () => {
    try {
      const { topics } = await get("/graph/unmatched", signal);
      reconcileSteadily(list, topics.length ? topics : [{ id: "" }], stray);
    } catch (error) {
      complain(error);
    }
  });
  let known;
  const follow = () => {
    const unrouted = JSON.stringify(live.graph.seen.filter(({ routed }) => !routed));
    if (unrouted !== known) draw();
    known = unrouted;
  };
  on("graph", signal, follow);
  on("workspace", signal, draw);
  follow();
  return list;
}

function stray({ id, topic, count, timestamp }) {
  if (!id) return h("div.finding.muted", "Every topic of the last 7 days starts something.");
  return h(
    "div.finding",
    h("span.grow", topicText(topic)),
    h("small", plural(count, "event"), " · ", time(timestamp)),
    h("a.button.small.quiet", { href: `#/explain${query({ event: id })}` }, "Why?"),
    newRoute(topic),
  );
}
