// The API's graph as triggers, cables and agents, narrowed by a search or to one agent.

import { plural } from "../format.js";
import { causesFirst } from "./chains.js";

const NO_AGENT = "(no agent)"; // cannot be an agent's name
const MOST_SEEN = 8; // unrouted topics on show, until a search asks for others
const WILDCARDS = ["*", "#"];
const NOTICES = {
  "dispatch.dropped.#": "Work is dropped",
  "agent.input.request.#": "A person is needed",
};

/** The part of a pattern before its first wildcard. */
export const stem = (pattern) => pattern.split(/\.?[*#]/)[0];

export function wiringOf(graph, { search, agent }) {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const found = (...texts) => words.every((word) => texts.join(" ").toLowerCase().includes(word));
  const all = cablesOf(graph);
  const cables = all.filter(
    (c) =>
      (!agent || c.target === agent) && found(c.name, c.topic, c.skill, c.target, c.description),
  );
  const reached = new Set(cables.map((cable) => cable.target));
  const wanted = (a) =>
    agent ? a.name === agent : found(a.name, a.description, ...a.skills.map((s) => s.name));
  const known = new Set(graph.agents.map((a) => a.name));
  const missing = [...reached].filter((name) => !known.has(name));
  const spare = spareTriggers(graph, all, agent).filter((topic) => found(topic));
  const seen = new Set(graph.seen.map(({ topic }) => topic));
  const surplus = new Set(spare.filter((topic) => seen.has(topic)).slice(MOST_SEEN));
  const onlyTriggers = !agent && !cables.length && spare.length > 0;
  return {
    cables,
    spare: spare.filter((topic) => !surplus.has(topic)),
    agents: [
      // A search that finds only a trigger leaves every agent, to drag it to.
      ...causesFirst(graph).filter((a) => reached.has(a.name) || wanted(a) || onlyTriggers),
      ...missing.map((name) => ({ name, missing: true, named: name !== NO_AGENT })),
    ],
  };
}

function cablesOf(graph) {
  const routes = graph.routes.map((route) => ({
    ...route,
    id: `route ${route.name}`,
    target: route.target ?? route.agent ?? NO_AGENT,
    state: stateOf(route),
  }));
  const implicit = graph.implicit.map((path, index) => ({
    ...path,
    id: `${path.routedBy} ${index}`,
    target: path.agent,
    state: "implicit",
  }));
  return [...routes, ...implicit];
}

function stateOf(route) {
  if (route.broken) return "broken";
  if (!route.enabled) return "disabled";
  if (!route.target) return "unresolved";
  if (route.loop) return "loop";
  return route.problems.length ? "warning" : "live";
}

/** Topics with no cable yet. */
function spareTriggers(graph, cables, agent) {
  const wired = new Set(cables.map((cable) => cable.topic));
  const agents = graph.agents.filter(({ name }) => !agent || name === agent);
  const topics = [
    ...graph.sources.map((source) => source.topic),
    ...graph.seen.filter(({ routed }) => !routed).map(({ topic }) => topic),
    ...agents.map((a) => a.outcomeTopic),
  ];
  return [...new Set(topics)].filter((topic) => !wired.has(topic));
}

export function topicSuggestions(graph) {
  return [
    ...graph.seen.map(({ topic }) => topic),
    ...graph.sources.map((source) => source.topic),
    ...graph.agents.map((agent) => agent.outcomeTopic),
    ...Object.keys(NOTICES),
  ];
}

/** Gives a function from a topic to what its node says: `{kind, title, detail}`. */
export function describer(graph) {
  const counts = new Map(
    graph.seen.filter(({ routed }) => !routed).map(({ topic, count }) => [topic, count]),
  );
  // The kinds come last, so that a topic looks the same before its source has been set up.
  const kinds = graph.sourceKinds.map((each) => ({ ...each, name: each.kind, enabled: true }));
  const sources = [...graph.sources, ...kinds];
  return (topic) => {
    const words = topic.split(".");
    const tail = (from) => words.slice(from).filter((word) => !WILDCARDS.includes(word));
    if (topic.startsWith("agent.outcome.")) {
      const status = words.length === 5 && tail(4)[0];
      const who = WILDCARDS.includes(words[2]) ? "Any agent" : words[2];
      return {
        kind: "outcome",
        title: status === "done" ? `${who} is done` : `${who} ends`,
        detail: status === "done" ? "outcome" : status,
      };
    }
    if (Object.hasOwn(NOTICES, topic)) return { kind: "alert", title: NOTICES[topic] };
    const source = sources.find((s) => `${topic}.`.startsWith(`${stem(s.topic)}.`));
    if (!source) {
      const detail = counts.has(topic) && plural(counts.get(topic), "event");
      return { kind: "topic", title: tail(0).slice(-3).join(" ") || "Any topic", detail };
    }
    const inRepo = source.kind === "github" && words.length > 5;
    const rest = tail(inRepo ? 5 : stem(source.topic).split(".").length).join(" ");
    const trouble = source.broken ? "broken file" : !source.enabled && "disabled";
    // One route for each repository is common, and then only this tells their triggers apart.
    const repo = inRepo && !WILDCARDS.includes(words[4]) && `in ${words[4]}`;
    const detail = trouble || repo || (rest ? source.name : source.kind);
    return { kind: source.kind, title: rest || source.name, detail };
  };
}
