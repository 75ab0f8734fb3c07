"""Gathering the trials' results where the session was started."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import pytest
from msgspec.structs import replace

from snagbench import results, signals
from snagbench.errors import BenchError, UsageError
from snagbench.ledger import INTERRUPTED, UNFINISHED, WORKER_DIED, Ledger
from snagbench.pytest_bench import transport
from snagbench.results import TrialResult
from snagbench.user_files import write_meanwhile

_PHASES = ("setup", "call", "teardown")


class Keeper:
    def __init__(self, config: pytest.Config, run_folder: Callable[[], Path]) -> None:
        self._config, self._run_folder = config, run_folder
        json = config.getoption("snag_json")
        self._json = config.invocation_params.dir / json if json else None
        self._ledger: Ledger | None = None
        self._exit = ExitStack()
        config.add_cleanup(self._exit.close)

    def pytest_sessionstart(self) -> None:
        if not self._config.getoption("collectonly"):
            # An earlier session's results could pass for this one's. No command accepts an empty file.
            write_meanwhile(self._json, b"")

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if transport.is_packed(report):
            transport.unpack(report, self._run_folder())
        if self._ledger is None and (placeholders := transport.announced(report)):
            self._exit.enter_context(signals.sigterm_interrupts())
            self._ledger = Ledger(dict(sorted(placeholders.items(), key=lambda pair: _order(pair[1]))))
            self._save(self._ledger)
        if finished := transport.results_in(report):
            self._ledger = self._ledger or Ledger({})
            self._ledger.add(report.nodeid, finished)
            self._save(self._ledger)
        elif self._ledger and (waiting := self._ledger.waiting.get(report.nodeid)):
            if report.failed:
                why = "no result, because its test broke" if report.when in _PHASES else WORKER_DIED
                self._ledger.waiting[report.nodeid] = replace(waiting, reason=why)
            elif report.skipped or (waiting.test and report.when == "call"):
                self._ledger.add(report.nodeid, [])  # It has no trial to wait for.

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if ledger := self._ledger:
            limit = self._config.getoption("maxfail")
            if limit and session.testsfailed >= limit and self._surprises():
                # -x was asked to leave the rest out, and what ran can't pass for a green run.
                for key in [key for key, waiting in ledger.waiting.items() if waiting.reason == UNFINISHED]:
                    ledger.add(key, [])
            ledger.give_up(INTERRUPTED)
            self._save(ledger)
        if session.exitstatus == pytest.ExitCode.OK and self._nothing_ran():
            session.exitstatus = pytest.ExitCode.TESTS_FAILED
        if self._json and not self._config.getoption("collectonly"):
            try:
                results.write(self._json, self._results())
            except (BenchError, UsageError) as error:
                pytest.exit(f"snagbench: {error}", pytest.ExitCode.INTERNAL_ERROR)

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self._ledger and self._ledger.waiting:
            terminalreporter.line(
                f"snagbench: {len(self._ledger.waiting)} unfinished, and so inconclusive; "
                f"the results are in {self._run_folder() / results.FILE_NAME}"
            )
        elif any(not result.test for result in self._surprises()):
            terminalreporter.line("snagbench: if these outcomes are meant, `snagbench accept` records them")
        elif self._nothing_ran():
            terminalreporter.line(f"snagbench: the session fails: {results.NOTHING_RAN}", red=True)

    def _save(self, ledger: Ledger) -> None:
        ledger.save(self._run_folder() / results.FILE_NAME, self._json)

    def _results(self) -> list[TrialResult]:
        return self._ledger.results() if self._ledger else []

    def _surprises(self) -> list[TrialResult]:
        """The verdicts that are not as expected."""
        return [each for each in self._results() if not each.as_expected and each.outcome != "inconclusive"]

    def _nothing_ran(self) -> bool:
        return bool(every := self._results()) and results.nothing_ran(every)


def _order(result: TrialResult) -> tuple[str, ...]:
    return result.harness, result.harness_version, result.test, result.kind, result.scenario, result.arm
