// A trace as the rows of a timeline, each under what caused it.
//
// A row is `{id, depth, kind, title, caption, status, start, spans, says}`. Times are in
// milliseconds, a span with no end is still going, and `says` is a list of [caption, text].

import { moment, pretty, short } from "../format.js";
import { money, tokenParts } from "../money.js";

const ROUTINE_STEPS = new Set(["quota", "call"]);

const at = (iso) => iso && Date.parse(iso);
const tokens = ({ totalTokens }) => totalTokens && `${short(totalTokens)} tokens`;
const joined = (...parts) => parts.filter(Boolean).join(" · ");
const used = (usage) => ["Used", joined(money(usage), usage.totalTokens && tokenParts(usage))];

export function rowsOf({ events, executions }) {
  const ids = new Set(executions.map(({ id }) => id));
  const eventIds = new Set(events.map(({ id }) => id));
  const emitted = Map.groupBy(events, ({ parentId }) => (ids.has(parentId) ? parentId : null));
  const started = Map.groupBy(executions, ({ eventId }) =>
    eventIds.has(eventId) ? eventId : null,
  );
  const underEvent = (id, depth) =>
    (started.get(id) ?? []).flatMap((execution) => [
      ...executionRows(execution, depth),
      ...underExecution(execution.id, depth + 1),
    ]);
  const underExecution = (id, depth) =>
    (emitted.get(id) ?? []).flatMap((event) => [
      eventRow(event, depth),
      ...underEvent(event.id, depth + 1),
    ]);
  return [...underExecution(null, 0), ...underEvent(null, 0)];
}

function eventRow(event, depth) {
  return {
    id: `event ${event.id}`,
    depth,
    kind: event.topic.startsWith("agent.outcome.") ? "outcome" : "topic",
    title: event.topic,
    caption: joined(event.subject, event.actor, event.matched === 0 && "started nothing"),
    start: at(event.timestamp),
    spans: [],
    says: [
      ["Refused by its source", event.refusal],
      ["Payload", pretty(event.payload)],
    ],
    eventId: event.id,
  };
}

function executionRows(execution, depth) {
  const { id, eventId, tree, status, createdAt, startedAt, finishedAt } = execution;
  const kept = execution.keptSteps;
  const waited = {
    tone: startedAt ? "queued" : status,
    start: at(createdAt),
    end: at(startedAt ?? finishedAt),
  };
  const ran = { tone: status, start: at(startedAt), end: at(finishedAt) };
  const row = {
    id: `execution ${id}`,
    depth,
    kind: "route",
    title: `${execution.agent ?? "no agent"} · ${execution.skill}`,
    caption: joined(
      execution.reason,
      execution.route ?? execution.routedBy,
      execution.retryOf && execution.route && "a retry",
      execution.retry && `retried: ${execution.retry.status}`,
      execution.batchSize && `a batch of ${execution.batchSize}`,
      kept.length > 0 && `${execution.finishedAt ? "kept" : "keeps"} ${kept.join(", ")}`,
      money(execution.usage),
      tokens(execution.usage),
    ),
    status,
    start: waited.start,
    spans: startedAt ? [waited, ran] : [waited],
    says: [
      ["Why", execution.heldBy ?? execution.detail],
      ["Kept from an earlier try, and not run again", kept.join("\n")],
      used(execution.usage),
      ["Attempts", execution.attempts > 1 && String(execution.attempts)],
      ...(tree?.turns.length ? tree.turns.flatMap(turnSays) : [["Answer", execution.text]]),
    ],
    route: execution.route,
    carrierId: execution.reason === "batched" && execution.batch,
    execution: { id, eventId, status, finishedAt },
  };
  const inside = [
    ...(tree?.children ?? []).map((handle) => handleRows(handle, id, depth + 1)),
    ...execution.approvals.map((approval) => [approvalRow(approval, depth + 1)]),
    ...waitRows(execution, depth + 1).map((wait) => [wait]),
    ...execution.replies.map((reply) => [replyRow(reply, depth + 1)]),
  ];
  return [row, ...inside.sort(([a], [b]) => a.start - b.start).flat()];
}

