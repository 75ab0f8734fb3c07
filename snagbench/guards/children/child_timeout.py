"""A child's run has a time limit, because nobody watches it and its parent can only wait."""

from snagbench.guards.base import Attempt, Decision, Ending, Guard


class ChildTimeout(Guard):
    name = "child-timeout"
    _due: float | None = None
    _reported = False

    def prompt(self, text: str, at: float) -> None:
        if self.agent.child:
            self._due, self._reported = at + self.settings.child_timeout.seconds, False

    def before_call(self, attempt: Attempt) -> Decision | None:
        """For shims that can only answer a hook, and can't be told between two."""
        return self._out_of_time() if self._due is not None and attempt.started >= self._due else None

    def stop(self, ending: Ending) -> None:
        # A child that has finished may idle for any time. If it is nudged on, its next call is checked.
        self._reported = True

    def admitted(self, attempt: Attempt) -> None:
        self._reported = False

    def deadline(self) -> float | None:
        return None if self._reported else self._due

    def tick(self, now: float) -> Decision:
        self._reported = True
        return self._out_of_time()

    def _out_of_time(self) -> Decision:
        limit = self.settings.child_timeout.seconds
        return self.decide(
            "fail", "uncapped-child", f"The child agent failed to finish within its limit of {limit:g} s."
        )
