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

export function approvalsView(_, signal) {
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
    const { open, more } = await oldest(pages, signal);
    for (const approval of open.filter(({ id }) => !cards.has(id))) {
      cards.set(approval.id, new ApprovalCard(approval, draw));
      list.append(cards.get(approval.id).element);
    }
    const listed = new Set(open.map(({ id }) => id));
    for (const [id, card] of cards) {
      if (card.isOpen && !listed.has(id)) card.show(await get(url`/approvals/${id}`, signal));
    }
    clear.disabled = [...cards.values()].every((card) => card.isOpen);
    fill(rest, open.length ? more && showMore(open.length) : nothingWaits());
  }

  function showMore(shown) {
    const extend = () => {
      pages += 1;
      draw();
    };
    const told = `These are the oldest ${whole(shown)} of ${whole(live.graph.approvals)}.`;
    return h("div.item", button("Show more", extend), h("span.muted", told));
  }

  const draw = throttled(500, () => update().catch(complain));
  on("missed", signal, draw);
  on("executions", signal, (all) => (cards.size || all.some((e) => e.pending.length)) && draw());
  draw();
  const element = page("Approvals", "Each answer covers one call.", list, rest);
  element.firstChild.append(clear);
  return { element };
}

async function oldest(pages, signal) {
  const open = [];
  let cursor;
  do {
    const { results, next } = await get(`/approvals${query({ limit: PAGE, cursor })}`, signal);
    open.push(...results);
    cursor = cursorOf(next);
  } while (cursor && --pages);
  return { open, more: Boolean(cursor) };
}

function nothingWaits() {
  const what = "Destructive work and agents' questions stop here until a person answers.";
  return h("div.card", empty("check", "Nothing waits for you", what));
}
