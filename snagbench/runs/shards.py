"""One part of a run that is spread over several CI jobs."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from snagbench.errors import UsageError
from snagbench.trial.results import TrialResult
from snagbench.trial.spec import Trial


class Shard(NamedTuple):
    number: int
    total: int

    def __str__(self) -> str:
        return f"{self.number}/{self.total}"

    def share(self, scenarios: Iterable[tuple[str, str]]) -> set[tuple[str, str]]:
        """Deals out (kind, name) pairs in turn, so that every shard gets as much of each kind."""
        return set(sorted(set(scenarios))[self.number - 1 :: self.total])


def parse(text: str) -> Shard:
    match = re.fullmatch(r"(\d{1,4})/(\d{1,4})", text.strip())
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise UsageError(f"a shard is I/N with I from 1 to N, such as 1/3, not {text!r}")
    return Shard(int(match[1]), int(match[2]))


def keep(trials: Sequence[Trial], text: str | None) -> list[Trial]:
    """The trials of shard `text`. All the arms of a scenario stay together."""
    if text is None:
        return list(trials)
    shard = parse(text)
    share = shard.share((trial.kind, trial.scenario) for trial in trials)
    if not share:
        raise UsageError(f"shard {shard} is empty, because there are fewer scenarios than shards")
    return [replace(trial, shard=str(shard)) for trial in trials if (trial.kind, trial.scenario) in share]


def missing(results: Sequence[TrialResult]) -> list[str]:
    """The shards of which nothing is here, although their siblings are."""
    seen = {
        (result.harness, result.harness_version, parse(result.shard)) for result in results if result.shard
    }
    return [
        f"shard {Shard(number, total)} of {harness} {version}"
        for harness, version, total in sorted({(name, version, shard.total) for name, version, shard in seen})
        for number in range(1, total + 1)
        if (harness, version, Shard(number, total)) not in seen
    ]
