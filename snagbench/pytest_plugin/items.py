"""What pytest collects: a file that stands for trials, and one item for each."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pytest

from snagbench.errors import UsageError
from snagbench.pytest_plugin.transport import planned
from snagbench.pytest_plugin.worker import TRIAL, Worker
from snagbench.support.run_files import PLAN_FILE
from snagbench.trial.spec import Trial


class TrialFile(pytest.File):
    def __init__(self, *, worker: Worker, trials: Callable[[], Sequence[Trial]], **arguments: Any) -> None:
        super().__init__(**arguments)
        self._worker, self._trials = worker, trials

    def collect(self) -> Iterator[pytest.Item]:
        try:
            trials = self._trials()
        except UsageError as error:
            raise self.CollectError(str(error)) from None
        for trial in trials:
            # The id that pytest 9.2 makes from a name with brackets isn't equal to the one that --lf reads back.
            nodeid = f"{self.nodeid}::{trial.label}"
            yield TrialItem.from_parent(
                self, name=trial.label, nodeid=nodeid, trial=trial, worker=self._worker
            )


class TrialItem(pytest.Item):
    def __init__(self, *, trial: Trial, worker: Worker, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._worker = worker
        self.stash[TRIAL] = trial
        self.extra_keyword_matches.add(trial.kind)

    def runtest(self) -> None:
        from snagbench.report.explain import explain

        result = self._worker.run(self.stash[TRIAL], self)
        if not result.as_expected:
            pytest.fail(explain(result), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


class PlannedRun:
    """Collects the plan that `snagbench run` made, and nothing of any project's."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
        if file_path.name != PLAN_FILE:
            return None
        return TrialFile.from_parent(
            parent, path=file_path, worker=self._worker, trials=partial(planned, parent.config)
        )
