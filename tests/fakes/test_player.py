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


def test_a_stubborn_loop_ignores_interruptions():
    assert played((Repeat(ROUNDS), ScriptedTurn(text="done")), [STOPPED] * 5) == ["a", "b", "a", "b", "done"]


def test_a_branch_reads_the_last_result():
    script = (call("a"), Branch(("failed",), (call("retry"),), (call("trust"),)))
    assert played(script, [QUIET, Feedback(text="It FAILED")]) == ["a", "retry"]
    assert played(script, [QUIET, Feedback(text="fine")]) == ["a", "trust"]
