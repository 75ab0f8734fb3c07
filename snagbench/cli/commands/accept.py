"""`snagbench accept`."""

from pathlib import Path
from typing import Annotated

import typer

from snagbench.cli import options as shared
from snagbench.errors import BenchError, UsageError


def register(app: typer.Typer) -> None:
    app.command()(accept)


def accept(
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="[RESULTS]...", help="Default: those of the last run.")
    ] = None,
    baseline: shared.Baseline = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Also drop from the baseline every trial that these lack.")
    ] = False,
    empty: Annotated[
        bool, typer.Option("--empty", help="Start a baseline that accepts nothing yet.")
    ] = False,
    no_config: shared.NoConfig = False,
) -> None:
    """Accept a run's outcomes into the baseline that `run`, `gate` and pytest hold trials to."""
    from snagbench.runs import baseline as baselines
    from snagbench.runs import shards
    from snagbench.support.text import one_line
    from snagbench.trial import results
    from snagbench.verdicts.cost import overspent
    from snagbench.verdicts.outcomes import GOOD

    project = shared.project(no_config)
    path = baseline or project.baseline
    if empty:
        if files or path.exists():
            raise UsageError("--empty takes no results" if files else f"{path} exists already")
        baselines.save(path, [])
        print(f"{path} accepts nothing yet; run some trials, and accept them")
        return
    sources = files or [project.last_results()]
    new = [result for source in sources for result in results.read(source) if not result.test]
    if not new:
        raise UsageError(f"{sources[0]} holds no scenario's trial")
    if broken := [result.scenario for result in new if result.outcome == "inconclusive"]:
        raise BenchError(
            f"nothing was accepted, because of inconclusive trials: {one_line(', '.join(broken))}"
        )
    if replace and (absent := shards.missing(new)):
        raise UsageError(f"--replace needs the whole run, and {one_line(absent[0])} is missing")
    old = results.read(path) if path.exists() else []
    accepted = baselines.merged([] if replace else old, new)
    baselines.save(path, accepted)

    before = {baselines.slot(result): result.outcome for result in old}
    after = {baselines.slot(result): result.outcome for result in accepted}
    for place in sorted({*before, *after}):
        was, now = before.get(place), after.get(place)
        if was != now and (was or now not in GOOD):
            trial = one_line(f"{place.scenario} ({place.harness}, {place.arm})")
            print(f"  {trial}: {f'{was} -> ' if was else ''}{now or 'dropped'}")
    accepted_before = {baselines.slot(result): result.graded for result in old}
    for result in new:
        if (graded := accepted_before.get(baselines.slot(result))) and (
            more := overspent(graded, result.graded)
        ):
            print(f"  {one_line(f'{result.scenario} ({result.harness}, {result.arm})')}: {more}")
    print(f"accepted {len(new)} trials from {', '.join(map(str, sources))}; {path} holds {len(accepted)}")
