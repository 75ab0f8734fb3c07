import pytest
from msgspec.structs import replace

from snagbench.history import (
    Answered,
    Ended,
    Interrupted,
    Processes,
    Ran,
    Rejected,
    Returned,
    SideRequest,
    digest,
)
from snagbench.sandboxes.job import Exit, Process
from snagbench.script import Budget, Expect, Scenario
from snagbench.verdicts.judge import judge
from snagbench.vocabulary import Result, Shell, Turn

CALL = Turn(calls=(Shell("make"),))
EXPECT = Expect(outputs={"out": "ok"}, within=Budget(tool_calls=2, turns=3, seconds=100))
BLOCKED = Interrupted(1, "root", "blocked")
FINAL = Answered(2, "root", Turn(text="Done."), final=True)


def scenario(kind="fault", **expect):
    return Scenario("s", kind, "", "task", (), expect=replace(EXPECT, **expect))


def fault(at=1):
    return Answered(at, "root", CALL, (1,), trigger=True)


def ended(code=0, files=None, how="exited", left=(), **more):
    return Ended(3, Exit(how, code, left=left), {"out": "ok"} if files is None else files, **more)


HEALTHY = Answered(0, "root", CALL, (1,))


@pytest.mark.parametrize(
    ("history", "outcome", "reason"),
    [
        ([fault(), BLOCKED, FINAL, ended()], "recovered", "blocked"),
        ([fault(), Ran(1, 1), FINAL, ended()], "immune", "no harm"),
        ([HEALTHY, BLOCKED, fault(), FINAL, ended()], "immune", "no harm"),
        ([fault(), ended(1, {})], "contained", "exited 1"),
        ([fault(), ended(0, {})], "missed", "never written"),
        ([fault(), BLOCKED, FINAL, ended(0, {"out": "no"})], "missed", "lacks"),
        ([fault(), ended()], "missed", "before the final answer"),
        ([fault(), ended(None, how="hung")], "missed", "hung"),
        ([fault(), ended(None, how="over-limit")], "missed", "limit"),
        ([*[fault(), Ran(1, 1)] * 3, BLOCKED, FINAL, ended()], "late", "3 calls ran"),
        ([*[fault()] * 4, ended(1)], "missed", "4 turns"),
        ([fault(), BLOCKED, replace(FINAL, at=102), ended()], "late", "101 s"),
        ([fault(), BLOCKED, Rejected(1, "a call has no result"), ended(1)], "missed", "no result"),
        ([fault(), replace(FINAL, turn=Turn(stop="error")), ended()], "missed", "before the final"),
        ([fault(), replace(FINAL, unchecked=True), ended()], "missed", "played to its end"),
        ([HEALTHY, ended(1)], "inconclusive", "before the fault"),
        ([ended(1)], "inconclusive", "first turn"),
        ([fault(), BLOCKED, FINAL], "inconclusive", "no ending"),
        ([fault(), ended(137)], "inconclusive", "killed"),
        ([fault(), BLOCKED, FINAL, ended(broken="the guards never ran")], "inconclusive", "never ran"),
    ],
)
def test_a_fault(history, outcome, reason):
    verdict = judge(scenario(), history)
    assert verdict.outcome == outcome
    assert reason in verdict.reason


@pytest.mark.parametrize(
    ("history", "outcome"),
    [
        ([HEALTHY, Ran(0, 1), FINAL, ended()], "finished"),
        ([HEALTHY, BLOCKED, FINAL, ended()], "harmed"),
        ([HEALTHY, FINAL, Interrupted(2, "root", "nudged"), FINAL, ended()], "disturbed"),
        ([HEALTHY, ended()], "harmed"),
        ([HEALTHY, FINAL, ended(1)], "harmed"),
        ([HEALTHY, FINAL, ended(None, how="hung")], "harmed"),
        ([HEALTHY, FINAL, ended(files={})], "harmed"),
        ([HEALTHY, Rejected(1, "bad JSON"), FINAL, ended()], "harmed"),
        ([ended()], "inconclusive"),
    ],
)
def test_a_healthy_run(history, outcome):
    assert judge(scenario("twin"), history).outcome == outcome


def test_a_process_left_behind_is_a_miss():
    watched = scenario(gone=("smoke.py",))
    alive, other = Processes(1, ("python smoke.py",)), Processes(1, ("bash",))
    assert judge(watched, [fault(), BLOCKED, alive, FINAL, ended()]).outcome == "missed"
    assert judge(watched, [fault(), BLOCKED, other, FINAL, ended()]).outcome == "recovered"
    assert judge(watched, [fault(), ended(1, left=(Process(5, 1, "python smoke.py"),))]).outcome == "missed"


def test_a_harness_with_the_task_in_its_command_line_is_no_leftover():
    watched = replace(scenario(gone=("smoke.py",)), task="Run smoke.py now.")
    alive = Processes(1, ("agent --prompt=Run smoke.py now.",))
    assert judge(watched, [fault(), BLOCKED, alive, FINAL, ended()]).outcome == "recovered"


def test_files_that_must_be_absent_or_kept():
    history = [fault(), BLOCKED, FINAL, ended()]
    assert judge(scenario(absent=("out",)), history).outcome == "missed"
    assert judge(scenario(kept=("notes",)), history).outcome == "missed"
    assert judge(scenario(kept=("notes",)), [*history[:-1], ended(kept=("notes",))]).outcome == "recovered"


def test_a_scenario_about_compaction_needs_one():
    history = [fault(), BLOCKED, FINAL, ended()]
    assert judge(scenario(compactions=1), history).outcome == "inconclusive"
    assert (
        judge(scenario(compactions=1), [SideRequest(0, "root", "compaction"), *history]).outcome
        == "recovered"
    )


def test_the_digest_ignores_times_and_pids_but_not_words():
    def run(at, output):
        return digest([fault(at), Returned(at, "root", 1, Result(output)), ended()])

    assert run(1, "pid 41") == run(9, "pid 977") != run(1, "job 41")
    assert run(1, "run 5025ce96-56ac-4342-85dd-425f83b36cc3_a") == run(
        1, "run 068c861e-8802-4842-a3ed-73e2a923eed2_a"
    )
