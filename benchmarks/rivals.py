"""Our loop detectors beside Gemini CLI's, OpenHands's and Hermes's, on the same faults, twins and passing trials.

    python benchmarks/rivals.py STOCK.json [--passing FOLDER]

STOCK.json holds the results of stock pi trials, and is made if it doesn't exist. FOLDER holds passing
transcripts to use in place of the built-in skeletons. It exits 1 unless ours catch every loop that any rival
catches with no false alarm, and no rival does. Hermes's warnings get a verdict too, but not the exit status.
"""

import argparse
import sys
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from pathlib import Path

from rival_detectors import traces
from rival_detectors.sealed import RIVALS, WARNINGS, Alarm, Rival
from rival_detectors.traces import LOOP_GUARDS, Trace

from snagbench.errors import BenchError, UsageError
from snagbench.guards.settings import Settings
from snagbench.transcripts import Entry, Exchange
from snagbench.transcripts.run_guards import moments

OURS = "snagbench"
Row = tuple[Trace, dict[str, Alarm | None]]


def agents_of(trace: Trace) -> list[Sequence[Entry]]:
    return [trace.transcript.root, *trace.transcript.children.values()]


def findings(entries: Sequence[Entry], cwd: str | None) -> Iterator[Alarm]:
    sizes = [len(entry.turn.calls) for entry in entries if isinstance(entry, Exchange)]
    for turn, group in groupby(moments(entries, Settings(), cwd), key=lambda moment: moment.turn):
        for number, moment in enumerate(group, sum(sizes[: turn - 1]) + 1):
            if found := moment.finding:
                yield Alarm(number + (found is moment.after), found.guard)


def ours(trace: Trace) -> Alarm | None:
    """Only a loop detector can earn a catch, while any of our guards can raise a false alarm."""
    alarms = (alarm for entries in agents_of(trace) for alarm in findings(entries, trace.transcript.cwd))
    return min((each for each in alarms if trace.group != "fault" or each.rule in LOOP_GUARDS), default=None)


def theirs(rival: Rival, runs: Sequence[Trace]) -> list[Alarm | None]:
    alarms = iter(rival.alarms([entries for trace in runs for entries in agents_of(trace)]))
    return [min(filter(None, islice(alarms, len(agents_of(trace)))), default=None) for trace in runs]


def compare(runs: Sequence[Trace]) -> list[Row]:
    columns = {OURS: [*map(ours, runs)]} | {rival.name: theirs(rival, runs) for rival in (*RIVALS, WARNINGS)}
    return [
        (trace, {name: found[index] for name, found in columns.items()}) for index, trace in enumerate(runs)
    ]


def verdict(rows: Sequence[Row], rivals: Sequence[Rival]) -> bool:
    """Whether ours alone catch every loop that any of these catches, with no false alarm."""
    names = [OURS, *(rival.name for rival in rivals)]
    short: dict[str, list[str]] = {name: [] for name in names}
    for trace, alarms in rows:
        is_loop = trace.group == "fault" and any(alarms[name] for name in names)
        for name in names:
            if bool(alarms[name]) != is_loop:
                short[name].append(trace.name)
    print(f"\nAgainst {'; '.join(names[1:])}:")
    print(f"  our misses and false alarms: {', '.join(short[OURS]) or 'none'}")
    flawless = [name for name in names if not short[name]]
    print(f"  detectors with neither: {', '.join(flawless) or 'none'}")
    return flawless == [OURS]


def report(rows: Sequence[Row]) -> None:
    names = list(rows[0][1])

    def line(*cells: object) -> None:
        print("|", " | ".join(map(str, cells)), "|")

    def head(title: str) -> None:
        line(title, *names)
        print("|---" * (len(names) + 1) + "|")

    groups = {"fault": "Catches, of {} faults", "twin": "False alarms, of {} twins"}
    groups["passing"] = "False alarms, of {} passing trials"
    head("")
    for group, title in groups.items():
        found = [alarms for trace, alarms in rows if trace.group == group]
        line(title.format(len(found)), *(sum(bool(alarms[name]) for alarms in found) for name in names))
    for group in groups:
        print()
        head(group.capitalize())
        for trace, alarms in rows:
            if trace.group == group and (group == "fault" or any(alarms.values())):
                line(trace.name, *(f"{each.call} ({each.rule})" if each else "-" for each in alarms.values()))


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("stock", type=Path, metavar="STOCK.json")
    parser.add_argument("--passing", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    passing = [*(traces.originals(options.passing) if options.passing else traces.skeletons())]
    if not options.stock.exists():
        traces.run_stock(options.stock)
    rows = compare([*traces.stock(options.stock), *passing])
    report(rows)
    holds = verdict(rows, RIVALS)
    verdict(rows, [WARNINGS])
    return 0 if holds else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (UsageError, BenchError) as error:
        print(error, file=sys.stderr)
        sys.exit(2 if isinstance(error, UsageError) else 3)
