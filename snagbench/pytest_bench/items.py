"""What pytest collects: a file that stands for trials, and one item for each."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec
import pytest

from snagbench.errors import UsageError
from snagbench.plan import Trial
from snagbench.pytest_bench.bench import TRIAL, Bench
from snagbench.run_files import PLAN_FILE


class TrialFile(pytest.File):
    def __init__(self, *, bench: Bench, trials: Callable[[], Sequence[Trial]], **arguments: Any) -> None:
        super().__init__(**arguments)
        self._bench, self._trials = bench, trials

    def collect(self) -> Iterator[pytest.Item]:
        try:
            trials = self._trials()
        except UsageError as error:
            raise self.CollectError(str(error)) from None
        for trial in trials:
            # The id that pytest 9.2 makes from a name with brackets isn't equal to the one that --lf reads back.
            nodeid = f"{self.nodeid}::{trial.label}"
            yield TrialItem.from_parent(self, name=trial.label, nodeid=nodeid, trial=trial, bench=self._bench)


class TrialItem(pytest.Item):
    def __init__(self, *, trial: Trial, bench: Bench, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._bench = bench
        self.stash[TRIAL] = trial
        self.extra_keyword_matches.add(trial.kind)

    def runtest(self) -> None:
        from snagbench.explain import explain

        result = self._bench.run(self.stash[TRIAL], self)
        if not result.as_expected:
            pytest.fail(explain(result), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


class PlannedRun:
    """Collects the plan that `snagbench run` wrote, and nothing of any project's."""

    def __init__(self, bench: Bench) -> None:
        self._bench = bench

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
        def trials() -> list[Trial]:
            return msgspec.json.decode(file_path.read_bytes(), type=list[Trial])

        if file_path.name != PLAN_FILE:
            return None
        return TrialFile.from_parent(parent, path=file_path, bench=self._bench, trials=trials)
