// Where everything goes. Each agent has a band, with its triggers beside it, and each cable has a
// lane of its own for its label, so that nothing overlaps however many routes there are.

const MARGIN = 44;
const LANE = 32;
const TRIGGER = 58; // a node, with the space around it
const AGENT = 88;
const BAND_GAP = 8;
const HEADING = 44;
const LOWEST_AGENT = 220; // in a tall band the agent stays near the top
const REACH = 12; // cables; a trigger that is further back is drawn again, not wired from afar

/** Every `y` is a middle. */
export function layOut({ cables, agents, spare }) {
  const placed = { triggers: [], cables: [], agents: [], heading: null };
  const byAgent = Map.groupBy(cables, (cable) => cable.target);
  const wired = agents.filter((agent) => byAgent.has(agent.name));
  const idle = agents.filter((agent) => !byAgent.has(agent.name));
  let top = MARGIN;
  for (const band of bands(wired, byAgent)) top = placeBand(band, top, placed);
  if (spare.length && wired.length) {
    placed.heading = top + HEADING / 2;
    top += HEADING;
  }
  spare.forEach((topic, row) => {
    placed.triggers.push({
      id: `spare ${topic}`,
      topic,
      y: top + (row + 0.5) * TRIGGER,
      cables: [],
    });
  });
  idle.forEach((agent, row) => placed.agents.push({ ...agent, y: top + (row + 0.5) * AGENT }));
  const ends = new Map(placed.agents.map((agent) => [agent.name, agent.y]));
  for (const cable of placed.cables) cable.to = ends.get(cable.target);
  return {
    ...placed,
    height: top + Math.max(spare.length * TRIGGER, idle.length * AGENT) + MARGIN,
  };
}

function bands(agents, byAgent) {
  const latest = new Map();
  let passed = 0;
  return agents.map((agent) => {
    const triggers = [];
    const own = byAgent.get(agent.name).toSorted((a, b) => a.topic.localeCompare(b.topic));
    for (const [index, cable] of own.entries()) {
      let trigger = latest.get(cable.topic);
      if (!trigger || passed - trigger.passed > REACH) {
        trigger = { id: `${agent.name} ${cable.topic}`, topic: cable.topic, cables: [] };
        trigger.passed = passed + index;
        latest.set(cable.topic, trigger);
        triggers.push(trigger);
      }
      trigger.cables.push(cable);
    }
    passed += own.length;
    return { agent, triggers };
  });
}

function placeBand({ agent, triggers }, top, placed) {
  // One that feeds a later agent too goes last, so that its cable crosses no other.
  const leaves = (trigger) => trigger.cables.some((cable) => cable.target !== agent.name);
  const heightOf = (trigger) => Math.max(TRIGGER, trigger.cables.length * LANE + BAND_GAP);
  const needed = triggers.reduce((sum, trigger) => sum + heightOf(trigger), 0);
  const height = Math.max(needed, AGENT);
  let next = top + (height - needed) / 2;
  for (const trigger of triggers.toSorted((a, b) => leaves(a) - leaves(b))) {
    const count = trigger.cables.length;
    const y = next + Math.min(heightOf(trigger) / 2, LOWEST_AGENT);
    const first = next + (heightOf(trigger) - (count - 1) * LANE) / 2;
    const cables = trigger.cables.map((cable, lane) => ({
      ...cable,
      from: y,
      y: first + lane * LANE,
    }));
    placed.triggers.push({ id: trigger.id, topic: trigger.topic, y, cables });
    placed.cables.push(...cables);
    next += heightOf(trigger);
  }
  placed.agents.push({ ...agent, y: top + Math.min(height / 2, LOWEST_AGENT) });
  return top + height + BAND_GAP;
}

/** Out of the trigger, along its lane under its label, and into the agent. */
export function cablePath({ from, y, to }, width) {
  const [laneStart, laneEnd] = [width * 0.14, width * 0.56];
  return `M0 ${from}${curve(0, from, laneStart, y)}H${laneEnd}${curve(laneEnd, y, width, to)}`;
}

export function curve(x1, y1, x2, y2) {
  const middle = (x1 + x2) / 2;
  return `C${middle} ${y1} ${middle} ${y2} ${x2} ${y2}`;
}
