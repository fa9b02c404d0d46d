// One agent: how it is doing, what it offers, and every path that leads to it.

import { post, query, url } from "../api.js";
import { h } from "../dom.js";
import { live, on } from "../live.js";
import { healthText, pauseButton, queueText, usages } from "../parts/agent-state.js";
import { approverFacts } from "../parts/approvers.js";
import { badge, facts, note, section, topicText } from "../parts/blocks.js";
import { button, toast } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { reconcileSteadily } from "../steady.js";
import { panel } from "./frame.js";

export function agentPanel({ id: name }, signal, { focusOn }) {
  const find = () => live.graph.agents.find((agent) => agent.name === name);
  const body = h("div.stack");
  const draw = () => {
    const parts = find()
      ? partsOf(find(), focusOn)
      : [["gone", null, () => note("warn", "There is no agent with this name.")]];
    const items = parts.map(([id, data, render]) => ({ id, data, render }));
    reconcileSteadily(body, items, ({ render }) => h("div.stack", render()));
  };
  on("graph", signal, draw);
  draw();
  return panel(find()?.kind ?? "alert", name, find()?.file, body);
}

/** Each part is drawn again only when its own data changes. */
function partsOf(agent, focusOn) {
  const paths = live.graph.implicit.filter((path) => path.agent === agent.name);
  const routes = live.graph.routes.filter(({ target }) => target === agent.name);
  const { health, problems, downReason, failing, skills } = agent;
  return [
    ["state", [health, problems, downReason, failing], () => condition(agent, focusOn)],
    ["use", agent, () => use(agent)],
    [
      "skills",
      skills,
      () =>
        section(
          "Skills",
          skills.map((s) => skill(agent, s)),
          !skills.length && h("p.muted", "It lists none."),
        ),
    ],
    ["routes", routes, () => routes.length > 0 && section("Routes", routes.map(route))],
    [
      "paths",
      paths,
      () => paths.length > 0 && section("Implicit paths, set in files", paths.map(path)),
    ],
    ["links", null, () => links(agent)],
  ];
}

function condition(agent, focusOn) {
  const waits = {
    paused: "Its work queues.",
    unreachable: `Its work waits: ${agent.downReason}`,
    stuck: agent.downReason,
    faulty: `Its work is still sent. The test said: ${agent.downReason}`,
    failing: `Its work is still sent. The latest failure: ${agent.failing?.cause}`,
  }[agent.health];
  return [
    agent.problems.map((problem) => note(agent.broken ? "bad" : "warn", problem)),
    agent.health !== "ok" &&
      note(agent.health === "paused" ? "warn" : "bad", h("b", `${healthText(agent)}. `), waits),
    h(
      "div.buttons",
      pauseButton(agent),
      testButton(agent),
      button("Focus", () => focusOn(agent.name), { picture: "search" }),
    ),
  ];
}

function testButton({ name }) {
  const test = async () => {
    const { ok, detail } = await post(url`/agents/${name}/test`);
    toast(detail, ok ? "good" : "bad");
  };
  return live.graph.can.pauseAgents && button("Test", test, { picture: "topic" });
}

function use(agent) {
  return [
    agent.description && h("p", agent.description),
    facts({
      Kind: agent.kind,
      Address: h("code", agent.host),
      Queue: queueText(agent) || "Empty",
      "At once": `Up to ${agent.concurrency}`,
      ...approverFacts(agent),
    }),
    section("Quota", usages(agent)),
  ];
}

function skill(agent, { name, description, destructive, expose }) {
  const newRoute = {
    href: `#/new${query({ agent: agent.name, skill: name })}`,
    "aria-label": `New route to ${name}`,
  };
  return h(
    "div.item",
    h("div.lines", h("b", name), description && h("small", description)),
    expose && badge("at /mcp"),
    destructive && badge("needs approval", "warn"),
    live.graph.can.editRoutes && h("a.button.small.quiet", newRoute, icon("plus"), "Route"),
  );
}

function route({ name, topic, skill, agent, enabled }) {
  const about = [skill, !agent && "chosen by its skill", !enabled && "disabled"].filter(Boolean);
  const link = h("a", { href: url`#/route/${name}` }, name);
  return h("div.path", link, topicText(topic), h("small", about.join(" · ")));
}

function path({ topic, why }) {
  return h("div.path", topicText(topic), h("small", why));
}

function links({ name, id }) {
  return h(
    "div.links",
    h("a", { href: `#/executions${query({ agent: name })}` }, "Executions"),
    h("a", { href: `#/history${query({ kind: "agent", name })}` }, "History"),
    live.graph.can.editAgents &&
      h("a", { href: url`/admin/routesapp/agent/${id}/change/` }, "Edit in admin"),
  );
}
