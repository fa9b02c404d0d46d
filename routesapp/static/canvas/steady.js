// Live updates that would change what a person is about to press wait until they have moved on.

import { drawnIn, reconcile } from "./dom.js";

// Not a panel's tabs: the pointer stays on one while its pane, which must stay current, is read.
const AIMED_AT = "a:hover, button:is(:hover, :focus-visible):not(.segments *)";

const postponed = new Map(); // by region: the latest update that it is holding back

/** Whether the pointer or the keyboard is on a control in `region`, and has not just pressed it. */
export function isAimedAt(region) {
  const busy = document.querySelector("[aria-busy]");
  return !busy && (region.matches(AIMED_AT) || Boolean(region.querySelector(AIMED_AT)));
}

/** Run `update` when the pointer or the focus next moves. It replaces the region's earlier one. */
export function postpone(region, update) {
  postponed.set(region, update);
}

/** Run `update` at once, or when no control in `region` is aimed at any more. */
export function steadily(region, update) {
  postponed.delete(region);
  if (isAimedAt(region)) postpone(region, () => steadily(region, update));
  else update();
}

/** As `reconcile`, but the child that is aimed at stays as it is, and so do those before it. */
export function reconcileSteadily(parent, items, render) {
  postponed.delete(parent);
  const shown = drawnIn(parent);
  const fixed = shown.findIndex(({ element }) => isAimedAt(element)) + 1;
  if (!fixed) return reconcile(parent, items, render);
  const latest = new Map(items.map((item) => [item.id, item]));
  const held = shown.map(({ item }, index) => (index < fixed ? item : latest.get(item.id)));
  reconcile(parent, held.filter(Boolean), render);
  postpone(parent, () => reconcileSteadily(parent, items, render));
}

function catchUp() {
  const due = [...postponed];
  postponed.clear();
  for (const [region, update] of due) if (region.isConnected) update();
}

for (const type of ["pointerout", "focusout"]) addEventListener(type, () => setTimeout(catchUp));
