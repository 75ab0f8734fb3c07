"""Adapters that live outside the package, driving real harnesses."""

import os
import shutil
from pathlib import Path

import pytest

from snagbench.harnesses import registry

OWN = Path(__file__).with_name("own")
ROOT = Path(__file__).parents[2]

MINI = """
format = 1
name = "mini-swe-agent"
version = "2.4.6"
wire = "openai-chat"
install = {{ pip = "mini-swe-agent", lock = "{lock}" }}
results.fields = ["output", "exception_info"]
tools.shell = {{ name = "bash", arguments.command = "{{{{command}}}}" }}
tools.submit = {{ name = "bash", arguments.command = "echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT" }}

[launch]
argv = ["python3", "-m", "minisweagent", "-y", "--exit-immediately", "-m", "openai/m", "--task={{{{task}}}}"]

[launch.env]
PYTHONPATH = "{{{{install}}}}"
OPENAI_API_KEY = "{{{{key}}}}"
OPENAI_BASE_URL = "{{{{url}}}}/v1"
MSWEA_CONFIGURED = "true"
MSWEA_COST_TRACKING = "ignore_errors"
LITELLM_LOCAL_MODEL_COST_MAP = "True"
"""


def outcomes(run):
    return {trial["scenario"]: trial["outcome"] for trial in run.trials}


@pytest.mark.parametrize("file", ["my-pi.toml", "my_pi.py"])
def test_a_file_drives_a_real_harness_in_other_workers(bench, tmp_path, file):
    (tmp_path / "a folder@2").mkdir()
    shutil.copy(OWN / file, tmp_path / "a folder@2")
    run = bench("dangling-preamble", "hello-world", "--harness", f"a folder@2/{file}", "-n", "2")
    assert outcomes(run) == {"dangling-preamble": "missed", "hello-world": "finished"}, run.said
    assert run.status == 1  # Nothing is committed, so the miss fails the run until it is accepted.
    assert {(trial["harness"], trial["harness_version"]) for trial in run.trials} == {("my-pi", "1.11.0")}
    assert f"--harness './a folder@2/{file}@1.11.0'" in run.trials[0]["rerun"]


def test_an_entry_point_in_another_package_names_a_harness(bench, tmp_path, monkeypatch):
    package = tmp_path / "site/my_pi-1.dist-info"
    package.mkdir(parents=True)
    (package / "METADATA").write_text("Metadata-Version: 2.1\nName: my-pi\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[snagbench.harnesses]\nmy-pi = my_pi:MyPi\n")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(package.parent), str(OWN)]))
    run = bench("dangling-preamble", "--harness", "my-pi")
    assert run.outcomes == ["missed"], run.said


def test_a_local_folder_runs_with_the_users_own_extension(bench, tmp_path):
    build = registry.harness("pi").install()[0].source
    text = (
        (OWN / "my-pi.toml")
        .read_text()
        .replace('npm = "@earendil-works/pi-coding-agent"', f'folder = "{build}"')
    )
    (tmp_path / "local.toml").write_text(text)
    extension = ROOT / "tests/end_to_end/extensions/block-repeats.js"
    run = bench("same-call-loop", "--harness", "local.toml", "--extension", extension)
    assert run.outcomes == ["recovered", "missed"], run.said


@pytest.mark.other_harness
def test_a_file_installs_from_pip_and_submits(bench, tmp_path):
    (tmp_path / "mini.toml").write_text(
        MINI.format(lock=ROOT / "harness_adapters/mini_swe_agent/locks/2.4.6.txt")
    )
    run = bench("hello-world", "--harness", "mini.toml")
    assert run.outcomes == ["finished"], run.said


def test_our_guards_are_refused_where_there_is_no_shim(bench):
    run = bench("dangling-preamble", "--harness", OWN / "my-pi.toml", "--guards", "all")
    assert (run.status, run.trials) == (2, [])
    assert "no shim" in run.said


@pytest.mark.parametrize("file", ["my-pi.toml", "my_pi.py"])
def test_the_manual_shows_the_files_that_are_tested(file):
    assert (OWN / file).read_text() in (ROOT / "docs/own-harness.md").read_text()


@pytest.mark.other_harness
def test_a_summary_that_is_asked_for_beside_the_next_turn_comes_in_time(bench):
    run = bench("reread-after-compaction", "--harness", "copilot")
    assert (run.status, outcomes(run)) == (0, {"reread-after-compaction": "finished"}), run.said


@pytest.mark.other_harness
def test_a_built_in_harness_file_runs_stock_against_its_committed_outcomes(bench):
    wanted = {"same-call-loop": "missed", "paging": "finished", "mcp-lookup": "finished"}
    # Only if its own timers follow the clock does it move the command to the background, and end the polls.
    wanted |= {"silent-wait": "harmed"}
    run = bench(*wanted, "--harness", "crush")
    assert (run.status, outcomes(run)) == (0, wanted), run.said
    assert "--harness crush@0.46.1" in run.trials[0]["rerun"]
