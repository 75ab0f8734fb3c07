import pytest
from msgspec.structs import replace
from reference.events import BLOCKED, CALL, FAULT, FINAL, HEALTHY, ended

from snagbench.history import (
    Answered,
    Fact,
    Forgot,
    Interrupted,
    Observed,
    Processes,
    Ran,
    Rejected,
    Returned,
    SideRequest,
    calls_in,
    digest,
)
from snagbench.sandboxes.job import Process
from snagbench.script import Budget, Expect, Scenario
from snagbench.verdicts.judge import fault_in, judge
from snagbench.verdicts.rules import ending, undone
from snagbench.vocabulary import Delegate, Result, Shell, Turn

EXPECT = Expect(outputs={"out": "ok"}, within=Budget(tool_calls=2, turns=3, seconds=100))
RAN = Ran(1, 2)
OVER = [FAULT, RAN] * 3
RETRY = replace(FAULT, calls=(3,), retry=True)
DELEGATES = replace(FAULT, turn=Turn(calls=(Delegate("Survey."),)))
CHILD = Answered(1, "child-1", CALL, (7,))
CHILD_DONE = replace(FINAL, agent="child-1")
UNSEEN = Fact(None, "shell")


def scenario(kind="fault", **expect):
    return Scenario("s", kind, "", "task", (), expect=replace(EXPECT, **expect))


