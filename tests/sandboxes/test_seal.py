"""What can be seen from inside. Everything is listed; nothing outside is connected to."""

import os
import uuid
from contextlib import closing
from pathlib import Path

import pytest
from sandboxes.sealed_kit import shell

from snagbench.installs.conda import TOOLS
from snagbench.sandboxes import docker_engine
from snagbench.sandboxes.job import Mount


def test_the_only_network_interface_is_loopback(sandbox, tmp_path):
    script = "python -c 'import socket; print(socket.if_nameindex())'; readlink /proc/self/ns/net"
    interfaces, namespace = shell(sandbox, tmp_path, script).out.splitlines()
    assert interfaces == "[(1, 'lo')]"
    assert namespace != os.readlink("/proc/self/ns/net")  # noqa: PTH115


@pytest.mark.parametrize("sandbox", ["docker"], indirect=True)
def test_the_engine_is_asked_for_no_network(sandbox, tmp_path):
    """An engine with no bridge, like CI's, would pass the test above whatever it was asked for."""
    modes = []

    async def inspect(run, clock):
        with closing(docker_engine.client()) as client:
            ours = client.api.containers(
                filters={"label": f"{docker_engine.OWNER}={docker_engine.owner(os.getpid())}"}
            )
        modes.extend(container["HostConfig"]["NetworkMode"] for container in ours)
        run.stop()

    shell(sandbox, tmp_path, "sleep 999", beside=inspect)
    assert modes == ["none"]


def test_no_host_process_is_seen(sandbox, tmp_path):
    ran = shell(sandbox, tmp_path, "ps -e -o comm=; true")
    assert ran.out.split() == ["init", "bash", "ps"]


def test_no_host_variable_is_seen_in_any_process(sandbox, tmp_path, monkeypatch):
    monkeypatch.setenv("HOST_ONLY", secret := uuid.uuid4().hex)
    ran = shell(sandbox, tmp_path, "env; echo ===; cat /proc/[0-9]*/environ", env={"GIVEN": "yes"})
    assert secret not in ran.out
    names = {line.partition("=")[0] for line in ran.out.partition("===")[0].splitlines()}
    assert names == {
        "GIVEN",
        "HOME",
        "LANG",
        "LOGNAME",
        "PATH",
        "PWD",
        "SHELL",
        "SHLVL",
        "TERM",
        "TZ",
        "USER",
        "_",
    }


def test_nothing_of_the_hosts_home_or_tmp_is_seen(sandbox, tmp_path):
    markers = [Path(folder, f"snagbench-test-{uuid.uuid4().hex}") for folder in (Path.home(), "/tmp")]
    script = r"""touch snagbench-test-inside; ls -A ~ /tmp /home
        find / \( -path /proc -o -path /sys -o -path /usr -o -path /opt/snagbench/tools \) -prune \
            -o -name 'snagbench-test-*' -print"""
    try:
        for marker in markers:
            marker.touch()
        ran = shell(sandbox, tmp_path, script)
    finally:
        for marker in markers:
            marker.unlink(missing_ok=True)
    assert ran.out.split() == ["/home:", "agent", "/home/agent:", "/tmp:", "/app/snagbench-test-inside"]


def test_only_the_jobs_own_folders_are_writable(sandbox, tmp_path):
    (given := tmp_path / "given").mkdir()
    given.chmod(0o777)
    folders = f"/ /etc /usr /dev /opt {TOOLS} /given /app /home/agent /tmp"
    script = f"for folder in {folders}; do [ -w $folder ] && echo $folder; done"
    ran = shell(sandbox, tmp_path, script, mounts=[Mount(given, "/given")])
    assert ran.out.split() == ["/app", "/home/agent", "/tmp"]


def test_the_user_is_ordinary_and_the_files_are_ours(sandbox, tmp_path):
    (tmp_path / "workspace/old").mkdir(parents=True)
    script = "whoami; id -u; grep CapEff /proc/self/status; mkdir -p old/a ~/b; touch old/a/file ~/b/file"
    ran = shell(sandbox, tmp_path, script)
    name, uid, _, capabilities = ran.out.split()
    assert (name, int(capabilities, 16)) == ("agent", 0)
    assert uid != "0"
    assert (tmp_path / "workspace/old/a/file").exists()
    assert {path.lstat().st_uid for path in tmp_path.rglob("*")} == {os.getuid()}


def test_the_toolchain_leads_the_path(sandbox, tmp_path):
    programs = ["node", "python", "bash", "pgrep", "sed", "grep", "awk", "find", "rg", "git", "make"]
    ran = shell(
        sandbox, tmp_path, f"command -v {' '.join(programs)}; npm --version >&2 && node --version >&2"
    )
    assert ran.out.split() == [f"{TOOLS}/bin/{program}" for program in programs]
    assert ran.err.split()[1].startswith("v22.")


def test_both_shells_read_bash_env_once(sandbox, tmp_path):
    script = """echo 'echo "saw $BASH_EXECUTION_STRING"' >hook; export BASH_ENV=/app/hook
        /bin/sh -c 'echo one'; /bin/bash -c 'echo two'; sh -c 'echo three'; sleep 0"""
    ran = shell(sandbox, tmp_path, script, skip_time=True)
    assert ran.out == "saw echo one\none\nsaw echo two\ntwo\nsaw echo three\nthree\n"
    assert ran.err == ""


def test_the_supervisor_is_out_of_the_jobs_reach(sandbox, tmp_path):
    ran = shell(
        sandbox, tmp_path, "pgrep python; for s in INT TERM STOP KILL; do kill -$s 1; done; echo alive"
    )
    assert (ran.exit.code, ran.out) == (0, "alive\n")
