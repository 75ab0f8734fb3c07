"""The guards in a user's own home: a copy that outlives the environment it was installed from."""

import importlib.util
import shutil
import sys
import tempfile
from pathlib import Path

from snagbench.errors import UsageError
from snagbench.guards import settings
from snagbench.harness import Harness
from snagbench.installs import python
from snagbench.trial import guarding
from snagbench.trial.spec import Mitigation

_LIBRARIES = ("msgspec", "psutil", "tree_sitter", "tree_sitter_bash")


def library(home: Path, harness: Harness) -> Path:
    return home / ".local/share/snagbench/guards" / harness.name


def install(harness: Harness, home: Path) -> None:
    config, target = home / settings.CONFIG_FILE, library(home, harness)
    settings.load(config)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            new = Path(scratch, "new")
            _copy(new)
            harness.install_guards(home, guarding.command(str(Path(sys.executable).resolve()), str(target)))
            if target.exists():
                target.rename(Path(scratch, "old"))
            new.rename(target)
        if not config.exists():
            config.parent.mkdir(parents=True, exist_ok=True)
            config.write_text(_defaults())
    except OSError as error:
        raise UsageError(f"can't install the guards: {error}") from None


def uninstall(harness: Harness, home: Path) -> None:
    """Take the guards out of a harness. The config and the log stay, since they are the user's."""
    try:
        harness.uninstall_guards(home)
        if library(home, harness).exists():
            shutil.rmtree(library(home, harness))
    except OSError as error:
        raise UsageError(f"can't uninstall the guards: {error}") from None


def _copy(folder: Path) -> None:
    python.copy_guards(folder)
    for name in _LIBRARIES:
        found = importlib.util.find_spec(name)
        assert found and found.origin, f"snagbench depends on {name}"
        shutil.copytree(Path(found.origin).parent, folder / name)


def _defaults() -> str:
    """Every setting, commented out so that a later release's better defaults still apply."""
    first, *rest = settings.to_toml(guarding.own_settings(Mitigation())).splitlines()
    lines = [f"# {line}" if "=" in line else line for line in rest]
    return "\n".join(["# The settings of snagbench's guards, at their defaults.", first, *lines, ""])
