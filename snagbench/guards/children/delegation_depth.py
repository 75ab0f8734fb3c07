"""Children that hand their task on to children of their own, without end."""

from snagbench.guards.base import Attempt, Decision, Guard
from snagbench.vocabulary import Delegate


class DelegationDepth(Guard):
    """Far from the root, an agent may delegate only after some work of its own, and twice as far not at all."""

    name = "delegation-depth"
    _worked = False

    def progressed(self, attempt: Attempt) -> None:
        self._worked = True

    def before_call(self, attempt: Attempt) -> Decision | None:
        limit = self.settings.delegation_depth.levels * (2 if self._worked else 1)
        if not isinstance(attempt.call, Delegate) or self.agent.depth < limit:
            return None
        return self.decide(
            "block",
            "endless-delegation",
            f"Not run: this task has been handed down {self.agent.depth} times already. Do it yourself.",
        )
