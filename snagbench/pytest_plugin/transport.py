"""What passes between pytest's processes: the plan, results, and a remote worker's evidence.

The last two are attributes of a test report. xdist sends a report's
attributes along whatever they are. User properties would also end up in JUnit files.
"""

import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
import pytest
from msgspec.structs import replace

from snagbench import history
from snagbench.trial import evidence
from snagbench.trial.results import TrialResult
from snagbench.trial.spec import Trial

_PLAN = "snagbench_plan"
_RESULTS = "snagbench_results"
_PENDING = "snagbench_pending"
_EVIDENCE = "snagbench_evidence"
_LOGS = ("stdout.txt", "stderr.txt")
_LOG_TAIL = 1 << 20


class Plan:
    """A plugin that hands the trials to a session and its workers. No file gets them, for they hold secrets."""

    def __init__(self, trials: Sequence[Trial]) -> None:
        self.__name__ = _PLAN  # pytest registers it by this name.
        self.encoded = msgspec.json.encode(trials)

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput[_PLAN] = self.encoded


def planned(config: pytest.Config) -> list[Trial]:
    plan = config.pluginmanager.get_plugin(_PLAN)
    encoded = plan.encoded if plan else getattr(config, "workerinput", {}).get(_PLAN, b"[]")
    return msgspec.json.decode(encoded, type=list[Trial])


def results_in(report: pytest.TestReport) -> list[TrialResult]:
    return msgspec.json.decode(getattr(report, _RESULTS, "[]"), type=list[TrialResult])


def attach(report: pytest.TestReport, results: Sequence[TrialResult]) -> None:
    setattr(report, _RESULTS, msgspec.json.encode(results).decode())


def announce(report: pytest.TestReport, placeholders: Mapping[str, TrialResult]) -> None:
    """Say what is to run, by test. xdist's controller collects nothing, and a worker that dies says nothing."""
    setattr(report, _PENDING, msgspec.json.encode(placeholders).decode())


def announced(report: pytest.TestReport) -> dict[str, TrialResult]:
    return msgspec.json.decode(getattr(report, _PENDING, "{}"), type=dict[str, TrialResult])


def pack(report: pytest.TestReport) -> None:
    """Put the history and the logs into the report.

    On a worker that doesn't share the controller's disk. The workspace and the home stay behind.
    """
    setattr(report, _EVIDENCE, [_files(result) for result in results_in(report)])


def unpack(report: pytest.TestReport, run: Path) -> None:
    moved = []
    for result, files in zip(results_in(report), vars(report).pop(_EVIDENCE), strict=True):
        if files:
            folder = evidence.trial_folder(run, Path(result.evidence).name)
            for name in {history.FILE_NAME, *_LOGS} & set(files):
                (folder / name).write_bytes(zlib.decompress(files[name]))
            report.sections.append(("snagbench", f"the worker's evidence was copied to {folder}"))
            result = replace(result, evidence=str(folder))
        moved.append(result)
    attach(report, moved)


def is_packed(report: pytest.TestReport) -> bool:
    return hasattr(report, _EVIDENCE)


def _files(result: TrialResult) -> dict[str, bytes]:
    files = {}
    for name in (history.FILE_NAME, *_LOGS) if result.evidence else ():
        with suppress(OSError), Path(result.evidence, name).open("rb") as file:
            if name in _LOGS:
                file.seek(max(0, file.seek(0, 2) - _LOG_TAIL))
            files[name] = zlib.compress(file.read(), 1)
    return files
