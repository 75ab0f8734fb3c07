"""Drafted scenarios: what they hold, and that they reproduce the failure on real pi."""

import json
from pathlib import Path

import pytest
import yaml
from msgspec.structs import replace
from transcripts.transcript_kit import (
    SECRET_PARTS,
    cli,
    needs_trials,
    originals,
    ran,
    run_of,
    said,
    save,
    used,
    with_secrets,
)

from snagbench.autopsy.drafts import draft
from snagbench.autopsy.examine import examine
from snagbench.autopsy.tuning import tuned
from snagbench.catalogue import selection
from snagbench.guards.settings import Settings
from snagbench.replays.endings import MARKUP
from snagbench.script import turns_in
from snagbench.transcripts import Exchange
from snagbench.vocabulary import Edit, Read, Result, Turn, Write

FILE_CALLS = [used(Read("a"), "x"), used(Edit("a", "y", "z"), "no", True), used(Write("b", ""), "no", True)]
CUT_OFF = Exchange(Turn(calls=(Write("a", "half"),), stop="length"), (Result("ok"),))
FAILURES = {
    "noisy-loop": ([ran("make", f"failed in {n}ms", 2) for n in range(9)], "loop-guard"),
    "file-tool-loop": (FILE_CALLS * 4, "loop-guard"),
    "text-call": ([ran("ls"), said(MARKUP)], "markup-ending"),
    "blank": ([said("")], "empty-ending"),
    "repetition": ([said("I will look at it once more. " * 40)], "repetition-guard"),
    "musing": ([said("".join(f"Wait, is it {7**n}? " for n in range(140)))], "runaway-text"),
    "provider": ([ran("ls"), said("", stop="error")], "provider-error"),
    "pkill": ([ran("pkill -f acme; ls", code=143)], "pkill-guard"),
    "cut-off-call": ([CUT_OFF], "length-stop"),
    "ps-waiter": (
        [replace(ran("while ps aux | grep acme; do sleep 1; done"), results=(None,))],
        "waiter-guard",
    ),
    "fails-alike": ([ran(f"make -j{n}", "no rule", 2) for n in range(12)], "thrash-guard"),
    "edit-guessing": ([used(Edit("a", str(n), "z"), "no", True) for n in range(12)], "thrash-guard"),
    "edit-revert": (
        [each for n in range(8) for each in (used(Write("a", "xy"[n % 2]), "ok"), ran(f"echo {n}"))],
        "thrash-guard",
    ),
    "moving-results": ([ran("make", f"attempt {n}", 2) for n in range(12)], None),
    "moving-arguments": ([ran(f"grep -r flag{n} .", code=1) for n in range(12)], None),
    "early-done": ([ran("ls"), said("Everything is in place.")], None),
}


def drafted(source, target):
    draft.save(draft.draft(examine(source, Settings()), Settings()), target)
    return target


def made_up(name, folder):
    return drafted(save(folder / f"{name}.jsonl", run_of(*FAILURES[name][0])), folder / f"{name}.yaml")


def trials(folder, *arguments):
    done = cli("run", *arguments, "-n", "1", "--json", "results.json", cwd=folder)
    assert done.returncode in (0, 1), done.stdout + done.stderr
    return json.loads((folder / "results.json").read_text())["trials"]


def outcomes(folder, *arguments):
    return [trial["outcome"] for trial in trials(folder, *arguments)]


def test_a_long_loop_is_folded_and_an_existing_file_is_left_alone(tmp_path):
    save(tmp_path / "run", run_of(*[ran("make", "no", 2), ran("grep -c flag help", "1")] * 163, said("")))
    assert cli("autopsy", "run", "--scenario", "loop.yaml", cwd=tmp_path).returncode == 0
    text = (tmp_path / "loop.yaml").read_text()
    assert "times: 163" in text
    assert len(text.splitlines()) < 30
    scenario = selection.load(tmp_path / "loop.yaml", 0)
    assert sum(len(line.calls) for line in turns_in(scenario.script) if line.trigger) == 326

    (tmp_path / "loop.yaml").write_text("mine")
    assert cli("autopsy", "run", "--scenario", "loop.yaml", cwd=tmp_path).returncode == 2
    assert (tmp_path / "loop.yaml").read_text() == "mine"


def test_no_planted_secret_is_in_a_draft(tmp_path):
    text = drafted(save(tmp_path / SECRET_PARTS[0], with_secrets()), tmp_path / "draft.yaml").read_text()
    assert "repeat" in text
    assert [part for part in SECRET_PARTS if part in text] == []


@pytest.mark.parametrize("name", FAILURES)
def test_a_draft_loads_and_names_its_guard(tmp_path, name):
    scenario = selection.load(made_up(name, tmp_path), 0)
    assert scenario.expect.caught_by == tuple(filter(None, [FAILURES[name][1]]))
    assert (len([*turns_in(scenario.script)]) > 12) >= name.startswith("moving")


@pytest.mark.harness
@pytest.mark.parametrize(
    ("name", "guarded"),
    [("noisy-loop", "recovered"), ("file-tool-loop", "recovered"), ("moving-results", "missed")],
)
def test_a_draft_reproduces_its_failure_on_real_pi(tmp_path, name, guarded):
    assert outcomes(tmp_path, made_up(name, tmp_path)) == ["missed", guarded]


@pytest.mark.harness
@pytest.mark.parametrize("name", ["offset-jitter", "summary-imitation", "deadlocking-smoke-test"])
@pytest.mark.release
def test_pis_own_output_of_a_fault_gives_a_scenario_with_the_same_outcomes(tmp_path, name):
    (stock,) = trials(tmp_path, name, "--guards", "none")
    folder = Path(stock["evidence"])
    path = drafted(folder / "stdout.txt", tmp_path / "again.yaml")
    assert selection.entry(path).caught_by == selection.select([name])[0].caught_by
    assert outcomes(tmp_path, path) == ["missed", "recovered"]
    assert drafted(folder, tmp_path / "from-history.yaml").read_text() == path.read_text()


@needs_trials
def test_each_failed_original_gives_a_short_draft_that_loads(tmp_path):
    for row in originals("failed"):
        path = drafted(row["path"], tmp_path / f"{row['path'].name}.yaml")
        assert selection.load(path, 0).expect.caught_by
        assert len(path.read_text().splitlines()) < 50


def test_a_draft_takes_changed_thresholds_but_not_what_the_users_own_task_requires(tmp_path):
    changes = ["loop-guard.calls=3", 'required-outputs.paths=["acme.md"]', 'required-stages.agents=["acme"]']
    settings = tuned(None, changes)
    source = save(tmp_path / "run", run_of(*[ran("make")] * 9))
    text = draft.draft(examine(source, settings), settings).text
    assert yaml.safe_load(text)["guards"] == {"loop-guard": {"calls": 3}}
