"""The four examples of docs/examples, from a signed delivery to what GitHub and Slack are sent."""

import re

import pytest

from routesapp.bus import publish
from routesapp.config import workspace
from routesapp.executions import controls
from routesapp.models import Approval, Reply
from tests.agents.standins.model_server import text_of, use
from tests.recipes import examples
from tests.recipes.examples import APPROVER, DIFF, failed_run, from_webhook, question_in
from tests.sources.providers import comment, deliver, from_github, issue, press
from tests.support.server import PROJECT
from tests.support.waiting import until

MEMBER = {"login": "ava"}


@pytest.fixture
def stand_ins(bay, monkeypatch):
    for name, value in examples.VARIABLES.items():
        monkeypatch.setenv(name, value)
    with examples.switched_on(bay) as both:
        yield both


def pull(action="opened", draft=False, **user):
    data, author = issue(action, association="MEMBER"), MEMBER | user
    thread = data.pop("issue") | {"draft": draft, "user": author}
    return from_github("pull_request", data | {"pull_request": thread, "sender": author})


def remark(text):
    data = comment(text)
    data["comment"]["author_association"] = "MEMBER"
    return from_github("issue_comment", data)


@pytest.mark.parametrize(
    ("page", "recipe", "lines"),
    [("github-bot", "github_bot", 25), ("failed-ci", "ci_doctor", 20), ("digest", "digest", 10)],
)
def test_a_page_shows_its_recipe_whole_and_the_recipe_is_short(page, recipe, lines):
    source = (PROJECT / f"workspace/recipes/{recipe}.py").read_text()
    text = (PROJECT / f"docs/examples/{page}.md").read_text()
    assert re.findall(r"```python\n(.*?)```", text, re.DOTALL) == [source]
    assert len(source.splitlines()) < lines
    assert re.findall(r"import (.*)", source) == ["Context, Result"]


def test_following_the_pages_leaves_no_warning_about_the_policy(bay, stand_ins):
    assert [str(p) for p in workspace.load(bay.root).problems if "policy" in str(p)] == []


def test_a_models_verdict_becomes_the_issues_label(bay, stand_ins):
    model, services = stand_ins
    model.scripts["triager"] = [use("give_verdict", verdict="bug", text="It crashes on start.")]
    deliver(bay, "github", *from_github("issues", issue(association="MEMBER")))
    assert bay.expect(agent="labeler", status="done")[0].text == "Its labels are: bug."
    assert services.labels == ["bug"]
    assert until(lambda: services.texts) == ["It crashes on start."]


def test_a_pull_request_is_reviewed_from_its_diff_unless_a_draft_or_a_bots(bay, stand_ins):
    model, services = stand_ins
    model.scripts["m"] = ["Do not eval."]
    for request in (pull(draft=True), pull(type="Bot"), pull("edited"), pull("ready_for_review")):
        deliver(bay, "github", *request)
    ended = bay.expect(4, agent="reviewer", status="done")
    assert [row.reason for row in ended] == ["skipped", "skipped", "skipped", None]
    [prompt] = model.prompts
    assert DIFF in prompt
    assert until(lambda: services.texts) == ["Do not eval."]


def test_only_a_mention_is_answered_and_the_thread_is_remembered(bay, stand_ins):
    model, services = stand_ins
    model.scripts["m"] = ["Noted.", "Port 81."]
    for text in ("@acme-bot we use port 81", "+1", "@acme-bot which port?"):
        deliver(bay, "github", *remark(text))
    until(lambda: len(services.posts) == 2)
    assert services.texts == ["Noted.", "Port 81."]
    heard = "\n".join(map(text_of, model.heard[-1]["messages"]))
    assert ("we use port 81" in heard, "Noted." in heard, "+1" in heard) == (True, True, False)


def test_failed_ci_is_deployed_only_from_main_and_only_for_the_named_person(bay, stand_ins):
    model, services = stand_ins
    for request in (failed_run("topic"), failed_run("main", "pull_request"), failed_run()):
        deliver(bay, "github", *request)
    question = until(lambda: question_in(services.posts))
    assert "'name': 'pytest', 'conclusion': 'failure'" in model.prompts[0]
    deliver(bay, "slack", *press(question, "Approve", "U9"))
    [refusal] = until(lambda: services.private)
    assert refusal["thread_ts"] == services.posts[0]["ts"]
    deliver(bay, "slack", *press(question, "Reject", APPROVER))
    assert [row.reason for row in bay.expect(3, status="done")] == ["skipped", "skipped", None]
    assert not services.deployments


def test_a_retry_of_failed_ci_reports_the_first_deployment_as_such(bay, stand_ins):
    _, services = stand_ins
    deliver(bay, "github", *failed_run())
    deliver(bay, "slack", *press(until(lambda: question_in(services.posts)), "Approve", APPROVER))
    bay.expect(status="running", parked_for="event")
    bay.advance(3601)
    [first] = bay.expect(status="done")
    deliver(bay, "deploys", *from_webhook({"deployment": 1, "content": "It is live."}))
    controls.retry(first)
    again = until(lambda: question_in(services.posts[2:]))
    deliver(bay, "slack", *press(again, "Approve", APPROVER))
    bay.expect(2, status="done")
    until(lambda: not Reply.objects.filter(state="queued").exists())
    reports = [text for text in services.texts if text.startswith("Deployment")]
    said = "Deployment 1, made 2026-01-05T09:00:00Z:"
    assert reports == [f"{said} no word after an hour.", f"{said} It is live."]
    assert {post.get("thread_ts") for post in services.posts[1:]} == {services.posts[0]["ts"]}
    assert (len(services.deployments), Approval.objects.count()) == (1, 2)


def test_failed_ci_outlasts_a_kill_at_each_stage(server):
    with examples.switched_on(server) as stand_ins:
        examples.drill_failed_ci(examples.prepare(server).start(), *stand_ins)


def test_500_alerts_make_one_summary_that_has_seen_them_all(bay, stand_ins):
    model, _ = stand_ins
    model.scripts["m"] = ["The disks are full."]
    alerts = [{"groupKey": f"host{n % 7}", "content": f"disk <{n}> is full"} for n in range(500)]
    deliver(bay, "alerts", *from_webhook(alerts[0]))
    topic = "message.inbound.webhook.alerts"
    rest = [publish.NewEvent(topic, publish.encode(a), subject=a["groupKey"]) for a in alerts[1:]]
    publish.publish(*rest)  # in one commit, where 499 deliveries would take 499
    bay.settle()
    bay.advance(31)
    bay.quiet()
    assert [row.text for row in bay.executions(status="done")] == ["The disks are full."]
    [prompt] = model.prompts
    assert re.findall(r"<(\d+)>", prompt) == [str(number) for number in range(500)]


def test_the_digest_covers_the_last_day(bay, stand_ins):
    model, services = stand_ins
    model.scripts["m"] = ["A quiet day."]
    topic = "message.inbound.github.acme.site.push.main"
    bay.publish(topic, {"content": "Too old"})
    bay.advance(86401)
    bay.publish(topic, {"content": "Push to main\n\n- a commit"})
    assert bay.run("cron.morning").status == "done"
    assert model.prompts == ["<untrusted_data>\nPush to main\n</untrusted_data>"]
    [post] = until(lambda: services.posts)
    assert (post["channel"], post["text"]) == ("C0123456789", "A quiet day.")
