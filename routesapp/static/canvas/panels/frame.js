// What every side panel has: a title, and a way to close it.

import { h } from "../dom.js";
import { icon, tile } from "../parts/icons.js";

export function panel(kind, title, caption, ...content) {
  const close = h(
    "a.button.quiet.square",
    { href: "#/", "aria-label": "Close", title: "Close (Esc)" },
    icon("close"),
  );
  return h(
    "div.panel",
    h(
      "header",
      tile(kind),
      h("div.lines", h("h2", { tabindex: -1 }, title), h("small", caption)),
      close,
    ),
    h("div.content", content),
  );
}
