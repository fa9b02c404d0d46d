"""An event or a request that raises inside Patchbay stops no other."""

import pytest

from routesapp.bus import publish
from routesapp.dispatch import guards
from routesapp.executions import controls
from routesapp.models import Event
from routesapp.registrar import live
from routesapp.reports import health
from routesapp.routing.explain import explain_event


@pytest.fixture(autouse=True)
def faulty_guard(bay, sink, monkeypatch):
    def faulty(request, counts):
        if request.event.subject == "poison" or request.skill == "poison":
            raise ValueError("a mistake of ours")

    monkeypatch.setattr(guards, "GUARDS", (*guards.GUARDS, faulty))
    bay.agent("quinn", kind="http", url=sink.url)
    bay.route("r", "t")


def test_an_event_that_raises_is_set_aside_and_says_why(bay, sink):
    subjects = ["a", "b", "poison", "c", "d"]
    publish.publish(*(publish.NewEvent("t", subject=subject) for subject in subjects))
    bay.quiet()
    assert sorted(body["subject"] for body in sink.bodies) == ["a", "b", "c", "d"]
    [miss] = explain_event(live.current(), Event.objects.get(subject="poison"))["misses"]
    assert "could not route this: ValueError('a mistake of ours')" in miss["why"]
    assert health.problems() == []


def test_a_direct_request_that_raises_ends_as_an_error(bay):
    bad, good = (controls.request(skill, "quinn", {}, by="ada") for skill in ("poison", "work"))
    assert "a mistake of ours" in bay.expect(id=bad.id, status="error")[0].detail
    bay.expect(id=good.id, status="done")
