"""The command on a real agent, in a sandbox."""

import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
EXPLORE = [sys.executable, "-m", "snagbench", "explore", "--harness", "small.toml"]


def plant(folder, bug):
    shutil.copytree(HERE / "agent", folder / "agent", dirs_exist_ok=True)
    (folder / "small.toml").write_text((HERE / "small.toml").read_text().replace('"none"', f'"{bug}"'))


def test_a_seeded_search_finds_a_bug_whose_scenario_is_red_until_it_is_mended(tmp_path, bench):
    plant(tmp_path, "silent")
    options = ["--trials", "12", "--seed", "1", "--json", "findings/all.json"]
    done = subprocess.run([*EXPLORE, *options], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1, done.stdout + done.stderr
    [finding] = json.loads((tmp_path / "findings/all.json").read_text())["searches"][0]["findings"]
    assert (finding["name"], finding["turns"]) == ("small-refused-silent", 2)
    assert (Path(finding["trial"]["evidence"]) / "history.jsonl").exists()
    assert bench("findings", "--harness", "small.toml").status == 1
    plant(tmp_path, "none")
    assert bench("findings", "--harness", "small.toml").status == 0


@pytest.mark.harness
def test_ctrl_c_keeps_what_was_found(tmp_path):
    plant(tmp_path, "silent")
    with subprocess.Popen(
        [*EXPLORE, "--minutes", "4", "--seed", "1", "--json", "all.json"],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job ignores it.
    ) as process:
        assert any("new: " in line for line in process.stderr)
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    [search] = json.loads((tmp_path / "all.json").read_text())["searches"]
    assert (process.returncode, search["ended"]) == (1, "interrupted")
    assert (tmp_path / search["findings"][0]["file"]).exists()


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--minutes", "0"], "above 0"),
        (["--into", "small.toml/below"], "not a folder"),
        (["--trials", "0"], "--trials"),
    ],
)
def test_bad_usage_is_refused_before_any_trial(tmp_path, options, said):
    plant(tmp_path, "none")
    done = subprocess.run([*EXPLORE, *options], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, said in done.stderr) == (2, True), done.stderr
