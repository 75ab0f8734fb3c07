"""A finished call that the provider sends again under its id, so that its side effect would happen twice."""

import re

from snagbench.guards.analysis.effects import effect_of, has_failed
from snagbench.guards.base import Agent, Attempt, Decision, Guard
from snagbench.guards.settings import Settings
from snagbench.vocabulary import Result

_REMEMBERED = 64
_NO_IDENTITY = r".{0,7}|.*[\W_]\d{1,3}|0+"
"""Ids such as `call_0`, which give a call's place in its reply, and so come again in every reply."""


class DuplicateCall(Guard):
    name = "duplicate-call"

    def __init__(self, settings: Settings, agent: Agent) -> None:
        super().__init__(settings, agent)
        self._seen: dict[str, tuple[int, bool]] = {}
        """By id, a hash of the call and whether it took effect."""
        self._ids_tell = True

    def prompt(self, text: str, at: float) -> None:
        self._seen.clear()

    def before_call(self, attempt: Attempt) -> Decision | None:
        if not self._ids_tell or self._seen.get(attempt.id) != (hash(attempt.call), True):
            return None
        return self.decide(
            "block",
            "duplicate-call",
            "Not run again: this call has already run under the same id, and its result stands. "
            "If you do mean to run it once more, word it differently.",
        )

    def after_call(self, attempt: Attempt, result: Result) -> None:
        call = attempt.call
        if re.fullmatch(_NO_IDENTITY, attempt.id):
            return
        if attempt.id in self._seen:
            # It was a look, a failure or another call. This provider's ids may all be the same.
            self._ids_tell = False
        self._seen[attempt.id] = hash(call), effect_of(call) != "look" and not has_failed(call, result)
        if len(self._seen) > _REMEMBERED:
            del self._seen[next(iter(self._seen))]
