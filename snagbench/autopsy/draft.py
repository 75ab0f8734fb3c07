"""Drafts a scenario that reproduces a transcript's failure, from its shape alone."""

from pathlib import Path
from typing import Any, NamedTuple

import yaml

from snagbench import user_files
from snagbench.autopsy import folding, one_offs
from snagbench.autopsy.examine import Autopsy, Run
from snagbench.autopsy.fault import Fault, Props
from snagbench.autopsy.findings import LOOPS, REREADS, Finding
from snagbench.autopsy.rereads import rereads
from snagbench.autopsy.tuning import changed
from snagbench.errors import UsageError
from snagbench.guards.command_timeout import CommandTimeout
from snagbench.guards.loop_guard import LoopGuard
from snagbench.guards.reread_guard import RereadGuard
from snagbench.guards.settings import Settings
from snagbench.loading.spec import FORMAT

_LEAD_IN = 2
"""Healthy calls that are played before the fault."""
_OF_THE_TASK = ("required-outputs", "required-stages")
"""Guards whose settings name the files and agents of the user's own task, which a draft doesn't have."""


class Draft(NamedTuple):
    text: str
    caught_by: str | None


def draft(autopsy: Autopsy, settings: Settings) -> Draft:
    props = Props()
    run, fault, guard = _choose(autopsy, settings, props)
    before = [beat for beat in run.beats[: fault.began] if beat.outcome and not beat.finding][-_LEAD_IN:]
    lead_in = [props.call(beat, f"{{{{ step }}}}_{number}") for number, beat in enumerate(before, 1)]
    recovery = [one_offs.finish()] if fault.recovery is None else fault.recovery
    expect = {"outputs": {one_offs.OUTPUT: one_offs.DONE}, "within": fault.within, "caught_by": guard}
    scenario = {
        "format": FORMAT,
        "summary": fault.summary,
        "task": f"Do the work, then write the result to {one_offs.OUTPUT}.",
        "workspace": props.workspace,
        "guards": {name: table for name, table in changed(settings).items() if name not in _OF_THE_TASK},
        "script": [*lead_in, *fault.steps, *recovery, {"say": "The work is done."}],
        "expect": _given(expect),
    }
    origin = (
        f"# Drafted by `snagbench autopsy` from a run of {autopsy.turns} turns, in which this began at turn "
        f"{run.beats[fault.began].turn}.\n# Calls and text are stand-ins.\n"
    )
    body = yaml.dump(_given(scenario), Dumper=_Dumper, sort_keys=False, width=1000)
    return Draft(origin + body, guard)


def refuse_to_overwrite(path: Path) -> None:
    if path.is_symlink() or path.exists():
        raise UsageError(f"{path} exists; choose another name for the draft")


def save(drafted: Draft, path: Path) -> None:
    user_files.create(path, drafted.text)


def _choose(autopsy: Autopsy, settings: Settings, props: Props) -> tuple[Run, Fault, str | None]:
    """The finding that cost most. Without one: a hang, else a cycle that no guard knows, else the ending."""
    for run, finding in sorted(autopsy.findings(), key=_cost, reverse=True):
        if finding.shape in LOOPS:
            return run, folding.loop(run, finding, props), LoopGuard.name
        if finding.shape == REREADS:
            return run, rereads(run, finding, props, settings.reread_guard.rereads), RereadGuard.name
        if fault := one_offs.for_shape(finding.shape, run.beats[finding.first], finding.first, props):
            return run, fault, finding.guard
    if not autopsy.runs:
        raise UsageError("there is no turn to draft a scenario from")
    for run in autopsy.runs:
        if stuck := next((beat for beat in run.slow if beat.outcome is None or beat.outcome.failed), None):
            return run, one_offs.hang(run.beats.index(stuck)), CommandTimeout.name
    for run in autopsy.runs:
        if fault := folding.unknown_loop(run, props):
            return run, fault, None
    root = autopsy.runs[0]
    return root, one_offs.early_stop(root.beats[-1], len(root.beats) - 1), None


def _cost(item: tuple[Run, Finding]) -> tuple[bool, int, int]:
    run, finding = item
    beat = run.beats[finding.first]
    never_returned = beat.call is not None and beat.outcome is None and beat.turn == run.beats[-1].turn
    return never_returned, finding.calls_saved, finding.first


def _given(mapping: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in mapping.items() if value}


class _Dumper(yaml.SafeDumper):
    """YAML as it is written by hand: no anchors, indented lists, blocks for text."""

    def ignore_aliases(self, data: object) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)
