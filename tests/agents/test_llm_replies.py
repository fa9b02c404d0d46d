"""How one reply of a model is read: its text, its ending, its usage and its errors."""

import json

import pytest
from starlette.responses import JSONResponse, Response

from routesapp.agents.protocol import AgentError, Transient
from tests.agents.standins.canned_model import candidate, chat, message, response, said

RESPONSES, GEMINI = "openai-responses:m", "google:gemini-3.5-flash-lite"
THINKING_PART = {"type": "thinking", "thinking": [{"type": "text", "text": "Hmm."}]}


def called(**call):
    return chat(None, "tool_calls", tool_calls=[call])


def piece(reason=None, **delta):
    return {"choices": [{"index": 0, "delta": delta, "finish_reason": reason}]}


def stream(*events, end="data: [DONE]\n\n"):
    text = "".join(f"data: {json.dumps(event)}\r\n\r\n" for event in events)
    return Response(f": ping\n\n{text}{end}", media_type="text/event-stream")


async def test_a_stream_that_was_not_asked_for_is_read(canned):
    usage = {"choices": [], "usage": chat()["usage"]}
    pieces = piece(reasoning_content="Hmm."), piece(content="Fi"), piece("stop", content="ne.")
    for answer, model in [
        (stream(*pieces, usage), "openai:m"),
        (stream(*pieces, usage, end=""), "openai:m"),
        (stream({"type": "response.completed", "response": response("Fine.")}), RESPONSES),
    ]:
        reply = await canned.ask(answer, model)
        assert (reply.text, reply.ending, reply.dump()["tokens"]) == ("Fine.", "whole", 10)
    assert (await canned.ask(stream(piece("length", content="Fi")))).ending == "maxOutputTokens"


async def test_streamed_tool_calls_are_put_together(canned):
    calls = [
        {"index": 0, "id": "a", "function": {"name": "f", "arguments": '{"a"'}},
        {"index": 1, "id": "b", "function": {"name": "g"}},
        {"index": 0, "function": {"arguments": ": 1}"}},
    ]
    reply = await canned.ask(stream(*(piece(tool_calls=[call]) for call in calls)))
    made = [(call.tool_name, call.args_as_dict()) for call in reply.response.tool_calls]
    assert made == [("f", {"a": 1}), ("g", {})]


@pytest.mark.parametrize("model", ["openai:m", "openrouter:a/m"])
async def test_a_reply_that_is_a_little_off_is_read(canned, model):
    for answer in [
        *(chat(reason=word) for word in ("", None, "eos", "end_turn", "STOP", "stop_sequence", 0)),
        *(chat(reason=word) for word in ("end", "eos_token", "COMPLETE", "unknown")),
        chat(choice={"native_finish_reason": "a_word_of_its_own"}),
        {"success": True, "data": chat()},
        chat(role="model", tool_calls=[], function_call=None, annotations={}, refusal=""),
        chat(tool_calls=[{"id": "", "function": {"name": "", "arguments": ""}}]),
        chat([THINKING_PART, {"type": "text", "text": "Fi"}, {"type": "text", "text": "ne."}]),
        chat(choice={"index": None, "logprobs": []}),
        chat(body={"id": 5, "object": "", "created": 1.7e15, "model": None, "error": None}),
        chat(body={"usage": {"prompt_tokens": "7", "completion_tokens": 3.0}}),
        chat(body={"usage": {"input_tokens": 7, "output_tokens": 3, "prompt_tokens_details": 0}}),
        chat(body={"usage": {"prompt_tokens": 7, "completion_tokens": None, "total_tokens": 10}}),
        Response("\ufeff\n \n" + json.dumps(chat()), media_type="text/plain; charset=utf8mb4"),
    ]:
        reply = await canned.ask(answer, model)
        assert (reply.text, reply.ending, reply.dump()["tokens"]) == ("Fine.", "whole", 10), answer
        assert not reply.response.tool_calls


