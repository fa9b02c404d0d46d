// What fires for a topic or a past event, why the near misses do not, and what matched nothing.

import { get, query, url } from "../api.js";
import { fill, h } from "../dom.js";
import { plural } from "../format.js";
import { topicSuggestions } from "../graph/wiring.js";
import { live, on } from "../live.js";
import { badge, load, page, section, time, topicText } from "../parts/blocks.js";
import { options, textInput } from "../parts/controls.js";
import { icon } from "../parts/icons.js";

export function explainView(_, signal) {
  const input = textInput({
    class: "code",
    list: "topics",
    required: true,
    "aria-label": "Topic",
    placeholder: "message.inbound.github.acme.site.issues.opened",
  });
  const [answer, unmatched] = [h("div.stack", { "aria-live": "polite" }), h("div.card")];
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

  function go({ params: { topic, event } }) {
    // A pattern is explained by a topic that it matches.
    asked = event ? { event } : { topic: topic?.replace(/(?<=^|\.)[*#](?=\.|$)/g, "any") };
    input.value = asked.topic ?? "";
    explain();
    load(unmatched, async () => strays(await get("/graph/unmatched", signal)));
  }

  function submit(event) {
    event.preventDefault();
    const hash = `#/explain${query({ topic: input.value.trim() })}`;
    if (location.hash === hash) explain();
    location.hash = hash;
  }

  on("workspace", signal, explain);
  const topics = topicSuggestions(live.graph).filter((topic) => !/[*#]/.test(topic));
  const form = h(
    "form.ask",
    { onsubmit: submit },
    input,
    h("datalist", { id: "topics" }, options(topics)),
    h("button.button.primary", "Explain"),
  );
  const lead = "What a topic fires and, for each near miss, why not. No agent is called.";
  return {
    element: page("Explain", lead, form, answer, section("Events that matched nothing", unmatched)),
    go,
  };
}

function report({ topic, matches, misses }, event) {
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
    misses.length > 0 && section("Near misses", h("div.card", misses.map(miss))),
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

function strays({ topics }) {
  const rows = topics.map((event) =>
    h(
      "div.finding",
      h("span.grow", topicText(event.topic)),
      h("small", plural(event.count, "event"), " · ", time(event.timestamp)),
      h("a.button.small.quiet", { href: `#/explain${query({ event: event.id })}` }, "Why?"),
      newRoute(event.topic),
    ),
  );
  return rows.length
    ? rows
    : h("div.finding.muted", "Every topic of the last 7 days starts something.");
}
