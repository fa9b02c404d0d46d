"""Only the recipe that takes its process down is given up."""

from routesapp.dispatch import suspects
from routesapp.executions import controls, recovery
from routesapp.models import Execution, JournalEntry
from tests.support.recipes import recipe
from tests.support.waiting import until


def crash(bay):
    """Cut what runs, and count that as the next start would after a crash."""
    cut = [x.id for x in bay.executions(status="running")]
    bay.stop()
    recovery.count_crash(cut)
    bay.start()
    return len(cut)


def test_a_stop_that_was_asked_for_is_no_crash(bay):
    recipe(bay, "await asyncio.Future()")
    bay.publish("lead")
    bay.expect(status="running")
    bay.restart()
    [again] = bay.expect(status="running", claim=3)
    assert again.crashes == 0


def test_recipes_that_ran_beside_the_culprit_all_finish(bay):
    recipe(bay, "await asyncio.Future()", "culprit")
    recipe(bay, "await ctx.sleep(59)", "sleeper", concurrency=100)
    bay.stop()  # so that all are routed in one commit, and are due at the same moment
    bay.publish("culprit")
    for _ in range(40):
        bay.publish("sleeper")
    bay.start()
    until(lambda: JournalEntry.objects.filter(key__endswith=":deadline").count() == 40)
    assert [crash(bay), len(bay.expect(41, status="running")), crash(bay)] == [41, 41, 41]
    assert bay.expect(suspects.TOGETHER, status="running") == bay.executions()[: suspects.TOGETHER]
    bay.settle()
    assert crash(bay) == suspects.TOGETHER

    bay.stop()
    bay.advance(60)
    controls.pause("culprit", by="ada")
    bay.start()
    bay.expect(40, status="done")
    controls.resume("culprit")
    for _ in range(2):
        bay.expect(status="running")
        assert crash(bay) == 1
    assert "went down 5 times" in bay.expect(agent="culprit", status="error")[0].detail


def test_suspects_that_were_cut_together_run_alone_before_one_is_blamed(bay):
    recipe(bay, "await asyncio.Future()")
    for _ in range(3):
        bay.publish("lead")
    bay.expect(3, status="running")
    Execution.objects.update(crashes=4)
    assert crash(bay) == 3
    bay.expect(status="running")
    bay.settle()
    assert crash(bay) == 1
    assert len(bay.executions(status="error")) == 1


def suspect_among_others(bay):
    """An execution of `suspect` that a fourth crash has just cut, with one of `other`."""
    for name in ("suspect", "other"):
        recipe(bay, "await asyncio.Future()", name)
        bay.publish(name)
    bay.expect(2, status="running")
    Execution.objects.filter(agent="suspect").update(crashes=3)
    assert crash(bay) == 2
    bay.expect(agent="suspect", status="running")


def test_the_culprit_is_found_though_other_recipes_keep_coming(bay, sink):
    bay.agent("http", kind="http", url=sink.url)
    bay.route("http", "http", agent="http")
    suspect_among_others(bay)
    bay.publish("other")
    assert bay.run("http").status == "done"
    assert crash(bay) == 1
    bay.expect(agent="suspect", status="error")
    bay.expect(2, agent="other", status="running")


def test_a_trial_is_short_and_a_crash_beside_other_recipes_convicts_nobody(bay):
    suspect_among_others(bay)
    Execution.objects.filter(agent="other").update(crashes=0)
    bay.advance(suspects.FIRST_TRIAL)
    bay.expect(agent="other", status="running")
    assert crash(bay) == 2
    bay.expect(agent="suspect", status="running")
    bay.advance(suspects.FIRST_TRIAL)  # the second trial is longer
    bay.settle()
    assert [x.status for x in bay.executions(agent="other")] == ["queued"]
