"""The guard process, spoken to as a shim would, watching commands that these tests start."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from snagbench.guards.settings import CONFIG_FILE, LOG_FILE, to_toml

SPIN = f"{sys.executable} -c 'while True: pass'"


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

    def shell(self, id, command, *, tell_pid=True, **more):
        assert self.ask("before", id=id, call={"tool": "shell", "command": command, **more}) is None
        shell = subprocess.Popen(
            ["bash", "-c", command], cwd=self.work, stdout=subprocess.DEVNULL, start_new_session=True
        )
        self.shells.append(shell)
        if tell_pid:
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


@pytest.fixture
def hasty(shim):
    shim.start(to_toml({"command-timeout": {"idle_seconds": 1.5, "ceiling_seconds": 4}}))
    shim.ask("open", cwd=str(shim.work), pid=os.getpid())
    return shim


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


@pytest.mark.parametrize(
    ("command", "shape"),
    [
        ("tail -f /dev/null", "hung-command"),
        ("sleep 9999", "hung-command"),
        ("until echo a | grep -q b; do sleep 0.02; done", "hung-command"),
        ("until false; do echo waiting >> poll.log; sleep 0.1; done", "hung-command"),
        (SPIN, "endless-command"),
        (f"{SPIN} & until [ -e never ]; do sleep 0.1; done", "endless-command"),
        ("while touch x; do echo more >> out; sleep 0.1; done", "endless-command"),
        ("sleep 60", "endless-command"),
    ],
)
def test_stuck_is_told_from_busy(hasty, command, shape):
    shell = hasty.shell("a", command)
    assert hasty.hear()["shape"] == shape
    assert shell.wait(10) == -signal.SIGKILL
    assert hasty.ask("after", id="a", result={"output": ""})["action"] == "amend"


@pytest.mark.parametrize(
    ("command", "shape"),
    [
        ("until [ -e never ]; do sleep 0.1; done", "endless-command"),
        ("cat <(tail -n 0 fifo)", "hung-command"),
    ],
)
def test_an_earlier_job_counts_only_for_a_command_that_waits_and_is_never_killed(hasty, command, shape):
    os.mkfifo(hasty.work / "fifo")
    starter = hasty.shell("job", f"{SPIN} & echo $! > job.pid")
    starter.wait()
    hasty.ask("after", id="job", result={"output": ""})
    hasty.shell("a", command)
    assert hasty.hear()["shape"] == shape
    assert psutil.Process(int((hasty.work / "job.pid").read_text())).status() != psutil.STATUS_ZOMBIE


def test_a_cut_ends_orphans_too_and_spares_a_call_with_its_own_timeout(hasty):
    patient = hasty.shell("patient", "tail -f /dev/null", timeout=600)
    command = "(sleep 9001 & echo $! > a.pid); setsid sleep 9002 & echo $! > b.pid; wait"
    hasty.shell("a", command, tell_pid=False)
    assert hasty.hear()["action"] == "cut"
    for name in ("a.pid", "b.pid"):
        with suppress(psutil.NoSuchProcess):
            left = psutil.Process(int((hasty.work / name).read_text()))
            psutil.wait_procs([left], timeout=2)
            assert left.status() == psutil.STATUS_ZOMBIE
    assert patient.poll() is None


def test_a_cut_lets_no_shell_run_on_to_its_next_command(hasty):
    shell = hasty.shell("a", "for n in {1..30}; do (tail -f /dev/null; : > ran-on) & done; wait")
    assert hasty.hear()["action"] == "cut"
    shell.wait()
    assert not (hasty.work / "ran-on").exists()
