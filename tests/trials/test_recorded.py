import pytest

from routesapp.agents.llm import history
from routesapp.models import Execution, JournalEntry
from routesapp.registrar import live
from routesapp.reports.transcripts.past_turns import PastTurn, TurnFilter, past_turns
from routesapp.trials.recorded import memory_of
from tests.agents.standins.canned_model import chat


@pytest.mark.parametrize("lost", [False, True])
def test_a_case_has_its_history_or_is_marked(bay, sink, lost):
    sink.answer = lambda body: chat("Noted.")
    bay.agent("ava", model="openai:m", baseUrl=sink.url, conversation="subject")
    bay.route("r", "t", agent="ava")
    first = bay.run("t", {"content": "the first"}, subject="s")
    bay.run("t", {"content": "the second"}, subject="s")
    if lost:
        JournalEntry.objects.filter(execution=first).delete()
        Execution.objects.filter(id=first.id).delete()
    [newest] = past_turns(TurnFilter(agent="ava", limit=1), live.current())
    marks = {}
    memory = memory_of(PastTurn.model_validate(newest), live.current().agents["ava"], marks)
    assert ("the first" in str(history.recall(memory)), bool(marks)) == (not lost, lost)
