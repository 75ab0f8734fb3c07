"""Node projects and programs of this machine, really installed and started."""

import io
import json
import os
import shutil
import subprocess
import tarfile
import uuid

import pytest
from project_kit import PASSWORD, harness_in, holds, private_registry, put, says, start

from snagbench.projects.describe import describe

pytestmark = pytest.mark.harness

AGENT = "console.log(require('dep'), process.cwd(), process.argv.slice(2).join())"


def packed(files):
    with tarfile.open(fileobj=(content := io.BytesIO()), mode="w:gz") as archive:
        for name, text in files.items():
            (info := tarfile.TarInfo(f"package/{name}")).size = len(text)
            archive.addfile(info, io.BytesIO(text.encode()))
    return content.getvalue()


@pytest.fixture
def folder(tmp_path):
    """A project whose .npmrc leads to a private registry. The install script of its `dep` writes its module."""
    script = f"touch {tmp_path}/ran; echo 'module.exports = \"built\"' > index.js"
    dep = {"name": "dep", "version": "1.0.0", "scripts": {"postinstall": script}}
    with private_registry(tmp_path / "registry") as address:
        release = dep | {"dist": {"tarball": f"http://{address}/dep.tgz"}}
        listing = {"name": "dep", "dist-tags": {"latest": "1.0.0"}, "versions": {"1.0.0": release}}
        put(tmp_path / "registry", {"dep": listing, "dep.tgz": packed({"package.json": json.dumps(dep)})})
        scripts = {
            "start": "node --env-file=.env -r dep agent.js --flag",
            "postinstall": f"touch {tmp_path}/ran",
        }
        manifest = {"name": f"a{uuid.uuid4().hex}", "scripts": scripts, "dependencies": {"dep": "1"}}
        npmrc = f"registry=http://{address}/\n//{address}/:_authToken={PASSWORD}\n"
        files = {"package.json": manifest, ".npmrc": npmrc, ".env": f"KEY={PASSWORD}", "agent.js": AGENT}
        yield put(tmp_path / "my agent", files)


def test_npm_start_runs_in_the_workspace_and_scripts_only_in_the_sandbox(folder, tmp_path):
    first = start(harness_in(folder, "npm start --"))
    assert first.out == "built /app --flag,agent.py", first.err
    assert not (tmp_path / "ran").exists() and not holds(first.mounts, PASSWORD)
    put(folder, {"agent.js": "console.log('edited')"})
    edited = start(harness_in(folder, "node agent"))
    assert edited.out == "edited"
    assert edited.mounts["/opt/harness/node_modules"] == first.mounts["/opt/harness/node_modules"]


def test_a_dependency_from_git_runs_nothing_on_the_host(tmp_path):
    dep = {"name": "dep", "version": "1.0.0", "scripts": {"prepare": f"touch {tmp_path}/ran"}}
    source = put(tmp_path / uuid.uuid4().hex, {"package.json": dep, "index.js": "module.exports = 'git'"})
    for words in ("init -q", "add .", "-c user.name=a -c user.email=a@example.com commit -qm a"):
        subprocess.run(["git", *words.split()], cwd=source, check=True)
    folder = put(
        tmp_path / "a", {"package.json": {"dependencies": {"dep": f"git+{source.as_uri()}"}}, "a.js": AGENT}
    )
    assert says(folder, "node a.js").startswith("git")
    assert not (tmp_path / "ran").exists()


def test_what_the_project_builds_is_built_again_after_an_edit(tmp_path):
    manifest = {"scripts": {"build": "mkdir -p dist && cp src/a.js dist"}}
    files = {"package.json": manifest, ".gitignore": "dist", "dist/a.js": "console.log('stale')"}
    folder = put(tmp_path, files | {"src/a.js": "console.log('fresh')"})
    found = describe(folder, ["node", "dist/a.js"])
    assert says(folder, found.argv, **found.install) == "fresh"
    assert says(folder, found.argv) == "stale"


def test_workspaces_and_linked_folders_are_found(tmp_path):
    manifest = {"workspaces": ["packages/*"], "dependencies": {"dep": "*", "far": "file:../far"}}
    own = {
        "packages/dep/package.json": {"name": "dep"},
        "packages/dep/index.js": "module.exports = require('far')",
    }
    put(tmp_path / "far", {"package.json": {"name": "far"}, "index.js": "module.exports = 'far'"})
    assert says(
        put(tmp_path / "a", {"package.json": manifest, "a.js": AGENT, **own}), "node a.js"
    ).startswith("far")


def test_npx_fetches_what_runs_typescript_and_time_still_skips(tmp_path):
    paths = {"compilerOptions": {"baseUrl": ".", "paths": {"@/*": ["src/*"]}}}
    files = {
        "agent.ts": "import { word } from '@/word'; setTimeout(console.log, 60e3, word)",
        "tsconfig.json": paths,
    }
    folder = put(tmp_path, files | {"package.json": {}, "src/word.ts": "export const word: string = 'typed'"})
    ran = start(harness_in(folder, "npx tsx@4.20.6 agent.ts"), skip_time=True)
    assert ran.out == "typed" and ran.skipped > 0


def test_programs_on_the_path_are_copied(tmp_path, monkeypatch):
    package = {"package.json": {"name": "cli", "version": "2.0.0", "bin": "cli.js"}}
    package |= {
        "cli.js": f"#!/usr/bin/env node\n{AGENT}",
        "node_modules/dep/index.js": "module.exports = 'global'",
    }
    put(tmp_path / "prefix/lib/node_modules/cli", package)
    (folder := tmp_path / "prefix/bin").mkdir()
    (folder / "cli").symlink_to("../lib/node_modules/cli/cli.js")
    shutil.copy("/bin/echo", folder / "binary")
    monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")
    (empty := tmp_path / "empty").mkdir()
    for name, version, said in (("cli", "2.0.0", "global /app agent.py"), ("binary", "0", "agent.py")):
        found = describe(empty, [name])
        assert (found.version, found.install) == (version, {"program": name})
        assert says(empty, name, **found.install) == said


def test_a_binary_that_git_ignores_is_taken_alone(tmp_path):
    folder = put(tmp_path, {".gitignore": "bin", "bin/other": "left out"})
    shutil.copy("/bin/echo", folder / "bin/agent")
    ran = start(harness_in(folder, "./bin/agent"))
    assert ran.out == "agent.py" and os.listdir(ran.mounts["/opt/harness"] / "bin") == ["agent"]  # noqa: PTH208
