"""Which spans a chain has, and what they hold."""

import json

import pytest
from aiohttp import web

from routesapp.executions import controls
from tests.agents.standins.a2a_server import A2aServer
from tests.agents.standins.model_server import Reply, use
from tests.sources.providers import SECRET, TOKEN
from tests.support.loopback import hang
from tests.support.recipes import recipe
from tests.support.waiting import until
from tests.tracing.collector import SENDER, TRACE, TRACEPARENT

CAPTURE = "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT"
KEY = "plain-model-credential"
ERROR = 2  # OTLP's status code


def sent_with(**headers):
    return {"trace_json": json.dumps(headers)}


@pytest.fixture
def ava(bay, model, tools, monkeypatch):
    def ava(*script, **keys):
        monkeypatch.setenv("MODEL_LOGIN", KEY)
        model.scripts["m"] = script
        mcp = [{"url": f"{tools.url}/mcp"}]
        bay.agent("ava", **model.agent(), apiKeyEnv="MODEL_LOGIN", mcp=mcp, **keys)
        bay.route("r", "t", agent="ava")

    return ava


def test_a_model_and_its_tools_follow_the_genai_conventions(bay, trace, ava, model):
    exported = trace(OTEL_SERVICE_NAME="bay-7")
    calls = Reply(calls=[("add", {"a": 1, "b": 2}), ("broken", {})])
    ava(calls, "Three.", price={"input": 1e6, "output": 1e6}, settings={"maxTokens": 50})
    model.fail(500, headers={"retry-after": "0"})
    done = bay.run("t")
    collector = exported()
    first, _ = collector.named("chat m")
    assert first.attributes == {
        "gen_ai.operation.name": "chat",
        "gen_ai.provider.name": "openai",
        "gen_ai.request.model": "m",
        "gen_ai.request.max_tokens": 50,
        "gen_ai.response.id": "chat",
        "gen_ai.response.model": "m",
        "gen_ai.response.finish_reasons": ["tool_call"],
        "gen_ai.usage.input_tokens": 7,
        "gen_ai.usage.output_tokens": 3,
        "server.address": "127.0.0.1",
        "server.port": model.port,
        "patchbay.attempts": 2,
        "patchbay.execution.id": done.id,
        "patchbay.usage.total_tokens": 10,
        "patchbay.usage.cost": 10,
    }
    [add], [broken] = collector.named("execute_tool add"), collector.named("execute_tool broken")
    assert (add.attributes["gen_ai.tool.call.id"], add.proto.status.code) == ("call_0_0", 0)
    assert (broken.attributes["error.type"], broken.proto.status.code) == ("tool_error", ERROR)
    [agent] = collector.named("invoke_agent ava")
    assert agent.attributes["patchbay.execution.cost"] == 20
    assert sum(span.attributes.get("patchbay.usage.cost", 0) for span in collector.spans) == 20
    assert agent.resource["service.name"] == "bay-7"


def test_all_that_an_event_causes_is_one_trace_through_parking(
    bay, trace, sink, provider, answer, monkeypatch
):
    exported = trace()
    monkeypatch.setenv("SECRET", SECRET)
    monkeypatch.setenv("TOKEN", TOKEN)
    bay.source("chat", kind="slack", secretEnv="SECRET", tokenEnv="TOKEN", apiUrl=provider.url)
    bay.agent("quinn", kind="http", url=sink.url)
    bay.route("next", "made", agent="quinn")
    recipe(bay, "return (await ctx.run('quinn')).text", "middle")
    body = """
        await ctx.step("look", lambda: 1)
        await asyncio.gather(ctx.run("middle"), ctx.run("quinn"))
        await ctx.ask("Go on?")
        await ctx.emit("made", {})
        await ctx.wait_for("made")
        await ctx.sleep(0)
        await ctx.api("chat", "POST", "chat.postMessage", {"channel": "C1", "text": "a"})
        await ctx.send("chat", "C1", "b")
        return "over"
    """
    recipe(bay, body)
    bay.publish("lead")
    bay.expect(status="pending")
    bay.restart()
    answer()
    bay.expect(2, status="done")
    assert exported().outline() == [
        "event lead",
        "  invoke_workflow lead",
        "    api POST",
        "    emit made",
        "    event agent.input.request.lead",
        "    event agent.outcome.lead.work.done",
        "    event made",
        "      invoke_agent quinn",
        "        event agent.outcome.quinn.work.done",
        "    invoke_agent quinn",
        "    invoke_workflow middle",
        "      invoke_agent quinn",
        "    reply chat",
        "    send",
        "    step look",
        "    wait event made",
        "    wait person",
        "    wait sleep",
    ]
    turns = {span.traceparent for span in exported().named("invoke_agent quinn")}
    assert {call.headers["traceparent"] for call in sink.calls} == turns


