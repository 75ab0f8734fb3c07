import pytest
from snagbench.fakes.summariser import Summariser

from snagbench.script import ScriptedSummary, ScriptedTurn
from snagbench.wire import Answer, Message, Reply, Request


def request(*messages):
    return Request("model", (Message("user", "Summarise."), *messages), {}, {}, False, 400)


@pytest.mark.parametrize("turns_between", [0, 1])
@pytest.mark.parametrize(
    ("cut", "role", "quoted", "is_retry"),
    [
        (True, "assistant", "The user", True),
        (True, "assistant", "Other words", False),
        (True, "user", "The user", False),
        (False, "assistant", "The user", False),
        (False, "assistant", "", False),
    ],
)
def test_asking_for_the_rest_of_a_cut_summary_is_a_retry(turns_between, cut, role, quoted, is_retry):
    summariser = Summariser()
    summariser.note_turn(ScriptedTurn(summary=ScriptedSummary(text="The user", length_stop=cut, times=1)))
    summariser.answer(request(), Answer(Reply()))
    for _ in range(turns_between):
        summariser.note_turn(ScriptedTurn())
    assert summariser.is_retry(request(Message(role, quoted), Message("user", "Go on."))) == is_retry
