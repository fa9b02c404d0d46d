// An execution's transcript, which is loaded only when it is asked for.

import { get, query, url } from "../api.js";
import { fill, h } from "../dom.js";
import { duration, moment, pretty, whole } from "../format.js";
import { money } from "../money.js";
import { badge, note } from "../parts/blocks.js";
import { button } from "../parts/controls.js";

const DEEPEST_INDENT = 6;
const MOST_OPEN = 100; // entries; a longer transcript starts with all of them closed
const FIRST_SHOWN = 20_000; // characters of one text
const CAPTIONS = { model: ["Sent", "Reply"], tool: ["Arguments", "Result"] };

const kindInWords = (kind) => (kind === "api" ? "API" : kind[0].toUpperCase() + kind.slice(1));

/** A button that turns into the transcript. */
export function transcriptOf(executionId) {
  const [list, footer] = [h("div.entries"), h("div.buttons")];

  async function load(offset) {
    const page = await get(url`/executions/${executionId}/transcript` + query({ offset }));
    const open = !offset && page.entries.length <= MOST_OPEN;
    if (!offset) fill(list, page.notice && note("warn", page.notice));
    list.append(...page.entries.map((entry) => entryOf(entry, open && entry.kind !== "tools")));
    const unfinished = ["queued", "running", "pending"].includes(page.status);
    fill(
      footer,
      page.nextOffset && button("Show more", () => load(page.nextOffset)),
      unfinished && button("Refresh the transcript", () => load(0)),
    );
  }

  fill(
    footer,
    button("Show the transcript", () => load(0)),
  );
  return h("section.transcript", { "aria-label": "Transcript" }, list, footer);
}

function entryOf(entry, open) {
  const body = h("div.texts", open && texts(entry));
  const ontoggle = () => body.firstChild || fill(body, texts(entry));
  const byAgent = ["request", "answer"].includes(entry.kind);
  const vars = { indent: Math.min(entry.depth, DEEPEST_INDENT) };
  return h(
    "details.transcript-entry",
    { open, ontoggle, "data-kind": entry.kind, vars },
    h(
      "summary",
      h("span.kind", kindInWords(entry.kind)),
      h("b", [byAgent && entry.agent, entry.name].filter(Boolean).join(" · ")),
      entry.status && badge(entry.status),
      entry.error && !entry.status && badge("failed"),
      entry.verdict && badge(entry.verdict),
      entry.kept && badge("kept from an earlier try"),
      h("small", figures(entry)),
    ),
    body,
  );
}

function figures({ kind, startedAt, finishedAt, usage, attempts }) {
  const at = kind === "answer" ? finishedAt : (startedAt ?? finishedAt);
  const cached = usage?.cachedTokens ? ` (${whole(usage.cachedTokens)} cached)` : "";
  const tokens = usage?.inputTokens
    ? `${whole(usage.inputTokens)} in${cached}, ${whole(usage.outputTokens)} out`
    : usage?.totalTokens && `${whole(usage.totalTokens)} tokens`;
  return [
    attempts > 1 && `${attempts} attempts`,
    tokens,
    usage && money(usage),
    startedAt && finishedAt && duration(Date.parse(finishedAt) - Date.parse(startedAt)),
    at && moment(at),
  ]
    .filter(Boolean)
    .join(" · ");
}

function texts(entry) {
  const [input, output] = CAPTIONS[entry.kind] ?? ["Input", "Output"];
  const alone = ["request", "instructions", "history", "tools", "answer"].includes(entry.kind);
  const sent = () => entry.input.map(({ content }) => content ?? "(not recorded)").join("\n\n");
  return [
    entry.kind === "model"
      ? h("details", h("summary", input), text(null, sent()))
      : text(!alone && input, entry.input),
    text("Reasoning", entry.reasoning),
    text(!alone && output, entry.output),
    entry.toolCalls.map((call) => text(`Calls ${call.name}`, call.arguments)),
    text("Error", entry.error),
    entry.cut && h("small", "Only the start of this text was stored."),
  ];
}

function text(caption, value) {
  if (value == null || value === "") return null;
  const all = typeof value === "string" ? value : pretty(value);
  const shown = h("pre", { tabindex: 0 }, all.slice(0, FIRST_SHOWN));
  const rest = button(`Show all ${whole(all.length)} characters`, () => {
    shown.textContent = all;
    rest.remove();
  });
  return h("figure", caption && h("figcaption", caption), shown, all.length > FIRST_SHOWN && rest);
}
