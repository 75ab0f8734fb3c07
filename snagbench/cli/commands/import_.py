"""`snagbench import`."""

import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer


def register(app: typer.Typer) -> None:
    app.command("import")(import_transcripts)


def import_transcripts(
    paths: Annotated[list[Path], typer.Argument(help="Transcripts, or folders of them.", readable=False)],
    into: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the replays.")],
) -> None:
    """Turn passing transcripts into replays, which hold their facts and none of their text."""
    from snagbench.replays.importing import import_all
    from snagbench.support.text import one_line
    from snagbench.transcripts.discovery import find

    outcomes: Counter[str] = Counter()
    for result in import_all(find(paths), into):
        outcomes[result.outcome] += 1
        for remark in result.remarks:
            print(one_line(remark, 1000), file=sys.stderr)
    tally = ", ".join(f"{count} {outcome}" for outcome, count in outcomes.items())
    print(f"{one_line(str(into), 1000)}: {tally or 'nothing to import, since these are replays already'}")
    if outcomes["failed"] or not outcomes["imported"] + outcomes["unchanged"]:
        raise typer.Exit(2)
