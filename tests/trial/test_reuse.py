"""A control is played again as soon as any one of its inputs changes."""

import os
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from snagbench import history, sandboxes
from snagbench.catalogue import selection
from snagbench.harnesses import registry
from snagbench.runs.order import likeliest_red_first
from snagbench.runs.planning import Options, plan
from snagbench.trial import inputs, results
from snagbench.trial.run import run_trial, unrun
from snagbench.trial.spec import Mitigation
from snagbench.verdicts.cost import Cost

SMALL = Path(__file__).parents[1] / "end_to_end/sessions"
LOADS = "import sys\n[open(f'{each}/inner/a.py') for each in sys.argv if each.endswith('/extension')]\n"
SCENARIO = "summary: s\ntask: t\nscript: [{shell: ls}, {think: Hm.}, {say: Done.}]\n"


def edit(file):
    """Change a comment, and keep the file's size and time."""
    was, text = file.stat(), file.read_text()
    file.write_text(f"{text[:-2]}b\n")
    os.utime(file, ns=(was.st_atime_ns, was.st_mtime_ns))


@pytest.fixture
def control(tmp_path, monkeypatch):
    shutil.copytree(SMALL / "agent", tmp_path / "agent")
    harness = (SMALL / "small.toml").read_text()
    launch = '[launch]\nextension = ["{{extension}}"]\nconfig = "own.toml"'
    files = {
        "small.toml": harness.replace("[launch]", launch).replace(
            '"--yes"]', '"--yes", "{{extensions}}"]', 1
        ),
        "agent/agent.py": LOADS + (SMALL / "agent/agent.py").read_text(),
        "mine.yaml": SCENARIO,
        **dict.fromkeys(("extension/inner/a.py", "own.toml", "guards.toml", "engine/trial/a.py"), ""),
        **dict.fromkeys((f"engine/{name}/a.py" for name in (*inputs._RULES, "report")), ""),
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}# a\n")
    monkeypatch.setattr(inputs, "_ENGINE", tmp_path / "engine")
    own = Mitigation(
        (str(tmp_path / "extension"),), {"N": "1"}, *(str(tmp_path / f"{n}.toml") for n in ("own", "guards"))
    )
    options = Options(harnesses=(str(tmp_path / "small.toml"),), own=own)
    tested, stock = plan(selection.select([str(tmp_path / "mine.yaml")]), options)
    assert (tested.is_control, stock.is_control) == (False, True)
    return replace(stock, own=own)  # As a gate's old side is.


@pytest.mark.harness
def test_a_control_runs_again_when_any_one_input_changes(control, tmp_path, monkeypatch):
    runs = (tmp_path / f"run-{number}" for number in range(100))

    def play(trial=control):
        inputs._of_harness.cache_clear()
        result = run_trial(trial, next(runs))
        assert result.outcome == "missed", result.reason
        return result

    first, second = play(), play()
    assert (first.reused, first.reused_calibration, second.reused) == (False, False, True)
    assert history.read(Path(second.evidence)) == history.read(Path(first.evidence))
    assert (second.evidence != first.evidence, second.cost) == (True, first.cost)
    for unrelated in ("engine/report/a.py", "engine/guards/calls/a.py"):
        edit(tmp_path / unrelated)
        assert play().reused, unrelated

    assert not play(replace(control, is_control=False)).reused
    fresh = play(replace(control, fresh=True))
    assert (fresh.reused, fresh.reused_calibration) == (False, False)
    assert not play(replace(control, seed=1)).reused
    assert not play(replace(control, own=replace(control.own, env={"N": "2"}))).reused
    for name in (
        "mine.yaml",
        "small.toml",
        "agent/agent.py",
        "extension/inner/a.py",
        "own.toml",
        "guards.toml",
    ):
        edit(tmp_path / name)
        assert (play().reused, play().reused) == (False, True), name
    edit(tmp_path / "engine/trial/a.py")
    assert not play().reused
    monkeypatch.setattr(sandboxes.choose("auto"), "system", "upgraded")
    assert not play().reused

    surprising = replace(control, accept=("immune",))
    assert (play(surprising).reused, play(surprising).reused) == (False, False)


def test_the_guards_are_an_input_of_a_trial_that_has_them(control, tmp_path):
    harness, guarded = registry.harness(control.harness), replace(control, guards=("loop-guard",))
    before = inputs.of_trial(guarded, harness, frozenset())
    edit(tmp_path / "engine/guards/calls/a.py")
    assert inputs.of_trial(guarded, harness, frozenset()) != before


def test_what_failed_last_time_starts_first_and_controls_start_last(tmp_path):
    trials = plan(selection.select(["ab-ping-pong", "dangling-preamble", "offset-jitter"]), Options())
    last = [
        replace(unrun(trial, ""), outcome="missed", cost=Cost(1, 1, 1, 1), wall_seconds=9 - number)
        for number, trial in enumerate(trials[2:])
    ]
    (folder := tmp_path / ".snagbench/runs/last").mkdir(parents=True)
    results.write(folder / "results.json", last)
    assert [(trial.scenario, trial.arm) for trial in likeliest_red_first(trials, tmp_path)[:4]] == [
        *(("offset-jitter", "guarded"), ("dangling-preamble", "guarded")),
        *(("ab-ping-pong", "guarded"), ("ab-ping-pong", "stock")),
    ]
