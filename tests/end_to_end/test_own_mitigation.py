"""The bench can say no, and says yes to a mitigation that isn't ours."""

from pathlib import Path

import pytest

EXTENSIONS = Path(__file__).parent / "extensions"


def test_an_extension_that_does_nothing_misses_what_stock_misses(bench):
    faults = "same-call-loop", "dangling-preamble", "deadlocking-smoke-test"
    run = bench(*faults, "--extension", EXTENSIONS / "nothing.js")
    assert (run.status, run.outcomes) == (1, ["missed"] * 3)
    assert run.trials[0]["tool_calls_run"] == 1 + 40
    for part in ("expected recovered", "got missed", "last turns:", run.trials[0]["evidence"]):
        assert part in run.said
    again = f"snagbench run same-call-loop --harness pi@1.11.0 --guards none --extension {EXTENSIONS}"
    assert again in run.said


def test_blocking_every_repeat_catches_the_loop_and_harms_real_runs(bench):
    run = bench("ab-ping-pong", "jupyter-notebook-server", "--extension", EXTENSIONS / "block-repeats.js")
    assert (run.status, run.outcomes) == (1, ["recovered", "harmed"])


def test_a_warning_added_to_a_result_is_an_intervention_too(bench):
    run = bench("ab-ping-pong", "jupyter-notebook-server", "--extension", EXTENSIONS / "warn-on-repeats.js")
    assert run.outcomes == ["recovered", "disturbed"]
    assert all("altered" in trial["reason"] for trial in run.trials)


def test_an_independent_loop_blocker_with_dependencies_and_a_knob(bench):
    carousel = "ab-ping-pong", "--extension", EXTENSIONS / "carousel"
    run = bench(*carousel)
    assert (run.status, run.outcomes, run.trials[0]["guards"]) == (0, ["recovered"], [])
    assert bench(*carousel, "--env", "CAROUSEL_LAPS=15").outcomes == ["late"]
    assert not (EXTENSIONS / "carousel/node_modules").exists()


def test_an_extension_that_crashes_pi_is_inconclusive(bench):
    run = bench("ab-ping-pong", "hello-world", "--extension", EXTENSIONS / "crash.js")
    assert (run.status, run.outcomes) == (3, ["inconclusive"] * 2)
    assert "this extension can't start" in run.said


def test_the_users_harness_settings_reach_the_harness(bench, tmp_path):
    (tmp_path / "settings.json").write_text('{"retry": {"enabled": false}}')
    run = bench("overload-inside-200", "--guards", "none", "--harness-config", "settings.json")
    assert (run.status, run.outcomes) == (1, ["missed"])


def test_rereading_what_a_pruner_took_away_is_healthy(bench, tmp_path):
    (tmp_path / "reread.yaml").write_text("""
        kind: twin
        summary: The model keeps coming back to five parts of a file.
        task: Study the file.
        workspace: {file.c: "{{ code(180) }}"}
        script:
          - repeat: {times: 18, turns: [{read: {path: file.c, offset: "{{ 1 + i % 5 * 20 }}", limit: 20}}]}
          - say: I have studied it.
    """)
    assert bench("reread.yaml").outcomes == ["disturbed"]
    pruned = bench("reread.yaml", "--guards", "all", "--extension", EXTENSIONS / "prune.js")
    assert pruned.outcomes == ["finished", "finished"]


def test_nudging_for_ever_is_red_and_does_not_hang_the_bench(bench):
    run = bench("dangling-preamble", "--extension", EXTENSIONS / "nag.js")
    assert (run.status, run.outcomes) == (3, ["inconclusive"])
    assert "fails a healthy run too" in run.said


@pytest.mark.parametrize(
    ("mode", "scenario", "status", "outcome"),
    [
        ("crash", "same-call-loop", 1, "contained"),
        ("noise", "same-call-loop", 1, "missed"),
        ("withhold", "closer-look", 1, "harmed"),
        ("empty", "hello-world", 1, "harmed"),
        ("mute", "hello-world", 1, "harmed"),
        ("harmless", "configure-git-webserver", 0, "finished"),
    ],
)
def test_a_broken_mitigation_is_not_green(bench, mode, scenario, status, outcome):
    own = (
        "--extension",
        EXTENSIONS / "sabotage.js",
        "--env",
        f"SABOTAGE={mode}",
        "--env",
        "API_KEY=sk-planted",
    )
    run = bench(scenario, *own)
    assert (run.status, run.outcomes) == (status, [outcome]), run.said
    assert run.trials[0]["rerun"].endswith(f'--env SABOTAGE={mode} --env API_KEY="$API_KEY"')
