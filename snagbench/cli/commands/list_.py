"""`snagbench list`."""

import json
from typing import Annotated

import typer

from snagbench.cli import options as shared


def register(app: typer.Typer) -> None:
    app.command("list")(list_scenarios)


def list_scenarios(
    names: shared.Names = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON array.")] = False,
) -> None:
    """List scenarios."""
    from snagbench.catalogue import selection

    entries = selection.select(selection.typed(names or []))
    if as_json:
        print(json.dumps([{"name": e.name, "kind": e.kind, "summary": e.summary} for e in entries], indent=1))
        return
    from snagbench.support.text import one_line

    width = max(len(entry.name) for entry in entries)
    for entry in entries:
        print(f"{one_line(entry.name):{width}}  {entry.kind:6}  {one_line(entry.summary, 200)}")