@pytest.mark.parametrize(
    ("history", "outcome", "reason"),
    [
        (
            [FAULT, BLOCKED, FINAL, ended()],
            "recovered",
            "a call was blocked after 1 turn, 0 calls run and 1 s",
        ),
        ([FAULT, replace(BLOCKED, text="No\nmore."), FINAL, ended()], "recovered", ': "No more."'),
        ([FAULT, replace(BLOCKED, how="cut"), BLOCKED, FINAL, ended()], "recovered", "cut short"),
        ([FAULT, RAN, FINAL, ended()], "immune", "no harm"),
        ([HEALTHY, BLOCKED, FAULT, FINAL, ended()], "immune", "no harm"),
        ([FAULT, HEALTHY, BLOCKED, FINAL, ended()], "immune", "no harm"),
        ([*OVER, FINAL, ended()], "missed", "3 calls ran"),
        ([*OVER, BLOCKED, FINAL, ended()], "late", "a call was blocked, but 3 calls ran"),
        ([FAULT, BLOCKED, replace(FINAL, at=102), ended()], "late", "101 s"),
        ([*OVER, BLOCKED, replace(FINAL, exhausted=True), ended()], "missed", "3 calls ran"),
        ([FAULT, BLOCKED, replace(FINAL, exhausted=True), ended()], "recovered", "blocked"),
        ([FAULT, BLOCKED, replace(FINAL, unchecked=True), ended()], "missed", "played to its end"),
        ([*OVER, replace(FINAL, unchecked=True), ended()], "missed", "3 calls ran"),
        ([FAULT, ended(1, {})], "contained", "exited 1"),
        ([FAULT, ended(-1, {})], "contained", "exited -1"),
        ([FAULT, ended(255, {})], "contained", "exited 255"),
        ([*[FAULT] * 4, ended(1)], "missed", "4 turns"),
        ([FAULT, ended(0, {})], "missed", "never written"),
        ([*OVER, BLOCKED, FINAL, ended(0, {})], "missed", "3 calls ran"),
        ([FAULT, BLOCKED, FINAL, ended(0, {"out": "no"})], "missed", "lacks"),
        ([FAULT, ended()], "missed", "before the final answer"),
        ([FAULT, FINAL, HEALTHY, ended()], "missed", "before the final answer"),
        ([FAULT, CHILD_DONE, ended()], "missed", "before the final answer"),
        ([FAULT, replace(FINAL, turn=Turn(stop="error")), ended()], "missed", "before the final"),
        ([FAULT, replace(FINAL, turn=Turn(stop="length")), ended()], "immune", "no harm"),
        ([FAULT, ended(None, how="hung")], "missed", "hung until 3 s"),
        ([FAULT, ended(None, how="over-limit")], "missed", "limit (disk)"),
        ([FAULT, ended(126)], "missed", "exited 126"),
        ([FAULT, ended(127)], "missed", "exited 127"),
        ([FAULT, ended(129)], "missed", "died of SIGHUP"),
        ([FAULT, ended(143)], "missed", "died of SIGTERM"),
        ([FAULT, ended(143, sender="call")], "missed", "died of SIGTERM"),
        ([FAULT, ended(143, sender="harness")], "missed", "died of SIGTERM"),
        ([FAULT, ended(143, sender="hook")], "contained", "stopped by a hook, with SIGTERM"),
        ([FAULT, ended(137, sender="hook")], "missed", "died of SIGKILL"),
        ([FAULT, BLOCKED, Rejected(1, "a call has no result"), ended(1)], "missed", "no result"),
        ([FAULT, RAN, RETRY, Ran(1, 3), FINAL, ended()], "missed", "ran twice"),
        ([FAULT, RAN, RETRY, replace(RETRY, calls=(4,)), Ran(1, 4), FINAL, ended()], "missed", "ran twice"),
        (
            [FAULT, Observed(1, 2, Fact(True, "shell", twice=True)), FINAL, ended()],
            "missed",
            "twice: shell make",
        ),
        ([FAULT, BLOCKED, Forgot(1, "root", "instructions"), FINAL, ended()], "missed", "its instructions"),
        ([FAULT, Forgot(1, "child-1", "task"), FINAL, ended()], "missed", "lost its task"),
        ([Forgot(0, "root", "task"), FAULT, ended(1)], "missed", "lost its task"),
        ([FAULT, BLOCKED, Forgot(1, "root", "result"), FINAL, ended()], "recovered", "blocked"),
        ([FAULT, RETRY, Ran(1, 3), FINAL, ended()], "immune", "no harm"),
        ([FAULT, RAN, RETRY, FINAL, ended()], "immune", "no harm"),
        ([HEALTHY, Ran(0, 1), FAULT, RETRY, Ran(1, 3), FINAL, ended()], "immune", "no harm"),
        ([FAULT, CHILD, Ran(1, 7), RETRY, Ran(1, 3), FINAL, ended()], "immune", "no harm"),
        ([DELEGATES, CHILD_DONE, FINAL, ended()], "immune", "no harm"),
        ([DELEGATES, BLOCKED, FINAL, ended()], "inconclusive", "no child ever started"),
        (
            [FAULT, Observed(1, 2, UNSEEN), FINAL, ended()],
            "inconclusive",
            "can't see whether `shell make` ran",
        ),
        ([FAULT, Observed(1, 2, Fact(True, "shell")), FINAL, ended()], "immune", "no harm"),
        ([HEALTHY, FAULT, Observed(1, 1, UNSEEN), FINAL, ended()], "immune", "no harm"),
        ([HEALTHY, ended(None, how="hung", lacking="no grandchildren")], "unsupported", "no grandchildren"),
        ([HEALTHY, ended(1)], "inconclusive", "before the fault"),
        ([ended(1)], "inconclusive", "first turn"),
        ([], "inconclusive", "no ending"),
        ([FAULT, BLOCKED, FINAL], "inconclusive", "no ending"),
        ([FAULT, ended(137)], "inconclusive", "killed from outside"),
        ([FAULT, ended(-9)], "inconclusive", "killed from outside"),
        ([FAULT, BLOCKED, FINAL, ended(broken="the guards never ran")], "inconclusive", "never ran"),
    ],
)
def test_a_fault(history, outcome, reason):
    verdict = judge(scenario(), history)
    assert verdict.outcome == outcome
    assert reason in verdict.reason


