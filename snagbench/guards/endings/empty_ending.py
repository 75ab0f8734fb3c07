"""A reply with no visible text and no call is never an answer."""

from snagbench.guards.analysis.ending_forms import is_visible
from snagbench.guards.base import Decision, Ending, Guard


class EmptyEnding(Guard):
    name = "empty-ending"

    def stop(self, ending: Ending) -> Decision | None:
        if ending.form == "thinking-call":
            return self.decide(
                "nudge",
                "thinking-channel-tool-call",
                "Your last reply had a tool call written inside your thinking, where nothing runs it. "
                "Make the call again as a real tool call.",
            )
        if is_visible(ending.turn.text) or ending.waiting:
            return None
        return self.decide(
            "nudge",
            "empty-final-message",
            "Your last reply was empty. Carry on with a tool call or, if the task is done, say what you did.",
        )
