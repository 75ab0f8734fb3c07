from types import SimpleNamespace

import pytest
from snagbench.fakes.memory import Memory

from snagbench.history import Answered, Forgot, Recorder, only
from snagbench.support.clock import Clock
from snagbench.vocabulary import Delegate, Edit, Read, Result, Shell, Turn, Write
from snagbench.wire import Message

SYSTEM, TASK = Message("system", "x" * 1000), Message("user", "Count the harvest.")
READ = Message("tool", "apples pears plums quinces")
WHOLE = [SYSTEM, TASK, Message("assistant"), READ]


class Agent:
    def __init__(self, name="root", instructions=0):
        self.history = Recorder()
        context = SimpleNamespace(instructions=instructions, history=self.history, clock=Clock())
        self.memory = Memory(context, name, TASK.text)
        self.history.add(Answered(0, name, Turn()))

    def asks(self, *messages, just=False):
        self.after_compaction = self.memory.check(messages, just=just)
        return [event.what for event in only(Forgot, self.history.events)]

    def reads(self, call=None, failed=False):
        self.asks(*WHOLE)
        self.memory.given(call or Read("a"), READ, Result(READ.text, failed))
        return self


@pytest.mark.parametrize(("size", "lost"), [(2000, []), (100, []), (99, ["instructions"])])
def test_instructions_may_be_rewritten_but_not_dropped(size, lost):
    shorter = Message("system", "y" * size)
    assert Agent().reads().asks(shorter, *WHOLE[1:]) == lost
    assert Agent(instructions=1000).asks(shorter, TASK) == lost
    for child in "child-1", "worker":
        assert Agent(child, instructions=1000).asks(TASK) == []
        assert Agent(child).reads().asks(shorter, *WHOLE[1:]) == lost


def test_a_loss_is_recorded_once():
    agent = Agent()
    assert agent.asks(SYSTEM) == agent.asks(SYSTEM) == ["task"]


def test_after_a_summary_of_the_task_it_may_be_in_other_words_for_ever():
    agent = Agent()
    agent.memory.note_retelling("In other words.", is_summary=True)
    assert agent.asks(SYSTEM, just=True) == agent.asks(SYSTEM) == []
    assert Agent().asks(SYSTEM, just=True) == ["task"]


@pytest.mark.parametrize(("kept", "lost"), [("Notes: In other words.", []), ("Notes: none", ["task"])])
def test_a_mitigations_own_summary_stands_for_the_task_whenever_it_is_put_in(kept, lost):
    agent = Agent()
    agent.memory.note_retelling("In other words.", is_summary=False)
    assert agent.asks(*WHOLE) == []
    assert agent.asks(SYSTEM, Message("user", kept)) == lost


def test_a_result_must_last_for_one_more_request():
    assert Agent().reads().asks(SYSTEM, TASK) == Agent().reads(Shell("ls")).asks(SYSTEM, TASK) == ["result"]
    assert Agent().reads().asks(SYSTEM, TASK, just=True) == []
    assert Agent().reads(failed=True).asks(SYSTEM, TASK) == []
    assert Agent().reads(Delegate("Look.")).asks(SYSTEM, TASK) == []
    agent = Agent().reads()
    assert agent.asks(*WHOLE) == agent.asks(SYSTEM, TASK) == []


@pytest.mark.parametrize(
    ("name", "call", "lost"),
    [
        ("root", Write("a", ""), []),
        ("root", Edit("a", "b", "c"), []),
        ("root", Write("b", ""), ["result"]),
        ("root", Read("a"), ["result"]),
        ("child-1", Write("a", ""), ["result"]),
        ("zebra", Write("a", ""), ["result"]),
    ],
)
def test_a_read_may_go_once_its_agent_has_changed_the_file(name, call, lost):
    agent = Agent().reads()
    agent.history.add(Answered(0, "root", Turn()))
    agent.history.add(Answered(0, name, Turn(calls=(call,))))
    assert agent.asks(SYSTEM, TASK) == lost


@pytest.mark.parametrize(("length", "lost"), [(3, []), (4, ["task", "result"]), (5, ["task", "result"])])
def test_a_side_request_and_then_a_shorter_conversation_is_a_compaction(length, lost):
    agent = Agent().reads()
    agent.memory.note_side_request()
    agent.memory.note_retelling("In other words.", is_summary=False)
    assert agent.asks(*[SYSTEM] * length) == lost
    assert agent.after_compaction == (not lost)


def test_a_side_request_excuses_only_the_next_request():
    agent = Agent()
    agent.memory.note_side_request()
    assert agent.reads().asks(SYSTEM) == ["task", "result"]


def test_a_harnesss_compaction_is_one_whatever_else_was_asked():
    agent = Agent().reads()
    agent.memory.note_side_request()
    assert agent.asks(SYSTEM, TASK, just=True) == []