async def test_a_tool_call_that_is_a_little_off_is_read(canned):
    arguments = json.dumps({"a": 1})
    for answer, expected in [
        (called(id="1", function={"name": "f", "arguments": {"a": 1}}), {"a": 1}),
        (called(id=None, type=None, function={"name": "f", "arguments": arguments}), {"a": 1}),
        (called(id=7, function={"name": "f", "arguments": json.dumps(arguments)}), {"a": 1}),
        (called(name="f", arguments=arguments), {"a": 1}),
        (chat(None, function_call={"name": "f", "arguments": arguments}), {"a": 1}),
        *((called(function={"name": "f", "arguments": a}), {}) for a in (None, " ", "null")),
    ]:
        [call] = (await canned.ask(answer)).response.tool_calls
        assert (call.tool_name, call.args_as_dict()) == ("f", expected), answer
        assert call.tool_call_id


@pytest.mark.parametrize(
    ("indexes", "parts", "expected"),
    [
        ((None, None, None), ("", "f", "g"), ["f", "g"]),
        ((0, 1, 2), ("", "f", "g"), ["f", "g"]),
        ((None, None), ("f", "g"), ["f", "g"]),
        ((0, 1), ("f", "g"), ["f"]),  # two replies to choose from
    ],
)
async def test_a_reply_that_is_spread_over_choices_is_read_whole(canned, indexes, parts, expected):
    def choice(index, tool):
        answer = called(function={"name": tool}) if tool else chat("Let me see.", "tool_calls")
        return answer["choices"][0] | {"index": index}

    reply = await canned.ask(chat(body={"choices": list(map(choice, indexes, parts))}))
    assert [call.tool_name for call in reply.response.tool_calls] == expected


async def test_a_later_part_of_a_reply_gives_its_text_and_its_bad_news(canned):
    choices = chat("One.")["choices"] + chat("Tw", "length")["choices"]
    reply = await canned.ask(chat(body={"choices": choices}))
    assert (reply.text, reply.ending) == ("One.\n\nTw", "maxOutputTokens")


async def test_calls_that_share_an_id_get_their_own(canned):
    twins = [{"id": "call_0", "function": {"name": "f", "arguments": "{}"}}] * 2
    calls = (await canned.ask(chat(None, tool_calls=twins))).response.tool_calls
    assert len({call.tool_call_id for call in calls}) == 2


async def test_half_an_emoji_in_a_reply_can_be_journalled(canned):
    reply = await canned.ask(Response(json.dumps(chat("cut \ud83d"))))
    assert reply.dump()["text"] == "cut ?"


async def test_cached_tokens_are_counted(canned):
    usage = {"prompt_tokens": 7, "completion_tokens": 3}
    usage["prompt_tokens_details"] = {"cached_tokens": 5, "audio_tokens": None}
    for answer, model in [
        (chat(body={"usage": usage}), "openai:m"),
        (message(input_tokens=2, cache_read_input_tokens=5), "anthropic:m"),
    ]:
        used = (await canned.ask(answer, model)).response.usage
        assert (used.input_tokens, used.cache_read_tokens, used.output_tokens) == (7, 5, 3)


async def test_a_reply_that_was_cut_or_blocked_says_which(canned):
    def incomplete(reason):
        return response("Half", status="incomplete", incomplete_details={"reason": reason})

    blocks = "content_filter", "sensitive", "guardrail_intervened", "SAFETY", "RECITATION"
    for answer, model, ending in [
        *((chat("Half", word), "openai:m", "blocked") for word in blocks),
        (chat(None, refusal="No."), "openai:m", "blocked"),
        (chat("Half", "MAX_TOKENS"), "openai:m", "maxOutputTokens"),
        (chat("Half", "length"), "openrouter:a/m", "maxOutputTokens"),
        (chat("Half", "model_length"), "openai:m", "contextWindow"),
        (chat("Half", "model_context_window_exceeded"), "zai:glm-5", "contextWindow"),
        (message("Half", "model_context_window_exceeded"), "anthropic:m", "contextWindow"),
        (message("Half", "refusal"), "anthropic:m", "blocked"),
        (incomplete("max_output_tokens"), RESPONSES, "maxOutputTokens"),
        (incomplete("content_filter"), RESPONSES, "blocked"),
        (candidate(reason="MAX_TOKENS"), GEMINI, "maxOutputTokens"),
        (candidate(reason="PROHIBITED_CONTENT"), GEMINI, "blocked"),
        ({"promptFeedback": {"blockReason": "OTHER"}}, GEMINI, "blocked"),
    ]:
        assert (await canned.ask(answer, model)).ending == ending, answer


