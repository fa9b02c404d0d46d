// One approval: what led to it, exactly what would be approved, and the means to answer.

import { post, url } from "../api.js";
import { fill, h } from "../dom.js";
import { Draft } from "../drafts.js";
import { live, refresh } from "../live.js";
import { approverFacts } from "../parts/approvers.js";
import { badge, facts, note, time, toneOf, topicText } from "../parts/blocks.js";
import { button, toast } from "../parts/controls.js";
import { icon } from "../parts/icons.js";

const KINDS = {
  skill: ["destructive skill", "The agent will be given"],
  verdict: ["destructive verdict", "The answer that is held back"],
  tool: ["tool call", "The call that will be made"],
  question: ["question", "About"],
  ask: ["question", "About"],
};
const ANSWERING = { hint: "Your answer", yes: "Answer", told: "Answered." };
const APPROVING = { hint: "A note (optional)", yes: "Approve", told: "Approved." };
const ENDINGS = {
  approved: "Approved",
  rejected: "Rejected",
  expired: "Expired",
  withdrawn: "Withdrawn, as its execution no longer waits",
};
const HIDDEN = /(?!\r?\n|[\t\ufe0e\ufe0f])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{DI}]/gu;

/** It keeps its size when it is answered, so that the cards below it stay where they are. */
export class ApprovalCard {
  #status = h("p.standing", { role: "status" });
  #controls = h("fieldset.buttons");

  /** `answered` is called after each try to answer it. */
  constructor(approval, answered) {
    const [kind, caption] = KINDS[approval.kind];
    const trace = { href: url`#/trace/${approval.correlationId}` };
    this.element = h(
      "article.card.approval",
      h(
        "header",
        badge(kind, "warn"),
        h("span.grow", h("b", approval.agent), " ", h("span.muted", approval.skill)),
        h("a.button.small.quiet", trace, icon("route"), "Trace"),
      ),
      h("p.prompt", visible(questionOf(approval))),
      context(approval),
      approval.input && h("figure", h("figcaption", caption), h("pre", visible(approval.input))),
      approval.keptSteps.length > 0 && keptNote(approval.keptSteps),
      this.#status,
      approval.refusal
        ? note("warn", approval.refusal)
        : live.graph.can.answerApprovals && fill(this.#controls, controls(approval, answered)),
    );
    this.show(approval);
  }

  show(approval) {
    this.isOpen = approval.state === "open";
    this.#controls.disabled = !this.isOpen;
    this.element.classList.toggle("settled", !this.isOpen);
    fill(this.#status, this.isOpen ? waiting(approval) : ending(approval));
  }
}

/** A tool call's prompt repeats its arguments after its first line. */
const questionOf = ({ kind, prompt }) => (kind === "tool" ? prompt.split("\n")[0] : prompt);

/** Writes out the characters that hide or reorder text, such as \u202e. */
function visible(text) {
  return text.replace(HIDDEN, (char) => {
    const code = char.codePointAt(0).toString(16);
    return code.length > 4 ? `\\U${code.padStart(8, "0")}` : `\\u${code.padStart(4, "0")}`;
  });
}

function context(approval) {
  const { subject, topic, route, routedBy, actor, cause } = approval;
  const way = route ? h("a", { href: url`#/route/${route}` }, route) : routedBy;
  return facts({
    Subject: subject && h("b", visible(subject)),
    Topic: topic && topicText(topic),
    Cause: cause,
    Route: way,
    From: actor,
    ...approverFacts(approval),
  });
}

function keptNote(names) {
  const kept = `This is a retry. It keeps these finished steps: ${names.join(", ")}. `;
  return note("warn", kept, "Approving does not run them again; replaying the event does.");
}

const waiting = ({ createdAt, expiresAt }) =>
  h("small", "Asked ", time(createdAt), " · expires ", time(expiresAt));

function ending({ state, by, answeredAt }) {
  return h(
    "span.state",
    { class: toneOf(state) ?? "warn" },
    h("b", ENDINGS[state], by && ` by ${by}`),
    answeredAt && [" · ", time(answeredAt)],
  );
}

function controls({ id, executionId, kind }, answered) {
  const { hint, yes, told } = kind === "question" ? ANSWERING : APPROVING;
  const text = h("input", { placeholder: hint, "aria-label": hint });
  const draft = new Draft(`answer ${id}`);
  const answer = (approved) => async () => {
    const body = { pendingId: id, approved, text: text.value };
    await post(url`/executions/${executionId}/answer`, body).finally(answered);
    draft.discard();
    toast(approved ? told : "Rejected.");
    await refresh();
  };
  draft.attach({ text });
  return [
    text,
    button("Reject", answer(false), { class: "wary" }),
    button(yes, answer(true), { class: "primary", picture: "check" }),
  ];
}
