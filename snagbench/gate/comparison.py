"""An old side against a new one, arm by arm."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import Literal, NamedTuple

from snagbench.gate import schemas
from snagbench.runs.baseline import Baseline, Slot, held_to, slot
from snagbench.trial.results import TrialResult
from snagbench.trial.spec import Trial
from snagbench.verdicts.cost import overspent
from snagbench.verdicts.outcomes import RANK

Change = Literal[
    "regression",
    "costlier",
    "unsupported",
    "vanished",
    "unaccepted",
    "inconclusive",
    "fix",
    "moved",
    "regraded",
    "new",
    "same",
]
FAILING: tuple[Change, ...] = ("regression", "costlier", "unsupported", "vanished", "unaccepted")
_ONCE_ALIKE = {("missed", "late"), ("harmed", "disturbed")}
"""Results that have no cost are also from before the second of each pair was told from the first."""


class Pair(NamedTuple):
    old: TrialResult | None
    new: TrialResult | None

    @property
    def either(self) -> TrialResult:
        result = self.new or self.old
        assert result
        return result

    @property
    def change(self) -> Change:
        old, new = self
        if new is None:
            return "vanished"
        if new.outcome == "inconclusive" or (old and old.outcome == "inconclusive"):
            return "inconclusive"
        if self.overspent:
            return "costlier"
        if old and old.outcome == new.outcome:
            return "same"
        if old is None or old.outcome == "unsupported":
            return "new" if new.as_expected else "unaccepted"
        if new.outcome == "unsupported":
            return "unsupported"
        if old.cost is None and (old.outcome, new.outcome) in _ONCE_ALIKE:
            return "regraded"
        gain = RANK[new.outcome] - RANK[old.outcome]
        return "regression" if gain < 0 else "fix" if gain else "moved"

    @property
    def overspent(self) -> str:
        return overspent(self.old.graded, self.new.graded) if self.old and self.new else ""

    @property
    def compared(self) -> bool:
        return all(side and RANK[side.outcome] > 0 for side in self)


class Comparison(NamedTuple):
    pairs: Sequence[Pair]

    @property
    def harnesses(self) -> list[str]:
        return list(dict.fromkeys(pair.either.harness for pair in self.pairs))

    def of(self, *changes: Change) -> list[Pair]:
        return [pair for pair in self.pairs if pair.change in changes]

    def without_costs(self) -> int:
        """How many trials could be compared by their outcomes only."""
        return sum(pair.compared and not all(side and side.cost for side in pair) for pair in self.pairs)

    def uncompared(self) -> list[str]:
        """Harnesses for which no trial came to a verdict on both sides, so that nothing was learned."""
        compared = {pair.either.harness for pair in self.pairs if pair.compared}
        return [name for name in self.harnesses if name not in compared]

    def schema_changes(self) -> list[str]:
        several = len(self.harnesses) > 1
        lines = {
            f"{new.harness}: {line}" if several else line
            for old, new in self.pairs
            if old and new
            for line in schemas.changes(old.tools, new.tools)
        }
        return sorted(lines)

    @property
    def status(self) -> int:
        if self.of(*FAILING):
            return 1
        return 3 if self.of("inconclusive") or self.uncompared() or not self.pairs else 0


class Matching:
    """Which old result each planned trial answers to. Given the whole plan, it serves any shard of it."""

    def __init__(self, old: Sequence[TrialResult], planned: Sequence[Trial]) -> None:
        wanted = {slot(trial): trial for trial in planned}
        accepted = Baseline(old)
        # The version is left out: the old side of a gate is whatever did best, not what ran on the new one.
        left = {place: accepted.best(place, "") for place in accepted.slots}
        self._old = {place: left.pop(place) for place in wanted if place in left}
        # Losing an extension turns a custom arm into a stock one, and losing a guard changes its list.
        likenesses: list[Callable[[Trial | TrialResult], Hashable]] = [lambda t: t.guards, lambda t: t.arm]
        for likeness in likenesses:
            spare: dict[Hashable, list[Slot]] = defaultdict(list)
            for place, result in left.items():
                spare[place.harness, place.scenario, likeness(result)].append(place)
            for place, trial in wanted.items():
                if place not in self._old and (like := spare[place.harness, place.scenario, likeness(trial)]):
                    self._old[place] = left.pop(like.pop())
        self._vanished = list(left.values())

    def hold(self, trials: Sequence[Trial]) -> list[Trial]:
        return [held_to(trial, old) if (old := self._old.get(slot(trial))) else trial for trial in trials]

    def compare(self, new: Sequence[TrialResult]) -> Comparison:
        pairs = [Pair(self._old.get(slot(result)), result) for result in new]
        return Comparison([*pairs, *(Pair(old, None) for old in self._vanished)])
