"""Python projects, really installed and started. Packages come from a private index on loopback."""

import hashlib
import io
import os
import subprocess
import sys
import tarfile
import uuid

import pytest
from project_kit import PASSWORD, harness_in, holds, private_registry, put, says, start, wheel

from snagbench.errors import BenchError
from snagbench.projects.describe import describe, missed_files

pytestmark = pytest.mark.harness

AGENT = "import os, sys, dep\nprint(dep.VERSION, os.getcwd(), sys.argv[1:])\n"
MAIN = "import sys\ndef main():\n    print('main', sys.argv[1:])\n"
BACKEND = """
import os, zipfile

def build_wheel(folder, *_):
    try:
        open({trace!r}, "w")
    except OSError:
        pass
    with open(os.path.join(folder, {name!r}), "wb") as file:
        file.write({content!r})
    return {name!r}
"""
SYSTEM = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'


@pytest.fixture
def index(tmp_path, monkeypatch):
    """A private index, which only pip's settings name. It has `dep` 1 and 2, and a `tool` that has an `rg`."""
    wheels = [wheel("dep", "1"), wheel("dep", "2"), wheel("tool", "1", MAIN, script="rg")]
    folder = put(
        tmp_path / "index", {f"{name.partition('-')[0]}/{name}": content for name, content in wheels}
    )
    with private_registry(folder) as address:
        put(tmp_path, {"pip.conf": f"[global]\nindex-url = http://me:{PASSWORD}@{address}/\n"})
        monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
        yield address


@pytest.fixture
def folder(tmp_path):
    return put(tmp_path / "my agent", {"agent.py": AGENT, "requirements.txt": "dep==1\n"})


def test_the_typed_command_works_from_the_workspace_and_leaves_the_toolchain_alone(index, folder, sandbox):
    put(folder, {"requirements.txt": "dep==1\ntool\n"})
    harness = harness_in(folder, "python agent.py")
    assert start(harness, sandbox).out == "1 /app ['agent.py']"
    others = start(harness, sandbox, "python3 -c 'import dep'; rg --version; cat /etc/ssl/certs/ca-*.crt")
    assert "No module named 'dep'" in others.err
    assert others.out.startswith("ripgrep") and "BEGIN CERTIFICATE" in others.out


@pytest.mark.parametrize(
    "command", [".venv/bin/python agent.py", "uv run agent.py", "python3 -um agent", "./run", "./a"]
)
def test_each_way_to_type_it(index, folder, command):
    put(
        folder,
        {
            "run": '#!/bin/sh\nexec python3 "$(dirname "$0")/agent.py" "$@"\n',
            "a": f"#!/usr/bin/python3\n{AGENT}",
        },
    )
    assert says(folder, command) == "1 /app ['agent.py']"


def test_an_edit_changes_the_copy_and_only_a_dependency_changes_the_environment(index, folder):
    first = start(harness_in(folder, "python agent.py"))
    put(
        folder, {"agent.py": AGENT.replace("dep.VERSION", "'edited'"), "pyproject.toml": "[tool.snagbench]\n"}
    )
    put(folder, {"requirements.txt": "# A comment.\r\ndep==1\r\n".encode("utf-16")})
    edited = start(harness_in(folder, "python agent.py"))
    assert edited.out.startswith("edited")
    assert edited.mounts["/opt/harness/.venv"] == first.mounts["/opt/harness/.venv"]
    put(folder, {"agent.py": AGENT, "requirements.txt": "dep==2\n"})
    assert says(folder, "python agent.py").startswith("2")


def test_a_lock_is_followed_until_a_dependency_is_edited_away_from_it(index, folder):
    digest = hashlib.sha256(wheel("dep", "1")[1]).hexdigest()
    lock = '[[package]]\nname = "dep"\nversion = "1"\nwheels = [{{ hash = "sha256:{}" }}]\n'
    project = '[project]\nname = "a"\ndependencies = ["dep{}"]\n'
    put(folder, {"pyproject.toml": project.format(""), "uv.lock": lock.format(digest)})
    assert says(folder, "uv run agent.py").startswith("1")
    put(folder, {"pyproject.toml": project.format(">1")})
    assert says(folder, "uv run agent.py").startswith("2")
    put(folder, {"pyproject.toml": project.format(""), "uv.lock": lock.format("0" * 64)})
    with pytest.raises(BenchError, match="Hash mismatch"):
        says(folder, "uv run agent.py")


def test_credentials_reach_neither_the_sandbox_nor_an_error(index, folder, monkeypatch):
    monkeypatch.delenv("PIP_CONFIG_FILE")
    put(folder, {"requirements.txt": f"--index-url http://me:{PASSWORD}@{index}/\ndep==1\n"})
    ran = start(harness_in(folder, "python agent.py"))
    assert ran.out.startswith("1") and not holds(ran.mounts, PASSWORD)
    put(
        folder,
        {
            "requirements.txt": f"absent @ http://{PASSWORD}@{index}/absent-1-py3-none-any.whl?token={PASSWORD}\n"
        },
    )
    with pytest.raises(BenchError, match="401") as error:
        says(folder, "python agent.py")
    assert PASSWORD not in str(error.value)


