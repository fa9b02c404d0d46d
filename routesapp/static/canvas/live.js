// What the page knows of the server, kept current by the WebSocket.
//
//   graph       `live.graph` is new
//   workspace   a file has changed
//   dispatch    an execution was created; one at a time, for the animation
//   executions  those that have changed, in batches
//   connection  true or false
//   missed      the socket has opened, or a flood was thinned, so what is shown must be fetched

import { get } from "./api.js";
import { throttled } from "./pacing.js";

const BATCH_MS = 250;
const IDLE_REFRESH_MS = 5000; // health, and topics that start nothing, send no frame
const FLOOD_REFRESH_MS = 2000;
const LONGEST_RETRY_MS = 5000;
const MOST_WAITING = 2000; // a hidden tab's timers stall, while its socket does not

const listeners = new EventTarget();
const changed = new Map();
let overflowed = false;
let asked = 0;
let answered = 0;

export const live = { graph: null };

export function on(name, signal, listener) {
  listeners.addEventListener(name, (event) => listener(event.detail), { signal });
}

function emit(name, detail) {
  listeners.dispatchEvent(new CustomEvent(name, { detail }));
}

export async function refresh() {
  const turn = ++asked;
  const graph = await get("/graph");
  if (turn < answered) return;
  answered = turn;
  live.graph = graph;
  emit("graph", graph);
}

// The header says when the server is away, and the next refresh tries again.
const refreshQuietly = () => refresh().catch(() => {});
const refreshSoon = throttled(100, refreshQuietly);
const refreshCounts = throttled(1500, () => document.hidden || refreshQuietly());

const flush = throttled(BATCH_MS, () => {
  const executions = [...changed.values()];
  changed.clear();
  if (overflowed) emit("missed");
  else emit("executions", executions);
  overflowed = false;
  refreshCounts();
});

const catchUp = throttled(FLOOD_REFRESH_MS, () => {
  overflowed = true;
  flush();
});

function receive({ topic, payload }) {
  if (topic === "flow.workspace.loaded") {
    refreshSoon();
    emit("workspace");
  } else if (topic === "flow.feed.thinned") {
    catchUp();
  } else if (topic.startsWith("flow.item.")) {
    if (topic === "flow.item.created") emit("dispatch", payload);
    if (changed.size < MOST_WAITING) changed.set(payload.id, payload);
    else overflowed = true;
    flush();
  }
}

function connect(delay) {
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  const feed = "/api/bus/subscribe?topic=flow.%23&thin=true";
  const socket = new WebSocket(`${scheme}://${location.host}${feed}`);
  socket.onmessage = (message) => receive(JSON.parse(message.data));
  socket.onopen = () => {
    delay = 250;
    emit("connection", true);
    emit("missed");
    refreshSoon();
  };
  socket.onclose = () => {
    emit("connection", false);
    setTimeout(connect, delay, Math.min(delay * 2, LONGEST_RETRY_MS));
  };
}

export function start() {
  connect(250);
  setInterval(refreshCounts, IDLE_REFRESH_MS);
  document.addEventListener("visibilitychange", refreshCounts);
}
