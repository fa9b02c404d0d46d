// Small pieces that show something.

import { fill, h } from "../dom.js";
import { clip, moment } from "../format.js";
import { icon } from "./icons.js";

const LONGEST_BLOCK = 20_000;
const TONES = {
  good: ["done", "ok", "approved", "sent", "created"],
  busy: ["running", "updated"],
  warn: ["pending", "open", "paused", "timeout", "incomplete", "dropped", "expired"],
  bad: ["error", "unreachable", "faulty", "failing", "stuck", "rejected", "failed", "removed"],
};

export const toneOf = (word) => Object.keys(TONES).find((tone) => TONES[tone].includes(word));
export const badge = (word, tone = toneOf(word)) => h("span.badge", { class: tone }, word);
export const time = (iso) => h("time", { datetime: iso, title: iso }, moment(iso));

export function note(tone, ...content) {
  return h(
    "div.note",
    { class: tone },
    icon(tone === "good" ? "check" : "alert"),
    h("div", content),
  );
}

export function empty(picture, title, ...content) {
  return h("div.empty", icon(picture), h("h3", title), h("p", content));
}

export function page(title, lead, ...content) {
  return h("div.page", h("header", h("h1", title), h("p", lead)), content);
}

export const section = (title, ...content) => h("section.section", h("h3", title), content);

/** Text as it was written, under a caption. */
export function block(caption, text) {
  return text && h("figure", h("figcaption", caption), h("pre", clip(text, LONGEST_BLOCK)));
}

/** A definition list, of the entries that have a value. */
export function facts(entries) {
  const known = Object.entries(entries).filter(([, value]) => value);
  return h(
    "dl.facts",
    known.map(([name, value]) => [h("dt", name), h("dd", value)]),
  );
}

/** A topic that may wrap at its dots. */
export function topicText(topic) {
  return h(
    "code",
    topic.split(/(?<=\.)/).map((word) => [word, h("wbr")]),
  );
}

/** Fill `element` with what `work` gives, or with the reason that it failed. */
export async function load(element, work) {
  try {
    fill(element, await work());
  } catch (error) {
    if (error.name !== "AbortError") fill(element, note("bad", error.message));
  }
}
