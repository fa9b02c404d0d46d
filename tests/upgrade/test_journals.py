"""A journal replays whichever release and whichever Python wrote it."""

import asyncio
import json
import re
from pathlib import Path

import pytest

from routesapp.runtime.entries import VERSION, Entry, decode, encode
from tests.runtime.stage import Execution, passes
from tests.upgrade.journals.recipes import RECIPES, SPAWNED, performed, step

WRITERS = [f"version{v}-python3.{minor}" for v in range(1, VERSION + 1) for minor in (11, 12, 13)]
STORED = {
    writer: json.loads((Path(__file__).parent / f"journals/{writer}.json").read_text())
    for writer in WRITERS
}
# Writers whose journals are the very same need be replayed only once.
DISTINCT = list({json.dumps(journals): writer for writer, journals in STORED.items()}.values())


def finish(execution, recipe):
    """Gives the result's text, and the steps that ran."""
    performed.clear()
    execution.recipes = SPAWNED
    while (result := execution.go(recipe)).status == "pending":
        execution.approve()
    return result.text, sorted(performed)


def steps_in(rows):
    return sorted(match[1] for key in rows if (match := re.search(r":step:(\w+)#\d+$", key)))


@pytest.mark.parametrize("name", RECIPES)
@pytest.mark.parametrize("writer", DISTINCT)
def test_a_journal_cut_at_any_entry_replays_and_repeats_no_step(writer, name):
    stored = STORED[writer][name]
    rows = list(stored["rows"].items())
    for length in range(len(rows) + 1):
        execution = Execution()
        execution.disk.rows = dict(rows[:length])
        left = steps_in(dict(rows[length:]))
        assert finish(execution, RECIPES[name]) == (stored["result"], left), rows[:length]
    asked = {key.removesuffix(":asked") for key, _ in rows if key.endswith(":asked")}
    assert execution.questions.keys() <= asked  # an answer is found by its question's key


@pytest.mark.parametrize("name", RECIPES)
@pytest.mark.parametrize("writer", DISTINCT)
def test_a_retry_keeps_the_steps_of_a_stored_journal(writer, name):
    stored = STORED[writer][name]
    execution = Execution(kept=[decode(*row) for row in stored["rows"].items()])
    assert finish(execution, RECIPES[name])[1] == []


@pytest.mark.parametrize("name", RECIPES)
def test_every_python_writes_the_same_keys(name):
    execution = Execution()
    finish(execution, RECIPES[name])
    written = list(execution.disk.rows)[:-1]  # but for the last answer
    for writer in WRITERS[-3:]:
        assert written == list(STORED[writer][name]["rows"])


def test_as_completed_gives_each_coroutine_its_own_results():
    async def recipe(ctx):
        steps = asyncio.as_completed([step(ctx, f"s{n}", 20 - n) for n in range(20)])
        beside = asyncio.create_task(step(ctx, "beside"))
        return repr([await result for result in [*steps, beside]])

    execution = Execution()
    assert execution.go(recipe).status == "done"
    expected = {f"root#1:step()#{n + 1}:step:s{n}#1" for n in range(20)}
    assert {*expected, "root#1:step()#21:step:beside#1"} <= execution.disk.rows.keys()


def test_the_helpers_fail_in_a_recipe_as_they_do_anywhere():
    async def recipe(ctx):
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(asyncio.sleep(2), 1)
        with pytest.raises(TypeError):
            await asyncio.wait_for("not awaitable", 1)
        with pytest.raises(TypeError, match="iterable"):
            list(asyncio.as_completed(asyncio.Future()))

    passes(recipe)


@pytest.mark.parametrize(
    "entry", [Entry("k", [1]), Entry("k", {"a": None}, "success", "d1", 2.5, 0.5, 3)]
)
def test_an_entry_is_stored_with_its_version(entry):
    assert json.loads(encode(entry))["version"] == VERSION
    assert decode("k", encode(entry)) == entry


@pytest.mark.parametrize("retried", [False, True])
def test_an_entry_of_a_newer_version_runs_nothing_and_does_not_blame_the_recipe(retried):
    row = "root#1:step:a#1", json.dumps({"version": VERSION + 1, "shape": "unknown"})
    execution = Execution(kept=[decode(*row)] if retried else [])
    execution.disk.rows = {} if retried else dict([row])
    text, steps = finish(execution, RECIPES["once"])
    assert f"A newer Patchbay wrote this execution's journal, in version {VERSION + 1}" in text
    assert ("recipe" in text, steps) == (False, [])
