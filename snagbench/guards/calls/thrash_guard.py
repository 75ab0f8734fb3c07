"""Calls that vary and get nowhere: they all fail alike, or they undo each other."""

from collections import Counter, deque
from typing import NamedTuple

from snagbench.guards.analysis import requests
from snagbench.guards.analysis.effects import has_failed
from snagbench.guards.analysis.gist import gist
from snagbench.guards.analysis.noise import mask
from snagbench.guards.analysis.waits import sleeps
from snagbench.guards.base import Agent, Attempt, Decision, Guard
from snagbench.guards.settings import Settings
from snagbench.vocabulary import Call, Edit, Result, Write

_REMEMBERED = 32


class _Try(NamedTuple):
    call: int
    failure: int | None
    reply: int | str
    """Equal for calls that were sent together."""


class ThrashGuard(Guard):
    """It only remarks, because the next try may be the one that works."""

    name = "thrash-guard"

    def __init__(self, settings: Settings, agent: Agent) -> None:
        super().__init__(settings, agent)
        self._limits = settings.thrash_guard
        self._tries: deque[_Try] = deque(maxlen=max(_REMEMBERED, 4 * self._limits.failures))
        """The calls since the last progress or pause."""
        self._changes: deque[int] = deque(maxlen=_REMEMBERED)
        self._redone: Counter[int] = Counter()
        """The changes that were made once more since the last new one."""
        self._asked = 0

    def prompt(self, text: str, at: float) -> None:
        self._tries.clear()
        self._changes.clear()
        self._redone.clear()
        self._asked = requests.repeats(text)

    def progressed(self, attempt: Attempt) -> None:
        self._tries.clear()

    def after_call(self, attempt: Attempt, result: Result) -> Decision | None:
        call = attempt.call
        if sleeps(call) or attempt.gap >= self.settings.loop_guard.patience_seconds:
            self._tries.clear()
            return None
        failure = None
        if has_failed(call, result):
            failure = hash(
                call.path if isinstance(call, Edit) else mask(result.output[-2000:]).strip() or gist(call)
            )
        self._tries.append(_Try(gist(call), failure, attempt.id if attempt.turn is None else attempt.turn))
        if failure is not None:
            return self._failed(call, failure)
        return self._changed(call) if isinstance(call, Write | Edit) else None

    def _failed(self, call: Call, failure: int) -> Decision | None:
        # Calls sent together were all sent before the model could learn of the first one's failure.
        tries = len({each.reply for each in self._tries if each.failure == failure})
        # A few calls over and over are a cycle, which is the loop guard's to judge.
        varied = 2 * len({each.call for each in self._tries}) > tries
        if tries < self._limits.failures + self._asked or not varied:
            return None
        self._tries.clear()
        advice = (
            "Read the file, and copy the text to replace from it."
            if isinstance(call, Edit)
            else "Unless you expect that, look for the cause before you try again."
        )
        return self.decide(
            "remark", "same-failure", f"Note: {tries} tries have failed in the same way. {advice}"
        )

    def _changed(self, call: Write | Edit) -> Decision | None:
        change = gist(call)
        if change not in self._changes:
            self._changes.append(change)
            self._redone.clear()
            return None
        self._redone[change] += 1
        if len(self._redone) < 2 or min(self._redone.values()) < self._limits.reverts + self._asked:
            return None
        self._redone.clear()
        return self.decide(
            "remark",
            "edit-and-revert",
            "Note: you are going back and forth between versions that you have already tried. "
            "Unless you are comparing them, the cause probably lies elsewhere.",
        )
