// Each agent's use against its quota, and tokens per route and day.

import { get, url } from "../api.js";
import { h } from "../dom.js";
import { short, whole } from "../format.js";
import { live, on } from "../live.js";
import { throttled } from "../pacing.js";
import { healthText, pauseButton, queueText, usage } from "../parts/agent-state.js";
import { empty, load, page, section, toneOf } from "../parts/blocks.js";
import { tile } from "../parts/icons.js";
import { reconcileSteadily } from "../steady.js";

const MOST_ROUTES = 50;
const DAY_MS = 86_400_000;

const dayName = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  timeZone: "UTC",
});
const sum = (rows) => rows.reduce((total, { tokens }) => total + tokens, 0);

export function usageView(_, signal) {
  const [agents, spending] = [h("div.card"), h("div.card.scrolls")];
  const drawAgents = () => {
    const rows = live.graph.agents.map((agent) => ({ ...agent, id: agent.name }));
    reconcileSteadily(agents, rows.length ? rows : [{ id: "" }], (agent) =>
      agent.id ? agentRow(agent) : h("div.finding.muted", "There are no agents yet."),
    );
  };
  const drawSpending = throttled(5000, () =>
    load(spending, async () => table(await get("/spending", signal))),
  );
  on("graph", signal, drawAgents);
  on("executions", signal, drawSpending);
  drawAgents();
  drawSpending();
  const lead = "What each agent has used of its quota, and where the tokens go.";
  return {
    element: page(
      "Usage",
      lead,
      section("Agents", agents),
      section("Tokens per route and day (UTC)", spending),
    ),
  };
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
    usage(agent, "executions"),
    usage(agent, "tokens"),
    h("div.end", pauseButton(agent)),
  );
}

function table({ days: length, spends: rows }) {
  if (!rows.length)
    return empty("sparkle", "No tokens yet", `No agent has reported any in the last ${length} days.`);
  const days = Array.from({ length }, (_, back) =>
    new Date(Date.now() - back * DAY_MS).toISOString().slice(0, 10),
  );
  const routes = [...Map.groupBy(rows, (row) => row.route)].sort(([, a], [, b]) => sum(b) - sum(a));
  const most = rows.reduce((top, { tokens }) => Math.max(top, tokens), 1);
  const line = (name, own, shaded) => {
    const byDay = Map.groupBy(own, (row) => row.day);
    const cells = days.map((day) => sum(byDay.get(day) ?? []));
    return h(
      "tr",
      h("th", { scope: "row" }, name),
      h("td.total", short(sum(own))),
      cells.map((tokens) => cell(tokens, shaded ? tokens / most : 0)),
    );
  };
  const name = (route) =>
    route ? h("a", { href: url`#/route/${route}` }, route) : "Without a route";
  const first = routes.length > MOST_ROUTES ? `The ${MOST_ROUTES} dearest routes` : "Route";
  return h(
    "table.spending",
    h(
      "thead",
      h(
        "tr",
        h("th", first),
        h("th", "Total"),
        days.map((day) => h("th", dayName.format(new Date(day)))),
      ),
    ),
    h(
      "tbody",
      routes.slice(0, MOST_ROUTES).map(([route, own]) => line(name(route), own, true)),
    ),
    h("tfoot", line("All routes", rows, false)),
  );
}

function cell(tokens, heat) {
  return h(
    "td",
    { title: `${whole(tokens)} tokens`, class: !tokens && "muted", vars: { heat } },
    tokens ? short(tokens) : "·",
  );
}
