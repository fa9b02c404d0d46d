// Money in words. A `usage` has `cost`, which may be null, and the `unpricedTokens` that it omits.

import { short, whole } from "./format.js";

const usd = (digits) => new Intl.NumberFormat("en", { style: "currency", currency: "USD", ...digits });
const cents = usd({});
const fractions = usd({ maximumFractionDigits: 6 });
const roughly = usd({ maximumSignificantDigits: 2 });

/** Cents from a dollar up, and below that up to six places. */
export function dollars(amount) {
  if (amount > 0 && amount < 1e-6) return "<$0.000001";
  return (amount >= 1 ? cents : fractions).format(amount);
}

/** For a cell or an axis: $1.2K, $12.50, $0.0042. */
export function fewDollars(amount) {
  if (amount >= 1000) return `$${short(amount)}`;
  const text = roughly.format(amount);
  return amount >= 0.1 || text.length < 5 ? cents.format(amount) : text;
}

/** The cost, saying so if all or a part of it is unknown. Empty if nothing was reported. */
export function money({ cost, unpricedTokens }) {
  if (cost == null) return unpricedTokens ? "cost unknown" : "";
  return dollars(cost) + (unpricedTokens ? ` + ${whole(unpricedTokens)} unpriced tokens` : "");
}

/** The same in a few characters, where "+" stands for an unknown part. */
export function briefMoney({ cost, unpricedTokens }) {
  if (cost == null) return unpricedTokens ? "unknown" : "";
  return fewDollars(cost) + (unpricedTokens ? "+" : "");
}

export function sumOf(usages) {
  const sum = (key) => usages.reduce((total, usage) => total + (usage[key] ?? 0), 0);
  const [cost, unpricedTokens] = [sum("cost"), sum("unpricedTokens")];
  const known = usages.some((usage) => usage.cost != null) && (cost > 0 || !unpricedTokens);
  const counts = ["totalTokens", "inputTokens", "outputTokens", "cachedTokens"];
  return {
    ...Object.fromEntries(counts.map((key) => [key, sum(key)])),
    cost: known ? cost : null,
    unpricedTokens,
  };
}

/** "1,200 tokens (1,000 in, 800 of them cached; 200 out)". Some agents give only the total. */
export function tokenParts({ totalTokens, inputTokens, outputTokens, cachedTokens }) {
  const cached = cachedTokens ? `, ${whole(cachedTokens)} of them cached` : "";
  const parts = ` (${whole(inputTokens ?? 0)} in${cached}; ${whole(outputTokens ?? 0)} out)`;
  return `${whole(totalTokens)} tokens${inputTokens || outputTokens ? parts : ""}`;
}
