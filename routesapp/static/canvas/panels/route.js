// One route: edit it, read its file, test it, switch it off or delete it.

import { ApiError, get, query, request, url } from "../api.js";
import { fill, h } from "../dom.js";
import { live, on, refresh } from "../live.js";
import { block, facts, load, note, topicText } from "../parts/blocks.js";
import { button, toast } from "../parts/controls.js";
import { panel } from "./frame.js";
import { routeForm } from "./route-form.js";
import { testEvent } from "./test-event.js";

const STALE = "Its file changed while this was open, so nothing was saved.";

export function routePanel({ id: name }, signal) {
  const find = () => live.graph.routes.find((route) => route.name === name);
  const body = h("div.stack");
  const overtaken = h("div", { role: "status" });
  const element = panel("route", name, find()?.file, overtaken, body);
  const state = { tab: "Route", typed: false };
  const signature = () => JSON.stringify(find() ?? problemsOf(name));
  let shown, drawn;

  function draw() {
    const focused = element.contains(document.activeElement);
    [shown, drawn] = [find(), signature()];
    state.typed = false;
    fill(overtaken);
    fill(body, shown ? content(shown, state) : absence(name));
    if (focused) element.querySelector("h2").focus();
  }

  // What someone is typing stays, and its save is refused; otherwise the panel follows the file.
  on("graph", signal, () => {
    if (signature() === drawn) return;
    if (!state.typed) draw();
    else if (find()?.fileHash !== shown.fileHash && !overtaken.firstChild) {
      fill(
        overtaken,
        note("warn", "Its file has changed. ", button("Load it", draw, { class: "small" })),
      );
    }
  });
  draw();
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
    ...(can.publish && { Test: () => testEvent(route.topic) }),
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
      can.editRoutes && h("div.buttons", editable && switchButton(route), deleteButton(route)),
      h(
        "div.links",
        h("a", { href: `#/executions${query({ route: route.name })}` }, "Executions"),
        h("a", { href: `#/history${query({ name: route.name })}` }, "History"),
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
  const element = h("div");
  load(element, async () => block(route.file, (await get(url`/graph/routes/${route.name}`)).text));
  return element;
}

function editor(route, state) {
  const { name, description, topic, skill, agent, reply, enabled } = route;
  const file = {
    name,
    description,
    when: { topic },
    then: { skill, agent, reply },
    enabled: enabled && undefined,
  };
  const form = routeForm(file, "Save", async (changed) => {
    await change("PUT", route, changed);
    state.typed = false;
    if (changed.name !== name) location.replace(url`#/route/${changed.name}`);
    await refresh();
    toast(`Saved ${changed.name}.`);
  });
  for (const type of ["input", "click"]) {
    form.addEventListener(
      type,
      ({ target }) => (state.typed ||= type === "input" || target.matches(".chip")),
    );
  }
  return form;
}

function change(method, route, body) {
  const headers = { "If-Match": `"${route.fileHash}"` };
  return request(method, url`/routes/${route.name}`, { body, headers }).catch((error) => {
    throw error.status === 412 && (body?.name ?? route.name) === route.name
      ? new ApiError(412, STALE)
      : error;
  });
}

function switchButton(route) {
  const [label, picture] = route.enabled ? ["Disable", "pause"] : ["Enable", "play"];
  const flip = async () => {
    await change("PATCH", route, { enabled: !route.enabled });
    await refresh();
    toast(`${label}d ${route.name}.`);
  };
  return button(label, flip, { picture });
}

function deleteButton(route) {
  const remove = async () => {
    await change("DELETE", route);
    location.replace("#/");
    await refresh();
    toast(`Deleted ${route.file}.`);
  };
  const dialog = h(
    "dialog",
    { "aria-label": "Delete this route?" },
    h("h2", "Delete this route?"),
    h("p", h("code", route.file), " will be removed. History keeps its text."),
    h(
      "div.buttons",
      button("Keep it", () => dialog.close()),
      button("Delete route", remove, { class: "danger" }),
    ),
  );
  return [button("Delete", () => dialog.showModal(), { class: "wary" }), dialog];
}
