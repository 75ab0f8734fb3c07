import os
import subprocess
import sys
from contextlib import closing

import pytest

from snagbench.sandboxes import docker_engine


def python(*arguments, **env):
    done = subprocess.run([sys.executable, *arguments], env=os.environ | env, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def snagbench(*arguments, **env):
    return python("-c", "from snagbench.cli.app import main; main()", *arguments, **env)


def test_testcontainers_is_imported_only_for_docker(sandbox):
    program = f"import sys, snagbench.sandboxes as s; s.choose({sandbox.name!r}); print(*sys.modules)"
    code, modules = python("-c", program)
    assert code == 0
    assert ("testcontainers" in modules.split()) == (sandbox.name == "docker")


@pytest.mark.parametrize("sandbox", ["docker"], indirect=True)
def test_a_sweep_removes_only_our_containers_whose_owner_is_dead(sandbox):
    alive = docker_engine.owner(os.getpid())
    labels = {
        "alive": {docker_engine.OWNER: alive},
        "dead": {docker_engine.OWNER: alive + "0"},
        "stranger": {},
    }
    with closing(docker_engine.client()) as client:
        made = {
            name: client.api.create_container(sandbox.full_image, "true", labels=labels[name])["Id"]
            for name in labels
        }
        docker_engine.sweep(client)
        left = {container["Id"] for container in client.api.containers(all=True)} & {*made.values()}
        for container in left:
            client.api.remove_container(container)
    assert left == {made["alive"], made["stranger"]}


def test_doctor_passes_where_a_sandbox_works(sandbox):
    code, said = snagbench("doctor", SNAGBENCH_SANDBOX=sandbox.name)
    assert ["ok", sandbox.name] in [line.split()[:2] for line in said.splitlines()]
    assert code == 0, said


@pytest.mark.harness
def test_doctor_names_a_missing_engine_and_the_fix(tmp_path):
    code, said = snagbench("doctor", SNAGBENCH_SANDBOX="docker", DOCKER_HOST=f"unix://{tmp_path}/absent.sock")
    assert code == 3
    assert "MISSING docker      no engine answers" in said
    assert "start a Docker engine" in said


def test_doctor_names_a_cache_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    code, said = snagbench("doctor", SNAGBENCH_CACHE=str(tmp_path / "file"))
    assert code == 3
    assert "MISSING cache       can't write" in said
    assert "Traceback" not in said
