// Building elements. Strings only ever become text nodes, so users' text stays text.

const SVG = "http://www.w3.org/2000/svg";

/** `h("a.button.primary", {href, onclick}, ...children)`. The attributes may be left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), classes, rest);
}

export function svg(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS(SVG, tag), classes, rest);
}

function build(element, classes, rest) {
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || value === false) continue;
    if (name === "class") element.classList.add(...[value].flat().filter(Boolean));
    else if (name === "vars") setVariables(element, value);
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, rest);
}

function setVariables(element, variables) {
  for (const [name, value] of Object.entries(variables)) {
    element.style.setProperty(`--${name}`, value);
  }
}

/** Replace an element's children. Lists are flattened; null, false and "" are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

const drawn = new WeakMap();

/**
 * Make the children of `parent` show `items`, each of which has an `id`. Only what has changed
 * is drawn again, so that focus, selections and half-typed text survive a live update.
 */
export function reconcile(parent, items, render) {
  const before = drawn.get(parent) ?? new Map();
  const after = new Map();
  const active = document.activeElement;
  const focused = [...before].find(([, old]) => old.element.contains(active));
  for (const item of items) {
    const signature = JSON.stringify(item);
    const old = before.get(item.id);
    after.set(item.id, old?.signature === signature ? old : { item, signature, element: render(item) });
  }
  for (const [id, old] of before) if (after.get(id) !== old) old.element.remove();
  let next = parent.firstChild;
  for (const { element } of after.values()) {
    if (element === next) next = next.nextSibling;
    else parent.insertBefore(element, next);
  }
  drawn.set(parent, after);
  if (focused) keepFocus(after.get(focused[0])?.element, active);
}

/** What `reconcile` last drew in `parent`, as a list of `{item, element}`. */
export const drawnIn = (parent) => [...(drawn.get(parent)?.values() ?? [])];

/** Give the focus to the new copy of the control that had it, or else to the first control. */
function keepFocus(element, lost) {
  if (!element || element.contains(document.activeElement)) return;
  const selector = "a, button:enabled, summary";
  const controls = element.matches(selector) ? [element] : [...element.querySelectorAll(selector)];
  const same = controls.find((control) => control.textContent === lost.textContent);
  (same ?? controls[0])?.focus({ preventScroll: true });
}
