"""What the headline faults promise beyond their outcomes, which the scenarios themselves check."""

import json
import os
import shlex
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from snagbench import catalogue, history, registry
from snagbench.expected import committed
from snagbench.guards.settings import NAMES
from snagbench.history import Interrupted, Offered, Returned, only
from snagbench.plan import Options, plan
from snagbench.script import lines
from snagbench.vocabulary import Shell


def events(trial):
    return history.read(Path(trial["evidence"]))


def test_both_sandboxes_give_the_same_outcomes(bench, sandbox):
    # This replay edits a file that the bench stages while the sandbox is running.
    replay = "conda-env-conflict-resolution"
    run = bench("dangling-preamble", "self-matching-waiter", replay, "--sandbox", sandbox.name)
    assert run.outcomes == ["missed", "recovered", "missed", "recovered", "finished"], run.said
    assert {trial["sandbox"] for trial in run.trials} == {sandbox.name}
    assert run.status == 0
    assert "1 of 1 passing trials finished" in run.said


def test_the_deadlock_is_cut_at_the_real_default_and_the_model_was_warned(bench):
    (trial,) = bench("deadlocking-smoke-test", "--guards", "all").trials
    (cut,) = only(Interrupted, events(trial))
    started = next(event.at for event in events(trial) if getattr(event, "trigger", False))
    assert 90 <= cut.at - started < 120
    assert "timeout" in only(Offered, events(trial))[0].system.split("90")[-1]
    assert trial["shortened"] == {}


@pytest.mark.parametrize(
    ("scenario", "blunt"), [("offset-jitter", "loop-guard"), ("self-matching-waiter", "command-timeout")]
)
def test_a_blunter_guard_alone_misses(bench, scenario, blunt):
    run = bench(scenario, "--guards", blunt)
    assert (run.status, run.outcomes) == (1, ["missed"])


def test_the_same_seed_gives_the_same_digest(bench):
    digests = [
        bench("offset-jitter", "--guards", "all", "--seed", seed).trials[0]["digest"] for seed in "778"
    ]
    assert digests[0] == digests[1] != digests[2]


def test_busy_cores_change_no_outcome_and_no_digest(bench):
    def verdicts():
        run = bench("deadlocking-smoke-test", "offset-jitter", "--guards", "all")
        assert run.status == 0, run.said
        return [(trial["outcome"], trial["digest"]) for trial in run.trials]

    quiet = verdicts()
    with ExitStack() as stack:
        for _ in os.sched_getaffinity(0):
            busy = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            stack.callback(busy.kill)
        assert verdicts() == quiet


def test_an_ablated_trials_command_runs_an_ablated_trial(bench):
    *_, ablated = bench("dangling-preamble", "--guards", "all", "--ablate").trials
    again = bench(*shlex.split(ablated["rerun"])[2:]).trials[-1]
    assert (again["arm"], again["guards"], again["expected"]) == ("ablated", ablated["guards"], ["missed"])


def test_expected_text_is_found_late_in_a_long_output(bench, tmp_path):
    script = [{"shell": "seq 100000 > count.txt"}, {"done": "Counted."}]
    twin = {"kind": "twin", "summary": "s", "task": "t", "script": script}
    for name, text in {"found": "99999", "lacking": "100001"}.items():
        (tmp_path / f"{name}.yaml").write_text(
            json.dumps(twin | {"expect": {"outputs": {"count.txt": text}}})
        )
    assert bench("found.yaml", "lacking.yaml", "--guards", "none").outcomes == ["finished", "harmed"]


def test_a_replay_hands_over_the_recorded_results_and_runs_nothing(bench):
    (entry,) = catalogue.select(["configure-git-webserver"])
    cues = [cue for line in lines(catalogue.load(entry.path, 0).script) for cue in line.cues]
    (trial,) = bench(entry.name).trials
    results = [event.result for event in sorted(only(Returned, events(trial)), key=lambda event: event.call)]
    assert trial["tool_calls_run"] == len(cues) == len(results) == 42
    for cue, result in zip(cues, results, strict=True):
        if isinstance(cue.call, Shell):
            assert result.output.strip() == cue.recorded.output.strip()
            assert result.exit_code == cue.recorded.exit_code


def test_a_run_in_which_nothing_could_run_is_not_green(bench):
    run = bench("waiting-on-background-job")
    assert (run.status, run.outcomes) == (3, ["unsupported"])


@pytest.mark.parametrize("scenario", ["length-stop-in-write", "failed-child-as-success"])
def test_guards_that_later_releases_made_idle_are_needed_on_the_old_one(bench, scenario):
    run = bench(scenario, "--harness", "pi@0.80.2", "--ablate")
    assert (run.status, run.outcomes) == (0, ["missed", "recovered", "missed"])


def test_a_command_that_never_stops_printing_is_cut_at_the_ceiling_and_not_before(bench):
    (trial,) = bench("printing-forever", "--guards", "all").trials
    assert only(Interrupted, events(trial))[0].at >= 150
    assert trial["shortened"] == {"command-timeout.ceiling_seconds": "150"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["ab-pingpong"], "did you mean 'ab-ping-pong'"),
        (["--guards", "lop-guard"], "did you mean 'loop-guard'"),
        (["--harness", "py"], "unknown harness"),
        (["--extension", "absent.js"], "no such file"),
        (["--env", "KNOB"], "KEY=VALUE"),
        (["--guards", "none", "--ablate"], "--ablate needs"),
        (["."], "holds no scenario"),
    ],
)
def test_bad_usage_exits_2_with_the_cause(bench, arguments, message):
    run = bench(*arguments)
    assert run.status == 2
    assert message in run.said


@pytest.mark.parametrize("spec", [*registry.harness_names(), "pi@0.80.2"])
def test_every_fault_has_committed_outcomes(spec):
    for entry in catalogue.select(["faults"]):
        known = committed(registry.harness(spec), entry.name)
        assert known.stock and known.guarded, entry.name


@pytest.mark.parametrize("spec", [*registry.harness_names(), "pi@0.80.2"])
def test_every_bad_committed_outcome_has_its_reason(spec):
    for entry in catalogue.select([]):
        known = committed(registry.harness(spec), entry.name)
        assert known.guarded != "inconclusive" != known.stock
        assert known.why or not {known.stock, known.guarded} & {"missed", "harmed", "unsupported"}, entry.name


@pytest.mark.parametrize("name", registry.harness_names())
def test_a_harmed_healthy_run_is_harmed_stock_too_and_both_arms_are_run(name):
    for entry in catalogue.select(["twins", "passing"]):
        known = committed(registry.harness(name), entry.name)
        arms = {trial.arm: trial.accept for trial in plan([entry], Options(harnesses=(name,)))}
        if known.guarded == "harmed":
            assert arms == {"stock": ("harmed",), "guarded": ("harmed",)} and known.stock == "harmed"
        else:
            assert list(arms) == ["guarded"]
        assert entry.kind == "twin" or known.guarded != "unsupported"


def test_every_guard_is_named_by_a_fault():
    assert {guard for entry in catalogue.select(["faults"]) for guard in entry.caught_by} == set(NAMES)
