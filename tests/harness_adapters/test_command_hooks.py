"""The plumbing for command hooks, with a Python process in the harness's place."""

import json
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
from harness_adapters.echo_harness.echo_dialect import Echo
from snagbench.harness_adapters.shared.command_hooks.shim import Shim
from snagbench.harness_adapters.shared.settings_folder import SettingsFolder

from snagbench import installs
from snagbench.errors import UsageError
from snagbench.trial import guarding

pytestmark = pytest.mark.harness

SHIM = Shim(Echo, SettingsFolder(".echo", "ECHO_HOME"), "settings.json")
GROUPS = {"Before": SHIM.hook(timeout=5), "Stop": SHIM.hook()}


def install(home, python=None):
    command = guarding.command(python or str(installs.toolchain() / "bin/python3"), str(installs.guards()))
    SHIM.install(home, command, GROUPS)


def addresses(home):
    return list((home / ".local/state/snagbench/hooks").iterdir())


def server(home):
    (address,) = addresses(home)
    return psutil.Process(int(address.read_text().split()[0]))


def hook(home, payload, **variables):
    text = payload if isinstance(payload, str) else json.dumps(payload)
    env = {"HOME": str(home), "PATH": os.defpath, **variables}
    done = subprocess.run(
        SHIM.command, shell=True, input=text, text=True, env=env, capture_output=True, timeout=60
    )
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout or "{}")


@pytest.fixture
def home(tmp_path):
    home = tmp_path / "a home's $folder"
    install(home)
    yield home
    if (home / ".local/state/snagbench/hooks").exists() and addresses(home):
        server(home).kill()


def test_the_guards_remember_from_one_hook_to_the_next(home):
    answers = [hook(home, {"command": "cat notes"}) for _ in range(24)]
    assert answers[0] == {}
    assert {"action": "block"} in answers


def test_hooks_that_start_together_share_one_process(home):
    with ThreadPoolExecutor(4) as pool:
        seen = pool.map(lambda _: hook(home, {"text": ""})["seen"], range(4))
    assert sorted(seen) == [1, 2, 3, 4]


def test_text_arrives_whole(home):
    text = 'é \\ " $(x) %s \U0001f600\n' * 20_000
    assert hook(home, {"text": text})["text"] == text
    assert hook(home, '{"text": "half \\ud83d"}')["text"] == "half \ufffd"


def test_an_odd_event_is_let_through_with_a_message(home):
    assert "let through unchecked" in hook(home, "not JSON")["systemMessage"]
    assert hook(home, {"text": ""}) == {"seen": 1, "text": ""}


def test_only_who_can_read_the_address_is_heard(home):
    hook(home, {"text": ""})
    (address,) = addresses(home)
    assert address.stat().st_mode & 0o077 == 0
    with socket.create_connection(("127.0.0.1", int(address.read_text().split()[1])), timeout=30) as client:
        client.sendall(b"0" * 32 + b'{"text": ""}\0')
        assert client.recv(100) == b""
    assert hook(home, {"text": ""})["seen"] == 2


def test_a_killed_process_is_started_again_and_the_user_is_told(home):
    hook(home, {"text": ""})
    process = server(home)
    process.kill()
    wait_for_end(process)
    assert "starts again" in hook(home, {"text": ""})["systemMessage"]


def test_the_process_ends_with_its_harness(home):
    harness = "import subprocess, sys; subprocess.run(sys.argv[1], shell=True, input=b'{}'); input()"
    env = {"HOME": str(home), "PATH": os.defpath}
    argv = [sys.executable, "-c", harness, SHIM.command]
    with subprocess.Popen(argv, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as running:
        running.stdout.read(1)
        process = server(home)
        running.communicate(b"\n")
    wait_for_end(process)
    assert addresses(home) == []


def wait_for_end(process):
    for _ in range(300):
        if psutil.wait_procs([process], timeout=0.1)[0] or process.status() == psutil.STATUS_ZOMBIE:
            return
    pytest.fail("the guard process lives on")


def test_bad_settings_and_a_missing_python_fail_open(home):
    config = home / ".config/snagbench/guards.toml"
    config.parent.mkdir(parents=True)
    config.write_text('"odd \\\\ key" = 1')
    assert "guards.toml" in hook(home, {"text": ""})["systemMessage"]
    install(home, "/no/such/python")
    assert "without guards" in hook(home, {"text": ""})["systemMessage"]


def test_a_missing_script_fails_open(tmp_path):
    assert "without guards" in hook(tmp_path, {"text": "x" * 200_000})["systemMessage"]


def test_a_home_that_cannot_be_written_leaves_the_temporary_folder(tmp_path):
    install(tmp_path)
    (tmp_path / ".local/state").touch()
    (own := tmp_path / "tmp").mkdir()
    seen = [hook(tmp_path, {"text": ""}, TMPDIR=str(own)).get("seen") for _ in range(2)]
    (address,) = (own / "snagbench-hooks").iterdir()
    psutil.Process(int(address.read_text().split()[0])).kill()
    assert seen == [1, 2]


THEIRS = {"model": "é", "hooks": {"enabled": True, "Stop": [{"hooks": [{"command": "theirs"}]}], "Idle": []}}


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(THEIRS, indent=2, ensure_ascii=False) + "\n",
        "\ufeff" + json.dumps(THEIRS, indent="\t", ensure_ascii=False).replace("\n", "\r\n"),
        '{\n    "model": "m"\n}\n',
    ],
)
def test_settings_come_out_as_they_went_in(tmp_path, text):
    real, link = tmp_path / "dotfiles.json", tmp_path / ".echo/settings.json"
    real.write_bytes(text.encode())
    real.chmod(0o600)
    link.parent.mkdir()
    link.symlink_to(real)
    install(tmp_path)
    install(tmp_path)
    assert real.read_text().count("exec bash") == len(GROUPS)
    SHIM.uninstall(tmp_path)
    assert (real.read_bytes(), real.stat().st_mode & 0o777, link.is_symlink()) == (text.encode(), 0o600, True)
    assert not (tmp_path / SHIM.folder).exists()


def test_nothing_installed_names_the_home_folder(home):
    files = [file for file in home.rglob("*") if file.is_file()]
    assert files
    assert not [file for file in files if str(home) in file.read_text()]
    SHIM.uninstall(home)
    assert not [file for file in files if Path(file).exists()]


@pytest.mark.parametrize("text", ["{ // mine\n}", "[]", '{"hooks": []}', '{"hooks": {"Stop": {}}}'])
def test_settings_that_are_not_understood_are_refused(tmp_path, text):
    file = tmp_path / ".echo/settings.json"
    file.parent.mkdir()
    file.write_text(text)
    with pytest.raises(UsageError, match="left as it is"):
        install(tmp_path)
    assert file.read_text() == text
    assert not (tmp_path / SHIM.folder).exists()
