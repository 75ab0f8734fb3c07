"""What a trial cost, and the rule by which a cost has slipped."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from snagbench.history import Answered, HistoryEvent, Ran, SideRequest, only
from snagbench.verdicts.outcomes import RANK, Outcome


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
    requests: list[Answered | SideRequest] = [*turns, *only(SideRequest, history)]
    return Cost(
        tool_calls=len(only(Ran, history)),
        turns=len(turns),
        seconds=round(history[-1].at, 2) if history else 0,
        request_bytes=sum(request.request_bytes for request in requests),
    )


class Graded(NamedTuple):
    """An outcome with its steady cost. Files from before costs were recorded have none."""

    outcome: Outcome
    cost: Cost | None


def steady(cost: Cost, real_seconds: float) -> Cost:
    """The cost without the seconds that really passed, which a busy machine can add to without limit.

    What is left is the time for which the harness only waited, and the clock skipped.
    """
    return replace(cost, seconds=max(round(cost.seconds - real_seconds), 0))


def overspent(old: Graded, new: Graded) -> str:
    """Name each figure that has at least doubled and has grown by more than a trifle. Empty if there is none.

    Only outcomes of one rank are compared: finishing the work may well cost more than giving up did.
    """
    if old.cost is None or new.cost is None or RANK[old.outcome] != RANK[new.outcome]:
        return ""
    grown = []
    for name, unit in _UNITS.items():
        was, now = getattr(old.cost, name), getattr(new.cost, name)
        if now >= 2 * was and now - was > getattr(TRIFLE, name):
            grown.append(f"{was:,.0f} -> {now:,.0f} {unit}")
    return ", ".join(grown)


def to_store(old: Cost | None, new: Cost | None) -> Cost | None:
    """The new cost, or the old one if the two differ only by noise, which shouldn't change a committed file."""
    if old is None or new is None:
        return new
    noise = all(abs(getattr(old, name) - getattr(new, name)) <= getattr(TRIFLE, name) / 10 for name in _UNITS)
    return old if noise else new
