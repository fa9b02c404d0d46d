"""`ctx.wait_for` and `ctx.events`."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from routesapp import topics
from routesapp.bus import event_search, retention
from routesapp.executions import controls, event_waits
from routesapp.models import Event, GivenEvent, Wait
from routesapp.registrar import live
from routesapp.routing.explain import explain_event, explain_topic
from routesapp.runtime.events import Wanted
from tests.support.recipes import recipe
from tests.support.waiting import until

DAY = 86400
WAIT = """
    event = await ctx.wait_for({arguments})
    return event.content if event else "nothing came"
"""


def waiting(bay, arguments, **fields):
    recipe(bay, WAIT.format(arguments=arguments))
    receipt = bay.publish("lead", **fields)
    return bay.expect(event_id=receipt.id, status="running", parked_for="event")[0]


def say(bay, topic, content, **fields):
    return bay.publish(topic, {"content": content}, **fields)


def test_it_parks_and_the_event_that_ends_it_is_still_routed_and_explained(bay, sink):
    bay.agent("quinn", kind="http", url=sink.url)
    bay.route("deploys", "deploy.#", agent="quinn")
    parked = waiting(bay, "'deploy.*.done', subject='v2'")
    assert parked.detail == "It waits for an event on deploy.*.done with the subject v2."
    bay.restart()
    say(bay, "deploy.web.done", "another subject", subject="v1")
    say(bay, "deploy.web.failed", "another topic", subject="v2")
    say(bay, "deploy.web.done", "barred", subject="v2", refusal="not a member")
    say(bay, "deploy.web.done", "our own reply", subject="v2", own=True)
    bay.settle()
    assert bay.executions(id=parked.id)[0].claim == parked.claim

    receipt = say(bay, "deploy.web.done", "live", subject="v2")
    assert bay.expect(id=parked.id, status="done")[0].text == "live"
    bay.expect(event_id=receipt.id, agent="quinn", status="done")
    [ended] = explain_event(live.current(), Event.objects.get(id=receipt.id))["waits"]
    assert (ended["executionId"], ended["why"]) == (
        parked.id,
        "It ended the wait of lead for deploy.*.done.",
    )
    assert not Wait.objects.exists()


def test_explain_names_the_waits_that_a_topic_would_end(bay):
    parked = waiting(bay, "'deploy.#'")
    assert [w["executionId"] for w in explain_topic(live.current(), "deploy")["waits"]] == [
        parked.id
    ]
    assert explain_topic(live.current(), "build")["waits"] == []


@pytest.mark.parametrize("pattern", ["ping", "ping.#", "*"])
@pytest.mark.parametrize("rare", [0, 200])
def test_events_that_came_first_are_given_once_each_in_order(bay, monkeypatch, pattern, rare):
    monkeypatch.setattr(event_search, "RARE", rare)
    body = f"""
        first = await asyncio.gather(*(ctx.wait_for({pattern!r}) for _ in range(2)))
        third, fourth = [await ctx.wait_for({pattern!r}, timeout=0) for _ in range(2)]
        return f"{{sorted(e.content for e in first)}} {{third.content}} {{fourth}}"
    """
    recipe(bay, body)
    controls.pause("lead", by="ada")
    say(bay, "ping", "before its own event")
    bay.publish("lead")
    for content in "abc":
        say(bay, "ping", content)
    controls.resume("lead")
    assert bay.expect(finished_at__isnull=False)[0].text == "['a', 'b'] c None"


def test_an_event_that_comes_while_the_execution_is_parking_wakes_it(bay, monkeypatch):
    earliest, looks = event_waits.earliest, []

    def publish_after_the_first_look(*arguments):
        found = earliest(*arguments)
        if not looks:
            looks.append(say(bay, "ping", "just then"))
        return found

    monkeypatch.setattr(event_waits, "earliest", publish_after_the_first_look)
    recipe(bay, WAIT.format(arguments="'ping'"))
    assert bay.run("lead").text == "just then"


def test_a_timeout_gives_none_even_if_the_event_came_later_during_downtime(bay):
    waiting(bay, "'ping', timeout=100")
    bay.stop()
    bay.advance(101)
    say(bay, "ping", "too late")
    bay.start()
    assert bay.expect(status="done")[0].text == "nothing came"


def test_the_default_timeout_is_the_policy_s(bay):
    bay.policy(approvalTimeout=500)
    waiting(bay, "'ping'")
    assert Wait.objects.get().due_at == pytest.approx(bay.now() + 500, abs=60)


def test_asyncio_s_own_timeout_still_ends_a_wait(bay):
    body = """
        try:
            await asyncio.wait_for(ctx.wait_for("ping"), 0.3)
        except TimeoutError:
            return "gave up"
    """
    recipe(bay, body)
    assert bay.run("lead").text == "gave up"


def test_retention_keeps_what_unfinished_work_can_still_be_given(bay):
    recipe(bay, "await ctx.sleep(40 * 86400)\nreturn (await ctx.wait_for('ping')).content")
    say(bay, "ping", "too early")
    bay.publish("lead")
    bay.expect(parked_for="time")
    say(bay, "ping", "kept")
    bay.advance(39 * DAY)
    list(retention.prune(live.current()))
    assert [e.payload["content"] for e in Event.objects.filter(topic="ping")] == ["kept"]
    bay.advance(DAY)
    assert bay.expect(status="done")[0].text == "kept"
    bay.quiet()
    bay.advance(31 * DAY)
    list(retention.prune(live.current()))
    until(lambda: not GivenEvent.objects.exists())


WORDS = st.sampled_from(["a", "b", "w"])


@settings(max_examples=300, derandomize=True)
@given(
    st.lists(WORDS | st.sampled_from("*#"), min_size=1, max_size=5),
    st.lists(WORDS, min_size=1, max_size=6),
)
def test_a_topic_leads_to_the_lookup_of_every_pattern_that_it_matches(pattern, topic):
    pattern, topic = ".".join(pattern), ".".join(topic)
    stored = event_waits.columns_of(Wanted(pattern, "s"))
    found = stored["lookup"] in event_waits._lookups(topic, "s", [stored["form"].split(".")])
    assert found == topics.matches(pattern, topic) or (found and pattern.count("#") > 1)


def test_events_gives_the_stored_ones_oldest_first_and_the_same_on_replay(bay):
    say(bay, "alert.db", "old", subject="x")
    bay.advance(2 * DAY)
    for content, subject in [("one", "x"), ("other", "y"), ("two", "x")]:
        say(bay, "alert.db", content, subject=subject, actor="ada")
    say(bay, "alerts.db", "another topic", subject="x")
    body = """
        found = await ctx.events("alert.*", subject="x", since="24h")
        await ctx.sleep(100)
        before = await ctx.events("#", until=found[0].received_at)
        return " ".join(f"{e.content}/{e.actor}" for e in [*found, *before] if "alert" in e.topic)
    """
    recipe(bay, body)
    bay.publish("lead")
    bay.expect(parked_for="time")
    say(bay, "alert.db", "later", subject="x")
    bay.advance(100)
    assert bay.expect(status="done")[0].text.startswith("one/ada two/ada old/None")


@pytest.mark.parametrize(
    ("call", "named"),
    [
        ("wait_for('deploy*')", "'deploy*' is not a pattern"),
        ("wait_for('a', timeout='1h')", "a time is a number of seconds"),
        ("wait_for('a', subject=7)", "a subject is text"),
        ("events('a..b')", "'a..b' is not a pattern"),
        ("events('a', since='yesterday')", "since='yesterday' is not a time"),
        ("events('a', since='1h', until='2h')", "since='1h' is later than until='2h'"),
        ("events('a', limit=0)", "limit is a whole number"),
        ("events('ping', limit=2)", "more than 2 events match ping"),
    ],
)
def test_a_bad_argument_or_too_many_events_is_named(bay, call, named):
    for _ in range(3):
        bay.publish("ping")
    recipe(bay, f"await ctx.{call}")
    assert f"VerbError: {named}" in bay.run("lead").text
