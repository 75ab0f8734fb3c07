"""What `snagbench run` shows: live progress, then the table and the counts."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn
from rich.table import Table
from rich.text import Text

from snagbench.report.explain import explain
from snagbench.report.matrix import ARMS, Matrix
from snagbench.support.text import one_line
from snagbench.trial.results import TrialResult
from snagbench.verdicts.outcomes import GOOD

EXPLAINED = 8
_HEALTHY = {"twin": "healthy twins", "replay": "passing trials"}


@contextmanager
def progress(total: int) -> Iterator[Callable[[TrialResult], None]]:
    console = Console(stderr=True, highlight=False, markup=False)
    columns = (
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
        TextColumn("{task.description}", markup=False),
    )
    quiet = not console.is_terminal
    with Progress(*columns, console=console, transient=True, redirect_stdout=False, disable=quiet) as bar:
        task = bar.add_task("starting", total=total)

        def advance(result: TrialResult) -> None:
            line = f"{one_line(result.scenario)} ({result.harness}, {result.arm}): {result.outcome}"
            bar.update(task, advance=1, description=line)
            if quiet or not result.as_expected:
                console.print(f"[{bar.tasks[0].completed:.0f}/{total}] {line}", soft_wrap=True)

        yield advance


def show(results: Sequence[TrialResult], seconds: float) -> None:
    console = Console(highlight=False, markup=False, emoji=False, width=None if sys.stdout.isatty() else 150)
    matrix = Matrix(results)
    _explain_some(matrix.surprises, console)
    for harness in dict.fromkeys((result.harness, result.harness_version) for result in results):
        own = [result for result in results if (result.harness, result.harness_version) == harness]
        sandbox = next((result.sandbox for result in own if result.sandbox != "auto"), "no sandbox")
        console.print(f"{' '.join(harness)} in {sandbox}, seed {own[0].seed}", style="bold")
        if faults := [result for result in own if result.kind == "fault"]:
            console.print(_table(faults))
        for kind, noun in _HEALTHY.items():
            arms = dict.fromkeys(result.arm for result in own if result.kind == kind)
            for arm in arms:
                healthy = [result for result in own if (result.kind, result.arm) == (kind, arm)]
                console.print(
                    f"{ARMS[arm]}: " if len(arms) > 1 else "", _count(healthy, noun), sep="", soft_wrap=True
                )
        console.print()
    console.print(f"{matrix.verdict}, in {seconds:.0f} s", style="bold green" if matrix.good else "bold red")


def _explain_some(surprises: Sequence[TrialResult], console: Console) -> None:
    """Explain a few of the surprises. One of each kind, since a single cause may be behind a hundred."""
    distinct: dict[object, TrialResult] = {}
    for result in surprises:
        distinct.setdefault((result.outcome, result.reason), result)
    shown = list(distinct.values())[:EXPLAINED]
    for result in shown:
        console.print(explain(result), end="\n\n", soft_wrap=True)
    if more := len(surprises) - len(shown):
        console.print(f"and {more} more not as expected; --json FILE keeps them all\n")


def _table(faults: Sequence[TrialResult]) -> Table:
    arms = [arm for arm in ARMS if any(result.arm == arm for result in faults)]
    # Without the control beside it, a mitigation would get the credit for what the harness does anyway.
    control = ["stock (committed)"] if "custom" in arms and "stock" not in arms else []
    table = Table("fault", *control, *(ARMS[arm] for arm in arms), "how", box=box.SIMPLE_HEAD, pad_edge=False)
    for column in table.columns[:-1]:
        column.no_wrap = True
    for name in dict.fromkeys(result.scenario for result in faults):
        row = {str(result.arm): result for result in faults if result.scenario == name}
        main = row.get("guarded") or next(iter(row.values()))
        table.add_row(
            Text(one_line(name)),
            *(Text(main.stock or "?", style="dim") for _ in control),
            *(_cell(row.get(arm)) for arm in arms),
            Text(one_line(main.reason)),
        )
    return table


def _cell(result: TrialResult | None) -> Text:
    if result is None:
        return Text()
    if not result.as_expected:
        return Text(f"{result.outcome} (!)", style="bold red")
    return Text(result.outcome, style="green" if result.outcome in GOOD else "yellow")


def _count(healthy: Sequence[TrialResult], noun: str) -> Text:
    outcomes = Counter(str(result.outcome) for result in healthy)
    line = f"{outcomes.pop('finished', 0)} of {len(healthy)} {noun} finished"
    line += f" ({sum(result.tool_calls_run for result in healthy):,} calls ran)"
    for outcome, count in outcomes.items():
        names = [one_line(result.scenario) for result in healthy if result.outcome == outcome]
        line += f"; {count} {outcome}: {', '.join(names[:5])}{', …' if count > 5 else ''}"
    return Text(line, style="" if all(result.as_expected for result in healthy) else "red")
