"""Finding the release at which an outcome changed. Some releases give none, and are stepped round."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from snagbench.errors import UsageError
from snagbench.verdicts.outcomes import Outcome

_STABLE = re.compile(r"\d+(\.\d+)*")


class Boundary(NamedTuple):
    last: str
    """The last release that was seen to have the old outcome."""
    first: str
    """The first that was seen to have another."""
    skipped: Sequence[str]
    """Those between the two. If there are any, the change may be in any of them."""


def span(releases: Sequence[str], one: str, other: str) -> list[str]:
    """From the older of two releases to the newer, without the pre-releases between them."""
    for version in (one, other):
        if version not in releases:
            raise UsageError(
                f"{version} is not a published release; the newest are {', '.join(releases[-3:])}"
            )
    if one == other:
        raise UsageError(f"--good and --bad are both {one}")
    start, end = sorted((releases.index(one), releases.index(other)))
    return [releases[start], *filter(_STABLE.fullmatch, releases[start + 1 : end]), releases[end]]


def search(releases: Sequence[str], old: Outcome, outcome_of: Callable[[str], Outcome]) -> Boundary:
    """Find the two releases between which the outcome changed.

    The first release is known to give `old`, and the last to give something else.
    """
    low, high = 0, len(releases) - 1
    skipped: set[int] = set()
    while untried := [index for index in range(low + 1, high) if index not in skipped]:
        index = _next(untried, [low, high, *skipped])
        outcome = outcome_of(releases[index])
        if outcome in ("inconclusive", "unsupported"):
            skipped.add(index)
        elif outcome == old:
            low = index
        else:
            high = index
    return Boundary(releases[low], releases[high], releases[low + 1 : high])


def _next(untried: Sequence[int], tried: Sequence[int]) -> int:
    """The farthest from any that was tried: the middle at first, and never a broken release's neighbour
    while there is a choice, since releases tend to be broken in stretches."""
    return max(untried, key=lambda index: min(abs(index - other) for other in tried))
