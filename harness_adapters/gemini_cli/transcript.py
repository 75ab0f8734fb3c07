"""Following one agent's transcript as it grows.

Gemini CLI's hooks give no call id and don't say which agent is calling, and the final one runs the text of
all replies together. The transcript has all three, and is written before the hook starts.
"""

from collections.abc import Iterator
from pathlib import Path

from ..shared.command_hooks.dialect import Json
from ..shared.command_hooks.dispatcher import decode
from ..shared.gemini_family.dialect import Tail


class Transcript:
    def __init__(self, path: Path, *, from_start: bool) -> None:
        self.path = path
        self._lines = Tail(path, from_start=from_start)
        self.task = ""
        """What a child was asked to do."""
        self.reply: Json = {}
        """The latest reply."""
        self.asked: dict[str, Json] = {}
        """Its calls that no hook has seen yet, by id."""

    def news(self) -> Iterator[Json]:
        return map(decode, self._lines.news())
