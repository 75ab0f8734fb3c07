"""A reply cut off at the output limit ends inside a call, whose arguments a lenient parser completes."""

import msgspec

from snagbench.guards.base import Attempt, Decision, Guard
from snagbench.vocabulary import Call, Turn


class LengthStop(Guard):
    name = "length-stop"
    _cut_off = False
    _whole: tuple[Call, ...] = ()

    def prompt(self, text: str, at: float) -> None:
        self._cut_off = False

    def reply(self, turn: Turn) -> None:
        """Only the last call can have been cut, but not every shim says which that is."""
        self._cut_off = turn.stop == "length"
        self._whole = turn.calls[:-1] if self._cut_off else ()

    def unparsed(self, arguments: str) -> None:
        """Some servers call a cut reply finished. Other slips, such as a bad escape, are safe to mend."""
        try:
            msgspec.json.decode(arguments)
        except msgspec.DecodeError as error:
            self._cut_off |= bool(arguments.strip()) and "truncated" in str(error)

    def before_call(self, attempt: Attempt) -> Decision | None:
        if not self._cut_off or attempt.call in self._whole:
            return None
        return self.decide(
            "block",
            "length-stop-in-call",
            "Not run: your reply was cut off, so this call's arguments may be incomplete. "
            "Send it again in a shorter reply, and write a large file in several parts.",
        )
