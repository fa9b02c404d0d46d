"""`auth-required` is a pause, which the agent or a person may end."""

import pytest

from routesapp.models import Approval
from tests.agents.standins.a2a_server import A2aServer
from tests.support.waiting import until


@pytest.fixture
def remote(request, bay, serve):
    remote = serve(A2aServer(*getattr(request, "param", ())))
    bay.agent("quinn", url=remote.url)
    bay.route("r", "t", agent="quinn")
    return remote


def look_again(bay, remote):
    """Let the time for a look at the task come, and wait until it has been taken."""
    bay.expect(status="pending")
    posts = len(remote.headers)
    bay.advance(301)
    until(lambda: len(remote.headers) > posts)


@pytest.mark.parametrize("remote", [("1.0", False), ("0.3", True)], indirect=True)
def test_a_task_that_goes_on_by_itself_is_followed_across_a_restart(bay, remote):
    bay.publish("t", {"content": "login"})
    assert bay.question().prompt == "Sign in at https://example.com/login"
    look_again(bay, remote)
    remote.fail(503)
    look_again(bay, remote)
    bay.expect(status="pending")
    bay.restart()
    remote.release()
    until(lambda: not remote.held)
    bay.advance(301)
    [done] = bay.expect(finished_at__isnull=False)
    assert (done.status, done.text, done.attempts) == ("done", "did login", 1)
    assert (len(remote.heard), remote.cancelled) == (1, [])
    assert [approval.state for approval in Approval.objects.all()] == ["withdrawn"]


def test_it_is_followed_inside_a_recipe_too(bay, remote):
    source = """
        async def run(ctx):
            rt = ctx.runtime
            rt.wake(node := rt.spawn(rt.root, "quinn"), "login")
            text = (await rt.wait(node)).text
            return text + (await ctx.ask("And?")).text
    """
    bay.recipe("lead", source)
    bay.route("r", "t", agent="lead")
    bay.publish("t")
    look_again(bay, remote)
    remote.release()
    until(lambda: not remote.held)
    bay.expect(status="pending")
    bay.advance(301)
    bay.question(prompt="And?")
    assert Approval.objects.filter(state="open").count() == 1


def test_following_a_destructive_task_needs_no_second_approval(bay, remote, answer):
    bay.agent("quinn", url=remote.url, skills=[{"name": "work", "destructive": True}])
    bay.publish("t", {"content": "login"})
    assert answer().kind == "skill"
    bay.question(kind="question")
    remote.release()
    until(lambda: bay.advance(301) or bay.executions(status="done"))
    assert (Approval.objects.count(), len(remote.heard)) == (2, 1)


def test_an_approval_is_passed_on_to_a_task_that_still_waits(bay, remote, answer):
    bay.publish("t", {"content": "requires_auth"})
    answer("signed in")
    assert bay.expect(status="done")[0].text == "did signed in"
    assert len({heard["task"] for heard in remote.heard}) == 1


def test_an_approval_is_not_sent_to_a_task_that_has_gone_on(bay, remote, answer):
    bay.publish("t", {"content": "login"})
    bay.expect(status="pending")
    remote.release()
    until(lambda: not remote.held)
    answer()
    assert (bay.expect(status="done")[0].text, len(remote.heard)) == ("did login", 1)


def test_a_refusal_cancels_the_task(bay, remote, answer):
    bay.publish("t", {"content": "login"})
    answer(approved=False)
    [failed] = bay.expect(status="error")
    assert failed.text == "the agent needs authorisation to go on, and me refused it"
    assert until(lambda: remote.cancelled) == [remote.heard[0]["task"]]


def test_the_wait_ends_with_the_time_for_approvals(bay, remote):
    bay.policy(approvalTimeout=600)
    bay.publish("t", {"content": "login"})
    bay.expect(status="pending")
    bay.advance(601)
    assert bay.expect(status="error")[0].text.endswith("nobody gave it in time")
    assert until(lambda: remote.cancelled)
