// What was spent, and how much of each quota is used.

import { get, url } from "../api.js";
import { fill, h } from "../dom.js";
import { live, on } from "../live.js";
import { throttled } from "../pacing.js";
import { healthText, pauseButton, queueText, usages } from "../parts/agent-state.js";
import { note, page, section, toneOf } from "../parts/blocks.js";
import { tile } from "../parts/icons.js";
import { reconcileSteadily } from "../steady.js";
import { MEASURES, spending } from "./usage-spending.js";

let chosen; // the name of a measure; kept while another view is open

export function usageView(_, signal) {
  const [agents, shared, spent] = [h("div.card"), h("div.card"), h("div.spending-parts")];
  const drawAgents = () => {
    const rows = live.graph.agents.map((agent) => ({ ...agent, id: agent.name }));
    reconcileSteadily(agents, rows.length ? rows : [{ id: "" }], (agent) =>
      agent.id ? agentRow(agent) : h("div.finding.muted", "There are no agents yet."),
    );
  };
  const workspace = section("The workspace's quota", shared);
  workspace.hidden = true;
  let shown;
  const refresh = throttled(5000, async () => {
    try {
      const answer = await get("/spending", signal);
      if (shown === (shown = JSON.stringify(answer))) return;
      drawSpending(spent, answer);
      workspace.hidden = !answer.workspace;
      fill(shared, answer.workspace && workspaceRow(answer.workspace));
    } catch (error) {
      shown = null;
      if (error.name !== "AbortError") fill(spent, note("bad", error.message));
    }
  });
  on("graph", signal, drawAgents);
  on("graph", signal, refresh);
  on("executions", signal, refresh);
  drawAgents();
  refresh();
  const lead = "Where the money and the tokens go, and how much of each quota is used.";
  const parts = [section("Spent per day (UTC)", spent), workspace, section("Agents", agents)];
  return { element: page("Usage", lead, parts) };
}

function drawSpending(element, answer) {
  const current = chosen ?? (answer.spends.some(({ cost }) => cost > 0) ? "Cost" : "Tokens");
  const choice = (name) => {
    const choose = () => {
      chosen = name;
      drawSpending(element, answer);
      element.querySelector("[aria-pressed=true]").focus();
    };
    const pressed = String(name === current);
    return h("button.chip", { type: "button", "aria-pressed": pressed, onclick: choose }, name);
  };
  const switcher = h("div.measures", Object.keys(MEASURES).map(choice));
  fill(element, spending(answer, MEASURES[current], switcher));
}

function workspaceRow(workspace) {
  return h("div.agent-row", tile("route"), h("div.lines", "All agents together"), usages(workspace));
}

function agentRow(agent) {
  const state = [healthText(agent), queueText(agent)].filter(Boolean).join(" · ");
  const tone = toneOf(agent.health);
  return h(
    "div.agent-row",
    tile(agent.kind),
    h(
      "div.lines",
      h("a", { href: url`#/agent/${agent.name}` }, agent.name),
      h("span.state", { class: tone, title: agent.downReason ?? agent.failing?.cause }, state),
    ),
    usages(agent),
    h("div.end", pauseButton(agent)),
  );
}
