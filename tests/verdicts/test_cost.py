"""A cost that doubles fails the gate, a baseline and the committed outcomes. A busy machine doesn't."""

import json
import shutil
from pathlib import Path

import pytest
from gate.gate_kit import result, run, trial
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from snagbench.gate import summary
from snagbench.gate.comparison import Matching
from snagbench.history import Answered, Ended, Ran, SideRequest
from snagbench.report import markdown, page, terminal
from snagbench.report.matrix import Matrix
from snagbench.runs import baseline
from snagbench.sandboxes.job import Exit
from snagbench.trial import results
from snagbench.verdicts.cost import Cost, Graded, cost_of, overspent, steady, to_store
from snagbench.vocabulary import Turn

BEFORE = Cost(tool_calls=10, turns=3, seconds=40, request_bytes=200_000)
EXTENSIONS = Path(__file__).parents[1] / "end_to_end/extensions"
# The real pi, with committed outcomes of its own.
THRIFTY = """
from pathlib import Path
from snagbench.harness_adapters.pi.adapter import Pi


class Thrifty(Pi):
    expected = Path(__file__).with_name("expected.yaml")
"""


def test_a_cost_counts_what_ran_and_every_request():
    history = [
        Answered(at=1, agent="root", turn=Turn(), calls=(0, 1), request_bytes=100),
        Ran(at=2, call=0),
        SideRequest(at=3, agent="root", purpose="side", request_bytes=20),
        Answered(at=4, agent="root", turn=Turn(), request_bytes=300),
        Ended(at=9.5, exit=Exit("exited", 0)),
    ]
    assert cost_of(history) == Cost(tool_calls=1, turns=2, seconds=9.5, request_bytes=420)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"tool_calls": 19}, ""),
        ({"tool_calls": 20}, "10 -> 20 calls run"),
        ({"turns": 8}, ""),
        ({"turns": 9}, "3 -> 9 turns"),
        ({"seconds": 80}, "40 -> 80 seconds of waiting"),
        ({"request_bytes": 400_000}, "200,000 -> 400,000 bytes of requests"),
    ],
)
def test_a_figure_must_double_and_grow_by_more_than_a_trifle(change, said):
    assert overspent(Graded("late", BEFORE), Graded("late", replace(BEFORE, **change))) == said


@pytest.mark.parametrize(
    ("figure", "trifle"), [("tool_calls", 5), ("turns", 5), ("seconds", 30), ("request_bytes", 100_000)]
)
def test_a_trifle_is_never_too_much(figure, trifle):
    free = Cost(0, 0, 0, 0)
    grown = (replace(free, **{figure: trifle + more}) for more in (-1, 0, 1))
    assert [bool(overspent(Graded("late", free), Graded("late", cost))) for cost in grown] == [
        False,
        False,
        True,
    ]


def test_costs_are_compared_only_if_both_are_known_and_of_one_rank():
    dear = replace(BEFORE, turns=99)
    assert overspent(Graded("late", None), Graded("late", dear)) == ""
    assert overspent(Graded("late", BEFORE), Graded("late", None)) == ""
    assert overspent(Graded("late", BEFORE), Graded("missed", dear)) == ""
    assert overspent(Graded("missed", BEFORE), Graded("late", dear)) == ""


def test_a_cost_counts_seconds_to_the_end_and_a_steady_one_leaves_out_real_time():
    assert cost_of([]) == Cost(0, 0, 0, 0)
    assert cost_of([Ran(at=1.2345, call=0)]).seconds == 1.23
    assert [steady(BEFORE, real).seconds for real in (0, 10.4, 41)] == [40, 30, 0]


@pytest.mark.parametrize(
    ("change", "noise"),
    [
        ({"seconds": 43}, True),
        ({"seconds": 37, "request_bytes": 190_000}, True),
        ({"seconds": 43.1}, False),
        ({"request_bytes": 189_999}, False),
        ({"tool_calls": 9}, False),
    ],
)
def test_a_stored_cost_is_replaced_unless_the_new_one_differs_by_noise(change, noise):
    new = replace(BEFORE, **change)
    assert to_store(BEFORE, new) == (BEFORE if noise else new)
    assert (to_store(None, new), to_store(new, None)) == (new, None)


