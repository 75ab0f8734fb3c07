"""Equal trials give equal results, wherever and however they run."""

import os
import shlex
import subprocess
import sys
from contextlib import ExitStack

import pytest


def test_both_sandboxes_give_the_same_outcomes(bench, sandbox):
    # This replay edits a file that the bench stages while the sandbox is running.
    replay = "conda-env-conflict-resolution"
    run = bench("dangling-preamble", "self-matching-waiter", replay, "--sandbox", sandbox.name)
    assert run.outcomes == ["missed", "recovered", "missed", "recovered", "finished"], run.said
    assert {trial["sandbox"] for trial in run.trials} == {sandbox.name}
    assert run.status == 0
    assert "1 of 1 passing trials finished" in run.said


def test_the_same_seed_gives_the_same_digest(bench):
    digests = [
        bench("offset-jitter", "--guards", "all", "--seed", seed).trials[0]["digest"] for seed in "778"
    ]
    assert digests[0] == digests[1] != digests[2]


@pytest.mark.release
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