@pytest.mark.parametrize(
    ("listed", "settings", "ending"),
    [
        ({"max_model_len": 4096}, {}, "contextWindow"),
        ({"meta": {"n_ctx": 4096}}, {}, "contextWindow"),
        ({"max_model_len": 32768}, {}, "maxOutputTokens"),
        ({}, {}, "maxOutputTokens"),
        ({}, {"maxTokens": 1000}, "contextWindow"),
        ({"max_model_len": 4096}, {"maxTokens": 96}, "maxOutputTokens"),
    ],
)
async def test_a_full_window_is_told_from_a_long_answer(canned, listed, settings, ending):
    canned.answers["GET /v1/models"] = {"data": [{"id": "m", **listed}]}
    cut = chat("Half", "length", body={"usage": {"prompt_tokens": 4000, "completion_tokens": 96}})
    assert (await canned.ask(cut, settings=settings)).ending == ending


async def test_a_tool_call_that_used_every_token_is_not_trusted(canned):
    cut = called(id="1", function={"name": "erase", "arguments": "{}"})
    assert (await canned.ask(cut, settings={"maxTokens": 3})).ending == "maxOutputTokens"
    assert (await canned.ask(cut, settings={"maxTokens": 4})).ending == "whole"


async def test_nor_is_a_tool_call_that_filled_the_window(canned):
    canned.answers["GET /v1/models"] = {"data": [{"id": "m", "max_model_len": 4096}]}
    call = called(id="1", function={"name": "erase", "arguments": "{}"})
    for written, ending in (96, "contextWindow"), (90, "whole"):
        usage = {"prompt_tokens": 4000, "completion_tokens": written}
        assert (await canned.ask(call | {"usage": usage}, "vllm:m")).ending == ending


async def test_a_responses_answer_may_lack_what_is_not_needed(canned):
    bare = said("", content=[{"type": "output_text", "text": "Fine."}])
    thought = {"type": "reasoning", "id": "r", "content": [{"type": "reasoning_text", "text": "H"}]}
    for answer in response(bare), response(thought, "Fine."), response("Fine.", usage=None):
        assert (await canned.ask(answer, RESPONSES)).text == "Fine.", answer


async def test_a_gateway_may_leave_the_usage_out_of_anthropics_answer(canned):
    assert (await canned.ask(message() | {"usage": None}, "anthropic:m")).text == "Fine."


