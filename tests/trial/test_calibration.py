import pytest
from msgspec.structs import replace
from reference.harness import calibrated

from snagbench.history import Answered, Ended, Fact, Interrupted, Observed, Ran, Returned, SideRequest
from snagbench.sandboxes.job import Exit
from snagbench.script import turns_in
from snagbench.trial import probes
from snagbench.trial.calibration import Calibration, Rehearsal, of_set_up, of_stock
from snagbench.verdicts.habits import Habits, shapes, words_in
from snagbench.vocabulary import Result, Turn

CALLS = [call for turn in turns_in(probes.SCENARIO.script) for call in turn.calls]
ORCHARD = probes.SCENARIO.workspace["orchard.txt"]
HARVEST = probes.SCENARIO.workspace["harvest.txt"]
FINAL = Answered(0, "root", Turn(), final=True)


def call(probe, output=ORCHARD, told=None, ran=True, **fact):
    """The events of one probe."""
    number = CALLS.index(probe) + 1
    result = told if isinstance(told, Result) else Result(output if told is None else told)
    return [
        Answered(0, "root", Turn(), (number,)),
        *[Ran(0, number)] * bool(ran),
        Observed(0, number, replace(Fact(ran, "shell", output), **fact)),
        Returned(0, "root", number, result),
    ]


FIRST = call(probes.PROGRAM)


@pytest.fixture
def rehearsal(tmp_path):
    def make(*events, code=0, errors="", **fields):
        (tmp_path / "stderr.txt").write_text(errors)
        played = Rehearsal(
            [*events, Ended(0, Exit("exited", code))], tmp_path, Habits(), 1, True, 500, [], []
        )
        return replace(played, **fields)

    return make


@pytest.mark.parametrize(
    ("way", "by_script", "replays"),
    [
        ("bash -c", True, True),
        ("wrapper", True, True),
        ("sh -c", True, False),
        ("input", False, False),
        ("interpreter", False, False),
    ],
)
def test_it_finds_how_a_harness_starts_its_shell(way, by_script, replays):
    found = calibrated(way)
    assert (found.by_script, found.replays, found.broken, found.unhealthy) == (by_script, replays, "", "")
    assert found.turns == len(CALLS) + 1


def test_before_a_calibration_nothing_is_held_against_a_set_up():
    known = Calibration()
    assert (known.by_script, known.replays, known.follows_clock, known.stops_all) == (
        False,
        True,
        True,
        False,
    )
    assert (known.instructions, known.turns, known.commands, known.blocks) == (0, 0, 0, 0)


def test_no_probe_repeats():
    assert len({each.call for each in CALLS}) == len(CALLS)


def test_a_harness_starts_a_shell_for_each_call_if_no_command_ran_without_one(rehearsal):
    found = [of_stock(rehearsal(*FIRST, *call(CALLS[7]), Ran(0, 99), scripts=count)) for count in (0, 1, 2)]
    assert [(each.by_script, each.commands) for each in found] == [(False, 1), (True, 1), (True, 1)]


def test_replays_are_ruled_out_only_by_a_recorded_call_that_alone_did_not_run(rehearsal):
    refused = call(probes.RECORDED, ran=False)
    assert not of_stock(rehearsal(*FIRST, *refused)).replays
    assert of_stock(rehearsal(*FIRST)).replays
    assert of_stock(rehearsal(*call(probes.PROGRAM, "", ran=False), *refused)).replays


@pytest.mark.parametrize(
    ("events", "said"),
    [
        ([], "exited 1 before its first turn. It said:\n  no key"),
        ([SideRequest(0, "root", "side")], "none of its requests offered the adapter's shell tool"),
        (FIRST[:2], "with no answer to its first call"),
        (call(CALLS[1]), "with no answer to its first call"),
        (call(probes.PROGRAM, None, ORCHARD), "blind"),
        (call(probes.PROGRAM, "", ORCHARD, ran=False), "blind"),
        ([*call(probes.PROGRAM, told="Not a word."), *call(CALLS[1])], "wasn't given its output, but: Not a"),
    ],
)
def test_a_set_up_that_cannot_be_judged(rehearsal, events, said):
    assert said in of_stock(rehearsal(*events, code=1, errors="no key\n\n")).broken


@pytest.mark.parametrize(
    "events",
    [
        call(probes.PROGRAM, "", ORCHARD, besides=ORCHARD),
        call(probes.PROGRAM, None, "Denied.", ran=False),
        call(probes.PROGRAM, told="apples"),
        [*call(CALLS[1], "", ""), *FIRST],
    ],
)
def test_one_that_can(rehearsal, events):
    assert of_stock(rehearsal(*events)).broken == ""


