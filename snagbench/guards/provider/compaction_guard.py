"""A context that is full again right after each summary won't get smaller, and each summary is paid for."""

from snagbench.guards.analysis.effects import effect_of
from snagbench.guards.base import Attempt, Decision, Guard
from snagbench.vocabulary import Turn

_ROOM = 3
"""Replies that show a compaction to have made room."""


class CompactionGuard(Guard):
    name = "compaction-guard"
    _in_a_row = 0
    _replies = 0

    def prompt(self, text: str, at: float) -> None:
        self._in_a_row = 0

    def progressed(self, attempt: Attempt) -> None:
        # What is only read is lost again with the next summary.
        if effect_of(attempt.call) != "look":
            self._in_a_row = 0

    def admitted(self, attempt: Attempt) -> None:
        # Past the limit a call runs only where a person is present, who has now been told.
        self._in_a_row %= self.settings.compaction_guard.compactions

    def reply(self, turn: Turn) -> None:
        self._replies += 1

    def compacted(self) -> None:
        # One compaction may be reported twice.
        if self._replies:
            self._in_a_row = 1 if self._replies >= _ROOM else self._in_a_row + 1
        self._replies = 0

    def before_call(self, attempt: Attempt) -> Decision | None:
        if self._in_a_row < self.settings.compaction_guard.compactions:
            return None
        return self.decide(
            "fail",
            "compaction-loop",
            f"The context was full again right after each of {self._in_a_row} compactions. "
            "Check the model's context size in the harness's settings.",
        )
