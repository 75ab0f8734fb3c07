"""A record of each child, kept outside the workspace, where no clean-up at the end of a run removes it."""

import os
import time
from contextlib import suppress
from pathlib import Path

from snagbench.guards.base import Attempt, Decision, Guard
from snagbench.guards.log import Log
from snagbench.guards.settings import STATE_FOLDER
from snagbench.vocabulary import Result, Turn

FORMAT = 1
_LARGEST_FILE = 8 << 20


class ChildTranscripts(Guard):
    name = "child-transcripts"
    _log: Log | None = None

    def prompt(self, text: str, at: float) -> None:
        if self._log is None and self.agent.child and self.agent.home is not None:
            folder = self.agent.home / STATE_FOLDER / "children"
            self._make_room(folder)
            name = f"{time.strftime('%Y%m%dT%H%M%S', time.gmtime())}-{os.urandom(4).hex()}.child.jsonl"
            self._log = Log(folder / name, _LARGEST_FILE)
        self._write("prompt", format=FORMAT, text=text, cwd=self.agent.cwd)

    def reply(self, turn: Turn) -> None:
        self._write("reply", turn=turn)

    def admitted(self, attempt: Attempt) -> None:
        self._write("call", id=attempt.id, call=attempt.call)

    def blocked(self, attempt: Attempt, decision: Decision) -> None:
        self._write("call", id=attempt.id, call=attempt.call, blocked=decision.reason)

    def after_call(self, attempt: Attempt, result: Result) -> None:
        self._write("result", id=attempt.id, result=result)

    def _write(self, event: str, **fields: object) -> None:
        if self._log:
            self._log.write(event, **fields)

    def _make_room(self, folder: Path) -> None:
        newest_first = sorted(folder.glob("*.child.jsonl*"), reverse=True)
        for file in newest_first[self.settings.child_transcripts.keep - 1 :]:
            with suppress(OSError):  # Children that start together remove the same files.
                file.unlink()
