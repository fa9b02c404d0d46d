// Each change to a route, agent or source: who, when, and the diff.

import { cursorOf, get, query } from "../api.js";
import { fill, h, reconcile } from "../dom.js";
import { on } from "../live.js";
import { throttled } from "../pacing.js";
import { badge, empty, page, time } from "../parts/blocks.js";
import { complain } from "../parts/controls.js";
import { icon } from "../parts/icons.js";

const PAGE = 50;
const LINE_TONES = { "+": "good", "-": "bad", "@": "muted" };

export function historyView({ params: { kind, name, cursor } }, signal) {
  const [list, rest] = [h("div"), h("div")];
  const pager = h("div.buttons");
  const link = (label, at) =>
    h("a.button", { href: `#/history${query({ kind, name, cursor: at })}` }, label);
  const draw = throttled(500, async () => {
    try {
      const { results, next } = await get(
        `/changes${query({ kind, name, cursor, limit: PAGE })}`,
        signal,
      );
      reconcile(list, results, (change) => entry(change, change === results[0]));
      fill(
        rest,
        !results.length &&
          empty("list", "No changes yet", "Edits appear here, whether made here or in a file."),
      );
      fill(pager, cursor && link("Newest"), next && link("Older", cursorOf(next)));
    } catch (error) {
      complain(error);
    }
  });
  for (const news of ["graph", "missed"]) on(news, signal, draw);
  draw();
  const lead = name
    ? ["Changes to ", h("b", name), ". ", h("a", { href: "#/history" }, "Show all")]
    : "Each change to a route, agent or source, made here or in a file.";
  return { element: page("History", lead, h("div.card", list, rest), pager) };
}

function entry({ action, kind, name, by, at, diff, renamedFrom }, open) {
  const lines = diff.trimEnd().split("\n");
  const hunks = lines.slice(
    Math.max(
      0,
      lines.findIndex((line) => line.startsWith("@@")),
    ),
  );
  const was = renamedFrom && h("span.muted", ` from ${renamedFrom}`);
  const who = by === "file" ? "in its file" : `by ${by}`;
  return h(
    "details.change",
    { open },
    h(
      "summary",
      icon("chevron"),
      badge(renamedFrom ? "renamed" : action),
      h("span.grow", h("span.muted", kind), " ", h("b", name), was),
      h("small", who, " · ", time(at)),
    ),
    h(
      "pre.diff",
      hunks.map((line) => h("span", { class: LINE_TONES[line[0]] }, `${line}\n`)),
    ),
  );
}
