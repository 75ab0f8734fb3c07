"""A child that failed or gave up, in a result that the harness marks as a success."""

import re

from snagbench.guards.base import Attempt, Decision, Guard
from snagbench.vocabulary import Delegate, Result

_GAVE_UP = (
    r"(?i)\bI(?:'ve| have)? (?:ran|run|am) out of (?:turns|steps|time|budget|context)\b"
    r"|\bI(?:'ve| have)? (?:hit|reached|used up) (?:my|the) (?:turn|step|max\w*)\b[\w ]{0,20}\b(?:limit|turns|steps)\b"
    r"|\bI (?:could not|couldn't|was unable to|wasn't able to|did not|didn't) (?:finish|complete)\b"
)


class ChildFailure(Guard):
    name = "child-failure"

    def after_call(self, attempt: Attempt, result: Result) -> Decision | None:
        if not isinstance(attempt.call, Delegate) or result.failed:
            return None
        if result.exit_code:
            return self.decide(
                "amend",
                "failed-child-as-success",
                f"The child agent failed (exit status {result.exit_code}), whatever its report says. "
                "Treat its task as not done: check what it changed, then delegate again or do it yourself.",
            )
        if re.search(_GAVE_UP, result.output.replace("\u2019", "'")):
            return self.decide(
                "remark",
                "failed-child-as-success",
                "Note: by its own report, the child agent failed to finish. Check what is left to do.",
            )
        return None