def test_each_request_to_a_model_or_a_tool_names_its_own_span(bay, trace, ava, model, tools):
    exported = trace()
    ava(use("add", a=1, b=2), "Three.")
    bay.run("t", **sent_with(traceparent=TRACEPARENT, tracestate="acme=1"))
    bay.run("t")  # on the same connections
    collector = exported()
    chats = [span.traceparent for span in collector.named("chat m")]
    assert [headers["traceparent"] for headers in model.headers] == chats
    assert [headers.get("tracestate") for headers in model.headers] == ["acme=1"] * 2 + [None] * 2
    assert [TRACE in traceparent for traceparent in chats] == [True, True, False, False]
    asked = zip(map(json.loads, tools.bodies), tools.headers, strict=True)
    heard = [
        (body["params"]["_meta"]["traceparent"], headers["traceparent"])
        for body, headers in asked
        if body["method"] == "tools/call"
    ]
    assert heard == [(span.traceparent,) * 2 for span in collector.named("execute_tool add")]


def test_an_a2a_agent_and_a_program_are_told_their_spans(bay, trace, serve):
    exported, peer = trace(), serve(A2aServer())
    bay.agent("peer", kind="a2a", url=peer.url)
    bay.agent("shell", kind="command", command="printenv", args=["TRACEPARENT"])
    recipe(bay, "await call('peer', 'hello', skill='work')\nreturn await call('shell')")
    printed = bay.run("lead").text
    [remote], [local] = (exported().named(f"invoke_agent {name}") for name in ("peer", "shell"))
    assert {headers["traceparent"] for headers in peer.headers} == {remote.traceparent}
    assert printed.strip() == local.traceparent


def test_calls_that_an_interrupt_cuts_have_the_spans_that_they_named(bay, trace, ava, model, sink):
    exported, sink.answer = trace(), hang
    ava(Reply("Late.", held=True))
    bay.agent("quinn", kind="http", url=sink.url)
    recipe(bay, "await asyncio.gather(call('ava', 'it'), call('quinn'))")
    bay.publish("lead")
    until(lambda: model.held and sink.calls)
    controls.interrupt(bay.executions()[0], by="me")
    collector = exported()
    [chat], [call] = collector.expect("chat m"), collector.named("invoke_agent quinn")
    assert model.headers[0]["traceparent"] == chat.traceparent
    assert sink.calls[0].headers["traceparent"] == call.traceparent
    assert chat.attributes["error.type"] == "cancelled"
    assert "      chat m" in collector.outline()


def test_a_retry_is_linked_and_repeats_no_span_of_what_it_kept(bay, trace, ava, sink):
    exported, sink.answer = trace(), lambda body: web.Response(status=403, text="private words")
    ava("Fine.")
    bay.agent("quinn", kind="http", url=sink.url)
    recipe(bay, "await ctx.step('a', int)\nawait call('ava', 'it')\nreturn await call('quinn')")
    failed = bay.run("lead")
    sink.answer = lambda body: {"text": "ok", "usage": {"inputTokens": 5, "outputTokens": 1}}
    controls.retry(failed)
    bay.expect(status="done")
    collector = exported()
    names = [line.strip() for line in collector.outline()]
    assert (names.count("step a"), names.count("chat m")) == (1, 1)
    first, again = collector.named("invoke_workflow lead")
    assert [link.span_id.hex() for link in again.proto.links] == [first.id]
    refused, answered = collector.named("invoke_agent quinn")
    assert (refused.attributes["error.type"], refused.proto.status.code) == ("403", ERROR)
    assert answered.attributes["gen_ai.usage.input_tokens"] == 5
    assert b"private words" not in b"".join(collector.bodies)


