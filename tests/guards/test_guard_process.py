"""The guard process, spoken to as a shim would, watching commands that these tests start."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from snagbench.guards.settings import CONFIG_FILE, LOG_FILE, to_toml


class Shim:
    def __init__(self, home):
        self.home, self.work = home, home / "work"
        self.work.mkdir()
        self.shells = []

    def start(self, config=""):
        (self.home / CONFIG_FILE).parent.mkdir(parents=True)
        (self.home / CONFIG_FILE).write_text(config)
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        argv = [sys.executable, "-m", "snagbench.guards"]
        self.process = subprocess.Popen(argv, env={"HOME": str(self.home)}, text=True, **pipes)
        return self

    def send(self, event, **fields):
        print(json.dumps({"event": event, **fields}), file=self.process.stdin, flush=True)

    def hear(self):
        return json.loads(self.process.stdout.readline()).get("decision")

    def ask(self, event, **fields):
        self.send(event, seq=1, **fields)
        return self.hear()

    def shell(self, id, command):
        assert self.ask("before", id=id, call={"tool": "shell", "command": command}) is None
        shell = subprocess.Popen(
            ["bash", "-c", command], cwd=self.work, stdout=subprocess.DEVNULL, start_new_session=True
        )
        self.shells.append(shell)
        self.send("running", id=id, pid=shell.pid)
        return shell


@pytest.fixture
def shim(tmp_path):
    yield (shim := Shim(tmp_path))
    for shell in shim.shells:
        with suppress(ProcessLookupError):
            os.killpg(shell.pid, signal.SIGKILL)
        shell.wait()
    shim.process.kill()
    shim.process.communicate()


def test_agents_are_kept_apart_and_interventions_logged(shim):
    shim.start()
    actions = [shim.ask("stop", agent=agent, turn={})["action"] for agent in "aabab"]
    assert actions == ["nudge", "nudge", "nudge", "fail", "nudge"]
    log = [json.loads(line) for line in (shim.home / LOG_FILE).read_text().splitlines()]
    assert [entry["event"] for entry in log] == ["started", *actions]
    assert all(entry["guard"] == "empty-ending" and entry["reason"] for entry in log[1:])


def test_a_bad_event_is_answered_and_reported(shim):
    assert shim.start().ask("before", call={"tool": "unheard-of"}) is None
    assert "unchecked" in shim.process.stderr.readline()
    assert shim.ask("stop", turn={})["action"] == "nudge"


def test_a_bad_config_ends_it_with_the_reason(shim):
    assert shim.start("[loop-gard]").process.wait(30) == 2
    assert "did you mean 'loop-guard'" in shim.process.stderr.read()
    assert not (shim.home / LOG_FILE).exists()


def test_it_works_without_its_log(shim):
    (shim.home / ".local").touch()
    assert shim.start().ask("stop", turn={})["action"] == "nudge"
    assert "can't write" in shim.process.stderr.readline()


def test_a_stuck_command_is_cut_unasked(shim):
    shim.start(to_toml({"command-timeout": {"idle_seconds": 1.5}})).ask("open", cwd=str(shim.work))
    shell = shim.shell("a", "tail -f /dev/null")
    assert shim.hear()["action"] == "cut"
    assert shell.wait(30) == -signal.SIGTERM
    assert shim.ask("after", id="a", result={"output": ""})["action"] == "amend"
