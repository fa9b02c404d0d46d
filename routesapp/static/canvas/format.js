// Numbers and times in words.

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });
const calendar = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  hour: "2-digit",
  minute: "2-digit",
  second: "2-digit",
  hourCycle: "h23",
});

export const whole = (number) => number.toLocaleString("en");
export const short = (number) => compact.format(number);
export const plural = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
export const pretty = (value) => JSON.stringify(value, null, 2);
export const brief = (topic) => topic?.replace(/^message\.inbound\.(?!#$)/, "…");
export const clip = (text, most) => (text.length > most ? `${text.slice(0, most)}…` : text);

/** The time of day, or on another day the date as well. */
export function moment(iso) {
  const date = new Date(iso);
  return (date.toDateString() === new Date().toDateString() ? clock : calendar).format(date);
}

export function duration(ms) {
  const units = [
    ["d", 86_400_000],
    ["h", 3_600_000],
    ["min", 60_000],
    ["s", 1000],
  ];
  const [unit, size] = units.find(([, size]) => ms >= size) ?? ["ms", 1];
  return `${Number((Math.max(ms, 0) / size).toFixed(size > 1 ? 1 : 0))} ${unit}`;
}
