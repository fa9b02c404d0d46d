// What waits for a person, oldest first.
//
// A card never leaves by itself, and new ones go at the end, so no request can slide under the
// pointer. One that has been answered stays, and says by whom, until the list is cleared.

import { cursorOf, get, query, url } from "../api.js";
import { fill, h } from "../dom.js";
import { whole } from "../format.js";
import { live, on } from "../live.js";
import { throttled } from "../pacing.js";
import { empty, page } from "../parts/blocks.js";
import { button, complain } from "../parts/controls.js";
import { ApprovalCard } from "./approval-card.js";

const PAGE = 50;

export function approvalsView({ params: { executionId } }, signal) {
  const [list, rest] = [h("div.stack"), h("div")];
  const cards = new Map();
  const clear = button("Clear answered", clearAnswered, { disabled: true });
  let pages = 1;

  function clearAnswered() {
    for (const [id, card] of cards) {
      if (card.isOpen) continue;
      card.element.remove();
      cards.delete(id);
    }
    clear.disabled = true;
  }

  async function update() {
    const { open, more } = await oldest(pages, executionId, signal);
    for (const approval of open.filter(({ id }) => !cards.has(id))) {
      cards.set(approval.id, new ApprovalCard(approval, draw));
      list.append(cards.get(approval.id).element);
    }
    const listed = new Set(open.map(({ id }) => id));
    for (const [id, card] of cards) {
      if (card.isOpen && !listed.has(id)) card.show(await get(url`/approvals/${id}`, signal));
    }
    clear.disabled = [...cards.values()].every((card) => card.isOpen);
    fill(rest, open.length ? more && showMore(open.length) : nothingWaits(executionId));
  }

  function showMore(shown) {
    const extend = () => {
      pages += 1;
      draw();
    };
    const total = executionId ? "" : ` of ${whole(live.graph.approvals)}`;
    const told = `These are the oldest ${whole(shown)}${total}.`;
    return h("div.item", button("Show more", extend), h("span.muted", told));
  }

  const draw = throttled(500, () => update().catch(complain));
  on("missed", signal, draw);
  on("executions", signal, (all) => (cards.size || all.some((e) => e.pending.length)) && draw());
  draw();
  const lead = executionId
    ? ["What one execution asks. ", h("a", { href: "#/approvals" }, "Show all")]
    : "Each answer covers one call.";
  const element = page("Approvals", lead, list, rest);
  element.firstChild.append(clear);
  return { element };
}

async function oldest(pages, executionId, signal) {
  const open = [];
  let cursor;
  do {
    const wanted = query({ executionId, limit: PAGE, cursor });
    const { results, next } = await get(`/approvals${wanted}`, signal);
    open.push(...results);
    cursor = cursorOf(next);
  } while (cursor && --pages);
  return { open, more: Boolean(cursor) };
}

function nothingWaits(executionId) {
  const what = "Destructive work and agents' questions stop here until a person answers.";
  const title = executionId ? "It waits for nobody now" : "Nothing waits for you";
  return h("div.card", empty("check", title, what));
}
