"""The runs that every detector is shown: stock pi trials of the faults and twins, and the passing trials."""

import subprocess
import sys
from collections.abc import Container, Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import replace

from snagbench import transcripts
from snagbench.catalogue import selection
from snagbench.errors import BenchError, UsageError
from snagbench.replays import skeleton
from snagbench.replays.to_transcript import transcript_of
from snagbench.script import Repeat, Step, turns_in
from snagbench.transcripts.discovery import find
from snagbench.trial import results
from snagbench.vocabulary import Other

LOOP_GUARDS = frozenset(
    {"loop-guard", "reread-guard", "thrash-guard", "duplicate-call", "escalation", "repetition-guard"}
)


class Trace(NamedTuple):
    name: str
    group: Literal["fault", "twin", "passing"]
    transcript: transcripts.Transcript


def scenarios() -> list[str]:
    """A fault that repeats calls is in, whichever guard it names, because a rival may see a loop in it."""
    return [
        entry.name
        for entry in selection.select(["faults", "twins"])
        if entry.kind == "twin"
        or LOOP_GUARDS.intersection(entry.caught_by)
        or _repeats_calls(selection.load(entry.path, 0).script)
    ]


def _repeats_calls(steps: Sequence[Step]) -> bool:
    scripts = [steps, *(scripted.script for line in turns_in(tuple(steps)) for scripted in line.calls)]
    repeats = tuple(step for script in scripts for step in script if isinstance(step, Repeat))
    return any(line.calls for line in turns_in(repeats))


def run_stock(file: Path) -> None:
    """The exit status is left alone: `stock` looks at each trial."""
    options = ["--harness", "pi", "--guards", "none", "--no-config", "-n", "1", "--json", str(file)]
    subprocess.run([sys.executable, "-m", "snagbench", "run", *scenarios(), *options], stdout=sys.stderr)


def stock(file: Path) -> Iterator[Trace]:
    trials = {
        each.scenario: each for each in results.read(file) if each.harness == "pi" and each.arm == "stock"
    }
    for name in scenarios():
        if not (trial := trials.get(name)):
            raise UsageError(f"{file} has no stock pi trial of {name}; name a new file to run them all")
        if trial.outcome == "unsupported":
            print(f"Left out {name}: {trial.reason}", file=sys.stderr)
        elif trial.outcome in ("inconclusive", "harmed"):
            raise BenchError(f"the stock trial of {name} is {trial.outcome}: {trial.reason}")
        else:
            transcript = transcripts.read(Path(trial.evidence))
            root = tuple(_with_refusals(entry, trial.tools) for entry in transcript.root)
            yield Trace(name, "twin" if trial.kind == "twin" else "fault", replace(transcript, root=root))


def _with_refusals(entry: transcripts.Entry, offered: Container[str]) -> transcripts.Entry:
    """A call to an unknown tool failed. pi's wire has no flag to say so, and two rivals go by it."""
    if not isinstance(entry, transcripts.Exchange):
        return entry
    marked = (
        replace(result, failed=True)
        if result and isinstance(call, Other) and call.name not in offered
        else result
        for call, result in entry.pairs()
    )
    return replace(entry, results=tuple(marked))


def skeletons() -> Iterator[Trace]:
    for entry in selection.select(["passing"]):
        with skeleton.reading(entry.path) as facts:
            yield Trace(entry.name, "passing", transcript_of(facts, f"{entry.name}/0"))


def originals(folder: Path) -> Iterator[Trace]:
    for each in find([folder]):
        yield Trace(each.name, "passing", transcripts.read(each.path))
