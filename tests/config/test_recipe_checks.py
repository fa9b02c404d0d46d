import ast
import gc

import pytest

from routesapp.config.recipes import RecipeFile
from routesapp.config.workspace import Loader, load

RUN = "async def run(ctx):\n    return 'ok'\n"


def problems(folder, source):
    folder.write("agents.d/review.yaml", "skills: [review]\nentry: review:run\n")
    folder.write("recipes/review.py", source)
    return [(problem.level, str(problem)) for problem in load(folder.root).problems]


@pytest.mark.parametrize(
    ("source", "start"),
    [
        ("import os\n\nasync def run(ctx)\n    pass\n", "recipes/review.py:3: not valid Python"),
        (RUN + "await run(None)\n", "recipes/review.py:3: not valid Python: 'await' outside"),
        (RUN + "  pass\n", "recipes/review.py:3: not valid Python: unindent"),
        (RUN.encode() + b"x = '\xe9'\n", "recipes/review.py:3: not valid Python"),
        (RUN.encode("utf-16"), "recipes/review.py:1: not valid Python"),
        ("x = " + "-" * 100_000 + "1\n", "recipes/review.py:1: not valid Python"),
        (
            RUN.replace("run", "main"),
            "agents.d/review.yaml:2: recipes/review.py has no `async def run(ctx)`; "
            'did you mean "main"?',
        ),
        (
            "class A:\n    async def run(self): ...\n",
            "agents.d/review.yaml:2: recipes/review.py has",
        ),
        ("run = 'text'\n", "agents.d/review.yaml:2: recipes/review.py has no"),
        (
            "\ndef run(ctx): ...\n",
            "agents.d/review.yaml:2: run at recipes/review.py:2 is not async",
        ),
        *(
            (
                f"async def run({takes}): ...\n",
                "agents.d/review.yaml:2: run at recipes/review.py:1 is called with one",
            )
            for takes in ("", "ctx, request", "ctx, *, request")
        ),
        (
            "async def run(ctx):\n\n    yield\n",
            "agents.d/review.yaml:2: run at recipes/review.py:1 has a `yield` on line 3",
        ),
    ],
    ids=range(14),
)
def test_a_recipe_that_cannot_run_is_an_error_with_its_line(folder, source, start):
    [(level, text)] = problems(folder, source)
    assert (level, text[: len(start)]) == ("error", start)


@pytest.mark.parametrize(
    "source",
    [
        "\ufeff" + RUN.replace("\n", "\r\n"),
        "from .shared import run\n",
        "from .shared import *\n",
        "run = make_recipe()\n",
        "async def run(ctx, tries=3, *, quick=False):\n    def rows(): yield\n",
        "async def run(*given): ...\n",
        "@with_request\nasync def run(ctx, request): ...\n",
        "@as_async\ndef run(ctx): ...\n",
        "if True:\n    async def run(ctx): ...\nelse:\n    def run(ctx): ...\n",
    ],
)
def test_what_may_be_a_recipe_passes(folder, source):
    assert problems(folder, source) == []


@pytest.mark.parametrize("call", ["ctx.run('local', 'idle')", "ctx.runtime.spawn(root, 'local')"])
def test_a_recipes_max_cost_warns_of_an_unpriced_agent_that_it_calls(folder, call):
    for name in ("local", "idle"):
        folder.write(f"agents.d/{name}.yaml", "model: openai:unheard-of\n")
    folder.write("agents.d/lead.yaml", "entry: lead:run\nbudget: {maxCost: 1}\n")
    folder.write("recipes/lead.py", f"async def run(ctx):\n    {call}\n")
    [problem] = load(folder.root).problems
    assert str(problem).startswith("agents.d/lead.yaml:2: this limit leaves out local: no price")


def test_a_recipe_is_not_run(folder, tmp_path):
    assert problems(folder, f"open({str(tmp_path / 'ran')!r}, 'w')\n{RUN}") == []
    assert not (tmp_path / "ran").exists()


def test_a_running_loader_follows_edits_of_a_helper(folder):
    loader = Loader(folder.root)
    for source, files in [("x = 1\n", []), ("x = (\n", ["recipes/lib/a.py"]), ("x = 2\n", [])]:
        folder.write("recipes/lib/a.py", source)
        assert [problem.file for problem in loader.read({}).snapshot.problems] == files


def test_a_recipe_is_parsed_though_a_garbage_collection_lets_other_code_parse():
    def parse_something_else(phase, info):
        ast.parse("1")

    recipe = RecipeFile("", b"x = [1, 2]\n" * 200)
    thresholds = gc.get_threshold()
    gc.callbacks.append(parse_something_else)
    gc.set_threshold(100)
    try:
        assert len(recipe.parsed.body) == 200
    finally:
        gc.set_threshold(*thresholds)
        gc.callbacks.remove(parse_something_else)