def test_drops_say_why_and_a_batched_event_links_to_its_carrier(bay, trace, sink):
    exported = trace()
    bay.policy(batch={"work": {"quiet": 60, "max": 2}})
    bay.agent("quinn", kind="http", url=sink.url)
    bay.route("r", "t", agent="quinn")
    bay.publish("t")
    bay.publish("t")
    bay.expect(status="done")
    [drop], [carrier] = exported().named("dropped work"), exported().named("invoke_agent quinn")
    assert (drop.attributes["patchbay.reason"], drop.proto.status.code) == ("batched", 0)
    [link] = drop.proto.links
    assert (link.trace_id.hex(), link.span_id.hex()) == (carrier.trace, carrier.id)


@pytest.mark.parametrize("setting", ["", "false", "EVENT_ONLY", "true", "SPAN_ONLY"])
def test_content_leaves_only_when_asked_for_and_a_credential_never(bay, trace, ava, setting):
    exported = trace(**{CAPTURE: setting})
    ava(use("files_erase", path=f"/tool-word/{KEY}"), "answer-word", systemPrompt="system-word")
    bay.run("t", {"content": f"prompt-word {KEY} \ud83d\0"}, subject=f"about {KEY}")
    collector = exported()
    sent, captured = b"".join(collector.bodies), setting in ("true", "SPAN_ONLY")
    words = b"prompt-word", b"system-word", b"tool-word", b"answer-word"
    assert [word in sent for word in words] == [captured] * 4
    assert KEY.encode() not in sent
    if captured:
        last = collector.named("chat m")[-1].attributes
        told = json.loads(last["gen_ai.input.messages"])
        assert [message["role"] for message in told] == ["user", "assistant", "tool"]
        assert told[2]["parts"][0]["response"] == "erased /tool-word/[secret]"
        [said] = json.loads(last["gen_ai.output.messages"])
        assert said["parts"] == [{"type": "text", "content": "answer-word"}]


def test_a_long_text_is_cut_and_stays_json(bay, trace, sink):
    exported = trace(**{CAPTURE: "true"})
    bay.agent("quinn", kind="http", url=sink.url)
    bay.route("r", "t", agent="quinn")
    bay.run("t", {"content": "x" * 1_000_000})
    [span] = exported().named("invoke_agent quinn")
    [message] = json.loads(span.attributes["gen_ai.input.messages"])
    assert message["parts"][0]["content"] == "x" * 16_000 + "…"


@pytest.mark.parametrize(
    ("traceparent", "sampler", "continued", "sampled"),
    [
        (TRACEPARENT, "parentbased_always_off", True, True),
        (f"00-{TRACE}-{SENDER}-00", "parentbased_always_on", True, False),
        (f"00-{TRACE}-{SENDER}-00", "always_on", True, True),
        (f"00-{'0' * 32}-{SENDER}-01", "parentbased_always_on", False, True),
        ("nonsense \ud83d", "parentbased_always_off", False, False),
    ],
    ids=range(5),
)
def test_the_sender_and_the_sampler_decide(
    bay, trace, sink, traceparent, sampler, continued, sampled
):
    exported = trace(OTEL_TRACES_SAMPLER=sampler)
    bay.agent("quinn", kind="http", url=sink.url)
    bay.route("r", "t", agent="quinn")
    bay.run("t", **sent_with(traceparent=traceparent, tracestate="not valid\n"))
    passed_on = sink.calls[0].headers["traceparent"]
    assert (TRACE in passed_on, passed_on.endswith("-01")) == (continued, sampled)
    assert len(exported().spans) == (3 if sampled else 0)
