// Creating a route, which never takes the place of another.

import { ApiError, request, url } from "../api.js";
import { live, refresh } from "../live.js";
import { note } from "../parts/blocks.js";
import { toast } from "../parts/controls.js";
import { panel } from "./frame.js";
import { routeForm } from "./route-form.js";

export function newRoutePanel({ params: { topic, agent, skill } }) {
  const why = live.graph.readOnly ? "This workspace is read-only." : "Your role cannot add routes.";
  const draft = { when: { topic }, then: { agent, skill } };
  const content = live.graph.can.editRoutes
    ? routeForm(draft, "Create route", create)
    : note("warn", why);
  return panel("route", "New route", "Saved as a file in routes.d", content);
}

async function create(route) {
  await request("POST", "/routes", { body: route, headers: { "If-None-Match": "*" } }).catch(
    (error) => {
      throw error.status === 412
        ? new ApiError(412, { name: "A route already has this name." })
        : error;
    },
  );
  await refresh();
  toast(`${route.name} is live.`);
  location.replace(url`#/route/${route.name}`);
}
