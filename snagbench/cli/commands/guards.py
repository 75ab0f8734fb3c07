"""`snagbench guards install` and `uninstall`."""

from pathlib import Path
from typing import Annotated

import typer

Name = Annotated[str, typer.Argument(metavar="HARNESS", help="Such as pi.")]


def register(app: typer.Typer) -> None:
    guards = typer.Typer(no_args_is_help=True, help="Put the tested guards into your own harness.")
    guards.command()(install)
    guards.command()(uninstall)
    app.add_typer(guards, name="guards")


def install(harness: Name) -> None:
    """Add the guards to the harness's settings in your home folder, or update them."""
    from snagbench.guards import settings
    from snagbench.guards.analysis import platforms
    from snagbench.harnesses import registry
    from snagbench.trial import guard_install

    adapter = registry.harness(harness)
    guard_install.install(adapter, Path.home())
    print(adapter.guards_advice or f"The guards will run in {adapter.name} from its next start.")
    if not platforms.shows_processes():
        print(
            f"This platform hides what they need, so these do nothing: {', '.join(platforms.NEED_PROCESSES)}."
        )
    elif platforms.hides_timers():
        print("kernel.yama.ptrace_scope hides timers here, so a deadlock is cut only after `unseen_seconds`.")
    print(f"  settings: {Path.home() / settings.CONFIG_FILE}")
    print(f"  log:      {Path.home() / settings.LOG_FILE}")


def uninstall(harness: Name) -> None:
    """Take the guards out again. Their config and log stay."""
    from snagbench.harnesses import registry
    from snagbench.trial import guard_install

    guard_install.uninstall(registry.harness(harness), Path.home())
    print(f"The guards are out of {harness}.")
