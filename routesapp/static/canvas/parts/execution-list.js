// A live table of executions, which never holds more than a page of them.
//
// While the pointer or the focus is in the table, its rows keep their places and their buttons.
// What they say stays current, and new rows wait behind a button that counts them.

import { drawnIn, fill, h, reconcile } from "../dom.js";
import { whole } from "../format.js";
import { throttled } from "../pacing.js";
import { postpone } from "../steady.js";
import { button } from "./controls.js";
import { actionFor } from "./execution-actions.js";
import { ExecutionPage } from "./execution-page.js";
import { COLUMNS, row } from "./execution-row.js";

const touchScreen = matchMedia("(pointer: coarse)"); // where a finger gives no warning

/**
 * `filters` are the API's. Given a `cursor`, it shows that older page. `ondraw` is given the cursor
 * of the page after the rows on show, if there is one. Gives the table, and the button for new rows.
 */
export function executionList({ filters = {}, cursor, limit, nothing, ondraw }, signal) {
  const [body, notice, count] = [h("tbody"), h("div"), h("span")];
  const names = COLUMNS.map((name) => h("th", { class: name.toLowerCase() }, name));
  const head = h("thead", h("tr", names));
  const table = h("table.executions", { "aria-label": "Executions", hidden: true }, head, body);
  const newer = button(count, () => draw(false), { class: ["small", "newer"], hidden: true });
  const drawSoon = throttled(200, () => signal.aborted || draw(isHeld()));
  const page = new ExecutionPage({ filters, cursor, limit }, drawSoon, signal);
  const isHeld = () =>
    !table.hidden && (touchScreen.matches || body.matches(":hover, :has(:focus-visible)"));

  function draw(held) {
    const shown = drawnIn(body).map(({ item }) => item);
    const rows = held
      ? shown.map((item) => ({ ...(page.latest(item.id) ?? item), action: item.action }))
      : page.rows.map((item) => ({ ...item, action: actionFor(item) }));
    page.onShow = new Set(rows.map(({ id }) => id));
    const waiting = page.rows.filter(({ id }) => !page.onShow.has(id)).length;
    reconcile(body, rows, row);
    table.hidden = !rows.length;
    newer.hidden = !waiting;
    fill(count, `Show ${whole(waiting)}${waiting === limit ? "+" : ""} more`);
    fill(notice, !rows.length && nothing());
    if (held) postpone(table, drawSoon);
    else ondraw?.(page.olderCursor);
  }

  return { element: h("div.execution-list", table, notice), newer };
}
