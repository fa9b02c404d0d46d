// What waits for a person, with exactly what would be approved.

import { get, post, url } from "../api.js";
import { fill, h, reconcile } from "../dom.js";
import { live, on, refresh } from "../live.js";
import { throttled } from "../pacing.js";
import { badge, empty, page, time } from "../parts/blocks.js";
import { button, complain, toast } from "../parts/controls.js";

const PAGE = 50;
const KINDS = {
  skill: ["destructive skill", "The agent will be given"],
  verdict: ["destructive verdict", "The answer that is held back"],
  tool: ["tool call", "The call that will be made"],
  question: ["question", "About"],
  ask: ["question", "About"],
};
const ANSWERING = { hint: "Your answer", yes: "Answer", told: "Answered." };
const APPROVING = { hint: "A note (optional)", yes: "Approve", told: "Approved." };

export function approvalsView(_, signal) {
  const [list, rest] = [h("div.stack"), h("div")];
  const draw = throttled(500, async () => {
    try {
      const { results, next } = await get(`/approvals?limit=${PAGE}`, signal);
      reconcile(list, results, (approval) => card(approval, draw));
      const none = empty(
        "check",
        "Nothing waits for you",
        "Destructive work and agents' questions stop here until a person answers.",
      );
      fill(rest, results.length ? next && theRest() : h("div.card", none));
    } catch (error) {
      complain(error);
    }
  });
  on("missed", signal, draw);
  on(
    "executions",
    signal,
    (items) => (list.firstChild || items.some((item) => item.pending.length)) && draw(),
  );
  draw();
  return { element: page("Approvals", "Each answer covers one call.", list, rest) };
}

function theRest() {
  const all = h("a", { href: "/admin/routesapp/approval/?state=open" }, "Admin lists them all.");
  return h("p.muted", `These are the oldest ${PAGE}. `, all);
}

function card(approval, answered) {
  const [kind, caption] = KINDS[approval.kind];
  const trace = async () => {
    const { correlationId } = await get(url`/executions/${approval.executionId}`);
    location.hash = url`#/trace/${correlationId}`;
  };
  return h(
    "article.card.approval",
    h(
      "header",
      badge(kind, "warn"),
      h("span", h("b", approval.agent), " ", h("span.muted", approval.skill)),
      h("small", "Asked ", time(approval.createdAt), " · expires ", time(approval.expiresAt)),
      button("Trace", trace, { class: ["small", "quiet"], picture: "route" }),
    ),
    h("p.prompt", approval.prompt),
    approval.input && h("figure", h("figcaption", caption), h("pre", approval.input)),
    live.graph.can.controlExecutions && answerControls(approval, answered),
  );
}

function answerControls({ id, executionId, kind }, answered) {
  const { hint, yes, told } = kind === "question" ? ANSWERING : APPROVING;
  const text = h("input", { placeholder: hint, "aria-label": hint });
  const answer = (approved) => async () => {
    await post(url`/executions/${executionId}/answer`, {
      pendingId: id,
      approved,
      text: text.value,
    }).finally(answered);
    toast(approved ? told : "Rejected.");
    await refresh();
  };
  return h(
    "div.buttons",
    text,
    button("Reject", answer(false), { class: "wary" }),
    button(yes, answer(true), { class: "primary", picture: "check" }),
  );
}
