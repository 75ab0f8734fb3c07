"""Give the user a launcher that starts `mini` with the guards' agent class, and take it away again.

mini's settings can name a class, but can't say where to import it from, so they are left alone.
"""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path

from snagbench.errors import UsageError

LAUNCHER = "mini-guarded"

_PACKAGE = "snagbench_guards"
_FOLDER = ".local/share/snagbench/mini-swe-agent"
_MARK = "# Written by `snagbench guards install mini-swe-agent`."
_SCRIPT = f"""#!/bin/sh
{_MARK}
mini=$(command -v mini || echo "$HOME/.local/bin/mini")
if ! [ -r "$HOME/{_FOLDER}/{_PACKAGE}/agent.py" ]; then
    echo "snagbench guards: they are not installed on this machine. The agent carries on without guards." >&2
    exec "$mini" "$@"
fi
PYTHONPATH="$HOME/{_FOLDER}${{PYTHONPATH:+:$PYTHONPATH}}"
export PYTHONPATH
exec "$mini" "$@" --agent-class {_PACKAGE}.agent.guarded
"""


def install(home: Path, command: Sequence[str]) -> None:
    """Write the launcher and the agent class into the user's home.

    `command` starts the guard process, as seen from where mini will run.
    """
    launcher, package = home / ".local/bin" / LAUNCHER, home / _FOLDER / _PACKAGE
    if launcher.exists() and not _is_ours(launcher):
        raise UsageError(f"{launcher} exists, and snagbench didn't write it; move it away first")
    package.mkdir(parents=True, exist_ok=True)
    for source in Path(__file__).with_name("shim").glob("*.py"):
        shutil.copyfile(source, package / source.name)
    (package / "guards.json").write_text(json.dumps({"format": 1, "command": list(command)}) + "\n")
    launcher.parent.mkdir(parents=True, exist_ok=True)
    launcher.write_text(_SCRIPT)
    launcher.chmod(0o755)


def uninstall(home: Path) -> None:
    launcher = home / ".local/bin" / LAUNCHER
    if launcher.exists() and _is_ours(launcher):
        launcher.unlink()
    if (home / _FOLDER).exists():
        shutil.rmtree(home / _FOLDER)


def _is_ours(launcher: Path) -> bool:
    return _MARK.encode() in launcher.read_bytes()
