"""A run's results as they arrive. Its files are whole at every moment, and list what has yet to finish."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from snagbench.support.user_files import write_meanwhile
from snagbench.trial import results
from snagbench.trial.results import Results, TrialResult

UNFINISHED = "no result, because the run was killed, ran out of disk or is still going"
INTERRUPTED = "no result, because the run was interrupted"
WORKER_DIED = "no result, because its worker died"


class LiveResults:
    def __init__(self, placeholders: Mapping[str, TrialResult]) -> None:
        self.waiting = dict(placeholders)
        """An `inconclusive` result for each trial that has none yet."""
        self._finished: dict[str, list[TrialResult]] = {key: [] for key in placeholders}
        self._toolsets: dict[str, Mapping[str, Any]] = {}

    def add(self, key: str, finished: Sequence[TrialResult]) -> None:
        packed = results.packed(finished)  # Once, and not at every save.
        self._toolsets |= packed.toolsets
        self._finished.setdefault(key, []).extend(packed.trials)
        self.waiting.pop(key, None)

    def give_up(self, reason: str) -> None:
        """Say why the trials that have no result, and no reason of their own, will get none."""
        for key, placeholder in self.waiting.items():
            if placeholder.reason == UNFINISHED:
                self.waiting[key] = replace(placeholder, reason=reason)

    def results(self) -> list[TrialResult]:
        return results.unpacked(self._file())

    def save(self, *paths: Path | None) -> None:
        """Write the results so far to each path.

        A file that can't be replaced stays as it was, which claims no more than had finished by then.
        """
        content = results.encoded(self._file())
        for path in paths:
            write_meanwhile(path, content)

    def _file(self) -> Results:
        trials = []
        for key, finished in self._finished.items():
            trials += [self.waiting[key]] if key in self.waiting else finished
        return Results(results.FORMAT, trials, self._toolsets)
