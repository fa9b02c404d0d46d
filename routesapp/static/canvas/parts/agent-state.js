// An agent's health, queue and quota, wherever they are shown.

import { post, url } from "../api.js";
import { h } from "../dom.js";
import { duration, moment, short, whole } from "../format.js";
import { live, refresh } from "../live.js";
import { dollars, money } from "../money.js";
import { button, toast } from "./controls.js";

const NEARLY_FULL = 0.8;

export function healthText(agent) {
  if (agent.health === "paused") return `Paused by ${agent.pausedBy} at ${moment(agent.pausedAt)}`;
  if (agent.health === "unreachable") return `Down since ${moment(agent.downSince)}`;
  if (agent.health === "stuck") return `Stuck at ${moment(agent.downSince)}`;
  if (agent.health === "faulty") return "Failed its test";
  return agent.failing ? `Failing since ${moment(agent.failing.since)}` : "Ready";
}

export function queueText(agent) {
  const busy = ["running", "queued", "pending"].filter((status) => agent[status]);
  return busy.map((status) => `${short(agent[status])} ${status}`).join(" · ");
}

/** The used share of whichever limit is nearest, or null without a quota. */
export function quotaShare({ quota, used }) {
  const limited = ["executions", "tokens", "cost"].filter((unit) => quota?.[unit]);
  return limited.length ? Math.max(...limited.map((unit) => used[unit] / quota[unit])) : null;
}

export function bar(share) {
  const tone = share >= 1 ? "bad" : share >= NEARLY_FULL && "warn";
  return h("span.meter", { class: tone, vars: { share: Math.min(share, 1) } });
}

/** The executions, tokens and money that an agent or the workspace has used, each by its limit. */
export function usages({ quota, used }) {
  const span = duration((quota?.window ?? 3600) * 1000);
  const line = (unit, amount, words) => {
    const meter = quota?.[unit] && bar((used[unit] ?? 0) / quota[unit]);
    return h("div.usage", h("span", h("b", amount), `${words} in ${span}`, !meter && ", no limit"), meter);
  };
  const count = (unit) => {
    const noun = used[unit] === 1 ? unit.slice(0, -1) : unit;
    const words = quota?.[unit] ? ` of ${whole(quota[unit])} ${unit}` : ` ${noun}`;
    return line(unit, whole(used[unit]), words);
  };
  const spent = money(used) || (used.executions ? "no cost reported" : dollars(0));
  const cost = line("cost", spent, quota?.cost ? ` of ${dollars(quota.cost)}` : "");
  return [count("executions"), count("tokens"), cost];
}

export function pauseButton(agent) {
  const verb = agent.health === "paused" ? "resume" : "pause";
  const act = async () => {
    await post(url`/agents/${agent.name}/${verb}`);
    toast(verb === "pause" ? `Paused ${agent.name}; its work queues.` : `Resumed ${agent.name}.`);
    await refresh();
  };
  const [label, picture] = verb === "pause" ? ["Pause", "pause"] : ["Resume", "play"];
  return live.graph.can.pauseAgents && button(label, act, { picture });
}
