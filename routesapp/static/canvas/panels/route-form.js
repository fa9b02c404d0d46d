// The form for a route, new or old.

import { fill, h } from "../dom.js";
import { typeInto } from "../drafts.js";
import { topicSuggestions } from "../graph/wiring.js";
import { live } from "../live.js";
import { note } from "../parts/blocks.js";
import { button, field, guarded, options, setError, textInput } from "../parts/controls.js";
import { backtest } from "./backtest.js";

const LONGEST_NAME = 90; // leaves room for a number
const MOST_CHIPS = 12;

/**
 * `route` is in the file's shape, and `save` takes one. `draft` keeps what is typed, and `redraw`
 * is called once that has been discarded.
 */
export function routeForm(route, { draft, submitLabel, save, redraw }) {
  const controls = controlsFor(route);
  const { topic, agent, skill, name, description, reply } = controls;
  const overtaken = draft.attach(controls);
  const refusal = h("div", { role: "alert" });
  const discard = () => {
    draft.discard();
    redraw();
  };
  const unsaved = h(
    "div.unsaved",
    h("span.state.warn", "Not saved yet. This tab keeps it."),
    button("Discard", discard, { class: ["small", "quiet"] }),
  );
  const markUnsaved = () => (unsaved.hidden = draft.isEmpty);

  async function submit() {
    const inputs = { topic, agent, skill, name, description };
    Object.values(inputs).forEach((control) => setError(control, ""));
    fill(refusal);
    try {
      await save(documentOf(controls));
    } catch (error) {
      const placed = (error.fields ?? []).filter(([key]) => Object.hasOwn(inputs, key));
      placed.forEach(([key, message]) => setError(inputs[key], message));
      if (placed.length) inputs[placed[0][0]].focus();
      else fill(refusal, note("bad", error.message)).scrollIntoView({ block: "center" });
    }
  }

  markUnsaved();
  return h(
    "form",
    { onsubmit: guarded(submit), oninput: markUnsaved },
    field("When this topic fires", topic, backtest(topic)),
    h("datalist", { id: "topics" }, options(topicSuggestions(live.graph))),
    field("This agent", agent),
    field("Runs this skill", skill, suggestions(route, controls, draft)),
    field("Name", name),
    field("Description", description),
    h("label.check", reply, "Send the answer back to the source"),
    overtaken.map(overtakenNote),
    h("div.buttons", h("button.button.primary", submitLabel)),
    unsaved,
    refusal,
  );
}

function overtakenNote([key, theirs]) {
  const what = `Someone else has set its ${key} to “${theirs}”.`;
  return note("warn", what, " Saving puts yours in its place.");
}

/** Gives the chips of the agent's skills, and fills in a skill and a name until one is chosen. */
function suggestions(route, { topic, agent, skill, name }, draft) {
  const chips = h("div.chips");
  const chosen = { skill: Boolean(route.then.skill), name: Boolean(route.name) };
  const chip = (value) => {
    const pick = () => {
      typeInto(skill, value);
      skill.focus();
    };
    const pressed = String(value === skill.value);
    return h("button.chip", { type: "button", "aria-pressed": pressed, onclick: pick }, value);
  };

  function suggest({ target } = {}) {
    const offered = skillsOf(agent.value);
    chosen.skill ||= target === skill || "skill" in draft.fields;
    chosen.name ||= target === name || "name" in draft.fields;
    if (!chosen.skill && agent.value && !offered.includes(skill.value)) {
      skill.value = offered[0] ?? "";
    }
    if (!chosen.name) name.value = freeName(skill.value.trim(), topic.value.trim());
    fill(chips, offered.slice(0, MOST_CHIPS).map(chip));
  }

  for (const control of [topic, agent, skill, name]) control.addEventListener("input", suggest);
  suggest();
  return chips;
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
    skill: code({ value: then.skill }),
    name: code({ value: name }),
    description: h("textarea.grows", { rows: 1, placeholder: "Optional" }, description),
    reply: h("input", { type: "checkbox", checked: then.reply !== false }),
  };
}

/** A default is null, which leaves its key out of the file, as a person would. */
function documentOf(controls) {
  const value = (key) => controls[key].value.trim();
  return {
    name: value("name"),
    description: value("description") ? controls.description.value : null,
    when: { topic: value("topic") },
    then: {
      skill: value("skill"),
      agent: value("agent") || null,
      reply: controls.reply.checked && null,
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
