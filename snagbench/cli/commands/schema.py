"""`snagbench schema`."""

import json

import typer


def register(app: typer.Typer) -> None:
    app.command()(schema)


def schema() -> None:
    """Print the JSON Schema of scenario files, for an editor."""
    import msgspec

    from snagbench.catalogue.spec import ScenarioSpec

    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    print(json.dumps(dialect | msgspec.json.schema(ScenarioSpec), indent=1))
