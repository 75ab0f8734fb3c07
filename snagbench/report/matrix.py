"""Trials laid out by scenario and harness."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from snagbench.trial.results import NOTHING_RAN, TrialResult, nothing_ran
from snagbench.verdicts.outcomes import GOOD

ARMS = {"stock": "stock", "custom": "your set-up", "guarded": "guarded", "ablated": "without its guard"}
_GROUPS = {"fault": "Faults", "twin": "Healthy twins", "replay": "Passing trials", "test": "Your tests"}


class Row(NamedTuple):
    name: str
    cells: dict[str, list[TrialResult]]
    """By harness, in the order of ARMS."""

    @property
    def as_expected(self) -> bool:
        return all(result.as_expected for cell in self.cells.values() for result in cell)


class Tally(NamedTuple):
    outcomes: Counter[str]

    @property
    def good(self) -> int:
        return sum(self.outcomes[outcome] for outcome in GOOD)

    @property
    def supported(self) -> int:
        return self.outcomes.total() - self.outcomes["unsupported"]

    @property
    def words(self) -> str:
        return ", ".join(f"{count} {outcome}" for outcome, count in self.outcomes.most_common())


class Matrix:
    def __init__(self, results: Sequence[TrialResult]) -> None:
        self.results = sorted(results, key=lambda result: list(ARMS).index(result.arm))
        self.surprises = [result for result in results if not result.as_expected]
        self.arms: dict[str, list[str]] = {harness_of(result): [] for result in results}
        """Each harness's columns."""
        rows: dict[str, dict[str, Row]] = {title: {} for title in _GROUPS.values()}
        for result in self.results:
            name, harness = result.test or result.scenario, harness_of(result)
            rows[_group(result)].setdefault(name, Row(name, {})).cells.setdefault(harness, []).append(result)
            if result.arm not in self.arms[harness]:
                self.arms[harness].append(result.arm)
        self.groups = {
            title: sorted(named.values(), key=lambda row: (row.as_expected, row.name))
            for title, named in rows.items()
            if named
        }

    @property
    def nothing_ran(self) -> bool:
        return nothing_ran(self.results)

    @property
    def good(self) -> bool:
        return not self.surprises and not self.nothing_ran

    @property
    def verdict(self) -> str:
        if self.nothing_ran:
            return NOTHING_RAN
        if self.surprises:
            return f"{len(self.surprises)} of {len(self.results)} trials not as expected"
        return f"all {len(self.results)} trials as expected"

    def tallies(self) -> dict[tuple[str, str], dict[str, Tally]]:
        """Counts of the good outcomes. By group and arm, and then by harness."""
        found: dict[tuple[str, str], dict[str, Tally]] = {}
        for title in self.groups:
            for result in self.results:
                if _group(result) == title and not result.test:
                    row = found.setdefault((title, ARMS[result.arm]), {})
                    row.setdefault(harness_of(result), Tally(Counter())).outcomes[result.outcome] += 1
        return found


def harness_of(result: TrialResult) -> str:
    return f"{result.harness} {result.harness_version}"


def _group(result: TrialResult) -> str:
    return _GROUPS["test" if result.test else result.kind]