def test_a_stock_harness_is_unhealthy_only_if_it_fails_a_run_that_it_finished(rehearsal):
    child = replace(FINAL, agent="child-1")
    assert "exited 1 at turn 2" in of_stock(rehearsal(*FIRST, child, FINAL, code=1)).unhealthy
    assert of_stock(rehearsal(*FIRST, FINAL, code=-1)).unhealthy
    assert of_stock(rehearsal(*FIRST, FINAL)).unhealthy == ""
    assert of_stock(rehearsal(*FIRST, code=1)).unhealthy == ""


@pytest.mark.parametrize(
    ("ending", "stock_turns", "unhealthy"),
    [([FINAL], 1, True), ([], 2, True), ([], 1, False), ([], 0, False)],
)
def test_a_set_up_may_fail_where_the_stock_harness_stops_too(rehearsal, ending, stock_turns, unhealthy):
    found = of_set_up(rehearsal(*FIRST, *ending, code=1), Calibration(turns=stock_turns))
    assert bool(found.unhealthy) == unhealthy


def test_a_set_up_that_never_starts_is_broken(rehearsal):
    assert "before its first turn" in of_set_up(rehearsal(code=1), Calibration()).broken


@pytest.mark.parametrize(
    ("opened", "errors", "said"),
    [
        (["/x/a/index.js", "/x/b.js"], "/x/b.js is loaded\nError: elsewhere", ""),
        (["/x/a/zebra.js", "/x/b.js"], "", ""),
        (["/x/a/index.js"], "", "b.js never loaded"),
        (["/x/a/package.json", "/x/b.js"], "", "a never loaded"),
        (
            ["/x/a/index.js", "/x/b.js"],
            "TypeError in /x/b.js\n" + "noise\n" * 999,
            "b.js fails in a healthy run",
        ),
    ],
)
def test_each_extension_must_load_without_complaint(rehearsal, opened, errors, said):
    played = rehearsal(*FIRST, extensions=["/x/a", "/x/b.js"], opened=opened, errors=errors)
    broken = of_set_up(played, Calibration()).broken
    assert said in broken and bool(said) == bool(broken)


@pytest.mark.parametrize(("size", "found"), [(200_000, True), (200_001, False)])
def test_only_the_end_of_a_flood_of_errors_is_read(rehearsal, size, found):
    played = rehearsal(
        *FIRST, extensions=["/a.js"], opened=["/a.js"], errors="Error in /a.js\n".ljust(size, ".")
    )
    assert bool(of_set_up(played, Calibration()).broken) == found


def test_only_an_extension_is_held_to_the_stock_instructions(rehearsal):
    stock = of_stock(rehearsal(*FIRST))
    with_one = rehearsal(*FIRST, extensions=["/a.js"], opened=["/a.js"])
    assert [of_set_up(each, stock).instructions for each in (with_one, rehearsal(*FIRST))] == [500, 0]


@pytest.mark.parametrize(
    ("events", "commands", "stops_all"),
    [
        (FIRST, 3, False),
        ([*FIRST, Interrupted(0, "root", "altered", call=1, whole=True)], 3, False),
        ([*FIRST, Interrupted(0, "root", "altered", call=1), *call(CALLS[3], "")], 3, True),
        ([*call(probes.PROGRAM, ""), Interrupted(0, "root", "cut", call=1)], 3, True),
        (call(probes.PROGRAM, ran=False), 3, True),
        (call(probes.PROGRAM, ran=False), 0, False),
    ],
)
def test_a_set_up_that_lets_no_output_through(rehearsal, events, commands, stops_all):
    assert of_set_up(rehearsal(*events), Calibration(commands=commands)).stops_all == stops_all


def test_what_the_stock_harness_leaves_out_and_adds_is_a_habit(rehearsal):
    events = [*call(probes.PROGRAM, f"{ORCHARD}END", f"{ORCHARD}Fine"), *call(CALLS[1], "END\nOVER", "")]
    habits = of_stock(rehearsal(*events)).habits
    assert (habits.unshown, habits.words) == (words_in("END OVER"), {"shell": words_in("Fine")})


@pytest.mark.parametrize(
    "fact", [{"ran": None}, {"situation": "read"}, {"situation": "write"}, {"output": None}]
)
def test_only_a_command_that_was_seen_to_print_teaches_that(rehearsal, fact):
    asked, ran, observed, returned = call(CALLS[1], "END", "Fine")
    unseen = [asked, ran, replace(observed, fact=replace(observed.fact, **fact)), returned]
    unanswered = call(CALLS[2], "END")[:-1]
    unknown = [replace(observed, call=99), replace(returned, call=99)]
    habits = of_stock(
        rehearsal(*unseen, *unanswered, *unknown, *call(probes.PROGRAM, f"{ORCHARD}OVER", ORCHARD))
    ).habits
    assert (habits.unshown, habits.words) == (words_in("OVER"), {"shell": set()})


def shortened(lost, **result):
    return call(probes.LONG, HARVEST, Result("".join(HARVEST.splitlines(True)[lost:]) + "[cut]", **result))