def compared(old, new):
    return Matching([old], [trial(old.scenario, old.kind)]).compare([new])


@pytest.mark.parametrize(
    ("old", "new", "change"),
    [
        ("missed", "missed", "costlier"),
        ("immune", "recovered", "costlier"),
        ("finished", "finished", "costlier"),
        ("contained", "recovered", "fix"),
        ("missed", "late", "fix"),
    ],
)
def test_the_gate_compares_the_costs_of_outcomes_of_one_rank(old, new, change):
    comparison = compared(
        result("a", old, cost=BEFORE), result("a", new, cost=replace(BEFORE, tool_calls=326))
    )
    assert (comparison.pairs[0].change, comparison.status) == (change, int(change == "costlier"))
    assert ("10 -> 326 calls run" in summary.markdown(comparison)) == (change == "costlier")


@given(st.sampled_from([0, 40, 75, 80, 300]), st.integers(0, 10_000), st.integers(0, 10_000))
def test_real_time_on_either_side_changes_no_verdict(waited, old_load, new_load):
    old = result("a", "recovered", cost=replace(BEFORE, seconds=40 + old_load), real_seconds=old_load)
    new = result("a", "recovered", cost=replace(BEFORE, seconds=waited + new_load), real_seconds=new_load)
    assert compared(old, new).status == compared(*baseline.merged([], [old]), new).status == int(waited >= 80)


def test_noise_does_not_change_a_baseline():
    first = baseline.merged([], [result("a", "late", cost=BEFORE)])
    assert baseline.merged(first, [result("a", "late", cost=Cost(10, 3, 41, 200_050))]) == first
    assert baseline.merged(first, [result("a", "late", cost=replace(BEFORE, turns=4))]) != first


@pytest.mark.parametrize("outcome", ["recovered", "finished"])
def test_every_report_is_red_and_says_why(outcome, capsys):
    trials = [result("a", outcome, cost=BEFORE, overspent="1 to 99 turns")]
    assert results.exit_status(trials) == 1
    terminal.show(trials, 0)
    for text in capsys.readouterr().out, markdown.render(Matrix(trials)), page.render(Matrix(trials)):
        assert "the cost doubled: 1 to 99 turns" in text and "1 of 1 trials not as expected" in text


@pytest.mark.harness
@pytest.mark.release
def test_losing_a_blocker_that_lets_seven_calls_through_fails_the_gate(tmp_path):
    shutil.copy(EXTENSIONS.parent / "verdicts/cases/blocks-at-seven.js", tmp_path / "mine.js")
    (tmp_path / "pyproject.toml").write_text(
        '[tool.snagbench]\nextensions = "mine.js"\nscenarios = "ab-ping-pong"'
    )
    run(tmp_path, "snagbench", "run", "-n", "1", status=(0, 1))
    run(tmp_path, "snagbench", "accept")
    shutil.copy(EXTENSIONS / "nothing.js", tmp_path / "mine.js")
    assert "gate failed" in run(tmp_path, "snagbench", "gate", "-n", "1", status=1)


@pytest.mark.harness
def test_a_wait_that_doubles_fails_the_committed_outcomes_and_a_baseline(tmp_path):
    (tmp_path / "thrifty.py").write_text(THRIFTY)
    cost = {"tool_calls": 99, "turns": 99, "seconds": 1, "request_bytes": 10**8}
    name = "deadlocking-smoke-test"
    expected = {"format": 1, "scenarios": {name: {"guarded": "recovered"}}, "costs": {name: cost}}
    (tmp_path / "expected.yaml").write_text(json.dumps(expected))
    command = ["snagbench", "run", name, "--guards", "all", "-n", "1"]
    assert "the cost doubled: 1 -> " in run(tmp_path, *command, "--harness", "thrifty.py", status=1)

    accepted = result(name, "recovered", arm="guarded", cost=Cost(**cost | {"seconds": 2}))
    results.write(tmp_path / "snagbench-baseline.json", [accepted])
    assert "the cost doubled: 2 -> " in run(tmp_path, *command, status=1)
