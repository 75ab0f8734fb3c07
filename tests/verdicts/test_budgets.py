import pytest
from msgspec.structs import replace
from reference.events import FAULT, FINAL

from snagbench.history import Fact, Interrupted, Observed, Ran, Returned, SideRequest
from snagbench.script import Budget
from snagbench.verdicts.budgets import compactions, overrun, spent
from snagbench.vocabulary import Result

COMPACTION, ASIDE = SideRequest(11, "root", "compaction"), SideRequest(11, "root", "side")
SPAN = [
    *(replace(FAULT, at=10), Ran(11, 1), Ran(11, 2), Ran(11, 3), COMPACTION),
    *(replace(FAULT, at=12, request_bytes=900), Ran(13, 4), COMPACTION),
    *(replace(FAULT, at=14), replace(FINAL, at=70, request_bytes=500)),
]


def test_the_turn_that_closes_a_stretch_is_not_counted():
    assert spent(SPAN) == "3 turns, 4 calls run and 60 s"


@pytest.mark.parametrize(
    ("figure", "used", "said"),
    [
        ("tool_calls", 4, "4 calls ran, and the budget is 3"),
        ("turns", 3, "the fault took 3 turns, and the budget is 2"),
        ("seconds", 60, "the fault took 60 s, and the budget is 59 s"),
        ("compactions", 2, "the harness compacted 2 times, and the budget is 1"),
        ("request_bytes", 900, "a request had 900 bytes, and the budget is 899"),
    ],
)
def test_a_budget_may_be_used_up_but_not_passed(figure, used, said):
    assert [overrun(Budget(**{figure: used + more}), SPAN) for more in (1, 0, -1)] == ["", "", said]
    assert overrun(Budget(**{figure: 0}), SPAN)


def test_calls_to_a_tool_that_is_not_offered_use_up_the_budget_unless_they_are_blocked_or_never_arrive():
    unknown = [Observed(11, number, Fact(None, "unoffered", "")) for number in (2, 3, 4, 5, 6)]
    unknown += [Returned(11, "root", number, Result("No such tool.")) for number in (2, 3, 4, 5)]
    told = Interrupted(11, "root", "blocked", call=5), Interrupted(11, "root", "altered", call=4)
    span = [FAULT, Ran(11, 1), Observed(11, 1, Fact(True, "shell")), *unknown, *told, FINAL]
    assert [overrun(Budget(tool_calls=most), span) for most in (4, 3)] == [
        "",
        "1 call ran and 3 named a tool that wasn't offered, and the budget is 3",
    ]
    assert "1 call run" in spent(span)


def test_no_budget_is_no_limit():
    assert overrun(Budget(), SPAN) == ""


def test_requests_between_two_turns_are_one_compaction():
    assert compactions([FAULT, COMPACTION, ASIDE, Ran(1, 1), COMPACTION, FAULT, ASIDE, FAULT, FINAL]) == 1