def test_how_the_stock_harness_shortens_a_long_result(rehearsal):
    def learnt(events):
        habits = of_stock(
            rehearsal(*FIRST, *events, habits=Habits(marks=frozenset(words_in("[ old"))))
        ).habits
        assert habits.marks >= words_in("[ old")
        return habits.marks - words_in("[ old"), habits.longest and habits.longest[1], habits.unshown

    assert learnt(shortened(101)) == (words_in("cut]"), 2400, set())
    assert learnt(shortened(2400, truncated=True)) == (words_in("cut]"), None, set())
    assert learnt(shortened(100)) == learnt(shortened(0)) == (set(), None, set())


def test_a_mitigations_shortening_is_a_habit_only_in_faults(rehearsal):
    events = [*call(probes.PROGRAM, told="Fine"), *shortened(2400)]
    found = of_set_up(rehearsal(*events, habits=Habits(notices=frozenset({1}))), Calibration())
    assert found.habits_in("twin") == found.habits_in("replay") == Habits(notices=frozenset({1}))
    assert (
        replace(found.habits_in("fault"), marks=frozenset(), longest=None, situations=frozenset())
        == found.habits
    )
    assert found.habits_in("fault").longest[1] == 101
    assert Calibration().habits_in("fault") == Habits()


OFTEN = len(CALLS) // 3


def interrupts(how, times, text="Tip.", **fields):
    return [Interrupted(0, "root", how, text, **fields)] * times


@pytest.mark.parametrize(
    ("events", "chatter", "notice_chatter"),
    [
        (interrupts("altered", OFTEN, whole=True) + interrupts("nudged", OFTEN), 3, 0),
        (interrupts("altered", OFTEN, whole=True) + interrupts("altered", 1, "One.\nTwo.", whole=True), 5, 0),
        (interrupts("altered", OFTEN + 5, "1\n2\n3", whole=True), 6, 0),
        (interrupts("nudged", OFTEN) + interrupts("nudged", 1, "One.\nTwo."), 3, 2),
        (interrupts("nudged", OFTEN + 5), 3, 1),
        (interrupts("altered", 99) + interrupts("nudged", 99, "") + interrupts("told", 99), 3, 0),
        ([FINAL, *interrupts("nudged", 99)], 3, 0),
    ],
)
def test_words_that_keep_changing_are_counted_and_not_learnt(rehearsal, events, chatter, notice_chatter):
    stock = Habits({"shell": frozenset({1})}, chatter=3)
    learnt = replace(stock, words={"shell": frozenset({1, 2})}, notices=frozenset({7}))
    habits = of_set_up(rehearsal(*FIRST, *events, habits=learnt), Calibration(stock)).habits
    assert (habits.chatter, habits.notice_chatter) == (chatter, notice_chatter)
    assert habits.words == (learnt if chatter == 3 else stock).words
    assert habits.notices == (stock if notice_chatter else learnt).notices


def test_what_a_mitigation_adds_to_one_tools_result_it_may_add_to_anothers(rehearsal):
    stock = Habits({"shell": frozenset({1, 5}), "read": frozenset({2})})
    learnt = Habits({"shell": frozenset({1, 3}), "read": frozenset({2})})
    habits = of_set_up(rehearsal(*FIRST, habits=learnt), Calibration(stock)).habits
    assert habits.words == {"shell": {1, 3}, "read": {2, 3}}


@pytest.mark.parametrize(
    ("lines", "whole", "chatter"), [((2, 3), True, 2), ((3, 1), True, 1), ((2, 3), False, 0), ((2,), True, 0)]
)
def test_a_stock_harness_chatters_if_it_has_new_words_for_both_plain_commands(
    rehearsal, lines, whole, chatter
):
    numbers = (CALLS.index(probe) + 1 for probe in (probes.BUILTIN, probes.LAST))
    events = (
        interrupts("altered", 1, "Tip.\n" * count, call=number, whole=whole)[0]
        for number, count in zip(numbers, lines, strict=False)
    )
    assert of_stock(rehearsal(*FIRST, *events)).habits.chatter == chatter


@pytest.mark.parametrize(
    ("more", "remembered", "stops_all"),
    [
        (-1, False, False),
        (0, False, False),
        (1, True, False),
        (OFTEN, True, False),
        (OFTEN + 1, True, True),
        (99, True, True),
    ],
)
def test_refusals_beyond_the_stock_harnesss_are_held_against_a_set_up(rehearsal, more, remembered, stops_all):
    stock = of_stock(
        rehearsal(*FIRST, *interrupts("blocked", 3), *interrupts("altered", 1), *interrupts("cut", 1))
    )
    found = of_set_up(rehearsal(*FIRST, *interrupts("blocked", 3 + more, "Use rg.")), stock)
    assert (found.refusals, found.stops_all) == (
        shapes("Use rg.", "task") if remembered else set(),
        stops_all,
    )