@pytest.mark.parametrize("origin", ["index", "git"])
def test_a_package_with_no_wheel_is_built_only_in_the_sandbox(index, folder, tmp_path, origin):
    version = f"3.{uuid.uuid4().int % 10**15}"  # Never in the cache.
    name, content = wheel("dep", version)
    files = {
        "pyproject.toml": SYSTEM,
        "backend.py": BACKEND.format(trace=str(tmp_path / "ran"), name=name, content=content),
    }
    source = put(tmp_path / "source", files)
    if origin == "git":
        for words in ("init -q", "add .", "-c user.name=a -c user.email=a@example.com commit -qm a"):
            subprocess.run(["git", *words.split()], cwd=source, check=True)
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz") as archive:
        archive.add(source, f"dep-{version}")
    put(tmp_path, {f"index/dep/dep-{version}.tar.gz": packed.getvalue()})
    put(folder, {"requirements.txt": f"dep=={version}" if origin == "index" else f"git+{source.as_uri()}"})
    assert says(folder, "python agent.py").startswith(version)
    assert not (tmp_path / "ran").exists()


def test_a_package_gives_its_console_script_and_is_edited_in_place(folder, tmp_path):
    system = '[build-system]\nrequires = ["flit_core==3.12.0"]\nbuild-backend = "flit_core.buildapi"\n'
    project = '[project]\nname = "{}"\nversion = "1"\ndescription = ""\n'
    own = 'dependencies = ["lib"]\nscripts.go = "bot:main"\n[tool.uv.sources]\nlib.path = "../lib"\n'
    (folder / "requirements.txt").unlink()
    put(
        tmp_path / "lib", {"pyproject.toml": system + project.format("lib"), "lib.py": MAIN, ".env": PASSWORD}
    )
    put(
        folder,
        {
            "pyproject.toml": system + project.format("bot") + own,
            "src/bot/__init__.py": "from lib import main",
        },
    )
    first = start(harness_in(folder, "go"))
    assert first.out == "main ['agent.py']" and not holds(first.mounts, PASSWORD)
    put(tmp_path / "lib", {"lib.py": MAIN.replace("'main'", "'edited'")})
    edited = start(harness_in(folder, "go"))
    assert edited.out == "edited ['agent.py']"
    assert edited.mounts["/opt/harness/.venv"] == first.mounts["/opt/harness/.venv"]


def test_a_script_gets_the_python_that_it_requires(index, folder):
    header = '# /// script\n# requires-python = ">=3.13"\n# dependencies = ["dep"]\n# ///\n'
    put(folder, {"agent.py": f"{header}import sys, dep\nprint(sys.version[:4], dep.VERSION)"})
    assert says(folder, "uv run agent.py") == "3.13 2"


def test_a_file_that_is_opened_from_the_working_folder_can_be_shown_there(tmp_path):
    folder = put(
        tmp_path, {"agent.py": "print(open('prompts/system.md').read())", "prompts/system.md": "Be brief."}
    )
    assert missed_files(folder, says(folder, "python agent.py")) == ["prompts"]
    assert says(folder, "python agent.py", 'in-workspace = ["prompts"]') == "Be brief."


def test_a_tool_in_a_virtual_environment_is_copied_from_it(tmp_path, monkeypatch):
    venv, (name, content) = tmp_path / "pipx/tool", wheel("tool", "4", MAIN, script="my-tool")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    pip = [sys.executable, "-m", "pip", "--python", venv / "bin/python", "install", "-q", "--no-index"]
    subprocess.run([*pip, put(tmp_path, {name: content}) / name], check=True)
    (folder := tmp_path / "bin").mkdir()
    (folder / "my-tool").symlink_to(venv / "bin/my-tool")
    monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")
    (elsewhere := tmp_path / "elsewhere").mkdir()
    found = describe(elsewhere, ["my-tool", "{{task}}"])
    assert (found.version, found.install) == ("4", {"program": "my-tool"})
    assert says(elsewhere, "my-tool", **found.install) == "main ['agent.py']"

    put(elsewhere, {"agent.py": "import tool\ntool.main()"})
    found = describe(elsewhere, [f"{venv}/bin/python", "agent.py"])
    assert says(elsewhere, found.argv, **found.install) == "main ['agent.py']"


def test_a_package_of_an_index_is_started_by_its_script(index, tmp_path):
    assert says(tmp_path, "rg", pip="tool") == "main ['agent.py']"


def test_an_agent_may_write_beside_its_code_and_no_other_trial_sees_it(tmp_path, sandbox):
    folder = put(tmp_path, {"agent.py": "with open(__file__ + '.log', 'x'): print('written')"})
    harness = harness_in(folder, "python agent.py")
    assert [start(harness, sandbox).out for _ in range(2)] == ["written"] * 2
    assert not (folder / "agent.py.log").exists()
