"""Where a harness keeps a user's settings, which a variable in their environment may have moved."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from snagbench.errors import UsageError


class SettingsFolder(NamedTuple):
    default: str
    """From the home folder."""
    variable: str
    beneath: str = ""
    """From the folder that the variable names."""
    expands_tilde: bool = False

    def moved(self, home: Path) -> Path | None:
        """The folder that the user's variable names, if any.

        A trial's home is not the user's, and has none of their variables.
        """
        value = os.environ.get(self.variable) if home == Path.home() else None
        if not value:
            return None
        if value.startswith("~") and not self.expands_tilde:
            raise UsageError(
                f"{self.variable} is {value!r}, but the harness doesn't expand ~; give a full path"
            )
        return Path(value, self.beneath).expanduser().absolute()

    def occupy(self, home: Path) -> Path:
        """The folder to install into. One that has been moved is noted for `vacate`."""
        folder, noted = self.moved(home), self._noted(home)
        if folder and folder not in noted:
            self._note(home).parent.mkdir(parents=True, exist_ok=True)
            self._note(home).write_text(
                json.dumps({"format": 1, "folders": list(map(str, [*noted, folder]))})
            )
        return folder or home / self.default

    def vacate(self, home: Path) -> Iterator[Path]:
        """Every folder that may hold hooks. They share one copy of the guards, so none can outlast it."""
        yield from filter(None, dict.fromkeys([home / self.default, self.moved(home), *self._noted(home)]))
        self._note(home).unlink(missing_ok=True)

    def _note(self, home: Path) -> Path:
        return home / f".local/share/snagbench/moved/{self.variable}.json"

    def _noted(self, home: Path) -> list[Path]:
        try:
            return [Path(folder) for folder in json.loads(self._note(home).read_bytes())["folders"]]
        except (FileNotFoundError, ValueError):
            return []
