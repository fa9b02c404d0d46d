// One execution, as a row of the table.

import { url } from "../api.js";
import { h } from "../dom.js";
import { brief, clip, duration, short } from "../format.js";
import { briefMoney } from "../money.js";
import { badge, time, toneOf } from "./blocks.js";
import { actionButton } from "./execution-actions.js";

export const COLUMNS = ["Status", "Time", "Work", "Topic", "Result", "Spend", "Took", "Actions"];

export function row(item) {
  const took =
    item.startedAt && item.finishedAt && new Date(item.finishedAt) - new Date(item.startedAt);
  const work = [h("b", item.agent ?? "no agent"), " ", h("span.muted", item.skill)];
  const { topic, subject, summary } = item;
  const title = [topic, subject, summary].filter(Boolean).join("\n"); // the columns cut them short
  const trace = { href: url`#/trace/${item.correlationId}`, title };
  return h(
    "tr",
    { "data-id": item.id },
    h("td.status", badge(item.status)),
    h("td.time", time(item.createdAt)),
    h("td.work", h("a.cover", trace, work)),
    h("td.topic", h("code", brief(topic), subject && h("b", ` ${clip(subject, 20)}`))),
    h("td.result", marks(item), summary),
    h("td.spend", spent(item.usage)),
    h("td.took", took == null ? "" : duration(took)),
    h("td.actions", actionButton(item, { action: item.action })),
  );
}

/** Money where a price is known, and otherwise tokens. */
function spent(usage) {
  if (usage.cost > 0) return briefMoney(usage);
  return usage.totalTokens ? `${short(usage.totalTokens)} tokens` : "";
}

function marks({ id, asks, reason, retry, retryOf }) {
  return [
    asks > 0 && h("a.review", { href: url`#/approvals?executionId=${id}` }, "Review"),
    retry && h("span.mark", { class: toneOf(retry.status) }, `retried: ${retry.status}`),
    retryOf && h("span.mark", "a retry"),
    reason && h("code.reason", reason),
  ];
}