async def test_google_says_in_the_body_how_long_to_wait(canned):
    details = [{"@type": "type.googleapis.com/google.rpc.Help", "links": ["x" * 1200]}]
    details.append({"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "45.8s"})
    error = {"error": {"code": 429, "status": "RESOURCE_EXHAUSTED", "details": details}}
    for body, model in (error, GEMINI), ([error], "openai:m"):
        with pytest.raises(Transient) as raised:
            await canned.ask(JSONResponse(body, 429), model)
        assert raised.value.retry_after == 45.8


async def test_an_answer_that_used_every_token_is_cut_whatever_its_server_says(canned):
    assert (await canned.ask(chat("Half"), settings={"maxTokens": 3})).ending == "maxOutputTokens"
    assert (await canned.ask(chat(), settings={"maxTokens": 4})).ending == "whole"


async def test_a_failure_that_may_pass_is_tried_again(canned):
    words = "error", "abort", "network_error", "insufficient_system_resource", "OTHER"
    overloaded = {"type": "error", "error": {"type": "overloaded_error", "message": "Busy"}}
    start = {"type": "message_start", "message": message() | {"stop_reason": None}}
    unfinished = f"event: message_start\ndata: {json.dumps(start)}\n\n"
    for answer, model in [
        *((chat("Half a sen", word), "openai:m") for word in words),
        *((chat("Half a sen", word), "openai:m") for word in ("preempted", "suspended", "unload")),
        (chat("Half a sen", "error"), "openrouter:a/m"),
        (chat("Half a sen", "preempted"), "openrouter:a/m"),
        (stream(piece(content="Half"), end=""), "openai:m"),
        (stream(piece(content="Half"), end='data: {"cho'), "openai:m"),
        (stream(piece(content="Half"), {"error": {"code": 502}}), "openai:m"),
        (chat("", choice={"native_finish_reason": "network_error"}), "openai:m"),
        (chat("Half", choice={"error": {"message": "Lost"}}), "openai:m"),
        *(({"error": {"code": code}}, "openai:m") for code in (429, 502, "503", 409)),
        ({"error": {"code": "rate_limit_exceeded"}}, "openai:m"),
        ([{"error": {"code": 429}}], "openai:m"),
        (JSONResponse({"error": {"code": "tool_use_failed"}}, 400), "openai:m"),
        ({"choices": None}, "openai:m"),
        (Response(" \n "), "openai:m"),
        (Response(json.dumps(chat())[:60]), "openai:m"),
        (Response("", 409), "openai:m"),
        (Response("", 400, {"x-should-retry": "true"}), "openai:m"),
        (response(status="failed", error={"code": "server_error", "message": "Oh"}), RESPONSES),
        (response("Half", status="cancelled"), RESPONSES),
        (overloaded, "anthropic:m"),
        (message("Half", "pause_turn"), "anthropic:m"),
        (Response(unfinished, media_type="text/event-stream"), "anthropic:claude-sonnet-5-5"),
        (candidate(reason="MALFORMED_FUNCTION_CALL"), GEMINI),
        (Response("", 503), GEMINI),
    ]:
        canned.heard.clear()
        with pytest.raises(Transient):
            pytest.fail(f"{answer} was read as {await canned.ask(answer, model)}")
        assert len(canned.heard) == 1, "the provider's client must not retry by itself"


async def test_a_failure_that_will_not_pass_names_its_cause(canned):
    def error(status, text):
        return JSONResponse({"error": {"message": text}}, status)

    full = 'does not fit the context window of "m"'
    for answer, cause in [
        ({"error": {"code": 401}}, "needs a key"),
        ({"error": {"code": 402}}, "is out of credit"),
        ({"error": {"code": "insufficient_quota"}}, "is out of credit"),
        ({"object": "error", "code": 400, "message": "No tools"}, "No tools"),
        (error(400, "This model's maximum context length is 8192 tokens"), full),
        (error(400, "request (900 tokens) exceeds the available context size (512)"), full),
        (error(500, "Requested tokens (900) exceed context window of 512"), full),
        (Response("Off", 503, {"x-should-retry": "false"}), "HTTP 503: Off"),
        (Response("<html>Log in</html>"), "baseUrl may have the wrong path"),
    ]:
        with pytest.raises(AgentError, match=cause) as raised:
            await canned.ask(answer)
        assert not isinstance(raised.value, Transient), answer


async def test_reasoning_is_no_part_of_an_answer(canned):
    for text in [
        "Be polite.\n</think>\n\nFine.",
        "Be polite.</think>Fine.",
        "Be polite. </think> Fine.",
        'I will say "Fine."</think>\n\nFine.',
        'I will say "Fine." </think>Fine.',
        "They ask about the <think> tag.\n</think>\n\nFine.",
        "<mm:think>Hmm.</mm:think>Fine.",
        "analysisBe polite.assistantfinalFine.",
        "<|start|>assistant<|channel|>analysis<|message|>Hm<|channel|>final<|message|>Fine.",
        "<|channel|>final<|message|>Fine.",
        "</think>\nFine.",
        "\n<think>\n\n</think>\n\nFine.",
        "<think>One.</think><think>Two.</think>Fine.",
        "<think>They ask about `</think>`, so explain.</think>Fine.",
        "<thinking>Hmm.</thinking>\nFine.",
        "[THINK]Hmm.[/THINK]Fine.",
        "<|channel|>analysis<|message|>Hmm.<|end|><|channel|>final<|message|>Fine.",
    ]:
        assert (await canned.ask(chat(text))).text == "Fine.", text
    assert (await canned.ask(chat("One.\n<think>Hmm.</think>\nTwo."))).text == "One.\nTwo."
    twice = chat("Be polite.\n</think>\n\nFine.", reasoning_content="Be polite.\n")
    assert (await canned.ask(twice)).text == "Fine."
    aside = said("Let me see.", phase="commentary")
    assert (await canned.ask(response(aside, "Fine."), RESPONSES)).text == "Fine."
    thought = {"text": "Hmm.", "thought": True}
    assert (await canned.ask(candidate(thought, {"text": "Fine."}), GEMINI)).text == "Fine."


async def test_an_answer_about_those_tags_stays_whole(canned):
    for text in [
        "Strip `<think>draft</think>` from the log.",
        "Like so:\n```\n<think>\ndraft\n</think>\n```\nThat is all.",
        "Split on:\n```text\n</think>\n```",
        "Qwen puts it between <think> and </think> tags.",
        'The template ends with </think> and a newline. Look for "</think>".',
        "An open <think> is never closed.",
        "Close it with **</think>** and go on.",
        "Yes. </think> ends the reasoning.",
        "</think> is the closing tag.",
        'Use text.split("</think>\\n") for that.',
        "It prints <think>\nHmm.\n</think>\nand then the answer.",
        "analysis of the log shows assistantfinal in it.",
        "    indented code",
    ]:
        assert (await canned.ask(chat(text))).text == text
        assert (await canned.ask(chat(f"<think>Hmm.</think>\n{text}"))).text == text
    apart = chat("It prints:\n</think>\nand stops.", reasoning_content="Hmm.")
    assert (await canned.ask(apart)).text == "It prints:\n</think>\nand stops."


async def test_a_reply_without_an_answer_is_known(canned):
    for answer, lacks in [
        (chat(None, reasoning_content="Hmm."), True),
        (chat(" \n"), True),
        (chat("<think>Hmm, and so"), True),
        (chat('Let me see.\n<tool_call>\n{"name": "f"}\n</tool_call>'), True),
        (chat('Let me see.<tool_call>{"name": "f"}</tool_call>'), True),
        (chat("<tool_call>search\n<arg_key>q</arg_key>"), True),
        (chat('<minimax:tool_call>\n<invoke name="f">'), True),
        (chat('<function_calls>\n<invoke name="f">'), True),
        (chat("One moment.\n<\uff5cDSML\uff5ctool_calls>"), True),
        (chat("<|tool_calls_section_begin|><|tool_call_begin|>f"), True),
        (chat("<|channel|>commentary to=functions.f<|message|>{}"), True),
        (chat('{"name": "ask_human", "parameters": {"question": "Who?"}}'), True),
        (chat('{"name": "nightly", "parameters": {"branch": "main"}}'), False),
        (chat("Kimi starts with <|tool_call_begin|>, and Qwen with <tool_call>."), False),
        (chat('It writes:\n```\n<tool_call>{"name": "f"}</tool_call>\n```'), False),
    ]:
        assert (await canned.ask(answer)).lacks_answer == lacks, answer
