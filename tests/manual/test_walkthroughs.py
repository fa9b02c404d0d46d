"""The README, the tutorial and the operating page, followed as a reader would."""

import re
import shlex

import pytest

from tests.support.server import PROJECT
from tests.support.waiting import until

BLOCK = re.compile(r"```(\w+)\n(.*?)```", re.S)


@pytest.fixture
def example(server):
    for folder in server.root.iterdir():
        folder.rmdir()
    assert server.command("init").returncode == 0
    return server.start()


def run(server, line):
    program, *arguments = shlex.split(line)
    assert program.endswith("patchbay")
    if "ID" in arguments:
        [newest] = server.get("/api/executions?agent=oncall&limit=1")["results"]
        arguments[arguments.index("ID")] = newest["id"]
    return server.command(*arguments)


def follow(server, page):
    """Saves each file and runs each command. Gives how many outputs it compared."""
    shown = 0
    for language, text in BLOCK.findall((PROJECT / page).read_text("utf-8")):
        if file := re.match(r"# workspace/(\S+)", text):
            server.write(file[1], text)
        elif language == "console":
            for line, output in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
                until(lambda: not server.get("/api/executions?status=running")["results"])
                done = run(server, line)
                expected = ".*".join(map(re.escape, output.strip().split("…")))
                assert re.fullmatch(expected, (done.stdout + done.stderr).strip(), re.S), done
                shown += 1
    return shown


def test_the_readme_and_the_tutorial_print_what_they_show(example):
    assert follow(example, "README.md") == 1
    assert follow(example, "docs/tutorial.md") == 8


def test_the_operating_page_runs_and_lists_every_metric(example):
    page = (PROJECT / "docs/operating.md").read_text("utf-8")
    for line in re.findall(r"^patchbay .*", page, re.M):
        done = run(example, line)
        assert done.returncode == 0, done
    served = re.findall(r"# TYPE (patchbay_\w+)", example.request("GET", "/metrics").body.decode())
    assert set(re.findall(r"`(patchbay_\w+)`", page)) == set(served)
