"""The command that runs a trial again, which is copied from a CI job to another machine."""

import json
import shlex
import shutil

import pytest
from gate.gate_kit import STUCK, example, run, trial
from msgspec.structs import replace

from snagbench.trial.run import unrun
from snagbench.trial.spec import Mitigation


def words(**fields):
    return shlex.split(unrun(replace(trial("own"), **fields), "").rerun)


def test_paths_in_the_project_are_relative_and_others_are_not(tmp_path, monkeypatch):
    (tmp_path / ".git").mkdir()
    monkeypatch.chdir(tmp_path)
    own = Mitigation(
        (f"{tmp_path}/-a b.js", str(tmp_path), f"{tmp_path}-other/x.js", "npm:x@1.0.0"),
        harness_config=f"{tmp_path}/conf/pi.json",
        guards_config=f"{tmp_path}/guards.toml",
    )
    given = words(path=f"{tmp_path}/own.yaml", harness=f"pi@{tmp_path}/build", own=own)
    assert [word for word in given[2:] if "." in word] == [
        *("./own.yaml", "pi@./build", "./-a b.js", ".", f"{tmp_path}-other/x.js", "npm:x@1.0.0"),
        *("./conf/pi.json", "./guards.toml"),
    ]


@pytest.mark.parametrize("mark", [".git", "pyproject.toml"])
def test_from_a_folder_of_the_project_they_lead_up(tmp_path, monkeypatch, mark):
    (tmp_path / mark).touch()
    (tmp_path / "tests").mkdir()
    monkeypatch.chdir(tmp_path / "tests")
    assert words(path=f"{tmp_path}/own.yaml")[2] == "../own.yaml"


@pytest.mark.harness
@pytest.mark.release
def test_it_works_in_a_copy_of_the_project_even_for_a_reused_control(tmp_path):
    project = example(tmp_path / "ci", [STUCK])
    for folder in (project / "scenarios", project):
        run(folder, "snagbench", "run", "-n", "1", "--json", "out.json", status=0)
    trials = json.loads((project / "out.json").read_text())["trials"]
    assert [(each["reused"], shlex.split(each["rerun"])[2]) for each in trials] == [
        (False, f"./{STUCK}"),
        (True, f"./{STUCK}"),
    ]
    laptop = shutil.move(project, tmp_path / "laptop")
    assert "recovered" in run(laptop, *shlex.split(trials[0]["rerun"]), "-n", "1", status=0)
