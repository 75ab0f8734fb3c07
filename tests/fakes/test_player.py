import pytest
from msgspec.structs import replace
from snagbench.fakes.player import Feedback, Player

from snagbench.script import Branch, Repeat, ScriptedCall, ScriptedTurn
from snagbench.vocabulary import Shell


def call(name):
    return ScriptedTurn(text=name, calls=(ScriptedCall(Shell(name)),))


def played(script, feedback):
    player = Player(script)
    return [player.next(item).text for item in feedback]


QUIET, STOPPED = Feedback(), Feedback(interrupted=True)
ROUNDS = ((call("a"), call("b")),) * 2
LOOP = (
    Repeat(ROUNDS, True, otherwise=(ScriptedTurn(text="gave up"),)),
    call("fix"),
    ScriptedTurn(text="done"),
)


def test_a_loop_is_left_at_the_first_interruption():
    assert played(LOOP, [QUIET, QUIET, QUIET, STOPPED, QUIET]) == ["a", "b", "a", "fix", "done"]


def test_a_loop_that_nothing_stops_ends_the_script_even_if_that_ending_is_refused():
    assert played(LOOP, [QUIET] * 5 + [STOPPED]) == ["a", "b", "a", "b", "gave up", "gave up"]


def test_a_loop_goes_on_while_nothing_is_heard():
    assert played(LOOP, [Feedback(text="fine")] * 3) == ["a", "b", "a"]


def test_a_stubborn_loop_ignores_interruptions():
    assert played((Repeat(ROUNDS), ScriptedTurn(text="done")), [STOPPED] * 5) == ["a", "b", "a", "b", "done"]


def test_a_branch_reads_the_last_result():
    script = (call("a"), Branch(("failed",), (call("retry"),), (call("trust"),)))
    assert played(script, [QUIET, Feedback(text="It FAILED")]) == ["a", "retry"]
    assert played(script, [QUIET, Feedback(text="fine")]) == ["a", "trust"]


def test_a_branch_with_no_words_asks_whether_the_turn_was_interrupted():
    script = (call("a"), Branch((), (call("retry"),), (call("trust"),)))
    assert [played(script, [QUIET, feedback])[1] for feedback in (STOPPED, QUIET)] == ["retry", "trust"]


def test_a_turn_is_told_if_any_branch_on_the_way_to_it_found_its_words():
    inner = Branch(("again",), (), (call("b"),))
    player = Player((call("a"), Branch(("Failed", "error"), (inner,)), call("c"), Branch(("x",)), call("d")))
    assert not player.told
    assert [(player.next(Feedback(text="failed")).text, player.told) for _ in range(4)] == [
        ("a", False),
        ("b", True),
        ("c", False),
        ("d", False),
    ]


def test_a_script_with_no_ending_gets_a_final_one():
    player = Player((call("a"),))
    assert [player.next(QUIET).final for _ in range(3)] == [False, True, True]


@pytest.mark.parametrize(
    ("trigger", "until_interrupted", "feedback", "flags"),
    [
        (True, True, QUIET, (True, False)),
        (True, True, STOPPED, (False, False)),
        (True, False, STOPPED, (False, True)),
        (False, True, QUIET, (False, False)),
        (False, False, QUIET, (False, False)),
    ],
)
def test_a_faulty_loop_that_plays_to_its_end_is_remembered(trigger, until_interrupted, feedback, flags):
    player = Player((Repeat(((replace(call("a"), trigger=trigger),),), until_interrupted), call("b")))
    player.next(QUIET)
    assert (player.unchecked, player.exhausted) == (False, False)
    assert player.next(feedback).text == "b"
    assert (player.unchecked, player.exhausted) == flags


@pytest.mark.parametrize("order", [(True, False), (False, True), (True, True, False, False)])
def test_a_later_loop_does_not_wipe_out_an_earlier_one(order):
    player = Player(tuple(Repeat(((replace(call("a"), trigger=True),),), until) for until in order))
    while not player.next(QUIET).final:
        pass
    assert player.unchecked and player.exhausted


@pytest.mark.parametrize("until_interrupted", [True, False])
def test_only_the_first_turn_opens_a_loop_that_can_be_interrupted(until_interrupted):
    player = Player((call("a"), Repeat(ROUNDS, until_interrupted)))
    assert not player.opens_loop
    assert [player.next(QUIET) and player.opens_loop for _ in range(4)] == [
        False,
        until_interrupted,
        False,
        False,
    ]
