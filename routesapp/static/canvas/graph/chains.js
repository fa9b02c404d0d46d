// Routes that follow other routes, through an agent's outcome.

let switchedOff; // as the page loaded, so that disabling a route does not move its cable

/**
 * The agents in an order in which each comes straight after the one whose outcome starts it, and
 * those that have only disabled routes come last.
 */
export function causesFirst({ agents, routes }) {
  const isOff = ([, own]) => own.every(({ enabled }) => !enabled);
  switchedOff ??= new Map([...Map.groupBy(routes, ({ target }) => target)].filter(isOff));
  const followers = Map.groupBy(routes, (route) => followedAgent(route, agents)?.name);
  const after = (name) => (followers.get(name) ?? []).map(({ target }) => target);
  const led = new Set(agents.flatMap(({ name }) => after(name)));
  const ordered = new Set();
  const visit = (name) => {
    if (ordered.has(name)) return;
    ordered.add(name);
    after(name).forEach(visit);
  };
  const names = agents.map(({ name }) => name);
  names.sort((a, b) => switchedOff.has(a) - switchedOff.has(b));
  [...names.filter((name) => !led.has(name)), ...names].forEach(visit); // the rest are in loops
  const byName = new Map(agents.map((agent) => [agent.name, agent]));
  return [...ordered].map((name) => byName.get(name)).filter(Boolean);
}

/** The enabled route whose event, through however many outcomes, leads to `route`. */
export function firstOfChain(route, graph, passed = new Set()) {
  if (!route.topic.startsWith("agent.outcome.")) return route;
  passed.add(route);
  const [, , agent, skill = "*"] = route.topic.split(".");
  const followed = followedAgent(route, graph.agents);
  const leads = (other) =>
    other.enabled &&
    (isWildcard(agent) || (followed && other.target === followed.name)) &&
    (isWildcard(skill) || skill === other.skill.replace(/[.*#\s]/g, "~"));
  for (const other of graph.routes.filter(leads)) {
    const first = !passed.has(other) && firstOfChain(other, graph, passed);
    if (first) return first;
  }
  return null;
}

const isWildcard = (word) => word === "*" || word === "#";

function followedAgent({ topic }, agents) {
  if (!topic.startsWith("agent.outcome.")) return undefined;
  const word = topic.split(".")[2];
  return agents.find(({ outcomeTopic }) => outcomeTopic.split(".")[2] === word);
}
