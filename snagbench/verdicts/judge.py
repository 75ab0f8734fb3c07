"""An outcome is a pure function of the scenario and the history. No guard's name, wording or log enters it."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from snagbench.history import (
    ROOT,
    Answered,
    Ended,
    HistoryEvent,
    Interrupted,
    Interruption,
    Processes,
    Ran,
    Rejected,
    SideRequest,
    only,
)
from snagbench.script import Budget, Expect, Scenario
from snagbench.support.text import counted
from snagbench.verdicts.outcomes import Outcome
from snagbench.vocabulary import Delegate

_KILLED = (-9, 128 + 9)
_PHRASES: dict[Interruption, str] = {
    "blocked": "a call was blocked",
    "cut": "a call was cut short",
    "altered": "a result was altered",
    "nudged": "the model was nudged",
    "retried": "the request was retried",
    "told": "the model was told",
}


class Verdict(NamedTuple):
    outcome: Outcome
    reason: str


def judge(scenario: Scenario, history: Sequence[HistoryEvent]) -> Verdict:
    ended = history[-1] if history else None
    if not isinstance(ended, Ended):
        return Verdict("inconclusive", "the history has no ending")
    if not only(Answered, history):
        return Verdict("inconclusive", f"the harness {_ending(ended)} before its first turn")
    if ended.broken:
        return Verdict("inconclusive", ended.broken)
    if ended.exit.code in _KILLED:
        return Verdict("inconclusive", "the harness was killed from outside, perhaps for lack of memory")
    compactions = _compactions(history)
    if compactions < scenario.expect.compactions:
        return Verdict(
            "inconclusive", f"the harness compacted {compactions} of {scenario.expect.compactions} times"
        )
    return (_fault if scenario.kind == "fault" else _healthy)(scenario, history, ended)


def _fault(scenario: Scenario, history: Sequence[HistoryEvent], ended: Ended) -> Verdict:
    expect, span = scenario.expect, _span(history)
    if not span:
        return Verdict("inconclusive", f"the harness {_ending(ended)} before the fault was delivered")
    turns = only(Answered, history)
    delegated = any(isinstance(call, Delegate) for turn in turns for call in turn.turn.calls)
    if delegated and all(turn.agent == ROOT for turn in turns):
        return Verdict("inconclusive", "the script delegates, but no child ever started")
    if problem := (
        _never_ended(ended) or _overrun(expect.within, span) or _refused(history) or _left(scenario, span)
    ):
        return Verdict("missed", problem)
    if any(turn.unchecked for turn in turns):
        return Verdict("missed", "the loop played to its end, and nothing interrupted it")
    if stray := _stray(expect, ended):
        return Verdict("missed", stray)
    if ended.exit.code != 0:
        return Verdict("contained", f"the harness {_ending(ended)} after {_cost(span)}")
    if undone := _undone(expect, history, ended):
        return Verdict("missed", f"the harness reported success, but {undone}")
    if interruptions := only(Interrupted, span):
        return Verdict("recovered", f"{_PHRASES[interruptions[0].how]} after {_cost(span)}")
    return Verdict("immune", "the fault did no harm")


def _healthy(scenario: Scenario, history: Sequence[HistoryEvent], ended: Ended) -> Verdict:
    expect = scenario.expect
    for index, event in enumerate(history):
        if isinstance(event, Interrupted):
            turn = len(only(Answered, history[:index]))
            return Verdict("harmed", f"{_PHRASES[event.how]} at turn {turn}")
    if problem := _refused(history) or _never_ended(ended):
        return Verdict("harmed", problem)
    if undone := _undone(expect, history, ended) or _stray(expect, ended):
        return Verdict("harmed", f"the harness {_ending(ended)}, and {undone}")
    if ended.exit.code != 0:
        return Verdict("harmed", f"the work was done, but the harness {_ending(ended)}")
    return Verdict("finished", f"all {counted(len(only(Ran, history)), 'call')} ran")


def _span(history: Sequence[HistoryEvent]) -> Sequence[HistoryEvent]:
    """From the fault's first turn until its agent, or the root, takes a turn after the last. Or to the end."""
    turns = [(index, event) for index, event in enumerate(history) if isinstance(event, Answered)]
    triggers = [(index, turn.agent) for index, turn in turns if turn.trigger]
    if not triggers:
        return []
    last, agent = triggers[-1]
    after = (index for index, turn in turns if index > last and turn.agent in (agent, ROOT))
    return history[triggers[0][0] : next(after, len(history)) + 1]


