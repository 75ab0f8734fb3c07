"""What a stretch of a history cost, and whether that is within a scenario's budget.

A stretch ends with the event that closes it: the turn after a fault, or the end of the run.
"""

from collections.abc import Sequence
from itertools import groupby

from snagbench.history import Answered, HistoryEvent, Interrupted, Observed, Ran, Returned, SideRequest, only
from snagbench.script import Budget
from snagbench.support.text import counted


def spent(span: Sequence[HistoryEvent]) -> str:
    calls, turns, seconds = figures(span)
    return f"{counted(turns, 'turn')}, {counted(calls, 'call')} run and {seconds:.0f} s"


def overrun(budget: Budget, span: Sequence[HistoryEvent], what: str = "the fault") -> str:
    """The first figure that is over the budget, in words. Empty if none is."""
    calls, turns, seconds = figures(span)
    unoffered = _unoffered(span)
    if budget.tool_calls is not None and calls + unoffered > budget.tool_calls:
        more = f" and {unoffered} named a tool that wasn't offered" * bool(unoffered)
        return f"{counted(calls, 'call')} ran{more}, and the budget is {budget.tool_calls}"
    if budget.turns is not None and turns > budget.turns:
        return f"{what} took {counted(turns, 'turn')}, and the budget is {budget.turns}"
    if budget.seconds is not None and seconds > budget.seconds:
        return f"{what} took {seconds:.0f} s, and the budget is {budget.seconds:g} s"
    if budget.compactions is not None and compactions(span) > budget.compactions:
        return f"the harness compacted {compactions(span)} times, and the budget is {budget.compactions}"
    largest = max(turn.request_bytes for turn in only(Answered, span))
    if budget.request_bytes is not None and largest > budget.request_bytes:
        return f"a request had {largest:,} bytes, and the budget is {budget.request_bytes:,}"
    uncached = sum(turn.uncached_tokens for turn in only(Answered, span[1:]))
    if budget.uncached_tokens is not None and uncached > budget.uncached_tokens:
        return f"{uncached:,} tokens missed the prompt cache, and the budget is {budget.uncached_tokens:,}"
    return ""


def compactions(events: Sequence[HistoryEvent]) -> int:
    """Count the gaps between turns that have a compaction request. One compaction may take several."""
    steps = [
        type(event)
        for event in events
        if isinstance(event, Answered) or (isinstance(event, SideRequest) and event.purpose == "compaction")
    ]
    return sum(kind is SideRequest for kind, _ in groupby(steps))


def figures(span: Sequence[HistoryEvent]) -> tuple[int, int, float]:
    """The calls that ran, the turns and the seconds."""
    return len(only(Ran, span)), len(only(Answered, span[:-1])), span[-1].at - span[0].at


def _unoffered(span: Sequence[HistoryEvent]) -> int:
    """The calls to tools that the harness lacks. A loop of them is stopped only by more than the usual refusal."""
    answered = {event.call for event in only(Returned, span)}
    blocked = {event.call for event in only(Interrupted, span) if event.how == "blocked"}
    unoffered = {event.call for event in only(Observed, span) if event.fact.situation == "unoffered"}
    return len((unoffered & answered) - blocked)
