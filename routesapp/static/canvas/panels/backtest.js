// How often the topic that is being typed would have fired.

import { get, query } from "../api.js";
import { fill, h } from "../dom.js";
import { brief, plural } from "../format.js";
import { debounced } from "../pacing.js";
import { time } from "../parts/blocks.js";
import { setError } from "../parts/controls.js";

const EXAMPLES = 3;

export function backtest(input) {
  const element = h("div.backtest", { "aria-live": "polite" });
  const run = debounced(250, async (signal) => {
    const topic = input.value.trim();
    if (!topic) return fill(element);
    try {
      fill(element, verdict(await get(`/backtest${query({ topic, since: "7d" })}`, signal)));
      setError(input, "");
    } catch (error) {
      if (signal.aborted) return;
      const mistyped = error.status === 400;
      fill(element, !mistyped && h("p", `The backtest failed: ${error.message}`));
      setError(input, mistyped ? error.fields.map(([, text]) => text).join(" ") : "");
    }
    element.classList.remove("outdated");
  });
  input.addEventListener("input", () => {
    element.classList.add("outdated"); // the count is the last pattern's until the next arrives
    run();
  });
  run();
  return element;
}

function verdict({ count, examples }) {
  if (!count) return h("p", "Would not have fired in the last 7 days.");
  const example = ({ id, topic, timestamp }) =>
    h(
      "a",
      { href: `#/explain${query({ event: id })}`, target: "_blank", title: topic },
      h("code", h("bdi", brief(topic))),
      time(timestamp),
    );
  return [
    h("p", "Would have fired ", h("b", plural(count, "time")), " in the last 7 days."),
    examples.slice(0, EXAMPLES).map(example),
  ];
}
