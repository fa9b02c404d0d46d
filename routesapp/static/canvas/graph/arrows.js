// Arrow keys move the focus: up and down a column, and across to the nearest in the next one.

const COLUMNS = ["a.trigger", "a.label", "a.agent"];
const STEPS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

const heightOf = (element) => parseFloat(element.style.getPropertyValue("--y"));

export function enableArrows(nodes) {
  nodes.addEventListener("keydown", (event) => {
    if (!STEPS[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    neighbour(nodes, event.target, ...STEPS[event.key])?.focus();
  });
}

function neighbour(nodes, from, across, down) {
  const own = COLUMNS.findIndex((selector) => from.matches(selector));
  const offset = (element) => heightOf(element) - heightOf(from);
  const inColumn = (index) => (COLUMNS[index] ? [...nodes.querySelectorAll(COLUMNS[index])] : []);
  const next = inColumn(own + across);
  return (next.length ? next : inColumn(own + 2 * across))
    .filter((element) => !down || offset(element) * down > 0)
    .sort((a, b) => Math.abs(offset(a)) - Math.abs(offset(b)))[0];
}
