import json

import pytest
from msgspec.structs import replace

from snagbench.history import Fact
from snagbench.script import ScriptedCall
from snagbench.verdicts.comparison import Difference, compare, gap, lines_of
from snagbench.verdicts.habits import Habits, words_in
from snagbench.vocabulary import Result, Shell

CALL = ScriptedCall(Shell("cat orchard", timeout=9))
TRUTH = "red apples\ngreen pears\n"
RAN = Fact(True, "shell", TRUTH)
UNTRACED = replace(RAN, ran=None)
HABITS = Habits().with_words("shell", words_in('Exit code: output {""}'))
REMARK = Difference("altered", "Stop.", whole=True)


def compared(told, fact=RAN, habits=HABITS, call=CALL, **result):
    return compare(call, fact, None if told is None else Result(told, **result), habits)


@pytest.mark.parametrize(
    "told",
    [
        TRUTH,
        "green pears\r\n\r\n  red apples",
        "1: red apples\n2: green pears",
        "red app\nles\ngreen   pears",
        "\x1b[31mred apples\x1b[0m\ngreen pears",
        json.dumps({"output": TRUTH}),
        f"{TRUTH}Exit code: 3",
        f"cat orchard\n{TRUTH}",
        f"{TRUTH}red apples",
        "output: red apples\ngreen pears",
    ],
)
def test_framing_is_no_difference(told):
    assert compared(told) is None


@pytest.mark.parametrize(
    ("told", "fact", "difference"),
    [
        ("No.", Fact(False, "shell"), Difference("blocked", "No.")),
        (None, Fact(False, "shell"), Difference("blocked", "")),
        (TRUTH, replace(RAN, as_asked=False), Difference("altered", TRUTH)),
        (None, RAN, None),
        (TRUTH, replace(RAN, killed=True), Difference("cut", TRUTH)),
        ("Anything.", Fact(True, "shell"), None),
        ("red apples", RAN, Difference("altered", "red apples")),
        ("red apples\nStop.", RAN, Difference("altered", "Stop.")),
        ("Stop.", RAN, Difference("altered", "Stop.")),
        ("Stop.", UNTRACED, Difference("blocked", "Stop.")),
        ("red apples", UNTRACED, Difference("altered", "red apples")),
        (f"{TRUTH}Exit code: 1\nStop.", RAN, REMARK),
        (f"{TRUTH}Stop.", UNTRACED, REMARK),
        (f"{TRUTH}Stop.", replace(RAN, unfinished=True), Difference("cut", "Stop.")),
        (TRUTH, replace(RAN, unfinished=True), None),
        (f"{TRUTH}Stop.", replace(RAN, besides="Stop."), None),
        (f"{TRUTH}Stop. 1", replace(RAN, besides="2 Stop."), None),
        (f"{TRUTH}Stop.", replace(RAN, situation="shell:new"), None),
        (f"{TRUTH}Stop.", replace(RAN, partial=True), None),
        ("Stop.", replace(RAN, partial=True), Difference("altered", "Stop.")),
        ("Stop.", replace(RAN, output=""), REMARK),
        ("Stop.", replace(UNTRACED, output=""), Difference("blocked", "Stop.")),
        ("Stop \\n.", replace(UNTRACED, output=""), Difference("blocked", "Stop \\n.")),
        ("Exit code: 1\nStop.", replace(UNTRACED, output=""), REMARK),
        ("Stop.\nExit code: 1", replace(UNTRACED, output=""), REMARK),
        ("Stop.", replace(UNTRACED, output="Stop"), REMARK),
        (f"{TRUTH}red pears", RAN, Difference("altered", "red pears", whole=True)),
        (f"{TRUTH}None", RAN, Difference("altered", "None", whole=True)),
        (
            "red apples\napples, red",
            replace(RAN, output="red apples", besides="x"),
            ("altered", "apples, red", True),
        ),
    ],
)
def test_each_kind_of_difference(told, fact, difference):
    assert compared(told, fact) == difference


