import io
import json
import os
import subprocess
import sys
import tarfile
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest

from snagbench import sandboxes
from snagbench.errors import BenchError

REQUIRED = os.environ.get("SNAGBENCH_TEST_SANDBOXES")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark trials, and tests whose fixtures or marks show that they start something, as `harness`."""
    for item in items:
        starts = {"sandbox", "bench", "snagbench"} & set(getattr(item, "fixturenames", ()))
        if not isinstance(item, pytest.Function):
            item.add_marker("trial")
        if starts or item.get_closest_marker("trial") or item.get_closest_marker("other_harness"):
            item.add_marker("harness")


@pytest.fixture(autouse=True)
def _no_installs_without_the_mark(request, monkeypatch):
    """Make a test fail if it needs a harness and isn't marked so."""
    if not request.node.get_closest_marker("harness"):
        monkeypatch.setenv("SNAGBENCH_CACHE", "/dev/null/this-test-needs-the-harness-mark")


@pytest.fixture(params=REQUIRED.split(",") if REQUIRED else sandboxes.NAMES)
def sandbox(request):
    """Each sandbox. One may be absent only if another works and SNAGBENCH_TEST_SANDBOXES is unset."""
    if request.param == "docker" and os.environ.get(sandboxes.IN_CONTAINER):
        pytest.skip("the bench's container has no engine")
    try:
        return sandboxes.choose(request.param)
    except BenchError:
        if request.param in (REQUIRED or ""):
            raise
        pytest.skip(f"this machine has {sandboxes.choose('auto').name} but not {request.param}")


@pytest.fixture
def image_of(sandbox, tmp_path):
    """Makes a Docker image with these files in /app, which is its working folder."""
    if sandbox.name != "docker":
        pytest.skip("an image needs Docker")
    from project_kit import put

    from snagbench.sandboxes import docker_engine

    def make(files, entrypoint, env=()):
        with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w") as archive:
            archive.add(put(tmp_path / "app", files), "app")
        container = engine.containers.create(sandbox.full_image, "true")
        container.put_archive("/", packed.getvalue())
        made = container.commit(conf={"Entrypoint": entrypoint, "WorkingDir": "/app", "Env": list(env)})
        container.remove()
        stack.callback(engine.images.remove, made.id, force=True)
        return made.id

    with closing(docker_engine.client()) as engine, ExitStack() as stack:
        yield make


@pytest.fixture
def bench(tmp_path):
    """`snagbench run` as a user runs it, from a folder of their own."""

    def run(*arguments):
        file = tmp_path / "results.json"
        file.unlink(missing_ok=True)
        program = [sys.executable, "-m", "snagbench"]
        done = subprocess.run(
            [*program, "run", "-n", "1", "--json", file, *arguments],
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
        trials = json.loads(file.read_text())["trials"] if file.exists() else []
        outcomes = [trial["outcome"] for trial in trials]
        return SimpleNamespace(
            status=done.returncode, said=done.stdout + done.stderr, trials=trials, outcomes=outcomes
        )

    return run
