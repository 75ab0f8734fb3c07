"""The `snagbench` program."""

import importlib
import io
import pkgutil
import sys

import typer

from snagbench.cli import commands
from snagbench.errors import BenchError, UsageError


def build() -> typer.Typer:
    # Plain help keeps Rich out of start-up.
    app = typer.Typer(
        no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False
    )

    @app.callback()
    def snagbench() -> None:
        """Play a failing model against real agent harnesses, and see which mitigations hold."""

    for module in pkgutil.iter_modules(commands.__path__):
        importlib.import_module(f"{commands.__name__}.{module.name}").register(app)
    return app


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A transcript's text may not exist in the locale.
    try:
        build()(prog_name="snagbench")
    except (UsageError, BenchError) as error:
        print(f"snagbench: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, UsageError) else 3)