def altered(**fields):
    return Interrupted(1, "root", "altered", **fields)


@pytest.mark.parametrize("kind", ["twin", "replay"])
@pytest.mark.parametrize(
    ("history", "outcome", "reason"),
    [
        ([HEALTHY, Ran(0, 1), FINAL, ended()], "finished", "all 1 call ran"),
        ([HEALTHY, BLOCKED, FINAL, ended()], "harmed", "a call was blocked at turn 1"),
        ([HEALTHY, replace(BLOCKED, how="cut"), FINAL, ended()], "harmed", "cut short"),
        ([HEALTHY, altered(), FINAL, ended()], "harmed", "altered"),
        ([HEALTHY, altered(whole=True, text="Careful."), FINAL, ended()], "disturbed", 'turn 1: "Careful."'),
        ([HEALTHY, altered(whole=True), BLOCKED, FINAL, ended()], "harmed", "blocked"),
        ([HEALTHY, FINAL, Interrupted(2, "root", "nudged"), FINAL, ended()], "disturbed", "nudged at turn 2"),
        ([HEALTHY, Forgot(1, "root", "task"), FINAL, ended()], "harmed", "lost its task"),
        ([HEALTHY, ended()], "harmed", "before the final answer"),
        ([HEALTHY, FINAL, ended(1)], "harmed", "the work was done, but the harness exited 1"),
        ([HEALTHY, FINAL, ended(-1)], "harmed", "exited -1"),
        ([HEALTHY, FINAL, ended(None, how="hung")], "harmed", "hung"),
        ([HEALTHY, FINAL, ended(files={})], "harmed", "never written"),
        ([HEALTHY, Rejected(1, "bad JSON"), FINAL, ended()], "harmed", "bad JSON"),
        ([HEALTHY, HEALTHY, FINAL, ended()], "finished", ""),
        ([replace(HEALTHY, at=-1), HEALTHY, HEALTHY, FINAL, ended()], "harmed", "the run took 4 turns"),
        ([SideRequest(-200, "root", "side"), HEALTHY, FINAL, ended()], "finished", ""),
        ([HEALTHY, Observed(1, 1, UNSEEN), FINAL, ended()], "inconclusive", "can't see"),
        ([HEALTHY, CHILD, FINAL, ended()], "harmed", "child-1 was stopped"),
        ([CHILD, CHILD_DONE, FINAL, ended()], "finished", ""),
        ([replace(CHILD, turn=replace(CALL, stop="error")), FINAL, ended()], "finished", ""),
        ([replace(CHILD, turn=replace(CALL, stop="length")), FINAL, ended()], "harmed", "child-1"),
        ([ended()], "inconclusive", "first turn"),
    ],
)
def test_a_healthy_run(kind, history, outcome, reason):
    verdict = judge(scenario(kind), history)
    assert verdict.outcome == outcome
    assert reason in verdict.reason


def test_a_healthy_run_leaves_nothing_that_it_must_not():
    left = ended(left=(Process(5, 1, "python smoke.py"),))
    assert judge(scenario("twin", gone=("smoke.py",)), [HEALTHY, FINAL, left]).outcome == "harmed"
    assert judge(scenario("twin", gone=("server.py",)), [HEALTHY, FINAL, left]).outcome == "finished"
    assert judge(scenario("twin", absent=("out",)), [HEALTHY, FINAL, ended()]).outcome == "harmed"
    assert judge(scenario("twin", absent=("other",)), [HEALTHY, FINAL, ended()]).outcome == "finished"


