"""Bisects releases by running trials, and prints its progress."""

from pathlib import Path

from msgspec.structs import replace

from snagbench.catalogue.selection import Entry
from snagbench.errors import BenchError, UsageError
from snagbench.gate import bisection
from snagbench.harnesses import registry, versions
from snagbench.pytest_plugin import runner
from snagbench.report.explain import explain
from snagbench.runs.planning import Options, harnesses, plan
from snagbench.support.text import one_line
from snagbench.trial.results import TrialResult
from snagbench.trial.run import run_trial
from snagbench.trial.spec import Trial
from snagbench.verdicts.outcomes import RANK, Outcome, verdicts


class BisectTrials:
    """Runs the trials of one bisection.

    Each trial depends on the last, so they run here and share one folder of evidence.
    """

    def __init__(self, entry: Entry, options: Options, folder: Path) -> None:
        chosen = harnesses(options)
        if len({harness.name for harness in chosen}) != 1:
            raise UsageError("bisect takes one harness; choose it with --harness")
        self._harness = chosen[0]
        self._source = registry.split(registry.spec(chosen[0]))[0]
        self._entry, self._options, self._folder = entry, options, folder
        self.results: list[TrialResult] = []

    def between(self, good: str, bad: str) -> bool:
        """Whether the change could be pinned on a single release."""
        ends = [
            registry.identity(versions.pin(f"{self._source}@{end}", Path.cwd()))[1] for end in (good, bad)
        ]
        releases = bisection.span(self._harness.releases(), *ends)
        print(f"{len(releases)} releases of {self._harness.name} from {releases[0]} to {releases[-1]}")
        runner.prepare([*self._plan(releases[0]), *self._plan(releases[-1])])
        arm, oldest, newest = self._arm_that_differs(releases[0], releases[-1])
        seen = {releases[0]: oldest, releases[-1]: newest}

        def outcome_of(version: str) -> Outcome:
            seen[version] = self._run(self._plan(version)[arm])
            return seen[version].outcome

        boundary = bisection.search(releases, oldest.outcome, outcome_of)
        last, first = seen[boundary.last], seen[boundary.first]
        change = f"\n{one_line(first.scenario)} ({first.arm}) went from {last.outcome} to {first.outcome}"
        if boundary.skipped:
            print(f"{change} after {last.harness} {boundary.last} and by {boundary.first}.")
            print(f"That leaves a range, because these gave no outcome: {', '.join(boundary.skipped)}")
        else:
            print(f"{change} in {first.harness} {boundary.first}; the release before is {boundary.last}")
        if first.outcome != newest.outcome:
            print(f"It changed again later: {releases[-1]} gives {newest.outcome}")
        print(f"  before: {last.evidence}\n  after:  {first.evidence}\n  again:  {first.rerun}")
        return not boundary.skipped

    def _arm_that_differs(self, oldest: str, newest: str) -> tuple[int, TrialResult, TrialResult]:
        for arm, trials in enumerate(zip(self._plan(oldest), self._plan(newest), strict=True)):
            old, new = map(self._run, trials)
            if old.outcome != new.outcome and min(RANK[old.outcome], RANK[new.outcome]) > 0:
                return arm, old, new
        if broken := next((result for result in self.results if RANK[result.outcome] <= 0), None):
            raise BenchError(f"both ends must give an outcome; choose another\n{explain(broken)}")
        raise UsageError(f"{oldest} and {newest} give the same outcome, so there is no change to look for")

    def _plan(self, version: str) -> list[Trial]:
        options = replace(self._options, harnesses=(f"{self._source}@{version}",))
        return [
            replace(trial, accept=verdicts(trial.kind), settled=True)
            for trial in plan([self._entry], options)
        ]

    def _run(self, trial: Trial) -> TrialResult:
        result = run_trial(trial, self._folder)
        self.results.append(result)
        verdict = result.outcome if result.outcome in result.expected else "skipped"
        print(
            f"  {result.harness_version:<10} {result.arm:<8} {verdict:<10} {one_line(result.reason)}",
            flush=True,
        )
        return result
