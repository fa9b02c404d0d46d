// The form for a route, new or old.

import { fill, h } from "../dom.js";
import { topicSuggestions } from "../graph/wiring.js";
import { live } from "../live.js";
import { note } from "../parts/blocks.js";
import { field, guarded, options, setError, textInput } from "../parts/controls.js";
import { backtest } from "./backtest.js";

const LONGEST_NAME = 90; // leaves room for a number

/** `route` is in the file's shape, and `save` takes one. One with no name yet is offered a name. */
export function routeForm(route, submitLabel, save) {
  const controls = controlsFor(route);
  const { topic, agent, skill, name, description, reply } = controls;
  const skills = h("div.chips");
  const refusal = h("div", { role: "alert" });
  let named = Boolean(route.name);

  function suggest() {
    const pick = (value) => () => {
      skill.value = value;
      suggest();
      skill.focus();
    };
    const chip = (value) =>
      h(
        "button.chip",
        { type: "button", "aria-pressed": String(value === skill.value), onclick: pick(value) },
        value,
      );
    fill(skills, skillsOf(agent.value).slice(0, 12).map(chip));
    if (!named) name.value = freeName(skill.value.trim(), topic.value.trim());
  }

  async function submit() {
    const inputs = { topic, agent, skill, name, description };
    Object.values(inputs).forEach((control) => setError(control, ""));
    fill(refusal);
    try {
      await save(documentOf(route, controls));
    } catch (error) {
      const placed = (error.fields ?? []).filter(([key]) => Object.hasOwn(inputs, key));
      placed.forEach(([key, message]) => setError(inputs[key], message));
      if (placed.length) inputs[placed[0][0]].focus();
      else fill(refusal, note("bad", error.message));
    }
  }

  name.addEventListener("input", () => (named = true));
  topic.addEventListener("input", suggest);
  skill.addEventListener("input", suggest);
  agent.addEventListener("change", () => {
    const offered = skillsOf(agent.value);
    if (agent.value && !offered.includes(skill.value)) skill.value = offered[0] ?? "";
    suggest();
  });
  suggest();
  return h(
    "form",
    { onsubmit: guarded(submit) },
    field("When this topic fires", topic, backtest(topic)),
    h("datalist", { id: "topics" }, options(topicSuggestions(live.graph))),
    field("This agent", agent),
    field("Runs this skill", skill, skills),
    field("Name", name),
    field("Description", description),
    h("label.check", reply, "Send the answer back to the source"),
    refusal,
    h("div.buttons", h("button.button.primary", submitLabel)),
  );
}

function controlsFor({ name, description, when, then }) {
  const agents = live.graph.agents.map((agent) => agent.name);
  const code = (attributes) => textInput({ class: "code", required: true, ...attributes });
  return {
    topic: code({ value: when.topic, list: "topics", placeholder: "alerts.*.critical" }),
    agent: h(
      "select",
      h("option", { value: "" }, "The first that offers the skill"),
      options(agents, then.agent),
    ),
    skill: code({ value: then.skill ?? (then.agent && skillsOf(then.agent)[0]) }),
    name: code({ value: name }),
    description: h("textarea.grows", { rows: 1, placeholder: "Optional" }, description),
    reply: h("input", { type: "checkbox", checked: then.reply !== false }),
  };
}

/** Defaults are left out, as a person would leave them out of the file. */
function documentOf(route, controls) {
  const value = (key) => controls[key].value.trim();
  return {
    ...route,
    name: value("name"),
    description: value("description") ? controls.description.value : undefined,
    when: { topic: value("topic") },
    then: {
      skill: value("skill"),
      agent: value("agent") || undefined,
      reply: controls.reply.checked && undefined,
    },
  };
}

function skillsOf(name) {
  const agents = live.graph.agents.filter((agent) => !name || agent.name === name);
  return [...new Set(agents.flatMap((agent) => agent.skills.map((skill) => skill.name)))];
}

/** Such as "triage-on-issues-opened", and one that no route has. */
function freeName(skill, topic) {
  if (!skill || !topic) return "";
  const words = topic.replace(/^(message\.inbound|agent\.outcome)\./, "").split(".");
  const cause = words.filter((word) => !["*", "#"].includes(word)).slice(-2);
  const slug = [skill, "on", ...cause]
    .join("-")
    .toLowerCase()
    .match(/[a-z0-9]+/g)
    .join("-");
  const base = slug.slice(0, LONGEST_NAME);
  const taken = new Set(live.graph.routes.map((route) => route.name.toLowerCase()));
  let name = base;
  for (let number = 2; taken.has(name); number++) name = `${base}-${number}`;
  return name;
}
