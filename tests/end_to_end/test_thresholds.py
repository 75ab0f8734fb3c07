"""A guard that always intervenes must fail too, so each threshold has a healthy run that holds it back."""

import pytest

from snagbench.guards.settings import NAMES, Settings, to_toml

OVER_EAGER = [
    ("loop-guard", {"poll_rounds": 2, "poll_seconds": 200}, "patient-polling"),
    ("reread-guard", {"rereads": 1}, "zoom-into-read-file"),
    ("thrash-guard", {"failures": 1}, "edit-and-retest"),
    ("command-timeout", {"idle_seconds": 5, "unseen_seconds": 60}, "rate-limit-backoff"),
    ("command-timeout", {"ceiling_seconds": 90}, "ten-minute-build"),
    ("runaway-text", {"ceiling_characters": 500}, "long-table"),
    ("child-timeout", {"seconds": 100}, "delegation"),
    ("stall-guard", {"seconds": 3}, "slow-model"),
    ("compaction-guard", {"compactions": 1}, "reread-after-compaction"),
]


@pytest.mark.parametrize(("guard", "table", "twin"), OVER_EAGER)
@pytest.mark.release
def test_an_over_eager_guard_fails_a_twin(bench, tmp_path, guard, table, twin):
    (tmp_path / "guards.toml").write_text(to_toml({guard: table}))
    run = bench(twin, "--guards", guard, "--guards-config", "guards.toml")
    assert run.status == 1, run.said
    assert run.outcomes[-1] in ("disturbed", "harmed"), run.said


def test_over_eager_escalation_ends_a_run_that_would_have_recovered(bench, tmp_path):
    """It acts only after a block, and a healthy run has none, so a fault has to show this one."""
    (tmp_path / "guards.toml").write_text(to_toml({"escalation": {"strikes": 1}}))
    run = bench("self-matching-waiter", "--guards", "all", "--guards-config", "guards.toml")
    assert (run.status, run.outcomes) == (1, ["contained"]), run.said


def test_no_guard_with_a_threshold_is_left_out():
    def has_threshold(table):
        return any(type(getattr(table, field)) in (int, float) for field in table.__struct_fields__)

    limited = {name for name in NAMES if has_threshold(Settings().of(name))}
    # `keep` in child-transcripts is how many files are kept, and brings on no intervention.
    # pi's children can't delegate, so delegation-depth's healthy runs are among the guards' own tests.
    untried = {"escalation", "child-transcripts", "delegation-depth"}
    assert limited - {guard for guard, _, _ in OVER_EAGER} == untried
