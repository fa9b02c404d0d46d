"""The pages on files and topics say what the code does."""

import io
import re
import shlex
from pathlib import Path

from django.core.management import call_command

from routesapp import topics
from routesapp.config.agents import AGENT_KINDS
from routesapp.config.channels import Channels
from routesapp.config.policy import Policy
from routesapp.config.routes import RouteSpec
from routesapp.config.sources import SOURCE_KINDS
from routesapp.config.workspace import load

DOCS = Path(__file__).parents[2] / "docs"
FILES = (DOCS / "files.md").read_text("utf-8")


def test_the_examples_make_a_workspace_on_which_the_commands_run(folder):
    (folder.root / "routes.d/a.yaml").unlink()
    folder.write("recipes/review.py", "async def run(ctx): ...\n")
    for text, file in re.findall(r"```yaml\n(# (\S+)\n.*?)```", FILES, re.S):
        folder.write(file, text)
    snapshot = load(folder.root)
    assert snapshot.problems == ()
    assert [agent.kind for agent in snapshot.agents.values()] == ["llm", "http", "python"]
    assert snapshot.sources["digest"].payload["limit"] == 10
    output = io.StringIO()
    for command in re.findall(r"^patchbay (.*)", FILES, re.M):
        call_command(*shlex.split(command), stdout=output)
    assert "+enabled: false" in output.getvalue()


def test_every_key_is_in_the_reference():
    keys = set()
    for spec in (RouteSpec, Channels, Policy, *AGENT_KINDS.values(), *SOURCE_KINDS.values()):
        schema = spec.model_json_schema()
        for part in (schema, *schema.get("$defs", {}).values()):
            keys |= set(part.get("properties", ()))
    assert {key for key in keys if not re.search(rf"[`.]{key}[`.]", FILES)} == set()


def test_the_table_of_patterns_is_true():
    section = (DOCS / "topics.md").read_text("utf-8").split("## ")[1]
    rows = re.findall(r"^\| `(\S+)` \|(.*)\|(.*)\|$", section, re.M)
    assert len(rows) == 5
    for pattern, *columns in rows:
        for column, expected in zip(columns, (True, False), strict=True):
            examples = re.findall(r"`(\S+)`", column)
            assert {topics.matches(pattern, topic) for topic in examples} == {expected}
