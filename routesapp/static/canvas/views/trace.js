// One correlation on a timeline, as it ran.

import { get, post, query, url } from "../api.js";
import { fill, h } from "../dom.js";
import { duration, plural, whole } from "../format.js";
import { live, on } from "../live.js";
import { money, sumOf } from "../money.js";
import { throttled } from "../pacing.js";
import { badge, block, empty, note, page, time, toneOf } from "../parts/blocks.js";
import { button, toast } from "../parts/controls.js";
import { actionButton } from "../parts/execution-actions.js";
import { tile } from "../parts/icons.js";
import { reconcileSteadily } from "../steady.js";
import { rowsOf } from "./trace-rows.js";
import { transcriptOf } from "./transcript.js";

const DEEPEST_INDENT = 8;

export function traceView({ id }, signal) {
  const [lead, axis, list, notice] = [h("span"), h("div.axis"), h("div"), h("div")];
  const timeline = h("div.card.timeline", { hidden: true }, axis, list);
  const opened = new Map(); // by row: its transcript, if it has one, which outlasts a redraw

  function show(trace) {
    const rows = rowsOf(trace);
    const origin = rows.reduce((first, row) => Math.min(first, row.start || first), Infinity);
    const ends = rows.flatMap((row) => [
      row.start,
      ...row.spans.map((span) => span.end ?? Date.now()),
    ]);
    const length = Math.max(ends.reduce((last, end) => Math.max(last, end || 0), 0) - origin, 1);
    timeline.hidden = false;
    timeline.style.setProperty("--length", length);
    fill(lead, summary(trace));
    fill(
      axis,
      h("span", "What happened"),
      h(
        "div.ticks",
        [0, 0.5, 1].map((part) => h("span", duration(length * part))),
      ),
    );
    fill(
      notice,
      trace.truncated &&
        note("warn", "This chain is longer than a trace shows. These are its first steps."),
    );
    reconcileSteadily(list, rows, (row) => step(row, origin, opened, reload));
  }

  async function reload() {
    try {
      show(await get(url`/traces/${id}`, signal));
    } catch (error) {
      if (signal.aborted) return;
      const missing = empty(
        "search",
        "No such trace",
        "Nothing has this correlation id. It may have been pruned.",
      );
      fill(notice, error.status === 404 ? h("div.card", missing) : note("bad", error.message));
    }
  }

  const draw = throttled(500, reload);
  on("missed", signal, draw);
  on("executions", signal, (items) => items.some((item) => item.correlationId === id) && draw());
  // A recipe's turns, and a reply on its way, send no frame of their own.
  on("graph", signal, () => list.querySelector(".span.going") && draw());
  draw();
  const element = page("Trace", lead, notice, timeline);
  // Browsers offer a clipboard only over HTTPS and on localhost.
  if (navigator.clipboard)
    element.firstChild.append(button("Copy link", copyLink, { picture: "link" }));
  return { element };
}

async function copyLink() {
  await navigator.clipboard.writeText(location.href);
  toast("Copied. Whoever opens it must be signed in.");
}

function summary({ correlationId, events, executions }) {
  const spent = sumOf(executions.map(({ usage }) => usage));
  const counts = `${plural(events.length, "event")} · ${plural(executions.length, "execution")}`;
  return [
    time(events[0].timestamp),
    ` · ${counts} · `,
    spent.totalTokens > 0 && `${whole(spent.totalTokens)} tokens · `,
    money(spent) && `${money(spent)} · `,
    h("code", correlationId),
  ];
}

/** What a row says is drawn when it is opened, as a trace may have thousands of rows. */
function step(row, origin, opened, reload) {
  const body = h("div.said");
  const toggled = ({ target }) => {
    if (!target.open) opened.delete(row.id);
    else if (!opened.has(row.id)) opened.set(row.id, row.execution && transcriptOf(row.execution.id));
    fill(body, target.open && [details(row, origin), opened.get(row.id)]);
  };
  const took = row.spans.at(-1)?.end && duration(row.spans.at(-1).end - row.spans[0].start);
  return h(
    "details.step",
    {
      open: opened.has(row.id),
      ontoggle: toggled,
      vars: { depth: Math.min(row.depth, DEEPEST_INDENT) },
    },
    h(
      "summary",
      h(
        "span.what",
        tile(row.kind),
        h("span.lines", h("b", { title: row.title }, row.title), h("small", row.caption)),
        row.status && badge(row.status),
      ),
      h(
        "span.track",
        row.spans.map((span) => bar(span, origin)),
        !row.spans.length && h("span.instant", { vars: { start: row.start - origin } }),
      ),
      h("small.took", took),
      h(
        "span.act",
        row.execution && actionButton(row.execution, { afterwards: reload }),
        row.replyId && row.status === "queued" && cancelButton(row.replyId, reload),
      ),
    ),
    body,
  );
}

function cancelButton(replyId, afterwards) {
  if (!live.graph.can.controlExecutions) return null;
  const cancel = async () => toast((await post(url`/replies/${replyId}/cancel`)).detail);
  return button(h("span", "Cancel"), () => cancel().finally(afterwards), {
    picture: "stop",
    class: ["small", "quiet"],
    title: "Cancel this reply",
    "aria-label": "Cancel this reply",
  });
}

async function openTraceOf(executionId) {
  const { correlationId } = await get(url`/executions/${executionId}`);
  location.hash = url`#/trace/${correlationId}`;
}

function bar({ tone, start, end }, origin) {
  const vars = { start: start - origin, end: end ? end - origin : "var(--length)" };
  return h("span.span", { class: [toneOf(tone), !end && "going"], title: tone, vars });
}

function details(row, origin) {
  return [
    row.says.map(([caption, text]) => block(caption, text)),
    h(
      "div.links",
      h("span.muted", `Began ${duration(row.start - origin)} in`),
      row.route && h("a", { href: url`#/route/${row.route}` }, "Show the route"),
      row.carrierId && button("Open its batch", () => openTraceOf(row.carrierId), { class: "small" }),
      row.eventId &&
        h("a", { href: `#/explain${query({ event: row.eventId })}` }, "Explain this event"),
      row.replyId &&
        h("a", { href: url`/admin/routesapp/reply/${row.replyId}/change/` }, "Open in admin"),
      row.askerId && h("a", { href: url`#/approvals?executionId=${row.askerId}` }, "Review"),
    ),
  ];
}
