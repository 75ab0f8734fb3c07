import pytest
from gate.gate_kit import GOOD_FOR_A_FAULT, outcomes, result, run, trial

from snagbench.errors import UsageError
from snagbench.runs import shards
from snagbench.runs.baseline import Baseline
from snagbench.trial import results


def allowed(accepted, planned):
    return set(Baseline(accepted).apply([planned])[0].accept)


def test_an_accepted_miss_is_allowed_on_any_version():
    assert allowed([result("loop", "missed")], trial("loop")) == {*GOOD_FOR_A_FAULT, "late", "missed"}


def test_an_accepted_recovery_must_be_kept():
    assert allowed([result("loop", "recovered")], trial("loop")) == {"recovered", "immune"}


@pytest.mark.parametrize(
    "other", [{"arm": "stock"}, {"guards": ("loop-guard",)}, {"harness": "codex"}, {"test": "test_it"}]
)
def test_a_miss_that_was_accepted_elsewhere_is_not(other):
    assert "missed" not in allowed([result("loop", "missed", **other)], trial("loop"))


def test_a_version_is_held_to_its_own_entry():
    both = [result("loop", "recovered"), result("loop", "missed", harness_version="2.0.0")]
    assert "missed" in allowed(both, trial("loop", harness="pi@2.0.0"))
    assert "missed" not in allowed(both, trial("loop", harness="pi@3.0.0"))


def accept(folder, trials, *options, status=0):
    results.write(folder / "run.json", trials)
    return run(folder, "snagbench", "accept", "run.json", *options, status=status)


def test_accepting_part_of_a_run_keeps_the_rest(tmp_path):
    baseline = tmp_path / "snagbench-baseline.json"
    accept(tmp_path, [result("a", "recovered"), result("b", "recovered")])
    assert "b (pi, custom): recovered -> missed" in accept(tmp_path, [result("b", "missed")])
    assert outcomes(baseline) == [("a", "custom", "recovered"), ("b", "custom", "missed")]
    assert "a (pi, custom): recovered -> dropped" in accept(tmp_path, [result("b", "missed")], "--replace")
    assert outcomes(baseline) == [("b", "custom", "missed")]


def test_a_baseline_holds_schemas_and_nothing_of_the_machine(tmp_path):
    private = {"evidence": "/home/secret", "rerun": "--env KEY=secret", "reason": "secret"}
    accept(tmp_path, [result("a", "missed", tools={"bash": {}}, **private)])
    baseline = tmp_path / "snagbench-baseline.json"
    assert "secret" not in baseline.read_text()
    assert results.read(baseline)[0].tools == {"bash": {}}


@pytest.mark.parametrize(
    ("trials", "status"),
    [
        ([], 2),
        ([result("a", "missed"), result("b", "inconclusive")], 3),
        ([result("a", "missed", shard="1/2")], 2),
    ],
)
def test_what_proves_nothing_replaces_nothing(tmp_path, trials, status):
    baseline = tmp_path / "snagbench-baseline.json"
    results.write(baseline, [result("a", "recovered")])
    accept(tmp_path, trials, "--replace", status=status)
    assert outcomes(baseline) == [("a", "custom", "recovered")]


def test_shards_share_out_every_trial_and_keep_arms_together():
    trials = [trial(name, arm=arm) for name in "abcdefg" for arm in ("stock", "guarded")]
    parts = [[each.scenario for each in shards.keep(trials[::-1], f"{i}/3")] for i in (1, 2, 3)]
    assert ["".join(sorted(part)) for part in parts] == ["aaddgg", "bbee", "ccff"]


@pytest.mark.parametrize("text", ["0/3", "4/3", "1", "a/b", "2/2", ""])
def test_a_shard_that_is_malformed_or_empty_is_refused(text):
    with pytest.raises(UsageError, match="shard"):
        shards.keep([trial("a")], text)
