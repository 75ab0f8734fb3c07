"""The ladder's last step for calls: a model that keeps doing what was refused has its run ended."""

from collections import Counter

from snagbench.guards.base import Agent, Attempt, Decision, Guard
from snagbench.guards.settings import Settings


class Escalation(Guard):
    """A strike is a reply with a call that is refused for the same reason as before, with no progress since."""

    name = "escalation"

    def __init__(self, settings: Settings, agent: Agent) -> None:
        super().__init__(settings, agent)
        self._refusals: Counter[str] = Counter()
        self._blocked_turn: int | None = None

    def prompt(self, text: str, at: float) -> None:
        self._refusals.clear()

    def progressed(self, attempt: Attempt) -> None:
        self._refusals.clear()

    def blocked(self, attempt: Attempt, decision: Decision) -> Decision | None:
        # Calls sent together were all sent before the model could learn of the first one's block.
        if attempt.turn is not None and attempt.turn == self._blocked_turn:
            return None
        self._blocked_turn = attempt.turn
        self._refusals[decision.guard] += 1
        if self._refusals[decision.guard] < self.settings.escalation.strikes:
            return None
        return self.decide(
            "fail",
            decision.shape,
            f"The model is stuck ({decision.shape}): it kept sending what had been refused.",
        )
