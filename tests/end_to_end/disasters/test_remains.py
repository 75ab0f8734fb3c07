"""What killed runs and installs leave behind."""

import os
import subprocess
import sys

import psutil
import pytest
from end_to_end.disasters.disaster_kit import alive, until
from sandboxes.sealed_kit import shell

from snagbench.errors import BenchError
from snagbench.installs import cache, toolchain
from snagbench.sandboxes import docker_engine
from snagbench.support import disk_space
from snagbench.support.run_files import PLAN_FILE
from snagbench.trial import evidence

KILLED_RUN = f"""
import os, pathlib
from snagbench.trial import evidence
evidence.KEPT_RUNS = 1
for _ in range(4):
    if not os.fork():
        with evidence.new_run(pathlib.Path.cwd()) as run:
            (run / {PLAN_FILE!r}).write_text("secret")
            os.kill(os.getpid(), 9)
    os.wait()
"""


@pytest.fixture(autouse=True)
def own_evidence(monkeypatch):
    monkeypatch.delenv("SNAGBENCH_EVIDENCE", raising=False)


def test_killed_runs_are_pruned_and_their_variables_go_at_the_next_start(tmp_path):
    subprocess.run([sys.executable, "-c", KILLED_RUN], cwd=tmp_path, check=True)
    runs = evidence.runs_folder(tmp_path)
    assert len(list(runs.glob("2*"))) == 2
    with evidence.new_run(tmp_path):
        assert not list(runs.glob(f"*/{PLAN_FILE}"))


@pytest.mark.parametrize("sandbox", ["bubblewrap"], indirect=True)
def test_pruning_opens_closed_folders_and_follows_no_link(sandbox, tmp_path):
    (mine := tmp_path / "mine").mkdir(mode=0o500)
    with evidence.new_run(tmp_path) as run:
        (run / "closed/inner").mkdir(parents=True)
        (run / "closed/link").symlink_to(mine)
        (run / "closed").chmod(0)
    program = f"import pathlib, snagbench.trial.evidence as e; e.prune(pathlib.Path({str(run.parent)!r}), 0)"
    powerless = [toolchain() / "bin/bwrap", "--dev-bind", "/", "/", "--cap-drop", "ALL"]
    subprocess.run([*powerless, sys.executable, "-c", program], check=True)
    assert not run.exists()
    assert mine.stat().st_mode & 0o777 == 0o500


@pytest.mark.harness
def test_an_installer_ends_with_the_bench():
    program = """
from snagbench.installs import toolchain
from snagbench.installs.downloads import run_tool
run_tool("installing", toolchain(), ["bash", "-c", "sleep 60 & wait"])
"""
    with subprocess.Popen([sys.executable, "-c", program]) as bench:
        process = psutil.Process(bench.pid)
        until(lambda: any(child.name() == "sleep" for child in process.children(recursive=True)))
        family = process.children(recursive=True)
        bench.kill()
    until(lambda: not any(map(alive, family)), 10)


def test_an_install_that_filled_the_disk_is_not_kept_whatever_its_installer_said(tmp_path, monkeypatch):
    monkeypatch.setenv("SNAGBENCH_CACHE", str(tmp_path))
    with pytest.raises(BenchError, match="is full; free some space, or set SNAGBENCH_CACHE"):
        cache.cached(
            "tool", 1, lambda folder, scratch: monkeypatch.setattr(disk_space, "LEAST_BYTES", 1 << 60)
        )
    assert not list(cache.root().glob("tool-*"))


def test_a_killed_install_gives_its_room_back_before_the_next(tmp_path, monkeypatch):
    monkeypatch.setenv("SNAGBENCH_CACHE", str(tmp_path))
    (remains := cache.root() / "other-0123.snagbench-unfinished").mkdir(parents=True)
    seen = []
    cache.cached("tool", 1, lambda folder, scratch: seen.append(remains.exists()))
    assert seen == [False]


def test_a_zombie_owns_no_container():
    with subprocess.Popen(["true"]) as child:
        os.waitid(os.P_PID, child.pid, os.WEXITED | os.WNOWAIT)
        assert docker_engine.owner(child.pid) is None


@pytest.mark.parametrize("sandbox", ["docker"], indirect=True)
def test_a_projects_own_testcontainers_settings_are_neither_used_nor_changed(sandbox, tmp_path, monkeypatch):
    from testcontainers.core.config import testcontainers_config as config

    monkeypatch.setattr(config, "ryuk_disabled", False)
    monkeypatch.setattr(config, "docker_auth_config", "not for the bench")
    assert shell(sandbox, tmp_path, "true").exit.code == 0
    assert (config.ryuk_disabled, config.docker_auth_config) == (False, "not for the bench")