function handleRows(handle, executionId, depth) {
  const { turns } = handle;
  const kept = turns.length > 0 && turns.every((turn) => turn.kept) && !handle.usage.totalTokens;
  const row = {
    id: `handle ${executionId} ${handle.id}`,
    depth,
    kind: "skill",
    title: handle.id.split("/").at(-1),
    caption: joined(
      handle.skill,
      turns.length > 1 && `${turns.length} turns`,
      kept ? "kept from an earlier try" : money(handle.usage),
      tokens(handle.usage),
    ),
    status: handle.state === "running" ? "running" : (turns.at(-1)?.status ?? handle.state),
    start: at(handle.transitions[0]?.at),
    spans: turns.map((turn) => ({
      tone: turn.kept ? "closed" : (turn.status ?? "running"),
      start: at(turn.startedAt),
      end: at(turn.finishedAt),
    })),
    says: [used(handle.usage), ...turns.flatMap(turnSays)],
  };
  return [row, ...handle.children.flatMap((child) => handleRows(child, executionId, depth + 1))];
}

function turnSays(turn, index, all) {
  const number = all.length > 1 ? ` ${index + 1}` : "";
  const outcome = joined(
    turn.verdict && `verdict ${turn.verdict}`,
    turn.limit && `stopped by ${turn.limit}`,
  );
  const steps = turn.steps
    .filter(({ name }) => !ROUTINE_STEPS.has(name))
    .map(({ name, kept }) => (kept ? `${name} (kept)` : name));
  return [
    [`Input${number}`, turn.input],
    [joined(`Answer${number}`, outcome), turn.text || (outcome && "(no text)")],
    [`Steps${number}`, steps.join("\n")],
  ];
}

function approvalRow(approval, depth) {
  const start = at(approval.createdAt);
  const end = approval.state === "open" ? null : (at(approval.answeredAt) ?? start);
  return {
    id: `approval ${approval.id}`,
    depth,
    kind: "person",
    title: approval.prompt.split("\n")[0].slice(0, 200),
    caption: approval.by,
    askerId: approval.state === "open" && approval.executionId,
    status: approval.state,
    start,
    spans: [{ tone: "pending", start, end }],
    says: [
      ["Asked", approval.prompt],
      ["About", approval.input],
      ["Answer", approval.text],
    ],
  };
}

/** The events that ended its waits, and the events and times that it still waits for. */
function waitRows({ id, givenEvents, waitsFor }, depth) {
  const ended = givenEvents.map(({ eventId, pattern, topic, timestamp }) => ({
    id: `given ${id} ${eventId}`,
    title: `Waited for ${pattern}`,
    caption: `ended by ${topic}`,
    status: "done",
    start: at(timestamp),
    spans: [],
    says: [],
    eventId,
  }));
  const open = waitsFor
    .filter(({ kind }) => kind !== "person")
    .map(({ pattern, subject, since, until }, index) => ({
      id: `wait ${id} ${index}`,
      title: pattern ? `Waits for ${pattern}` : "Sleeps",
      caption: joined(subject && `subject ${subject}`, `until ${moment(until)}`),
      status: "running",
      start: at(since),
      spans: [{ tone: "queued", start: at(since), end: null }],
      says: [],
    }));
  return [...ended, ...open].map((row) => ({ ...row, depth, kind: "topic" }));
}

function replyRow(reply, depth) {
  return {
    id: `reply ${reply.id}`,
    depth,
    kind: "outcome",
    title: `Reply to ${reply.to}`,
    caption: joined(reply.source, reply.state !== "sent" && reply.detail),
    status: reply.state,
    start: at(reply.createdAt),
    spans: [{ tone: reply.state, start: at(reply.createdAt), end: at(reply.finishedAt) }],
    says: [
      ["Why", reply.detail],
      ["Text", reply.text],
      ["Posted at", reply.url],
    ],
    replyId: reply.id,
  };
}
