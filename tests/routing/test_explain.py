import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from routesapp import topics
from routesapp.executions import controls
from routesapp.models import Event
from routesapp.registrar import live
from routesapp.routing.explain import NEAR_MISSES, explain_event, explain_topic
from routesapp.routing.near_misses import difference


@pytest.mark.parametrize(
    ("pattern", "topic", "said"),
    [
        ("gh.*.opened", "gh.site.closed", 'wants "opened" where the topic has "closed"'),
        ("gh.#.opened", "gh.a.b.closed", 'wants "opened" where the topic has "closed"'),
        ("alert.#", "alerts.disk", 'wants "alert" where the topic has "alerts"'),
        ("gh.acme.#", "gh.Acme.site", 'letter case differs: it wants "acme"'),
        ("issues.labeled", "issues.labeled.bug", 'goes on with "bug"; "issues.labeled.#"'),
        ("gh.push.main", "gh.push", 'the word "main", which the topic does not have'),
        ("gh.push.*", "gh.push", 'one more word, for its "*"'),
        ("gh.*.opened", "gh.a.b.opened", '"#" there would match'),
        ("gh.opened", "gh.site.opened", 'one more word, "site"'),
        ("gh.site.js.*", "gh.site~js.opened", 'write "site~js" for "site.js"'),
    ],
)
def test_one_mistake_is_named(pattern, topic, said):
    assert said in difference(pattern, topic)


@pytest.mark.parametrize("pattern", ["cron.#", "gh.push.main", "a.b.c.d", "gh.*.opened"])
def test_a_match_or_a_stranger_is_no_near_miss(pattern):
    assert difference(pattern, "gh.site.opened") is None


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(st.sampled_from(["a", "A", "b", "*", "#"]), min_size=1, max_size=4).map(".".join),
    st.lists(st.sampled_from(["a", "A", "b", "c"]), min_size=1, max_size=4).map(".".join),
)
def test_only_what_does_not_match_has_a_difference(pattern, topic):
    assert not (difference(pattern, topic) and topics.matches(pattern, topic))


def whys(explanation):
    return {miss["route"]: miss["why"] for miss in explanation["misses"]}


def test_a_topic_has_its_matches_and_each_kind_of_miss(bay, sink):
    bay.agent("quinn", kind="http", url=sink.url)
    bay.route("fires", "gh.*.opened")
    bay.route("ghost", "gh.#", agent="nobody")
    bay.route("far", "cron.daily")
    bay.write("routes.d/off.yaml", "{when: {topic: gh.#}, then: {skill: work}, enabled: no}")
    bay.write("routes.d/torn.yaml", "when: [")

    answer = explain_topic(live.current(), "gh.site.opened")

    [match] = answer["matches"]
    assert (match["route"], match["agent"], match["guard"]) == ("fires", "quinn", None)
    why = whys(answer)
    assert list(why) == ["ghost", "off", "torn"]
    assert "target_unresolved. There is no agent nobody." in why["ghost"]
    assert "disabled" in why["off"]
    assert "routes.d/torn.yaml:1" in why["torn"]
    assert sink.calls == []


def test_near_misses_are_bounded_and_nearest_first(bay):
    for name in [*(f"team{n}" for n in range(NEAR_MISSES + 2)), "checkout"]:
        bay.route(name, f"alerts.{name}.fired")
    why = whys(answer := explain_topic(live.current(), "alerts.checkuot.fired"))
    assert answer["moreMisses"] == 3
    assert (len(why), next(iter(why))) == (NEAR_MISSES, "checkout")


def test_guards_are_told_as_they_stand_now_and_as_they_acted(bay, sink):
    bay.agent(
        "quinn", kind="http", url=sink.url, skills=["work", {"name": "wipe", "destructive": True}]
    )
    bay.policy(cooldowns={"work": 600})
    bay.route("work", "job.due")
    bay.route("wipe", "disk.full", skill="wipe")
    ran, dropped = bay.run("job.due"), bay.run("job.due")
    controls.pause("quinn", by="ava")
    bay.route("late", "job.#", skill="wipe")

    assert "would be dropped as cooldown" in whys(explain_topic(live.current(), "job.due"))["work"]
    [held] = explain_topic(live.current(), "disk.full")["matches"]
    assert "paused" in held["guard"] and "approves" in held["guard"]
    [match] = explain_event(live.current(), ran.event)["matches"]
    assert (match["executionId"], match["status"]) == (ran.id, "done")
    why = whys(explain_event(live.current(), dropped.event))
    assert "was dropped as cooldown" in why["work"]
    assert "after this event" in why["late"]


def command(*arguments):
    call_command("explain", *arguments, stdout=(out := StringIO()))
    return out.getvalue()


def test_the_command_explains_and_lists_what_matched_nothing(bay, sink):
    bay.agent("ava", kind="http", url=sink.url, skills=[{"name": "fix", "keywords": ["bug"]}])
    bay.route("jobs", "job.due", skill="fix")
    bay.publish("message.inbound.slack.C1", {"content": "a bug"})
    bay.publish("job.due")
    stray = [bay.publish("job.late") for _ in range(2)][-1]
    bay.quiet()

    assert "(keyword)  fix" in command("message.inbound.slack.C1", "--content", "A BUG")
    assert 'wants "due" where the topic has "late"' in command("--event", stray.id)
    [found] = json.loads(command("--unmatched", "--json"))
    assert (found["topic"], found["count"], found["id"]) == ("job.late", 2, stray.id)
    assert Event.objects.filter(topic="job.late").count() == 2
    with pytest.raises(CommandError, match="those are for patterns"):
        command("job.*")
