// One route: edit it, read its file, test it, switch it off or delete it.

import { ApiError, get, query, request, url } from "../api.js";
import { fill, h } from "../dom.js";
import { Draft } from "../drafts.js";
import { live, on, refresh } from "../live.js";
import { block, facts, load, note, topicText } from "../parts/blocks.js";
import { button, confirm, toast } from "../parts/controls.js";
import { steadily } from "../steady.js";
import { panel } from "./frame.js";
import { routeForm } from "./route-form.js";
import { testEvent } from "./test-event.js";

const STALE = "Its file changed while this was open, so nothing was saved.";

export function routePanel({ id: name }, signal) {
  const find = () => live.graph.routes.find((route) => route.name === name);
  const body = h("div.stack");
  const overtaken = h("div.overtaken", { role: "status" });
  const element = panel("route", name, find()?.file, body, overtaken);
  const state = { tab: "Route", draft: new Draft(url`#/route/${name}`), redraw, signal };
  const signature = () => JSON.stringify(find() ?? problemsOf(name));
  let drawn;

  function redraw() {
    const focused = element.contains(document.activeElement);
    drawn = signature();
    fill(overtaken);
    fill(body, find() ? content(find(), state) : absence(name));
    if (focused) element.querySelector("h2").focus();
  }

  // The panel follows the file. Someone who is typing or aiming is told, and chooses when.
  on("graph", signal, () => {
    if (signature() === drawn) return;
    if (!overtaken.firstChild) {
      const loadIt = button("Load it", redraw, { class: "small" });
      fill(overtaken, note("warn", "It has changed. What you typed is kept. ", loadIt));
    }
    if (state.draft.isEmpty) steadily(body, () => signature() !== drawn && redraw());
  });
  redraw();
  return element;
}

/** A file that has never loaded is no route yet, but it has problems to tell. */
function problemsOf(name) {
  const own = ({ file }) => file.replace(/\.ya?ml$/, "") === `routes.d/${name}`;
  return live.graph.problems.filter(own);
}

function absence(name) {
  const problems = problemsOf(name);
  return problems.length
    ? problems.map(({ file, line, message }) => note("bad", `${file}:${line ?? 1}: ${message}`))
    : note("warn", "There is no route with this name.");
}

function content(route, state) {
  const { can } = live.graph;
  const editable = can.editRoutes && !route.broken;
  const panes = {
    Route: () => (editable ? editor(route, state) : summary(route)),
    YAML: () => yaml(route),
    ...(can.publish && { Test: () => testEvent(route, state.signal) }),
  };
  return [
    route.problems.map((problem) => note(route.broken ? "bad" : "warn", problem)),
    route.broken && note("warn", "Its last good version runs until the file is mended."),
    route.loop &&
      !route.problems.some((problem) => problem.includes(route.loop)) &&
      note("warn", route.loop),
    !route.enabled && note("plain", "Disabled: events pass it by."),
    tabs(panes, state),
    h(
      "footer",
      can.editRoutes &&
        h("div.buttons", editable && switchButton(route, state), deleteButton(route, state)),
      h(
        "div.links",
        h("a", { href: `#/executions${query({ route: route.name })}` }, "Executions"),
        h("a", { href: `#/history${query({ kind: "route", name: route.name })}` }, "History"),
      ),
    ),
  ];
}

function tabs(panes, state) {
  const made = {};
  const pane = h("div");
  const buttons = Object.keys(panes).map((name) =>
    h("button", { type: "button", onclick: () => show(name) }, name),
  );
  function show(name) {
    state.tab = name;
    buttons.forEach((tab) => (tab.ariaPressed = tab.textContent === name));
    fill(pane, (made[name] ??= panes[name]()));
  }
  show(state.tab);
  return [h("div.segments", buttons), pane];
}

function summary({ topic, target, agent, skill, description, reply }) {
  return facts({
    Topic: topicText(topic),
    Agent: target ?? agent,
    Skill: skill,
    Replies: reply ? "Yes" : "No",
    Description: description,
  });
}

function yaml(route) {
  const element = h("div.stack");
  load(element, async () => {
    const { text, brokenText } = await get(url`/graph/routes/${route.name}`);
    if (brokenText === null) return block(route.file, text);
    const lines = live.graph.problems.filter((p) => p.file === route.file).map((p) => p.line);
    return [
      h("figure", h("figcaption", `${route.file}, as it is now`), numbered(brokenText, lines)),
      block("The last good version, which runs", text),
    ];
  });
  return element;
}

function numbered(text, marked) {
  const line = (content, index) =>
    h("span", { class: marked.includes(index + 1) && "bad" }, `${content}\n`);
  return h("pre.numbered", text.trimEnd().split("\n").map(line));
}

function editor(route, { draft, redraw }) {
  const { name, description, topic, skill, agent, reply } = route;
  const save = async (changed) => {
    await change("PATCH", route, changed);
    draft.discard();
    if (changed.name !== name) location.replace(url`#/route/${changed.name}`);
    await refresh();
    redraw();
    toast(`Saved ${changed.name}.`);
  };
  const file = { name, description, when: { topic }, then: { skill, agent, reply } };
  return routeForm(file, { draft, submitLabel: "Save", save, redraw });
}

function change(method, route, body) {
  const headers = { "If-Match": `"${route.fileHash}"` };
  return request(method, url`/routes/${route.name}`, { body, headers }).catch((error) => {
    throw error.status === 412 ? new ApiError(412, STALE) : error;
  });
}

function switchButton(route, { redraw }) {
  const [label, picture] = route.enabled ? ["Disable", "pause"] : ["Enable", "play"];
  const flip = async () => {
    await change("PATCH", route, { enabled: !route.enabled });
    await refresh();
    redraw();
    toast(`${label}d ${route.name}.`);
  };
  return button(label, flip, { picture });
}

function deleteButton(route, { draft }) {
  const remove = async () => {
    await change("DELETE", route);
    draft.discard();
    location.replace("#/");
    await refresh();
    toast(`Deleted ${route.file}.`);
  };
  const ask = () =>
    confirm({
      title: "Delete this route?",
      content: h("p", h("code", route.file), " will be removed. History keeps its text."),
      cancel: "Keep it",
      choices: [["Delete route", remove, "danger"]],
    });
  return button("Delete", ask, { class: "wary" });
}
