"""Real installs. They share the user's toolchain, and put all else in a cache of their own."""

import json
from pathlib import Path

import pytest
from sandboxes.sealed_kit import shell

from snagbench import harness_adapters, installs
from snagbench.errors import BenchError, UsageError
from snagbench.installs import conda, downloads, node
from snagbench.sandboxes.job import Mount

PI = "@earendil-works/pi-coding-agent"
LOCKS = Path(harness_adapters.__file__).parent / "pi/locks"


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    tools = installs.toolchain()
    (tmp_path / "cache/installs").mkdir(parents=True)
    (tmp_path / "cache/installs" / tools.name).symlink_to(tools)
    monkeypatch.setenv("SNAGBENCH_CACHE", str(tmp_path / "cache"))


def version(folder, package):
    return json.loads((folder / "node_modules" / package / "package.json").read_text())["version"]


@pytest.mark.harness
@pytest.mark.release
def test_an_old_release_gets_the_siblings_of_its_day(own_cache):
    folder = installs.npm("pi", {PI: "0.80.2"})
    siblings = [json.loads(path.read_text()) for path in folder.glob("**/@earendil-works/pi-*/package.json")]
    assert len(siblings) >= 4
    assert {sibling["version"] for sibling in siblings} == {"0.80.2"}


@pytest.mark.harness
def test_a_lock_installs_the_subagents_without_a_second_pi(own_cache):
    folder = installs.npm("subagents", {"pi-subagents": "0.88.1"}, LOCKS / "subagents-0.88.1.json")
    assert version(folder, "pi-subagents") == "0.88.1"
    assert not list(folder.glob(f"**/{PI}"))


@pytest.mark.parametrize("lock", sorted(LOCKS.iterdir()), ids=lambda lock: lock.name)
def test_locks_have_hashes_and_no_addresses(lock):
    packages = json.loads(lock.read_text())["packages"]
    assert all("integrity" in entry for name, entry in packages.items() if name)
    assert "://" not in lock.read_text()


@pytest.mark.harness
def test_a_local_folder_is_installed_by_content_and_its_scripts_never_run(own_cache, tmp_path):
    (source := tmp_path / "my build").mkdir()
    scripts = dict.fromkeys(["prepare", "prepack", "preinstall", "postinstall"], f"touch {tmp_path}/ran")
    manifest = {
        "name": "local",
        "version": "1.0.0",
        "scripts": scripts,
        "dependencies": {"is-number": "7.0.0"},
    }
    (source / "package.json").write_text(json.dumps(manifest))
    first = installs.npm("local", {"local": str(source)})
    assert version(first, "is-number") == "7.0.0"
    assert installs.npm("local", {"local": str(source)}) == first
    (source / "index.js").write_text("// new")
    second = installs.npm("local", {"local": str(source)})
    assert (second / "node_modules/local/index.js").read_text() == "// new"
    assert version(installs.npm("tarball", {"local": str(first / "local-0.tgz")}), "local") == "1.0.0"
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("value", "message"),
    [("99.0.0", "has no version 99.0.0"), ("7.0", "give one in full"), ("./absent", "neither a tarball")],
)
@pytest.mark.harness
def test_a_version_that_does_not_exist_is_bad_usage(own_cache, value, message):
    with pytest.raises(UsageError, match=message):
        installs.npm("number", {"is-number": value})


def test_versions_are_in_semantic_order(monkeypatch):
    order = ["0.9.0", "0.10.0-alpha", "0.10.0-rc.2", "0.10.0-rc.10", "0.10.0", "1.0.0"]
    monkeypatch.setattr(node, "_view", lambda package, field: sorted(order))
    assert installs.npm_versions("any") == order


@pytest.mark.harness
def test_the_registrys_versions_hold_its_latest():
    versions = installs.npm_versions(PI)
    assert versions.index("0.80.2") < versions.index("1.11.0") <= versions.index(installs.npm_latest(PI))


@pytest.mark.harness
def test_pip_precompiles_for_the_toolchains_python(own_cache):
    folder = installs.pip("six", ["six==1.16.0"])
    assert (folder / f"__pycache__/six.cpython-{conda.PYTHON.replace('.', '')}.pyc").exists()


@pytest.mark.parametrize("line", ["six==1.16.0", f"six==1.16.0 --hash=sha256:{'0' * 64}"])
@pytest.mark.harness
def test_a_pip_lock_needs_the_right_hashes(own_cache, tmp_path, line):
    (lock := tmp_path / "lock.txt").write_text(line)
    with pytest.raises(BenchError, match=r"(?i)hashes"):
        installs.pip("six", lock)


def test_the_guards_folder_is_all_that_they_need(sandbox, tmp_path):
    imports = "import snagbench.guards.__main__, psutil, tree_sitter, tree_sitter_bash"
    script = f"PYTHONPATH=/guards python -c '{imports}; print(snagbench.__file__)'"
    ran = shell(sandbox, tmp_path, script, mounts=[Mount(installs.guards(), "/guards")])
    assert (ran.out, ran.err) == ("/guards/snagbench/__init__.py\n", "")


def test_a_toolchain_package_with_another_hash_is_refused(tmp_path, monkeypatch):
    line = next(line for line in conda.lock_file().read_text().splitlines() if "/make-" in line)
    (lock := tmp_path / "lock.txt").write_text("0" * 64 + line[64:])
    monkeypatch.setattr(conda, "lock_file", lambda: lock)
    monkeypatch.setattr(conda, "retried", lambda download: download())
    monkeypatch.setenv("SNAGBENCH_CACHE", str(tmp_path))
    with pytest.raises(BenchError, match=r"(?is)can't install the toolchain.*hash"):
        installs.toolchain()


@pytest.mark.parametrize(("message", "attempts"), [("ECONNRESET", 3), ("npm error code E404", 1)])
def test_only_passing_trouble_is_retried(monkeypatch, message, attempts):
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    tried = []

    def download():
        tried.append(message)
        raise BenchError(message)

    with pytest.raises(BenchError, match=message):
        downloads.retried(download)
    assert len(tried) == attempts
