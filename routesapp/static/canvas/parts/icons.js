// Line icons on a 20 × 20 grid.

import { h, svg } from "../dom.js";
import { live } from "../live.js";

const circle = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const PATHS = {
  github: `${circle(6, 4.5, 2)}${circle(6, 15.5, 2)}${circle(14, 6.5, 2)}M6 6.5v7M14 8.5c0 4-8 1.5-8 5`,
  slack: "M8 3 6.5 17M13.5 3 12 17M3.5 7.5h13.5M3 12.5h13.5",
  webhook: "M10 3v9M6.5 8.5 10 12l3.5-3.5M3.5 12v3a2 2 0 0 0 2 2h9a2 2 0 0 0 2-2v-3",
  cron: `${circle(10, 10, 7)}M10 6v4l2.5 2`,
  topic: "M11 2.5 4.5 11H10l-1 6.5L15.5 9H10z",
  outcome: "M7.5 4 4 7.5 7.5 11M4 7.5h8a4.25 4.25 0 0 1 0 8.5H8",
  globe: `${circle(10, 10, 7)}M3 10h14M10 3c-4 4-4 10 0 14M10 3c4 4 4 10 0 14`,
  exchange: "M4 7h12l-3-3M16 13H4l3 3",
  sparkle: "M9 4c.6 4 2 5.4 6 6.5-4 1.1-5.4 2.5-6 6.5-.6-4-2-5.4-6-6.5C7 9.4 8.4 8 9 4zM15.5 2.5v4M13.5 4.5h4",
  code: "M7 6 3 10l4 4M13 6l4 4-4 4M11 4.5 9 15.5",
  terminal: "M3 4h14v12H3zM6 8l2.5 2L6 12M10.5 12.5H14",
  robot: "M4 7h12v9H4zM10 7V3.5M7.5 10.5v1.5M12.5 10.5v1.5M2 10.5v2M18 10.5v2",
  skill: "M10 3l7 7-7 7-7-7z",
  route: `${circle(4.5, 5.5, 2)}${circle(15.5, 14.5, 2)}M6.5 5.5c6 0 1 9 7 9`,
  alert: "M10 3 2.5 16.5h15zM10 8.5v3.5M10 14.3v.1",
  loop: "M16 9a6 6 0 0 0-11-2.5M4 11a6 6 0 0 0 11 2.5M4.5 3v3.8h3.8M15.5 17v-3.8h-3.8",
  check: "M4 10.5 8 14.5 16 5.5",
  close: "M5 5l10 10M15 5 5 15",
  plus: "M10 4v12M4 10h12",
  search: `${circle(9, 9, 5.5)}M13 13l4 4`,
  pause: "M7 4.5v11M13 4.5v11",
  play: "M6 4v12l10-6z",
  stop: `${circle(10, 10, 7.5)}M7.5 7.5h5v5h-5z`,
  retry: "M4 10a6 6 0 1 0 2-4.5M5.5 2.5V6H9",
  link: "M8 12l4-4M9 5.5l1-1a3.9 3.9 0 0 1 5.5 5.5l-1 1M11 14.5l-1 1A3.9 3.9 0 0 1 4.5 10l1-1",
  person: `${circle(10, 6.5, 3)}M4 17c.5-6 11.5-6 12 0`,
  list: "M4 5.5h12M4 10h12M4 14.5h8",
  chevron: "M8 5l5 5-5 5",
};

export function icon(name) {
  const path = svg("path", { d: PATHS[name] ?? PATHS.topic });
  return svg("svg.icon", { viewBox: "0 0 20 20", "aria-hidden": "true" }, path);
}

/** An icon on a tile, in its own colour. A kind names its icon; any other name is an icon's. */
export function tile(kind) {
  const kinds = live.graph ? [...live.graph.agentKinds, ...live.graph.sourceKinds] : [];
  const name = kinds.find((each) => each.kind === kind)?.icon ?? kind;
  return h("span.tile", { "data-icon": name }, icon(name));
}
