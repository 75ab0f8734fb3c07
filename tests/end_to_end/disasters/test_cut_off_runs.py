import os
import signal
import subprocess
from contextlib import closing

import psutil
import pytest
from end_to_end.disasters.disaster_kit import WAIT, alive, project, started, until, verdicts, waiting
from gate.gate_kit import result, run

from snagbench.installs import toolchain
from snagbench.sandboxes import docker_engine
from snagbench.trial import results

pytestmark = pytest.mark.harness

HALF = {"a": "finished", "b": "inconclusive", "c": "inconclusive"}
SLOW_INSTALL = """
import pathlib, time
from snagbench.harness_adapters.pi.adapter import Pi


class Slow(Pi):
    def install(self, needs=frozenset()):
        pathlib.Path("installing").touch()
        time.sleep(600)
"""


@pytest.mark.parametrize(
    ("front", "number", "status", "message"),
    [("run", signal.SIGTERM, 3, "the run was interrupted"), ("pytest", signal.SIGINT, 2, "3 unfinished")],
)
def test_a_cancelled_run_keeps_what_finished_and_lists_the_rest(tmp_path, front, number, status, message):
    project(tmp_path, a="true", b=WAIT, c="true")
    (tmp_path / "test_last.py").write_text("def test_it(snagbench): snagbench.run('scenarios/a.yaml')")
    (tmp_path / "conftest.py").write_text(
        "def pytest_collection_modifyitems(items): items.sort(key=lambda item: item.name)"
    )
    (tmp_path / "pytest.ini").write_text("[pytest]\ntestpaths = test_last.py")
    with started(tmp_path, front, 0) as bench:
        waiting(tmp_path, "b")
        family = psutil.Process(bench.pid).children(recursive=True)
        os.killpg(bench.pid, number)
        assert message in bench.communicate(timeout=120)[0]
        assert not any(map(alive, family))
    assert bench.returncode == status
    assert verdicts(tmp_path / "out.json") == HALF | (
        {"test_it": "inconclusive"} if front == "pytest" else {}
    )


def test_ctrl_c_ends_parallel_trials_and_keeps_what_finished(tmp_path):
    project(tmp_path, a="true", b=WAIT, c=WAIT)
    with started(tmp_path, "run", 2) as bench:
        waiting(tmp_path, "b")
        until(lambda: verdicts(tmp_path / "out.json").get("a") == "finished", 60)
        family = psutil.Process(bench.pid).children(recursive=True)
        os.killpg(bench.pid, signal.SIGINT)
        assert "the run was interrupted" in bench.communicate(timeout=120)[0]
        until(lambda: not any(map(alive, family)), 10)
    assert (bench.returncode, verdicts(tmp_path / "out.json")) == (3, HALF)


@pytest.mark.parametrize(
    ("front", "sign", "message"),
    [
        ("gate", ".snagbench/runs/*/b.*/workspace/waiting", "interrupted, so there is no verdict"),
        ("slow install", "installing", "interrupted before any trial ran"),
    ],
)
def test_ctrl_c_before_the_first_trial_leaves_no_earlier_green(tmp_path, front, sign, message):
    project(tmp_path, b=WAIT)
    (tmp_path / "slow.py").write_text(SLOW_INSTALL)
    (tmp_path / "gate.md").write_text("gate passed")
    results.write(tmp_path / "out.json", [result("b", "finished")])
    with started(tmp_path, front, 0) as bench:
        until(lambda: list(tmp_path.glob(sign)))
        os.killpg(bench.pid, signal.SIGINT)
        assert message in bench.communicate(timeout=120)[0]
    assert (bench.returncode, verdicts(tmp_path / "out.json")) == (3, {"b": "inconclusive"})
    assert ("no verdict" in (tmp_path / "gate.md").read_text()) == (front == "gate")


