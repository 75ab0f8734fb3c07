"""Following one agent's transcript as it grows.

Gemini CLI's hooks give no call id and don't say which agent is calling, and the final one runs the text of
all replies together. The transcript has all three, and is written before the hook starts.
"""

from collections.abc import Iterator
from pathlib import Path

from ..shared.command_hooks.dialect import Json
from ..shared.command_hooks.dispatcher import decode


class Transcript:
    def __init__(self, path: Path, *, from_start: bool) -> None:
        self.path = path
        self._offset = 0 if from_start or not path.is_file() else path.stat().st_size
        self.task = ""
        """What a child was asked to do."""
        self.reply: Json = {}
        """The latest reply."""
        self.asked: dict[str, Json] = {}
        """Its calls that no hook has seen yet, by id."""

    def news(self) -> Iterator[Json]:
        if not self.path.is_file():
            return
        with self.path.open("rb") as file:
            file.seek(self._offset)
            lines = file.readlines()
        for line in lines:
            if line.endswith(b"\n"):
                self._offset += len(line)
                yield decode(line)
