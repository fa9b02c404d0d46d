"""A program for `command` and `acp` agents: `program.py KIND FOLDER [forgetful]`.

It does what its prompt says. Its ACP is written by hand, so that it shares no mistake with the
library. A prompt that is a JSON list is a script for `play`.
"""

import json
import os
import signal
import sys
import time
from pathlib import Path

kind, folder, flags = sys.argv[1], Path(sys.argv[2]), sys.argv[3:]
OPTIONS = ["allow_always", "allow_once", "reject_always", "reject_once"]


def note(name, value):
    with (folder / name).open("a") as file:
        file.write(json.dumps(value) + "\n")


def hold():
    print("holding on", file=sys.stderr, flush=True)
    note("held", os.getpid())
    while not (folder / "released").exists():
        time.sleep(0.02)


def breed():
    """Leave a child, a double-forked one and one in its own session, all deaf to SIGTERM."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    for orphan, own_session in (False, False), (True, False), (True, True):
        if child := os.fork():
            if orphan:
                os.waitpid(child, 0)
            continue
        if own_session:
            os.setsid()
        if not (orphan and os.fork()):
            time.sleep(120)
        os._exit(0)


def work(prompt, session=None):
    note(
        "heard",
        {
            "prompt": prompt,
            "pid": os.getpid(),
            "cwd": os.getcwd(),
            "session": session,
            "env": dict(os.environ),
            "files": os.listdir(),
        },
    )
    words = prompt.split()
    if "write" in words:
        Path("work.txt").write_text(prompt)
    if "breed" in words:
        breed()
    if "hold" in words:
        hold()
    if "fail" in words:
        sys.stderr.write("noise\n" * 100_000 + f"no luck with {os.environ.get('QUINN_TOKEN')}\n")
        sys.exit(3)
    if "endless" in words:
        while True:
            sys.stdout.write("x" * 65536)
    return "x" * 5_000_001 if prompt == "huge" else f"did {prompt}"


def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def update(session, name, **fields):
    params = {"sessionId": session, "update": {"sessionUpdate": name, **fields}}
    send(method="session/update", params=params)


def say(session, text, name="agent_message_chunk", **more):
    update(session, name, content={"type": "text", "text": text}, **more)


def play(session, script):
    """Each step is [verb, argument]. Gives the prompt's response."""
    for verb, given in script:
        if verb == "end":
            return given
        if verb == "say":
            say(session, given)
        elif verb == "hold":
            hold()
        elif verb == "ask":
            offered = given.pop("offer", OPTIONS)
            options = [{"optionId": each, "name": each, "kind": each} for each in offered]
            params = {"sessionId": session, "toolCall": given, "options": options}
            send(id=given["toolCallId"], method="session/request_permission", params=params)
        elif verb == "hear":
            while "result" not in (message := json.loads(sys.stdin.readline())):
                pass
            outcome = message["result"]["outcome"]
            if given != "in silence":
                say(session, outcome.get("optionId", outcome["outcome"]) + " ")
        else:
            update(session, verb, **given)
    return {"stopReason": "end_turn"}


def respond(method, params):
    session = params.get("sessionId")
    if method == "initialize":
        return {
            "protocolVersion": 1,
            "agentCapabilities": {"loadSession": "forgetful" not in flags},
        }
    if method == "session/new":
        if "signed-out" in flags:
            raise LookupError(-32000, "Authentication required")
        (folder / (session := f"session-{os.getpid()}")).touch()
        return {"sessionId": session}
    if method == "session/load":
        if not (folder / session).exists():
            raise LookupError(-32002, "No such session")
        say(session, "Something that it said last time.")
        update(session, "tool_call", toolCallId="old", title="An old call")
        return None
    prompt = params["prompt"][0]["text"]
    if prompt.startswith("["):
        work("script", session)
        return play(session, json.loads(prompt))
    say(session, "Thinking.", "agent_thought_chunk")
    say(session, work(prompt, session))
    usage = {"totalTokens": 10, "inputTokens": 7, "outputTokens": 3}
    return {"stopReason": "end_turn", "usage": usage}


if kind == "command":
    print(work(sys.stdin.buffer.read().decode()))
else:
    print("A banner, which is no message.", flush=True)
    for line in sys.stdin:
        if "id" in (request := json.loads(line)) and "method" in request:
            try:
                send(id=request["id"], result=respond(request["method"], request["params"]))
            except LookupError as error:
                send(id=request["id"], error={"code": error.args[0], "message": error.args[1]})
