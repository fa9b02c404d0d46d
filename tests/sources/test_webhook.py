from datetime import UTC, datetime

import pytest
from cloudevents.core.bindings.http import to_binary_event, to_structured_event
from cloudevents.core.v1.event import CloudEvent

from routesapp.executions import controls
from routesapp.models import Delivery, Event
from routesapp.sources import deliveries
from routesapp.sources.bodies import FORM
from tests.sources.providers import SECRET
from tests.support.waiting import until

BEARER = {"Authorization": f"Bearer {SECRET}"}


def typed(content_type):
    return BEARER | {"Content-Type": content_type}


def test_each_kind_of_body_is_the_payload(bay, hook):
    bay.source("alerts", kind="webhook", secretEnv="SECRET", subjectField="group.name")
    for content_type, body, payload, subject in (
        ("application/json", b'{"group": {"name": 4}}', {"group": {"name": 4}}, "4"),
        ("application/json", rb'["\u0000\ud800"]', ["\0\ud800"], None),
        (FORM, b"a=1&a=2&b=", {"a": ["1", "2"], "b": ""}, None),
        ("text/plain; charset=latin-1", b"caf\xe9", "café", None),
    ):
        event = Event.objects.get(id=hook("alerts", body, typed(content_type))[1]["id"])
        assert (event.payload, event.subject) == (payload, subject)
        assert event.topic == "message.inbound.webhook.alerts"
    once = BEARER | {"webhook-id": "1"}
    seen = [hook(name, b"", once)[1]["duplicate"] for name in ("alerts", "webhook", "alerts")]
    assert seen == [False, False, True]


def test_a_cloudevent_is_the_same_event_in_either_mode(hook):
    names = {"id": "1", "source": "/ci", "type": "build.done", "subject": "café 1"}
    event = CloudEvent(names | {"datacontenttype": "application/json"}, {"ok": True})
    messages = to_binary_event(event), to_structured_event(event)
    receipts = [hook("webhook", m.body, m.headers | BEARER)[1] for m in messages]
    assert [receipt["duplicate"] for receipt in receipts] == [False, True]
    stored = Event.objects.get(source="webhook")
    assert stored.topic == "message.inbound.webhook.webhook.build~done"
    assert (stored.payload, stored.subject) == ({"ok": True}, "café 1")


def test_a_cloudevents_header_may_be_quoted_or_unencoded(hook):
    names = {"ce-specversion": "1.0", "ce-id": "1", "ce-source": "/ci", "ce-type": '"done"'}
    hook("webhook", b"", BEARER | names | {"ce-subject": r'"a \"café\"%21"'})
    stored = Event.objects.get(source="webhook")
    assert (stored.topic, stored.subject) == ("message.inbound.webhook.webhook.done", 'a "café"!')


def test_a_refusal_names_its_cause_to_the_sender_and_in_the_record(bay, hook):
    bay.source("unset", kind="webhook", secretEnv="NOT_SET_ANYWHERE")
    bay.source("off", kind="webhook", secretEnv="SECRET", enabled=False)
    for name, body, headers, status, cause in (
        ("unset", b"", {"Authorization": "Bearer "}, 403, "is not set"),
        ("off", b"", BEARER, 403, "disabled"),
        ("webhook", b"", {"Authorization": "Bearer é"}, 401, "bearer token"),
        ("webhook", b"[NaN]", typed("application/json"), 400, "finite"),
        ("webhook", b'{"url": "/?a=b"}', typed(FORM), 400, "application/json"),
        ("webhook", b"The disk is full.", typed(FORM), 400, "text/plain"),
        ("webhook", b"", BEARER | {"ce-specversion": "1.0", "ce-id": "%ff"}, 400, "ce-id"),
        ("webhook", b"\xff", BEARER, 400, "UTF-8"),
        ("webhook", b"", BEARER | {"ce-specversion": "1.0"}, 400, "its id"),
        ("webhook", b"[]", typed("application/cloudevents-batch+json"), 415, "one at a time"),
        ("nobody", b"", BEARER, 404, "No source"),
    ):
        given, answer = hook(name, body, headers)
        assert (given, cause in answer["detail"]) == (status, True), answer
    until(lambda: Delivery.objects.filter(outcome="refused").count() == 10)
    assert "one at a time" in deliveries.recent("webhook")[0].reason
    assert not Event.objects.exclude(source=None).exists()


def test_a_flood_of_refusals_is_bounded_and_pushes_out_nothing_else(bay, hook):
    hook("webhook", b"", BEARER)
    for _ in range(3):
        for _ in range(deliveries.KEPT + 5):
            hook("webhook", b"", {})
        bay.thread.run(deliveries.flush())
    outcomes = [delivery.outcome for delivery in deliveries.recent("webhook")]
    assert outcomes == ["refused"] * deliveries.KEPT + ["accepted"]


def test_the_type_field_ends_the_topic_as_one_word(bay, hook):
    bay.source("alerts", kind="webhook", secretEnv="SECRET", typeField="event.type")
    for value, word in (
        ('"firing"', "firing"),
        ('"incident.triggered #1"', "incident~triggered~~1"),
        ("404", "404"),
        ("false", "false"),
        ("null", "_"),
        ("[]", "_"),
    ):
        body = b'{"event": {"type": %b}}' % value.encode()
        event = Event.objects.get(id=hook("alerts", body, typed("application/json"))[1]["id"])
        assert event.topic == f"message.inbound.webhook.alerts.{word}"


READ_ATTRIBUTES = """
async def run(ctx):
    return "{source} {id} {time} {traceparent}".format(**ctx.request.origin.cloud_event)
"""


@pytest.mark.parametrize("mode", [to_binary_event, to_structured_event])
def test_a_cloudevent_keeps_its_attributes_beside_the_payload(bay, hook, mode):
    bay.recipe("reader", READ_ATTRIBUTES, skills=["read"])
    bay.route("all", "message.#", "read")
    names = {"id": "1", "source": "/ci", "type": "done", "traceparent": "00-ab"}
    names |= {"time": datetime(2027, 1, 2, tzinfo=UTC), "datacontenttype": "application/json"}
    message = mode(CloudEvent(names, {"ok": True}))
    event = Event.objects.get(id=hook("webhook", message.body, message.headers | BEARER)[1]["id"])
    assert event.payload == {"ok": True}
    controls.republish(event)
    assert {x.text for x in bay.expect(2, status="done")} == {"/ci 1 2027-01-02T00:00:00Z 00-ab"}
