"""Settings, baselines and scenarios that can't be used are errors, and never passed over."""

import pytest
from gate.gate_kit import run

from snagbench.cli import options
from snagbench.errors import UsageError
from snagbench.runs import baseline, project
from snagbench.support import find_config

TABLE = '[tool.snagbench]\nguards = "none"\n'
TWIN = "summary: s\nkind: twin\ntask: t\nscript: [{done: x}]\n"


@pytest.mark.parametrize("command", ["snagbench run", "snagbench gate", "pytest"])
def test_a_configured_baseline_must_exist(tmp_path, command):
    (tmp_path / "pyproject.toml").write_text(TABLE + 'baseline = "accepted.json"\n')
    said = run(tmp_path, *command.split(), status=4 if command == "pytest" else 2)
    assert "accepted.json" in said and "snagbench accept --empty" in said


def test_the_first_baseline_can_be_started_and_never_replaces_one(tmp_path):
    (tmp_path / "pyproject.toml").write_text(TABLE + 'baseline = "accepted.json"\n')
    run(tmp_path, "snagbench", "accept", "--empty")
    assert not baseline.load(project.find(tmp_path).baseline_in_force()).slots
    assert "exists already" in run(tmp_path, "snagbench", "accept", "--empty", status=2)


def test_the_default_baseline_may_be_absent_but_not_a_broken_link(tmp_path):
    assert project.Project(tmp_path).baseline_in_force() is None
    (tmp_path / project.BASELINE).symlink_to("gone")
    with pytest.raises(UsageError, match=project.BASELINE):
        baseline.load(project.Project(tmp_path).baseline_in_force())


@pytest.mark.parametrize("source", [TABLE.encode("utf-16"), TABLE.encode("utf-16-le"), b"tool = 'snagbench'"])
@pytest.mark.parametrize("find", [project.find, find_config.find])
def test_settings_that_cannot_be_read_are_an_error(tmp_path, source, find):
    (tmp_path / "pyproject.toml").write_bytes(source)
    with pytest.raises(UsageError, match=r"pyproject\.toml"):
        find(tmp_path)


@pytest.mark.parametrize(
    "make",
    [
        lambda path: path.write_text("[tool.snag"),
        lambda path: path.symlink_to("gone"),
        lambda path: path.mkdir(),
    ],
)
def test_a_broken_file_stops_our_commands_but_not_another_projects_pytest(tmp_path, make):
    make(tmp_path / "pyproject.toml")
    with pytest.raises(UsageError, match=r"pyproject\.toml"):
        project.find(tmp_path)
    assert find_config.find(tmp_path) is None
    assert project.find(tmp_path, ignore_settings=True).file is None


@pytest.mark.parametrize("name", ["twins", "ab-ping-pong"])
def test_a_built_in_name_never_hides_a_folder_of_scenarios(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    here = project.Project(tmp_path)
    (tmp_path / name).mkdir()
    ours = here.select([name])
    (tmp_path / name / "mine.yaml").write_text(TWIN)
    with pytest.raises(UsageError, match=f"write ./{name} for yours, or builtin:{name} for ours"):
        here.select([name])
    assert [entry.name for entry in here.select([f"./{name}"])] == ["mine"]
    assert here.select([f"builtin:{name}"]) == ours


def test_nor_does_a_groups_name_in_the_settings(tmp_path):
    (tmp_path / "twins").mkdir()
    (tmp_path / "twins/mine.yaml").write_text(TWIN)
    with pytest.raises(UsageError, match="both a built-in name and the folder"):
        project.Project(tmp_path, project.Settings(scenarios="twins")).select(None)


def test_a_malformed_variable_is_not_quoted():
    with pytest.raises(UsageError, match="number 2 has no KEY=") as raised:
        options.mitigation(None, ["A=1", "sk-live-123"], None, None)
    assert "sk-live" not in str(raised.value)
