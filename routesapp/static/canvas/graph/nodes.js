// The things on the board. Each is a link, so that a keyboard can do whatever a mouse can.

import { query, url } from "../api.js";
import { h } from "../dom.js";
import { brief } from "../format.js";
import { bar, healthText, quotaShare, queueText } from "../parts/agent-state.js";
import { icon, tile } from "../parts/icons.js";

const MARKS = {
  broken: "alert",
  unresolved: "alert",
  warning: "alert",
  loop: "loop",
  disabled: "pause",
};
const STATES = {
  broken: "its file is broken",
  unresolved: "its agent is unknown",
  warning: "has a warning",
  loop: "part of a loop",
  disabled: "disabled",
};

export function node(item) {
  const element = { trigger, label, agent, heading }[item.type](item);
  element.style.setProperty("--y", `${item.y}px`);
  element.draggable = false;
  return element;
}

function heading() {
  return h("h2.divider", "More triggers");
}

function trigger({ topic, kind, title, detail, spare, editable }) {
  const href = `${editable ? "#/new" : "#/explain"}${query({ topic })}`;
  return h(
    "a.node.trigger",
    { href, title: topic, "data-topic": topic, class: spare && "spare" },
    tile(kind),
    h(
      "span.lines",
      h("span.line", h("b", title), detail && h("small", detail)),
      h("code", h("bdi", brief(topic))),
    ),
    h("span.port"),
  );
}

function label({ id, name, skill, target, topic, state, routedBy, why }) {
  const implicit = state === "implicit";
  const told = implicit ? why : [name, STATES[state]].filter(Boolean).join(", ");
  return h(
    "a.label",
    {
      href: implicit ? url`#/agent/${target}` : url`#/route/${name}`,
      class: state,
      title: told,
      "aria-label": `${skill} on ${target} when ${topic}: ${told}`,
      "data-cable": id,
      "data-route": name,
    },
    MARKS[state] && icon(MARKS[state]),
    h("span", skill),
    implicit && h("small", routedBy),
    h("span.to", `→ ${target}`),
  );
}

function agent(item) {
  if (item.missing) return missingAgent(item);
  const share = quotaShare(item);
  const [trouble, tone] = conditionOf(item, share);
  return h(
    "a.node.agent",
    { href: url`#/agent/${item.name}`, "data-agent": item.name, title: item.description || null },
    h("span.port"),
    tile(item.kind),
    h(
      "span.lines",
      h("span.line", h("b", item.name), h("small", item.kind)),
      h("code", item.host),
      h(
        "span.state",
        { class: tone, title: healthText(item) },
        [trouble, queueText(item)].filter(Boolean).join(" · ") || "Ready",
      ),
    ),
    share !== null && bar(share),
  );
}

/** Short, to leave room for the queue. */
function conditionOf({ broken, health, failing }, share) {
  if (broken) return ["Broken file", "bad"];
  if (health === "unreachable") return ["Down", "bad"];
  if (health === "stuck") return ["Stuck", "bad"];
  if (health === "faulty") return ["Faulty", "bad"];
  if (health === "paused") return ["Paused", "warn"];
  if (failing) return ["Failing", "bad"];
  return share >= 1 ? ["Quota used up", "warn"] : ["", "good"];
}

function missingAgent({ name, named }) {
  const why = named ? "No agent has this name" : "No agent offers the skill";
  return h(
    "div.node.agent.missing",
    h("span.port"),
    tile("alert"),
    h("span.lines", h("b", name), h("span.state.bad", why)),
  );
}
