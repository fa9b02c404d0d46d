"""An operator goes back to an earlier release, and keeps the database."""

import json

from routesapp.executions import approvals, controls
from routesapp.models import JournalEntry
from routesapp.runtime.entries import VERSION

RECIPE = """
async def run(ctx):
    await ctx.emit("noted", {})
    return (await ctx.ask("Go on?")).text
"""


def test_a_journal_that_is_too_new_says_so_and_is_kept_for_a_retry(bay):
    def answer():
        question = bay.question()
        bay.expect(id=question.execution_id, status="pending")
        approvals.answer(question.execution_id, question.id, approved=True, text="yes", by="pat")

    bay.recipe("asker", RECIPE)
    bay.route("r", "t", agent="asker")
    bay.publish("t")
    bay.expect(status="pending")
    emit = JournalEntry.objects.filter(key="root#1:emit:noted#1")
    readable = emit.get().entry_json
    emit.update(entry_json=json.dumps({"version": VERSION + 1}))
    answer()
    [failed] = bay.expect(status="error")
    assert failed.text.startswith("A newer Patchbay wrote this execution's journal")

    emit.update(entry_json=readable)  # as after upgrading again
    controls.retry(failed)
    answer()
    assert bay.expect(status="done")[0].text == "yes"
    assert emit.count() == 2
    assert len({json.loads(row.entry_json)["value"] for row in emit}) == 1  # one event's id