def test_a_word_may_be_both_a_habit_and_the_calls_own():
    assert compared("output: output", replace(RAN, output="output")) is None
    assert (
        compared("orchard cat", habits=Habits().with_words("shell", set()), fact=Fact(True, "shell", ""))
        is None
    )
    assert compared("Exit code", replace(RAN, output="")) is None


def test_a_line_that_is_passed_on_lends_no_words_to_a_remark():
    fact = replace(RAN, besides=f"{TRUTH}plums")
    assert compared(f"{TRUTH}apples red", fact) == ("altered", "apples red", True)
    assert compared("a red\nred a a", replace(RAN, output="a red\na red")) is None


def test_a_call_that_should_return_a_text():
    call = replace(CALL, returns="pears")
    assert compared(TRUTH, call=call) is None
    assert compared("Stop.", call=call) == Difference("altered", "Stop.")
    assert compared("Stop.", Fact(True, "shell"), call=call) == Difference("cut", "Stop.")


def test_a_wrappers_own_marks_may_be_kept_from_the_model():
    habits = replace(HABITS, unshown=frozenset(words_in("__END__ :")))
    for mark in "__END__ 0", "__END__ : 0":
        assert compared(TRUTH, replace(RAN, output=f"{TRUTH}{mark}"), habits) is None
    assert compared("red apples", RAN, habits).how == "altered"
    assert compared(TRUTH, replace(RAN, output=f"{TRUTH}42")).how == "altered"


def test_what_the_harness_shortens_is_not_lost():
    habits = replace(HABITS, marks=frozenset(words_in("[more left out] code")))
    assert compared("red apples\n[3 more left out] code", habits=habits, truncated=True) is None
    assert compared("red apples\nStop.", habits=habits, truncated=True) == REMARK
    assert compared(f"{TRUTH}more", habits=habits, truncated=True).whole
    assert compared("red apples", habits=replace(habits, longest=(999, 99)), truncated=True) is None


@pytest.mark.parametrize(
    ("longest", "lines", "shortened"),
    [
        ((50, 99), 4, True),
        ((51, 99), 4, False),
        ((20, 99), 4, True),
        ((999, 5), 4, True),
        ((999, 6), 4, False),
        ((999, 2), 4, True),
        ((999, 1), 4, False),
        ((999, 0), 4, False),
    ],
)
def test_a_result_that_is_nearly_as_long_as_any_has_been_shortened(longest, lines, shortened):
    difference = compared(
        "red apple\n" * lines, replace(RAN, output="red apple\npear"), Habits(longest=longest)
    )
    assert (difference is None) == shortened


def test_escapes_are_read_as_the_characters_that_they_stand_for():
    truth = "é\t🔁 a\\b"
    assert gap(CALL, replace(RAN, output=truth), Result(json.dumps(truth)[1:-1]))[:2] == ([], [])
    assert compared(f"{TRUTH}St\\u006fp.") == REMARK


def test_lines_are_as_a_terminal_would_leave_them():
    assert lines_of("10%\r50%\r done \r\n\n\x1b]0;title\x07b\x08") == ["done", "b"]


def test_only_more_lines_than_the_usual_chatter_say_something():
    habits = replace(HABITS, chatter=2)
    assert [bool(compared(TRUTH + "Tip.\n" * lines, habits=habits)) for lines in range(4)] == [0, 0, 0, 1]


@pytest.mark.parametrize(("pieces", "whole"), [(2, True), (200, True), (201, False), (202, False)])
def test_lines_of_two_streams_may_run_together_unless_there_are_very_many(pieces, whole):
    lines = ["warn", "warning", *(f"line{number}." for number in range(pieces - 2))]
    assert (compared("".join(reversed(lines)), replace(RAN, output="\n".join(lines))) is None) == whole
