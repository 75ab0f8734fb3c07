"""The bench in its container, on an engine that can see none of the caller's files or sockets."""

import json
import os
import signal
import subprocess
import sys
import time
import uuid
from types import SimpleNamespace

import pytest

from snagbench import installs, sandboxes
from snagbench.harnesses import registry
from snagbench.sandboxes.docker_engine import base_image

pytestmark = pytest.mark.parametrize("sandbox", ["docker"], indirect=True)

# The caller gets a /tmp of its own, and finds what was in the old one at a path that the engine doesn't have.
APART = 'mount --rbind /tmp /mnt && mount -t tmpfs none /tmp && ln -s /mnt/* /tmp && cd "$0" && exec "$@"'
LOOK = """
summary: Looks around.
kind: twin
task: Look around.
script:
  - shell: cat /proc/net/dev /proc/[0-9]*/environ >seen.txt; ls -d /mnt /.bench >>seen.txt; true
  - say: Done.
"""


def docker(*arguments, **more):
    return subprocess.run(["docker", *arguments], check=True, stdout=subprocess.PIPE, **more).stdout.decode()


@pytest.fixture
def caller(sandbox, tmp_path):
    if os.getuid():
        pytest.skip("only root can give the caller a mount namespace")
    volume, secret = f"snagbench-test-{uuid.uuid4().hex}", uuid.uuid4().hex
    # The two large installs are copied into the volume, to spare their download.
    large = [installs.toolchain(), registry.harness("pi").install()[0].source]
    tar = ["tar", "-c", "--owner=1000", "--group=1000", "--transform=s,^[.],cache/installs,S"]
    tar += [
        "-C",
        large[0].parent,
        "--no-recursion",
        ".",
        "--recursion",
        *(f"./{each.name}" for each in large),
    ]
    with subprocess.Popen(tar, stdout=subprocess.PIPE) as packing:
        fill = ["run", "--rm", "-i", "--network=none", f"-v{volume}:/cache", base_image()]
        docker(*fill, "sh", "-c", "tar -x && chown 1000:1000 /cache", stdin=packing.stdout)

    def start(*arguments):
        env = {"SNAGBENCH_VOLUME": volume, "SNAGBENCH_SANDBOX": "docker", "MY_TOKEN": secret}
        return subprocess.Popen(
            [
                "unshare",
                "--mount",
                "sh",
                "-c",
                APART,
                tmp_path,
                sys.executable,
                "-m",
                "snagbench",
                *arguments,
            ],
            env={name: value for name, value in (os.environ | env).items() if name != "SNAGBENCH_EVIDENCE"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def containers():
        return docker("ps", "--all", "--quiet", f"--filter=volume={volume}").split()

    yield SimpleNamespace(start=start, containers=containers, secret=secret)
    for name in containers():
        docker("rm", "--force", name)
    docker("volume", "rm", volume)


def test_trials_are_sealed_and_results_come_back_also_from_a_run_that_is_stopped(caller, tmp_path):
    (tmp_path / "look.yaml").write_text(LOOK)
    (tmp_path / ".env").write_text(f"MY_KEY={caller.secret}")
    run = caller.start("run", "look.yaml", "same-call-loop", "--guards", "none", "-n1", "--json", "out.json")
    said = run.communicate()[0]
    assert "Running in a container, since the Docker engine can't share this machine's files." in said
    assert run.returncode == 0, said
    trials = {trial["scenario"]: trial for trial in json.loads((tmp_path / "out.json").read_text())["trials"]}
    assert {name: trial["outcome"] for name, trial in trials.items()} == {
        "look": "finished",
        "same-call-loop": "missed",
    }
    (seen,) = (file.read_text() for file in tmp_path.glob(".snagbench/runs/*/look.*/workspace/seen.txt"))
    assert [line.split(":")[0].strip() for line in seen.splitlines() if ": " in line and "=" not in line] == [
        "lo"
    ]
    assert "HOME=/home/agent" in seen
    assert not any(text in seen for text in (caller.secret, sandboxes.IN_CONTAINER, "/mnt", "/.bench"))
    assert caller.containers() == []

    # A run that can't end by itself, so that nothing here depends on the machine's speed.
    (tmp_path / "wait.yaml").write_text(
        LOOK.replace("cat /proc", "/bin/sleep 9999; cat /proc") + "patience: 9999\n"
    )
    run = caller.start("run", "wait.yaml", "--guards", "none", "--json", "out.json")
    while run.poll() is None and '"wait"' not in (tmp_path / "out.json").read_text():
        time.sleep(0.2)
    (name,) = caller.containers()
    while "/bin/sleep\0" not in docker("exec", name, "sh", "-c", "cat /proc/[0-9]*/cmdline; true"):
        time.sleep(0.5)
    (facts,) = json.loads(docker("inspect", name))
    inside = docker(
        "exec", name, "sh", "-c", "cat /proc/1/status /proc/[0-9]*/environ /.bench/request.json; find /mnt"
    )
    run.send_signal(signal.SIGTERM)
    said = run.communicate()[0]
    assert [mount["Type"] for mount in facts["Mounts"]] == ["volume"]
    assert not facts["HostConfig"]["Privileged"]
    assert all(
        line in inside
        for line in ("Uid:\t1000", "CapBnd:\t0000000000000000", "NoNewPrivs:\t1", "Seccomp:\t2")
    )
    assert "wait.yaml" in inside
    assert not any(text in inside for text in (caller.secret, "/.env", "look.yaml"))
    assert run.returncode == 3, said
    assert [trial["outcome"] for trial in json.loads((tmp_path / "out.json").read_text())["trials"]] == [
        "inconclusive"
    ]
    assert caller.containers() == []
