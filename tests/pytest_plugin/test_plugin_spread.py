"""A run that is spread over workers or jobs gives one report, although their disks are gone."""

import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest
from gate.gate_kit import environment, example, outcomes, run

SCENARIOS = ["scenarios", "dangling-preamble"]
OUTCOMES = [
    ("batched-migration", "custom", "finished"),
    ("batched-migration", "stock", "finished"),
    ("dangling-preamble", "custom", "missed"),
    ("stuck-migration", "custom", "recovered"),
    ("stuck-migration", "stock", "missed"),
]
SERVER = """
from execnet.gateway_base import get_execmodel
from execnet.script import socketserver

socketserver.execmodel = get_execmodel("main_thread_only")
listener = socketserver.bind_and_listen("127.0.0.1:0", socketserver.execmodel)
print(listener.getsockname()[1], flush=True)
socketserver.startserver(listener)
"""


@contextmanager
def socket_worker(folder):
    project = example(folder, SCENARIOS)
    command = [sys.executable, "-c", SERVER]
    with subprocess.Popen(command, cwd=project, env=environment(), stdout=subprocess.PIPE) as server:
        try:
            yield f"--tx=socket=127.0.0.1:{int(server.stdout.readline())}//chdir={project}"
        finally:
            server.kill()
    shutil.rmtree(project)


def check_report(folder, *files):
    assert "no timeline" not in run(
        folder, "snagbench", "report", *files, "-o", "a.html", "--json", "all.json"
    )
    assert outcomes(folder / "all.json") == OUTCOMES
    page = (folder / "a.html").read_text()
    assert "This call gave the same answer 2 times" in page
    assert page.count('"steps":[[') == len(OUTCOMES)


@pytest.mark.harness
@pytest.mark.release
def test_socket_workers_send_their_evidence_home(tmp_path):
    project = example(tmp_path, SCENARIOS)
    with ExitStack() as stack:
        workers = [stack.enter_context(socket_worker(tmp_path / name)) for name in "ab"]
        assert "1 failed, 4 passed" in run(project, "pytest", "-d", *workers, status=1)
    check_report(project)


@pytest.mark.harness
def test_shards_of_either_front_merge_after_a_move(tmp_path):
    commands = [
        (["snagbench", "run", "--shard", "1/3", "--json", "out.json"], 1),
        (["pytest", "--snag-shard=2/3", "--snag-json=out.json"], 0),
        (["snagbench", "run", "--shard", "3/3", "--json", "out.json"], 0),
    ]
    for number, (words, status) in enumerate(commands):
        project = example(tmp_path, SCENARIOS)
        run(project, *words, status=status)
        project.rename(tmp_path / f"job-{number}")
    files = [f"job-{number}/out.json" for number in range(3)]
    check_report(tmp_path, *files)
    assert "missing: shard 3/3 of pi" in run(tmp_path, "snagbench", "report", *files[:2], status=3)
