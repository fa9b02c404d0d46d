// Everything that can be wired, to search and to start a route from.

import { query, url } from "../api.js";
import { h, reconcile } from "../dom.js";
import { Draft } from "../drafts.js";
import { brief, plural } from "../format.js";
import { live, on } from "../live.js";
import { searchBox } from "../parts/controls.js";
import { icon, tile } from "../parts/icons.js";
import { reconcileSteadily } from "../steady.js";

const GROUP_SIZE = { browsing: 12, searching: 50 };

export function palette(signal) {
  const list = h("div.content");
  const search = searchBox("Find agents, skills, sources", () => draw());

  function draw(update = reconcile) {
    const wanted = search.input.value.trim().toLowerCase();
    const rows = Object.entries(groups(live.graph)).flatMap(([heading, entries]) => {
      const found = entries.filter((e) =>
        `${heading} ${e.title} ${e.detail} ${e.topic ?? ""}`.toLowerCase().includes(wanted),
      );
      const shown = found
        .slice(0, wanted ? GROUP_SIZE.searching : GROUP_SIZE.browsing)
        .map((e) => ({ ...e, id: `${heading} ${e.title} ${e.href}` }));
      const more = found.length > shown.length ? ` · ${shown.length} of ${found.length}` : "";
      return shown.length ? [{ id: heading, heading: heading + more }, ...shown] : [];
    });
    const none = [{ id: "none", heading: "Nothing has that name" }];
    update(list, rows.length ? rows : none, entry);
  }

  on("graph", signal, () => draw(reconcileSteadily));
  draw();
  const close = h(
    "a.button.quiet.square.narrow-only",
    { href: "#/", "aria-label": "Close" },
    icon("close"),
  );
  return { element: h("div.panel.palette", h("header", search.element, close), list), draw };
}

function groups({ agents, agentKinds, sources, sourceKinds, seen, can }) {
  const start = (values, otherwise) => (can.editRoutes ? `#/new${query(values)}` : otherwise);
  const from = (topic) => start({ topic }, `#/explain${query({ topic })}`);
  const kinds = (model, table) =>
    table.map(({ kind, title, summary }) => {
      return {
        kind,
        title,
        detail: summary,
        adds: true,
        href: `/admin/routesapp/${model}/add/?kind=${kind}`,
      };
    });
  return {
    "Not saved yet": unsavedRoutes(),
    Skills: agents.flatMap((agent) =>
      agent.skills.map(({ name }) => ({
        kind: "skill",
        title: name,
        detail: agent.name,
        adds: can.editRoutes,
        href: start({ agent: agent.name, skill: name }, url`#/agent/${agent.name}`),
      })),
    ),
    Agents: agents.map(({ kind, name, description, host }) => {
      return { kind, title: name, detail: description || host, href: url`#/agent/${name}` };
    }),
    Sources: sources.map(({ kind, name, topic }) => {
      return { kind, title: name, detail: topic, adds: can.editRoutes, href: from(topic) };
    }),
    "Topics in recent traffic": seen.map(({ topic, count }) => {
      return {
        kind: "topic",
        topic,
        title: brief(topic),
        detail: plural(count, "event"),
        adds: can.editRoutes,
        href: from(topic),
      };
    }),
    "Add an agent": can.editAgents ? kinds("agent", agentKinds) : [],
    "Add a source": can.addSources ? kinds("source", sourceKinds) : [],
  };
}

/** A route's draft is named after the address of its panel. */
function unsavedRoutes() {
  const addresses = Draft.names().filter((name) => name.startsWith("#/"));
  return addresses.map((href) => {
    const title = decodeURIComponent(href.match(/^#\/route\/(.*)/)?.[1] ?? "New route");
    const typed = Object.values(new Draft(href).fields).map(({ now }) => now);
    const detail = typed.filter((value) => typeof value === "string").join(" · ");
    return { kind: "route", title, detail, href };
  });
}

function entry({ heading, kind, title, detail, href, adds }) {
  if (heading) return h("h3", heading);
  const lines = h("span.lines", h("b", title), h("small", detail));
  return h("a.entry", { href, title }, tile(kind), lines, icon(adds ? "plus" : "chevron"));
}
