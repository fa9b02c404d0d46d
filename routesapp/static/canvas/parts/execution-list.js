// A live table of executions, which never holds more than a page of them.

import { get, post, query, url } from "../api.js";
import { fill, h, reconcile } from "../dom.js";
import { brief, clip, duration, short } from "../format.js";
import { live, on } from "../live.js";
import { throttled } from "../pacing.js";
import { badge, time } from "./blocks.js";
import { button, complain, toast } from "./controls.js";

const COLUMNS = ["Status", "Time", "Work", "Topic", "Result", "Tokens", "Took", "Actions"];
const STEADY_MS = 1200; // rows hold still for this long after the pointer moves over them

/** `filters` are the API's. Given a `cursor`, it shows that older page, and adds no rows. */
export function executionList({ filters = {}, cursor, limit, nothing, onpage }, signal) {
  const body = h("tbody");
  const notice = h("div");
  const head = h(
    "thead",
    h(
      "tr",
      COLUMNS.map((name) => h("th", { class: name.toLowerCase() }, name)),
    ),
  );
  const table = h("table.executions", { "aria-label": "Executions", hidden: true }, head, body);
  const passes = (item) => Object.entries(filters).every(([key, is]) => !is || item[key] === is);
  let rows = new Map();
  let arrived = null; // while a page is being fetched, what the socket has said meanwhile
  let steadyUntil = 0;

  const draw = throttled(200, () => {
    if (signal.aborted) return;
    if (performance.now() < steadyUntil) return void draw();
    reconcile(body, [...rows.values()], row);
    table.hidden = !rows.size;
    fill(notice, !rows.size && nothing());
  });

  function merge(items) {
    for (const item of items) {
      if (rows.get(item.id)?.finishedAt) continue;
      if (!passes(item)) rows.delete(item.id);
      else if (!cursor || rows.has(item.id)) rows.set(item.id, summary(item));
    }
    rows = new Map([...rows].sort(([a], [b]) => (a < b ? 1 : -1)).slice(0, limit));
    draw();
  }

  const fetchPage = throttled(100, async () => {
    arrived = [];
    try {
      const page = await get(`/executions${query({ ...filters, cursor, limit })}`, signal);
      rows = new Map(page.results.map((item) => [item.id, summary(item)]));
      merge(arrived);
      onpage?.(page);
    } catch (error) {
      complain(error);
    }
    arrived = null;
  });

  table.addEventListener("pointermove", () => (steadyUntil = performance.now() + STEADY_MS));
  table.addEventListener("click", () => (steadyUntil = 0));
  on("missed", signal, fetchPage);
  on("executions", signal, (items) => {
    arrived?.push(...items);
    if (!table.hidden || !arrived) merge(items);
  });
  fetchPage();
  return h("div.execution-list", table, notice);
}

/** An answer may be megabytes long, and a row shows one line of it. */
function summary({ text, detail, pending, ...item }) {
  return {
    ...item,
    says: clip(pending[0]?.prompt || detail || text || "", 200),
    asks: pending.length,
  };
}

function row(item) {
  const took =
    item.startedAt && item.finishedAt && new Date(item.finishedAt) - new Date(item.startedAt);
  const work = [h("b", item.agent ?? "no agent"), " ", h("span.muted", item.skill)];
  const title = [item.topic, item.says].filter(Boolean).join("\n"); // their columns cut them short
  const trace = { href: url`#/trace/${item.correlationId}`, title };
  return h(
    "tr",
    h("td.status", badge(item.status)),
    h("td.time", time(item.createdAt)),
    h("td.work", h("a.cover", trace, work)),
    h("td.topic", h("code", brief(item.topic))),
    h("td.result", item.reason && h("code.reason", item.reason), item.says),
    h("td.tokens", item.usage.totalTokens ? short(item.usage.totalTokens) : ""),
    h("td.took", took == null ? "" : duration(took)),
    h(
      "td.actions",
      item.asks > 0 && h("a.button.small", { href: "#/approvals" }, "Review"),
      executionAction(item),
    ),
  );
}

function executionAction(item) {
  if (!live.graph.can.controlExecutions) return null;
  const [verb, label, picture, told] = item.finishedAt
    ? ["retry", "Retry", "retry", "Queued again."]
    : ["interrupt", "Interrupt", "stop", "Interrupted."];
  const act = async () => {
    await post(url`/executions/${item.id}/${verb}`);
    toast(told);
  };
  return button(h("span", label), act, {
    picture,
    class: ["small", "quiet"],
    title: label,
    "aria-label": label,
  });
}
