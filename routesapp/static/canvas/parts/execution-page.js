// One page of executions, newest first, kept current by the socket.

import { cursorOf, get, query } from "../api.js";
import { live, on } from "../live.js";
import { throttled } from "../pacing.js";
import { complain } from "./controls.js";

const JUDGED_HERE = ["status", "reason", "agent", "route"]; // only the server can apply the others

export class ExecutionPage {
  rows = [];
  olderCursor = null; // where the next page starts, if there is one
  onShow = new Set(); // ids whose latest state is kept, even once they have left the page

  #known = new Map();
  #arrived = null; // while the page is being fetched, what the socket has said meanwhile
  #fetched = false;
  #judgedHere;

  constructor({ filters, cursor, limit }, onchange, signal) {
    Object.assign(this, { filters, cursor, limit, onchange, signal });
    this.fetch = throttled(500, () => this.#fetch().catch(complain));
    this.#judgedHere = Object.keys(filters).every((k) => !filters[k] || JUDGED_HERE.includes(k));
    let held = heldAgents();
    on("missed", signal, this.fetch);
    on("executions", signal, (items) => {
      this.#arrived?.push(...items);
      if (this.#fetched) this.#merge(items);
      if (!this.#judgedHere) this.fetch();
    });
    on("graph", signal, () => {
      // A pause or an outage sends no frame for the work that it holds.
      const inRecipe = heldAgents() && this.rows.some(({ status }) => status === "running");
      if (inRecipe || held !== heldAgents()) this.fetch();
      held = heldAgents();
    });
    this.fetch();
  }

  latest(id) {
    return this.#known.get(id);
  }

  async #fetch() {
    const { filters, cursor, limit, signal } = this;
    this.#arrived = [];
    try {
      const page = await get(`/executions${query({ ...filters, cursor, limit })}`, signal);
      this.rows = page.results.map(withoutText);
      this.olderCursor = cursorOf(page.next);
      for (const item of this.rows) this.#known.set(item.id, item);
      this.#fetched = true;
      this.#merge(this.#arrived);
    } finally {
      this.#arrived = null;
    }
  }

  #merge(items) {
    const { filters } = this;
    const mayAdd = this.#judgedHere && !this.cursor;
    const ids = new Set(this.rows.map(({ id }) => id));
    for (const item of items) {
      if (!this.#known.get(item.id)?.finishedAt) this.#known.set(item.id, withoutText(item));
      if (mayAdd && item.id >= (this.olderCursor ?? "")) ids.add(item.id);
      this.#markRetried(item);
    }
    const passes = (item) => JUDGED_HERE.every((k) => !filters[k] || item[k] === filters[k]);
    const newestFirst = [...ids].sort().reverse();
    const all = newestFirst.map((id) => this.#known.get(id)).filter(passes);
    this.rows = all.slice(0, this.limit);
    if (all.length > this.limit) this.olderCursor = this.rows.at(-1).id;
    const wanted = new Set([...this.onShow, ...this.rows.map(({ id }) => id)]);
    for (const id of this.#known.keys()) if (!wanted.has(id)) this.#known.delete(id);
    this.onchange();
  }

  #markRetried({ id, status, retryOf }) {
    for (const earlier of retryOf ? this.#known.values() : []) {
      const followed = [id, retryOf].includes((earlier.retry ?? earlier).id) && earlier.id !== id;
      if (followed) this.#known.set(earlier.id, { ...earlier, retry: { id, status } });
    }
  }
}

function heldAgents() {
  const held = live.graph.agents.filter(({ health }) => ["paused", "unreachable"].includes(health));
  return held.map(({ name, health }) => `${name} ${health}`).join();
}

/** An answer may be megabytes long, and a row shows only its summary. */
function withoutText({ text, detail, pending, ...item }) {
  return { ...item, asks: pending.length };
}
