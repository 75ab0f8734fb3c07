"""A block is only advice. A model that ignores it, or weaves round it, has its run ended."""

from collections import deque

from snagbench.guards.analysis.effects import effect_of
from snagbench.guards.analysis.noise import same
from snagbench.guards.analysis.waits import sleeps
from snagbench.guards.base import Agent, Attempt, Decision, Guard
from snagbench.guards.settings import Settings
from snagbench.vocabulary import Result

_WINDOW = 30
"""Calls after which a block is forgiven."""


class Escalation(Guard):
    """A strike is a block or, after a block, one more call in a row that brings back nothing new."""

    name = "escalation"

    def __init__(self, settings: Settings, agent: Agent) -> None:
        super().__init__(settings, agent)
        self._recent: deque[tuple[int, Result]] = deque(maxlen=16)
        self._blocks: deque[int] = deque(maxlen=settings.escalation.strikes)
        self._stale = 0
        self._calls = 0
        self._blocked_turn: int | None = None
        self._shape = ""

    def prompt(self, text: str, at: float) -> None:
        self._blocks.clear()
        self._stale = 0

    def blocked(self, attempt: Attempt, decision: Decision) -> Decision | None:
        # Calls sent together were all sent before the model could learn of the first one's block.
        if attempt.turn is None or attempt.turn != self._blocked_turn:
            self._blocks.append(self._calls)
        self._blocked_turn, self._shape = attempt.turn, decision.shape
        return self._verdict()

    def after_call(self, attempt: Attempt, result: Result) -> Decision | None:
        self._calls += 1
        while self._blocks and self._calls - self._blocks[0] > _WINDOW:
            self._blocks.popleft()
        if not self._blocks:
            self._stale = 0
        elif not sleeps(attempt.call):
            self._weigh(attempt, result)
        self._recent.append((hash(attempt.call), result))
        return self._verdict()

    def _weigh(self, attempt: Attempt, result: Result) -> None:
        effect, call = effect_of(attempt.call), hash(attempt.call)
        if effect == "edit" and not result.failed and all(call != known for known, _ in self._recent):
            self._blocks.clear()
            self._stale = 0
        elif not any(same(result, known) for _, known in self._recent):
            self._stale = 0
        elif effect == "look" or result.failed or result.output.strip():  # Much real work succeeds silently.
            self._stale += 1

    def _verdict(self) -> Decision | None:
        if len(self._blocks) + self._stale < self.settings.escalation.strikes:
            return None
        return self.decide(
            "fail",
            self._shape,
            f"The model is stuck ({self._shape}): it went on in the same way after being blocked.",
        )
