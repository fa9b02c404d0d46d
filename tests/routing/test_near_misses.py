"""Explain finds the route with the slip."""

import random

import pytest

from routesapp import topics
from routesapp.config.routes import RouteSpec, Then, When
from routesapp.routing.near_misses import near_misses

START = "message.inbound.github"
REPOS = ["site", "api", "app", "docs", "billing", "mobile", "infra", "search", "auth", "web-ui"]
REPOS += [f"service{n}" for n in range(50)]
KINDS = ["issues.opened", "issues.closed", "pull_request.opened", "push.main", "release.published"]


def route(name, pattern):
    when = When.model_construct(topic=pattern)
    return RouteSpec.model_construct(name=name, when=when, then=Then(skill="s"))


HEALTHY = [route(f"{r}-{k}", f"{START}.acme.{r}.{k}") for r in REPOS for k in KINDS]


def first(pattern, topic, seen=()):
    others = [each for each in HEALTHY if not topics.matches(each.when.topic, topic)]
    return near_misses([*others, route("~mistyped", pattern)], topic, lambda: seen)[0]


@pytest.mark.parametrize(
    ("pattern", "said"),
    [
        (f"{START}.*.*.pull_request.opend", 'wants "opend" where the topic has "opened"'),
        (f"{START}.*.*.pull.request.opened", '"pull.request" where the topic has "pull_request"'),
        (f"{START}.acme/shop.pull_request.*", '"acme/shop" where the topic has "acme.shop"'),
        (f"{START}.#.pull_requestopened", 'where the topic has "pull_request.opened"'),
        (f"{START}.*.*.opened.pull_request", "Two words are swapped"),
        ("github.*.*.pull_request.opened", 'starts with "message.inbound.", which it lacks'),
    ],
)
def test_each_kind_of_slip_is_first_and_is_named(pattern, said):
    miss = first(pattern, f"{START}.acme.shop.pull_request.opened")
    assert (miss.route.name, said in miss.why) == ("~mistyped", True), miss.why


def slipped(words, chance):
    words, at = list(words), chance.randrange(len(words))
    word, pair = words[at], words[at : at + 2]
    cut, letter = chance.randrange(len(word)), chance.choice("aeinrst")
    head, tail = word[:cut], word[cut:]
    options = [words[:at] + words[at + 1 :], words[:at] + pair[::-1] + words[at + 2 :]]
    options += [words[: at + 1] + words[at:]] + [words[2:]] * (words[:2] == ["message", "inbound"])
    if word not in "*#":
        swapped = head + tail[1:2] + tail[:1] + tail[2:]
        typos = head + tail[1:], head + letter + tail, head + letter + tail[1:], swapped
        spellings = [*typos, word.capitalize(), word.replace("_", ".")]
        options += [[*words[:at], *each.split("."), *words[at + 1 :]] for each in spellings]
    if not {"*", "#"} & set(pair):
        options += [[*words[:at], joint.join(pair), *words[at + 2 :]] for joint in ("", "/", "_")]
    return chance.choice(options)


@pytest.mark.parametrize("seed", range(4))
def test_after_one_or_two_slips_a_route_is_first_among_300(seed):
    chance = random.Random(seed)
    for _ in range(10):
        repo, kind = chance.choice(REPOS[:10]), chance.choice(KINDS)
        topic = f"{START}.acme.{repo}.{kind}"
        meant = chance.choice([topic, f"{START}.*.*.{kind}", f"{START}.acme.{repo}.#"])
        words = meant.split(".")
        for _ in range(chance.choice([1, 2])):
            words = slipped(words, chance)
        if not topics.matches(pattern := ".".join(words), topic):
            assert first(pattern, topic).route.name == "~mistyped", (pattern, topic)


def test_a_route_that_never_fires_comes_before_one_that_does():
    routes = [route("busy", "ci.build.fail"), route("silent", "ci.build.broken")]
    for seen, order in [([], ["busy", "silent"]), (["ci.build.fail"], ["silent", "busy"])]:
        found = near_misses(routes, "ci.build.failed", seen.copy)
        assert [miss.route.name for miss in found] == order
