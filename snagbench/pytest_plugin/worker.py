"""Running trials for pytest's items, wherever those run."""

import os
from collections.abc import Generator
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest
from msgspec.structs import replace

from snagbench.errors import BenchError, UsageError
from snagbench.harnesses import versions
from snagbench.history import HistoryEvent
from snagbench.pytest_plugin import transport
from snagbench.pytest_plugin.controller import Controller
from snagbench.runs.live_results import UNFINISHED
from snagbench.support import signals
from snagbench.support.masking import Mask
from snagbench.trial import evidence
from snagbench.trial.results import TrialResult
from snagbench.trial.spec import Trial

TRIAL = pytest.StashKey[Trial]()
"""On an item that is one planned trial."""
UNRUN = pytest.StashKey[TrialResult]()
"""On a test that uses the fixture: what stands in the results until it has run."""
MASKS = pytest.StashKey[list[Mask]]()
"""On a test that has used the fixture: the secrets of its trials."""
_FINISHED = pytest.StashKey[list[TrialResult]]()
_SHARED_FOLDER = "snagbench_run"
_CONTROLLER = "snagbench_controller"


class Worker:
    def __init__(self, config: pytest.Config, root: Path, *, planned: bool) -> None:
        """Get ready to run trials.

        `planned` means that `snagbench run` made `root` for this session, and will write its results.
        """
        self._config, self._root, self._planned = config, root, planned
        self._input: dict[str, Any] | None = getattr(config, "workerinput", None)
        self._announced = False
        self._exit = ExitStack()
        config.add_cleanup(self._exit.close)
        if not (self._input or planned or config.getoption("setuponly")):
            config.pluginmanager.register(Controller(config, lambda: self.run_folder), "snagbench-controller")

    @cached_property
    def run_folder(self) -> Path:
        if self._input and _SHARED_FOLDER in self._input:
            return Path(self._input[_SHARED_FOLDER])
        return self._root if self._planned else self._exit.enter_context(evidence.new_run(self._root))

    def run(self, trial: Trial, item: pytest.Item, seen: list[HistoryEvent] | None = None) -> TrialResult:
        from snagbench.trial.run import run_trial

        result = run_trial(trial, self.run_folder, seen)
        with suppress(BenchError, UsageError):  # If the install failed, the result says so already.
            result = replace(result, harness_version=versions.recorded(trial.harness))
        item.stash.setdefault(_FINISHED, []).append(result)
        item.user_properties += [
            (f"snagbench.{key}", getattr(result, key)) for key in ("harness_version", "outcome", "reason")
        ]
        return result

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        if node.gateway.spec.popen and not node.gateway.spec.via:
            node.workerinput[_SHARED_FOLDER] = str(self.run_folder)
            node.workerinput[_CONTROLLER] = os.getpid()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        for mask in item.stash.get(MASKS, []):
            _mask_report(report, mask)
        if not self._announced:
            self._announced = True
            self._announce(report, item.session)
        # A trial that another fixture ran is judged with the test's call, if there is to be one.
        if (finished := item.stash.get(_FINISHED, [])) and not (report.when == "setup" and report.passed):
            del item.stash[_FINISHED]
            if TRIAL not in item.stash:
                finished = [_judged_by(report, result) for result in finished]
            transport.attach(report, finished)
            if self._input and _SHARED_FOLDER not in self._input:
                transport.pack(report)
        return report

    def _announce(self, report: pytest.TestReport, session: pytest.Session) -> None:
        placeholders = {item.nodeid: unrun for item in session.items if (unrun := _placeholder(item))}
        if not placeholders:
            return
        self._exit.enter_context(signals.sigterm_interrupts())
        if self._input and _CONTROLLER in self._input:
            signals.end_with(self._input[_CONTROLLER])
        if not self._planned:
            transport.announce(report, placeholders)


def _mask_report(report: pytest.TestReport, mask: Mask) -> None:
    """Mask a test's failure and its captured output, which may quote a trial's history."""
    if report.failed and (masked := mask.quotation(text := str(report.longrepr))) != text:
        report.longrepr = masked
    report.sections = [(title, mask.text(content)) for title, content in report.sections]


def _judged_by(report: pytest.TestReport, result: TrialResult) -> TrialResult:
    """The result, expected if and only if its test passed.

    A test that uses the fixture says for itself what it expects.
    """
    approved = not report.failed and result.outcome != "inconclusive"
    return replace(result, test=report.nodeid, expected=(result.outcome,) if approved else (), overspent="")


def _placeholder(item: pytest.Item) -> TrialResult | None:
    if TRIAL not in item.stash:
        return item.stash.get(UNRUN, None)
    from snagbench.trial.run import unrun

    return unrun(item.stash[TRIAL], UNFINISHED)
