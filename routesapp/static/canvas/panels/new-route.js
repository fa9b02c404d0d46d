// Creating a route, which never takes the place of another.

import { ApiError, query, request, url } from "../api.js";
import { fill, h } from "../dom.js";
import { Draft } from "../drafts.js";
import { live, refresh } from "../live.js";
import { note } from "../parts/blocks.js";
import { toast } from "../parts/controls.js";
import { panel } from "./frame.js";
import { routeForm } from "./route-form.js";

export function newRoutePanel({ params: { topic, agent, skill } }) {
  const why = live.graph.readOnly ? "This workspace is read-only." : "Your role cannot add routes.";
  const draft = new Draft(`#/new${query({ topic, agent, skill })}`);
  const content = h("div");
  const redraw = () => {
    const save = (route) => create(route, draft);
    const start = { when: { topic }, then: { agent, skill } };
    fill(content, routeForm(start, { draft, submitLabel: "Create route", save, redraw }));
  };
  if (live.graph.can.editRoutes) redraw();
  else fill(content, note("warn", why));
  return panel("route", "New route", "Saved as a file in routes.d", content);
}

async function create(route, draft) {
  await request("POST", "/routes", { body: route, headers: { "If-None-Match": "*" } }).catch(
    (error) => {
      throw error.status === 412
        ? new ApiError(412, { name: "A route already has this name." })
        : error;
    },
  );
  draft.discard();
  await refresh();
  toast(`${route.name} is live.`);
  location.replace(url`#/route/${route.name}`);
}
