"""What a trial cost, and the rule by which a cost has slipped."""

from collections.abc import Sequence

from msgspec import Struct

from snagbench.history import Answered, HistoryEvent, Ran, only


class Cost(Struct, frozen=True):
    tool_calls: int
    """The calls that ran."""
    turns: int
    seconds: float
    """Harness time."""
    request_bytes: int
    """All requests to the model together, the harness's own included."""


TRIFLE = Cost(tool_calls=5, turns=5, seconds=30, request_bytes=100_000)
_UNITS = {
    "tool_calls": "calls run",
    "turns": "turns",
    "seconds": "seconds of waiting",
    "request_bytes": "bytes of requests",
}


def cost_of(history: Sequence[HistoryEvent]) -> Cost:
    turns = only(Answered, history)
    return Cost(
        tool_calls=len(only(Ran, history)),
        turns=len(turns),
        seconds=round(history[-1].at, 2) if history else 0,
        request_bytes=sum(request.request_bytes for request in turns),
    )


def doubled(old: Cost | None, new: Cost | None) -> str:
    """Name each figure that has at least doubled, and grown by more than a trifle. Empty if there is none.

    Give it steady costs (`TrialResult.steady_cost`), whose seconds a busy machine can't add to.
    """
    if old is None or new is None:
        return ""
    grown = []
    for name, unit in _UNITS.items():
        was, now = getattr(old, name), getattr(new, name)
        if now >= 2 * was and now - was > getattr(TRIFLE, name):
            grown.append(f"{was:,.0f} -> {now:,.0f} {unit}")
    return ", ".join(grown)
