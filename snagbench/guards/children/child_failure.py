"""A child that failed, in a result that the harness marks as a success."""

from snagbench.guards.base import Attempt, Decision, Guard
from snagbench.vocabulary import Delegate, Result


class ChildFailure(Guard):
    name = "child-failure"

    def after_call(self, attempt: Attempt, result: Result) -> Decision | None:
        if not isinstance(attempt.call, Delegate) or result.failed or not result.exit_code:
            return None
        return self.decide(
            "amend",
            "failed-child-as-success",
            f"The child agent failed (exit status {result.exit_code}), whatever its report says. "
            "Treat its task as not done: check what it changed, then delegate again or do it yourself.",
        )
