// What was spent on each day, by agent and by route, in money or in tokens.

import { url } from "../api.js";
import { h } from "../dom.js";
import { short, whole } from "../format.js";
import { briefMoney, fewDollars, money, sumOf, tokenParts } from "../money.js";
import { empty } from "../parts/blocks.js";
import { chart } from "./usage-chart.js";

const MOST_ROUTES = 50;
const DAY_MS = 86_400_000;
const NAMELESS = { route: "Without a route", agent: "Not stored by agent" };
const UNPRICED =
  "A ? or a + marks tokens with no known price, which the sums leave out. " +
  "To count them, give their agent a price in its file.";

export const MEASURES = {
  Cost: {
    amount: (usage) => usage.cost ?? 0,
    exact: money,
    brief: briefMoney,
    axis: fewDollars,
    omits: (usage) => usage.unpricedTokens > 0,
  },
  Tokens: {
    amount: (usage) => usage.totalTokens,
    exact: (usage) => `${whole(usage.totalTokens)} tokens`,
    brief: (usage) => (usage.totalTokens ? short(usage.totalTokens) : ""),
    axis: short,
    omits: () => false,
  },
};

const dayName = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  timeZone: "UTC",
});

/** `switcher` is the control that chooses the measure. */
export function spending({ days: length, spends, byAgent }, measure, switcher) {
  if (!spends.length) {
    const why = `No agent has reported any in the last ${length} days.`;
    return h("div.card", empty("sparkle", "No tokens yet", why));
  }
  const days = Array.from({ length }, (_, back) => {
    const date = new Date(Date.now() - back * DAY_MS);
    return { iso: date.toISOString().slice(0, 10), name: dayName.format(date) };
  });
  const [total, routes] = [sumOf(spends), grouped(spends, "route", measure)];
  return [
    h(
      "div.spent",
      h("p", h("b", money(total)), h("span.muted", `${length} days · ${tokenParts(total)}`)),
      switcher,
    ),
    h(
      "div.charts",
      chart("By agent", grouped(byAgent, "agent", measure), days.toReversed(), measure),
      chart("By route", routes, days.toReversed(), measure),
    ),
    h("div.card.scrolls", table(routes, spends, days, measure)),
    measure.omits(total) && h("p.muted", UNPRICED),
  ];
}

function grouped(rows, key, measure) {
  const groups = [...Map.groupBy(rows, (row) => row[key])].map(([name, own]) => ({
    label: name ?? NAMELESS[key],
    link: name && url`#/${key}/${name}`,
    rows: own,
    total: sumOf(own),
  }));
  const larger = ({ total: a }, { total: b }) =>
    measure.amount(b) - measure.amount(a) || b.totalTokens - a.totalTokens;
  return groups.sort(larger);
}

function table(routes, rows, days, measure) {
  const most = rows.reduce((top, row) => Math.max(top, measure.amount(row)), 0);
  const cell = (usage, shaded) => {
    const [text, heat] = [measure.brief(usage), shaded && most ? measure.amount(usage) / most : 0];
    const muted = !measure.amount(usage) && "muted";
    return h("td", { title: measure.exact(usage), class: muted, vars: { heat } }, text || "·");
  };
  const line = ({ label, link, rows: own }, shaded) =>
    h(
      "tr",
      h("th", { scope: "row" }, link ? h("a", { href: link }, label) : label),
      h("td.total", { title: measure.exact(sumOf(own)) }, measure.brief(sumOf(own))),
      days.map(({ iso }) => cell(sumOf(own.filter(({ day }) => day === iso)), shaded)),
    );
  const first = routes.length > MOST_ROUTES ? `The ${MOST_ROUTES} dearest routes` : "Route";
  return h(
    "table.spending",
    h("thead", h("tr", [first, "Total", ...days.map(({ name }) => name)].map((t) => h("th", t)))),
    h("tbody", routes.slice(0, MOST_ROUTES).map((route) => line(route, true))),
    h("tfoot", line({ label: "All routes", rows }, false)),
  );
}