@pytest.mark.parametrize("front", ["run", "pytest"])
def test_a_killed_run_keeps_what_finished_and_cannot_pass_for_a_whole_one(tmp_path, front):
    project(tmp_path, a="true", b=WAIT, c=WAIT)
    (tmp_path / "out.json").write_text('{"format": 1, "trials": []}')
    with started(tmp_path, front, 2) as bench:
        waiting(tmp_path, "b")
        until(lambda: verdicts(tmp_path / "out.json").get("a") == "finished", 60)
        family = psutil.Process(bench.pid).children(recursive=True)
        bench.kill()
        until(lambda: not any(map(alive, family)), 60)
    (kept,) = tmp_path.glob(".snagbench/runs/*/results.json")
    assert verdicts(kept) == verdicts(tmp_path / "out.json") == HALF
    assert "inconclusive trials: b, c" in run(tmp_path, "snagbench", "accept", status=3)


def test_a_killed_worker_costs_one_trial_and_a_second_run_costs_none(tmp_path):
    project(tmp_path, a="true", b=WAIT)
    with started(tmp_path, "run", 2, SNAGBENCH_SANDBOX="bubblewrap") as bench:
        workspace = str(waiting(tmp_path, "b"))
        run(tmp_path, "snagbench", "run", "scenarios/a.yaml")
        workers = psutil.Process(bench.pid).children()
        (worker,) = (each for each in workers if any(workspace in box.cmdline() for box in each.children()))
        family = worker.children(recursive=True)
        worker.kill()
        assert "its worker died" in bench.communicate(timeout=120)[0]
        assert not any(map(alive, family))
    assert bench.returncode == 3
    assert verdicts(tmp_path / "out.json") == {"a": "finished", "b": "inconclusive"}


@pytest.mark.parametrize("sandbox", ["bubblewrap"], indirect=True)
def test_a_disk_that_was_full_for_a_moment_is_not_the_harnesss_fault(sandbox, tmp_path):
    project(tmp_path, a="true", b="cat /dev/zero >big; /bin/sleep 3; rm big")
    (disk := tmp_path / ".snagbench").mkdir()
    small = [toolchain() / "bin/bwrap", "--dev-bind", "/", "/", "--size", str(24 << 20), "--tmpfs", disk]
    with started(tmp_path, "run", 0, under=small, SNAGBENCH_SANDBOX=sandbox.name) as bench:
        said = bench.communicate(timeout=240)[0]
    assert verdicts(tmp_path / "out.json") == {"a": "finished", "b": "inconclusive"}
    assert "is full; free some space, or set SNAGBENCH_EVIDENCE" in said
    assert bench.returncode == 3


@pytest.mark.parametrize("sandbox", ["docker"], indirect=True)
def test_an_engine_that_goes_away_leaves_no_container_and_no_false_verdict(sandbox, tmp_path):
    project(tmp_path, a=WAIT, b="true")
    real = os.environ.get("DOCKER_HOST", "/var/run/docker.sock").removeprefix("unix://")
    relay = [toolchain() / "bin/socat", "UNIX-LISTEN:engine,fork", f"UNIX-CONNECT:{real}"]
    with subprocess.Popen(relay, cwd=tmp_path, start_new_session=True) as socat:
        try:
            until((tmp_path / "engine").exists)
            host = f"unix:///proc/{socat.pid}/cwd/engine"  # tmp_path may be too long for a socket.
            with started(tmp_path, "run", 0, SNAGBENCH_SANDBOX="docker", DOCKER_HOST=host) as bench:
                workspace, label = (
                    waiting(tmp_path, "a"),
                    f"{docker_engine.OWNER}={docker_engine.owner(bench.pid)}",
                )
                os.killpg(socat.pid, signal.SIGKILL)
                (workspace / "go").touch()
                assert "the Docker engine couldn't start a container" in bench.communicate(timeout=120)[0]
        finally:
            socat.kill()
    assert verdicts(tmp_path / "out.json") == {"a": "finished", "b": "inconclusive"}
    with closing(docker_engine.client()) as client:
        until(lambda: not client.api.containers(all=True, filters={"label": label}), 60)
