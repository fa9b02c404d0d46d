// A bar for each day, stacked by agent or by route, above a legend with each one's total.

import { h } from "../dom.js";
import { sumOf } from "../money.js";

const COLOURS = 6; // the rest share one more

/**
 * `groups` is a list of `{label, link, rows}`, largest first. `measure` has `amount(usage)`,
 * `exact(usage)`, `axis(number)` and `omits(usage)`, which says that a part cannot be drawn.
 */
export function chart(title, groups, days, measure) {
  const series = groups.length > COLOURS + 1 ? withTheRestAsOne(groups) : groups;
  const columns = days.map((day) => ({
    ...day,
    parts: series.map(({ rows }) => sumOf(rows.filter((row) => row.day === day.iso))),
  }));
  const top = roundedUp(Math.max(...columns.map(({ parts }) => measure.amount(sumOf(parts)))));
  return h(
    "div.card.chart",
    h("h4", title),
    h(
      "div.plot",
      h("div.scale", top > 0 && [top, top / 2, 0].map((amount) => h("span", measure.axis(amount)))),
      h("div.bars", columns.map((day) => column(day, series, top, measure))),
      h("div.dates", [0, days.length >> 1, -1].map((index) => h("span", days.at(index).name))),
    ),
    h("ul.legend", series.map((group, index) => legendRow(group, index, measure))),
  );
}

function withTheRestAsOne(groups) {
  const rest = groups.slice(COLOURS);
  const others = { label: `${rest.length} others`, rows: rest.flatMap(({ rows }) => rows) };
  return [...groups.slice(0, COLOURS), others];
}

/** To a height whose half is a round number too. */
function roundedUp(amount) {
  const unit = 10 ** Math.floor(Math.log10(amount));
  return amount && unit * [1, 2, 3, 4, 6, 8, 10].find((step) => step * unit >= amount);
}

function column({ name, parts }, series, top, measure) {
  const total = sumOf(parts);
  const lines = parts.flatMap((part, index) =>
    part.totalTokens || part.cost ? `${series[index].label}: ${measure.exact(part)}` : [],
  );
  const words = [`${name}: ${lines.length ? measure.exact(total) : "nothing"}`, ...lines].join("\n");
  const slice = (part, index) =>
    measure.amount(part) > 0 &&
    h("span.slice", { class: `series-${index}`, vars: { share: measure.amount(part) / top } });
  return h(
    "div.day",
    { role: "img", title: words, "aria-label": words },
    parts.map(slice),
    measure.omits(total) && h("span.omitted", "?"),
  );
}

function legendRow({ label, link, rows }, index, measure) {
  return h(
    "li",
    h("span.swatch", { class: `series-${index}` }),
    link ? h("a.name", { href: link }, label) : h("span.name", label),
    h("span.amount", measure.exact(sumOf(rows))),
  );
}
