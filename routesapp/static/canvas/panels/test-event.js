// Publishing an event that a route matches, to see it fire.

import { post, url } from "../api.js";
import { fill, h } from "../dom.js";
import { note } from "../parts/blocks.js";
import { field, guarded, setError, textInput } from "../parts/controls.js";

const RESERVED = /^(agent|dispatch|command|flow)\./;

export function testEvent(pattern) {
  if (RESERVED.test(pattern)) {
    return h("p.muted", "Only Patchbay publishes on this topic. Test the route that leads to it.");
  }
  const topic = textInput({
    class: "code",
    required: true,
    value: pattern.replace(/[*#]/g, "test"),
  });
  const payload = h(
    "textarea.code",
    { rows: 4, spellcheck: "false" },
    '{"content": "A test from the canvas."}',
  );
  const result = h("div", { role: "status" });

  async function send() {
    let parsed;
    try {
      parsed = JSON.parse(payload.value.trim() || "{}");
      setError(payload, "");
    } catch (error) {
      return setError(payload, `This is not JSON: ${error.message}`);
    }
    const { correlationId } = await post("/events", { topic: topic.value.trim(), payload: parsed });
    fill(
      result,
      note("good", "Sent. ", h("a", { href: url`#/trace/${correlationId}` }, "Open its trace")),
    );
  }

  return h(
    "form",
    { onsubmit: guarded(send) },
    h("p.muted", "This is a real event: every route that matches it calls its agent."),
    field("Topic", topic),
    field("Payload", payload),
    h("div.buttons", h("button.button.primary", "Send test event")),
    result,
  );
}
