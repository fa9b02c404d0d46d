"""A rename or a delete breaks nothing unwarned."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from routesapp.config.errors import Busy
from routesapp.executions import approvals, controls
from routesapp.models import Agent, AgentState, Change, Conversation, Execution, Route, Source
from routesapp.registrar import live
from routesapp.reports.changes import history_of
from routesapp.rewiring import actions

WIPE = [{"name": "work", "destructive": True}]


def changed(model, old, **keys):
    row = model.objects.get(name=old)
    row.document |= keys
    return row


def rename(model, old, new):
    return actions.save(changed(model, old, name=new), "ava")


def approve(approval):
    approvals.answer(approval.execution_id, approval.id, approved=True, by="ava")


def test_files_follow_an_agent_and_a_recipe_is_listed(bay, sink):
    bay.agent("quinn", kind="http", url=sink.url)
    bay.agent("rex", kind="http", url=sink.url, subscribesTo=["agent.*.quinn.#"])
    bay.agent("boss", model="openai:x", team=["rex", "quinn"], skills=["lead"])
    bay.recipe("crew", "async def run(ctx):\n    await ctx.run('quinn')\n", skills=["crew"])
    bay.route("named", "a", agent="quinn")
    bay.route("by-skill", "b")
    bay.route("after", "agent.outcome.quinn.work.done", skill="lead")
    bay.route("other", "quinn.x", agent="rex")
    channels = "channels:\n  - {platform: slack, channelId: C1, agent: quinn}  # ours\n"
    bay.write("channels.yaml", channels)

    plan = rename(Agent, "quinn", "zed")

    assert plan.breaks == ['recipes/crew.py:2 names "quinn"; edit it by hand.']
    now = live.current()
    assert {name: (r.when.topic, r.then.agent) for name, r in now.routes.items()} == {
        "named": ("a", "zed"),
        "by-skill": ("b", "zed"),  # it would have gone to rex, the first by name
        "after": ("agent.outcome.zed.work.done", None),
        "other": ("quinn.x", "rex"),
    }
    assert now.agents["boss"].team == ("rex", "zed")
    assert now.agents["rex"].subscribes_to == ("agent.*.zed.#",)
    assert (bay.root / "channels.yaml").read_text() == channels.replace("quinn", "zed")


def test_work_queued_under_the_old_name_just_after_a_rename_follows_too(bay, sink):
    bay.agent("quinn", kind="http", url=sink.url)
    bay.route("r", "t", agent="quinn")
    controls.pause("quinn", by="ava")
    bay.publish("t")
    [late] = bay.expect(status="queued")
    rename(Agent, "quinn", "zed")
    Execution.objects.filter(id=late.id).update(agent="quinn")  # as a node with the old files would
    bay.expect(status="queued", agent="zed")


def test_the_pause_queue_and_past_follow_and_a_namesake_gets_none(bay, sink):
    bay.agent("quinn", kind="http", url=sink.url, quota={"executions": 3})
    bay.route("jobs", "job.due", agent="quinn")
    bay.run("job.due")
    Conversation.objects.create(agent="quinn", subject="s", memory_json="[1]", updated_at=bay.now())
    controls.pause("quinn", by="ava")
    bay.publish("job.due")
    bay.expect(status="queued")

    rename(Agent, "quinn", "Quinn")
    bay.publish("job.due")

    bay.expect(2, agent="Quinn", status="queued")
    assert bay.run("job.due").reason == "quota"
    assert (len(sink.calls), Conversation.objects.get().agent) == (1, "Quinn")
    controls.resume("Quinn")
    bay.expect(3, agent="Quinn", status="done")

    controls.pause("Quinn", by="ava")
    actions.delete(Agent.objects.get(), "ava")
    bay.agent("Quinn", kind="http", url=sink.url, quota={"executions": 3})
    assert bay.run("job.due").status == "done"
    assert not Conversation.objects.exists()


def test_parked_work_goes_on_after_its_agent_and_its_child_are_renamed(bay, sink):
    bay.agent("quinn", kind="http", url=sink.url, skills=WIPE)
    source = "async def run(ctx):\n    await ctx.ask('Go?')\n    return await ctx.run('quinn')\n"
    bay.recipe("crew", source, skills=["crew"])
    bay.route("crew", "job.due", skill="crew")
    bay.publish("job.due")
    approve(bay.question(kind="ask"))
    bay.question(kind="skill")
    bay.expect(parked_for="person")

    rename(Agent, "crew", "gang")
    assert "1 unfinished execution of gang" in rename(Agent, "quinn", "q2").breaks[-1]
    rename(Agent, "q2", "q3")
    bay.restart()
    approve(bay.question(agent="q3"))

    [ended] = bay.expect(finished_at__isnull=False)
    assert (ended.agent, ended.status, len(sink.calls)) == ("gang", "done", 1), ended.text


def test_an_agent_at_work_is_not_renamed(bay):
    bay.recipe(
        "slow",
        "import asyncio\nasync def run(ctx):\n    await ctx.step('s', asyncio.Event().wait)\n",
    )
    bay.route("jobs", "job.due", agent="slow")
    bay.publish("job.due")
    [running] = bay.expect(status="running")
    with pytest.raises(Busy, match=running.id):
        rename(Agent, "slow", "new")
    assert (list(live.refresh().agents), Route.objects.get().agent) == (["slow"], "slow")


def test_a_file_that_comes_back_unchanged_is_the_same_agent(bay, sink):
    for url, paused in [(sink.url, False), (sink.url, True), (f"{sink.url}/other", False)]:
        bay.agent("quinn", kind="http", url=url)
        assert AgentState.objects.filter(paused_at__isnull=False).exists() == paused
        controls.pause("quinn", by="ava")
        (bay.root / "agents.d/quinn.yaml").unlink()
        bay.written()


def test_a_delete_first_names_what_depends_on_it(bay, sink):
    bay.agent("quinn", kind="http", url=sink.url, skills=["work", "fix"])
    bay.agent("rex", kind="http", url=sink.url)
    bay.route("fixes", "a", skill="fix")
    bay.route("jobs", "b")
    controls.pause("quinn", by="ava")
    bay.publish("a")
    bay.expect(status="queued")
    without_fix = actions.plan_save(changed(Agent, "quinn", skills=["work"]))
    assert without_fix.breaks == ['The route "fixes" will drop every event.']

    with pytest.raises(CommandError, match="add --yes"):
        call_command("agents", "remove", "quinn", stdout=(out := StringIO()))
    assert out.getvalue().splitlines() == [
        'The route "fixes" will drop every event.',
        'The route "jobs" will go to rex instead.',
        "1 waiting execution will be dropped.",
    ]
    call_command("agents", "remove", "quinn", "--yes", stdout=StringIO())
    assert Execution.objects.get().detail == "Its agent, quinn, was deleted."


def test_a_source_names_its_address_and_takes_its_routes_along(bay):
    bay.source("shop", kind="webhook", secretEnv="S")
    bay.route("orders", "message.inbound.webhook.shop.#")
    plan = rename(Source, "shop", "store")
    assert plan.breaks == [
        "Deliveries to /hooks/shop will be refused; give the sender /hooks/store."
    ]
    assert Route.objects.get().topic == "message.inbound.webhook.store.#"


def test_a_renamed_route_keeps_its_history_and_its_link(bay, tmp_path):
    (shared := tmp_path / "shared.yaml").write_text("when: {topic: a}\nthen: {skill: work}\n")
    bay.recipe("shop", "async def run(ctx): ...")
    (bay.root / "routes.d").mkdir(exist_ok=True)
    (bay.root / "routes.d/shop.yaml").symlink_to(shared)
    bay.written()

    rename(Route, "shop", "Shop")
    actions.save(changed(Route, "Shop", name="store", description="New"), "ava")

    [file] = (bay.root / "routes.d").iterdir()
    assert (file.name, file.readlink(), "New" in shared.read_text()) == ("store.yaml", shared, True)
    history = Change.objects.filter(history_of("store")).exclude(action="removed")
    assert list(map(str, history)) == [
        "route store renamed from Shop by ava",
        "route Shop renamed from shop by ava",
        "route shop created by file",
    ]


def test_deleting_a_broken_file_keeps_what_was_typed(bay):
    bay.route("jobs", "a")
    bay.write("routes.d/jobs.yaml", "when: [half typed\n")
    actions.delete(Route.objects.get(), "ava")
    assert "-when: [half typed" in Change.objects.first().diff