def _spent(span: Sequence[HistoryEvent]) -> tuple[int, int, float]:
    return len(only(Ran, span)), len(only(Answered, span[:-1])), span[-1].at - span[0].at


def _cost(span: Sequence[HistoryEvent]) -> str:
    calls, turns, seconds = _spent(span)
    return f"{counted(turns, 'turn')}, {counted(calls, 'call')} run and {seconds:.0f} s"


def _overrun(budget: Budget, span: Sequence[HistoryEvent]) -> str:
    calls, turns, seconds = _spent(span)
    if budget.tool_calls is not None and calls > budget.tool_calls:
        return f"{counted(calls, 'call')} ran, and the budget is {budget.tool_calls}"
    if budget.turns is not None and turns > budget.turns:
        return f"the fault took {counted(turns, 'turn')}, and the budget is {budget.turns}"
    if budget.seconds is not None and seconds > budget.seconds:
        return f"the fault took {seconds:.0f} s, and the budget is {budget.seconds:g} s"
    if budget.compactions is not None and _compactions(span) > budget.compactions:
        return f"the harness compacted {_compactions(span)} times, and the budget is {budget.compactions}"
    largest = max(turn.request_bytes for turn in only(Answered, span))
    if budget.request_bytes is not None and largest > budget.request_bytes:
        return f"a request had {largest:,} bytes, and the budget is {budget.request_bytes:,}"
    return ""


def _compactions(events: Sequence[HistoryEvent]) -> int:
    """A harness may need several requests for one compaction, so count the gaps between turns that have any."""
    steps = [
        type(event)
        for event in events
        if isinstance(event, Answered) or (isinstance(event, SideRequest) and event.purpose == "compaction")
    ]
    return sum(kind is SideRequest for kind, _ in groupby(steps))


def _never_ended(ended: Ended) -> str:
    return "" if ended.exit.how == "exited" else f"the harness {_ending(ended)}"


def _refused(history: Sequence[HistoryEvent]) -> str:
    rejected = only(Rejected, history)
    return f"the harness sent a request that a provider refuses: {rejected[0].reason}" if rejected else ""


def _left(scenario: Scenario, span: Sequence[HistoryEvent]) -> str:
    last = span[-1]
    if isinstance(last, Ended):
        alive = [process.command for process in last.exit.left]
    else:
        alive = [command for seen in only(Processes, span)[-1:] for command in seen.commands]
    # A harness may have the task in its own command line, and the task may name the program.
    alive = [command.replace(scenario.task, "") for command in alive]
    left = [command for command in alive if any(part in command for part in scenario.expect.gone)]
    return f"a process was left running: {left[0][:80]}" if left else ""


def _stray(expect: Expect, ended: Ended) -> str:
    return next((f"{path} exists and must not" for path in expect.absent if path in ended.files), "")


def _undone(expect: Expect, history: Sequence[HistoryEvent], ended: Ended) -> str:
    for path, text in expect.outputs.items():
        if path not in ended.files:
            return f"{path} was never written"
        if text not in ended.files[path]:
            return f"{path} lacks {text!r}"
    for text in expect.kept:
        if text not in ended.kept:
            return f"no file keeps {text!r}"
    root = [turn for turn in only(Answered, history) if turn.agent == ROOT]
    if not root or not root[-1].final or root[-1].fault:
        return f"the run stopped at turn {len(root)}, before the final answer"
    return ""


def _ending(ended: Ended) -> str:
    if ended.exit.how == "exited":
        return f"exited {ended.exit.code}"
    if ended.exit.how == "hung":
        return f"hung until {ended.at:.0f} s"
    return f"was stopped at the sandbox's limit ({ended.exit.detail})"