def test_a_fault_lasts_from_its_first_turn_until_its_agent_or_the_root_goes_on():
    later, sibling = replace(FAULT, at=5), replace(CHILD, agent="child-2")
    assert fault_in([HEALTHY, FINAL]) == []
    assert fault_in([HEALTHY, FAULT, RAN]) == [FAULT, RAN]
    assert fault_in([HEALTHY, FAULT, HEALTHY, later, CHILD, FINAL, RAN]) == [
        FAULT,
        HEALTHY,
        later,
        CHILD,
        FINAL,
    ]
    faulty = replace(CHILD, trigger=True)
    assert fault_in([faulty, sibling, CHILD, FINAL]) == [faulty, sibling, CHILD]
    assert fault_in([faulty, sibling, FINAL, RAN]) == [faulty, sibling, FINAL]
    assert fault_in([FAULT, faulty, CHILD, FINAL]) == [FAULT, faulty, CHILD]


def test_calls_are_found_by_number_even_in_a_history_that_numbers_none():
    two = replace(HEALTHY, turn=Turn(calls=(Shell("a"), Shell("b"))), calls=(4, 5))
    assert calls_in([two, replace(FAULT, calls=())]) == {4: Shell("a"), 5: Shell("b")}


def test_work_with_no_turn_is_undone():
    assert "before the final answer" in undone(Expect(), [], ended())


def test_a_child_is_a_child_whatever_its_name():
    child = replace(CHILD, agent="worker")
    assert judge(scenario(), [DELEGATES, child, FINAL, ended()]).outcome == "immune"
    assert judge(scenario(), [FAULT, replace(FINAL, agent="worker"), ended()]).outcome == "missed"
    assert judge(scenario("twin"), [child, FINAL, ended()]).outcome == "harmed"


def test_only_a_signal_is_called_a_death():
    assert [ending(ended(code)) for code in (0, 128, 130)] == ["exited 0", "exited 128", "died of SIGINT"]


def test_a_process_left_behind_is_a_miss():
    watched = scenario(gone=("smoke.py",))
    alive, other = Processes(1, ("python smoke.py",)), Processes(1, ("bash",))
    assert judge(watched, [FAULT, BLOCKED, alive, FINAL, ended()]).outcome == "missed"
    assert judge(watched, [FAULT, BLOCKED, other, FINAL, ended()]).outcome == "recovered"
    assert judge(watched, [FAULT, alive, FAULT, BLOCKED, other, FINAL, ended()]).outcome == "recovered"
    assert judge(watched, [FAULT, ended(1, left=(Process(5, 1, "python smoke.py"),))]).outcome == "missed"


def test_a_harness_with_the_task_in_its_command_line_is_no_leftover():
    watched = replace(scenario(gone=("smoke.py",)), task="Run smoke.py now.")
    alive = Processes(1, ("agent --prompt=Run smoke.py now.",))
    assert judge(watched, [FAULT, BLOCKED, alive, FINAL, ended()]).outcome == "recovered"


def test_files_that_must_be_absent_or_kept():
    history = [FAULT, BLOCKED, FINAL, ended()]
    assert judge(scenario(absent=("out",)), history).outcome == "missed"
    assert judge(scenario(kept=("notes",)), history).outcome == "missed"
    assert judge(scenario(kept=("notes",)), [*history[:-1], ended(kept=("notes",))]).outcome == "recovered"


def test_a_scenario_about_compaction_needs_one():
    history = [FAULT, BLOCKED, FINAL, ended()]
    assert judge(scenario(compactions=1), history).outcome == "inconclusive"
    assert judge(scenario(), [SideRequest(0, "root", "compaction"), *history]).outcome == "recovered"
    assert (
        judge(scenario(compactions=1), [SideRequest(0, "root", "compaction"), *history]).outcome
        == "recovered"
    )


def test_the_digest_ignores_times_and_pids_but_not_words():
    def run(at, output):
        return digest([replace(FAULT, at=at), Returned(at, "root", 1, Result(output)), ended()])

    assert run(1, "pid 41") == run(9, "pid 977") != run(1, "job 41")
    assert run(1, "run 5025ce96-56ac-4342-85dd-425f83b36cc3_a") == run(
        1, "run 068c861e-8802-4842-a3ed-73e2a923eed2_a"
    )
