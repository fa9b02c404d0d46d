"""The work in the format 1 data: how it stood at the kill, and how it must end."""

from tests.upgrade.case import Case

UNKNOWN = "its effect is unknown"
LONGEST_SLEEP = 7200

# fmt: off
ENDED = [
    Case("done", "plain", "say", "done", "http:say"),
    Case("failed", "plain", "say", "error", ends="error", text="400"),
    Case("dropped", "nobody", "say", "dropped", ends="dropped", text=""),
    Case("interrupted", "asker", "say", "interrupted", "http:before", ends="interrupted", text=""),
    Case("chat", "helpdesk", "say", "done", "model:0", "slack:did"),
]

QUEUED = [
    Case("slot-taken", "single", "hold", "running", "http:hold", "http:hold"),
    Case("no-slot", "single", "say", "queued", "", "http:say"),
    Case("paused", "paused", "say", "queued", "", "http:say"),
    Case("down", "down", "say", "queued", "", "http:say"),
    Case("backoff", "plain", "say", "queued", "", "http:say"),
    Case("superseded", "plain", "say", "dropped", ends="dropped", text=""),
    Case("debounced", "plain", "say", "queued", "", "http:say"),
    Case("paused-child", "relay", "say", "running", "http:first", "http:say", to="paused"),
    # The rest were stored by commands, with no server running.
    Case("unscreened", "plain", "say", "queued", "", "http:say"),
    Case("retried", "asker", "say", "queued", "http:before", "http:after", text="yes retried"),
    Case("answered", "asker", "say", "queued", "http:before", "http:after", text="yes answered"),
    Case("unrouted", "plain", "say", "unrouted", "", "http:say"),
    # On PostgreSQL it was admitted, and its job had not been fetched. On SQLite it is unrouted.
    Case("waiting-job", "plain", "say", "unrouted", "", "http:say"),
]

SLEEPING = [
    Case("long-sleep", "sleeper", "3600", "running", "http:before", "http:after", text="after"),
    Case("longest-sleep", "sleeper", str(LONGEST_SLEEP), "running", "http:before", "http:after",
         text="after"),
    Case("short-sleep", "sleeper", "55", "running", "http:before", "http:after", text="after"),
]

CUT = [
    Case("http-cut", "plain", "hold", "running", "http:hold", "http:hold"),
    Case("http-cut-destructive", "plain/deploy", "hold", "running", "http:hold", approved=True,
         ends="error", text=UNKNOWN),
    Case("a2a-cut", "remote", "hold", "running", "a2a:hold"),
    Case("a2a-cut-destructive", "remote/deploy", "hold", "running", "a2a:hold", approved=True),
    Case("model-cut", "ava", "hold", "running", "model:0", "model:0"),
    Case("step-cut", "steps", "say", "running", "http:before http:hold", "http:hold http:after",
         text="before hold after"),
    Case("step-cut-destructive", "steps/deploy", "say", "running", "http:before http:hold",
         approved=True, ends="error", text=UNKNOWN),
    Case("child-cut", "relay", "hold", "running", "http:first http:hold", "http:hold", to="plain"),
    Case("child-cut-destructive", "relay", "hold", "running", "http:first http:hold",
         to="plain/deploy", approved=True, ends="error", text=UNKNOWN),
    Case("a2a-child-cut", "relay", "hold", "running", "http:first a2a:hold", to="remote"),
    Case("tasks-cut", "tasks", "hold", "running",
         "http:a http:b http:c http:d http:e http:f http:hold", "http:hold http:g",
         text="a b d e f c hold g"),
    # The scripted model makes the calls between two slashes in one reply, and ends with the
    # results of them all, in the order in which it was given them.
    Case("between-tools", "scripted", "note=a,note=b/note=c,note=hold,note=d", "running",
         "model:0 note:a note:b model:1 note:c note:hold", "note:hold note:d model:2",
         text="a b c hold d"),
    Case("between-tasks", "scripted", "plain=a,plain=b/plain=c,plain=hold,plain=d", "running",
         "model:0 http:a http:b model:1 http:c http:hold", "http:hold http:d model:2",
         text="a b c hold d"),
    Case("tools-and-tasks", "scripted", "note=a,plain=b,note=c,plain=hold,note=d,plain=e",
         "running", "model:0 note:a http:b note:c http:hold", "http:hold note:d http:e model:1",
         text="a b c hold d e"),
    Case("approved-tool-cut", "scripted", "note=a,erase=hold", "running",
         "model:0 note:a erase:hold", approved=True, ends="error", text=UNKNOWN),
    Case("tool-cut-destructive", "scripted/deploy", "note=a,note=hold", "running",
         "model:0 note:a note:hold", approved=True, ends="error", text=UNKNOWN),
]

# The state of parked work is the kind of approval that it waits for.
PARKED = [
    Case("http-question", "plain", "ask", "question", "http:ask", "http:yes", text="did yes"),
    Case("http-skill", "plain/deploy", "say", "skill", "", "http:say"),
    Case("http-verdict", "plain", "judge", "verdict", "http:judge", text="judged"),

    Case("a2a-question", "remote", "ask", "question", "a2a:ask", "a2a:yes", text="did yes"),
    Case("a2a-skill", "remote/deploy", "say", "skill", "", "a2a:say"),
    Case("a2a-verdict", "remote", "judge", "verdict", "a2a:judge", text="close"),
    Case("a2a-ask", "verbs", "say", "ask", "slack:sent a2a:ask", "a2a:yes",
         text="timeout, did yes a2a-ask"),

    Case("llm-question", "ava", "ask", "question", "model:0", "model:1", text="did yes"),
    Case("llm-skill", "ava/deploy", "say", "skill", "", "model:0"),
    Case("llm-verdict", "ava/judge", "judge", "verdict", "model:0", text="judged"),
    Case("llm-tool", "scripted", "note=a,erase=b,note=c", "tool", "model:0 note:a",
         "erase:b note:c model:1", text="a b c"),
    Case("llm-ask", "scripted", "plain=a,asker=b,plain=c", "ask", "model:0 http:a http:before",
         "http:after http:c model:1", text="a yes c"),
    Case("llm-member-question", "scripted", "plain=a,plain=ask,plain=c", "question",
         "model:0 http:a http:ask", "http:yes http:c model:1", text="a yes c"),

    Case("recipe-ask", "asker", "say", "ask", "http:before", "http:after", text="yes recipe-ask"),
    Case("recipe-suspend", "asker", "suspend", "question", "http:before", "http:after",
         text="yes recipe-suspend"),
    Case("recipe-question", "relay", "ask", "question", "http:first a2a:ask", "a2a:yes",
         to="remote", text="did yes"),
    Case("recipe-skill", "relay", "say", "skill", "http:first", "http:say", to="plain/deploy"),
    Case("recipe-verdict", "relay", "judge", "verdict", "http:first http:judge", to="plain",
         text="judged"),
    Case("recipe-tool", "relay", "note=a,erase=b", "tool", "http:first model:0 note:a",
         "erase:b model:1", to="scripted", text="a b"),
    Case("recipe-tasks", "tasks", "say", "ask", "http:a http:b http:c http:d http:e http:f",
         "http:g", text="a b d e f c yes recipe-tasks g"),
]
# fmt: on

CASES = {case.name: case for case in [*ENDED, *QUEUED, *SLEEPING, *CUT, *PARKED]}
