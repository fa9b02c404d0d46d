"""Programs under a real server: when it is killed or stopped, and inside the manual's sandbox."""

import re
import shutil
import signal

import pytest
import yaml

from routesapp.runtime.context import EFFECT_UNKNOWN
from tests.agents.standins.programs import Program
from tests.support.server import PROJECT
from tests.support.waiting import until


def test_no_process_is_left_and_no_run_repeated_after_kill_9_or_sigterm(server, tmp_path):
    programs = [Program(kind, tmp_path / kind) for kind in ("command", "acp")]
    for program in programs:
        server.agent(program.kind, **program.agent())
        server.route(program.kind, "t", agent=program.kind)
    server.constants["routesapp.server.node.DRAIN"] = 0.1
    server.start()
    for runs, how in enumerate([signal.SIGKILL, signal.SIGTERM], 1):
        server.publish("t", {"content": "breed hold"})
        until(lambda: all(len(program.alive) == 4 for program in programs))
        server.stop(how)
        until(lambda: not any(program.alive for program in programs), 5)
        cut = server.start().expect(2 * runs, status="error")
        assert {execution["text"] for execution in cut} == {EFFECT_UNKNOWN}
        assert [len(program.heard) for program in programs] == [runs, runs]


@pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")
def test_the_manuals_sandbox_hides_all_but_its_folder(bay, settings):
    page = (PROJECT / "docs/programs.md").read_text()
    bay.write(
        "agents.d/boxed.yaml", yaml.safe_load(re.search(r"# agents.d/boxed.yaml\n[^`]*", page)[0])
    )
    bay.route("r", "t", agent="boxed")
    script = f"""
        echo kept > made; cat made
        ls {bay.root} {settings.PATCHBAY_DATA}/secret_key 2>/dev/null
        touch /usr/made 2>/dev/null || echo read-only
        ls -d /proc/[0-9]* | wc -l; grep -c : /proc/net/dev
    """
    made, usr, processes, interfaces = bay.run("t", {"content": script}).text.split()
    assert (made, usr, interfaces) == ("kept", "read-only", "1") and int(processes) < 6
