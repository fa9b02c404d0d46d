import re
from pathlib import Path

from routesapp.config.workspace import load
from routesapp.runtime.rehearsal import Rehearsal
from tests.support.files import Files

DOCS = Path(__file__).parents[2] / "docs"
PAGE = "".join((DOCS / name).read_text("utf-8") for name in ("agents.md", "models.md"))
EXAMPLES = {file: text for text, file in re.findall(r"```\w+\n(# (\S+)\n.*?)```", PAGE, re.S)}


def test_the_examples_make_a_valid_workspace_with_every_kind(tmp_path):
    files = Files(tmp_path)
    for file, text in EXAMPLES.items():
        files.write(file, text)
    snapshot = load(tmp_path)
    assert snapshot.problems == ()
    assert {agent.kind for agent in snapshot.agents.values()} == {"http", "a2a", "llm", "python"}


async def test_the_recipe_runs():
    module = {}
    exec(EXAMPLES["recipes/editor.py"], module)
    agents = {"researcher": lambda prompt: f"facts on {prompt}", "ava": str.upper}
    assert (await Rehearsal(agents).run(module["run"], "bees")).text == "FACTS ON BEES"
