"""A reply with no visible text and no call is no answer, unless the user asked for silence."""

import re

from snagbench.guards.analysis import requests
from snagbench.guards.analysis.ending_forms import is_visible
from snagbench.guards.base import Decision, Ending, Guard


class EmptyEnding(Guard):
    name = "empty-ending"

    def stop(self, ending: Ending) -> Decision | None:
        if ending.form == "thinking-call":
            return self.nudge(
                "thinking-channel-tool-call",
                "Your last reply had a tool call written inside your thinking, where nothing runs it. "
                "If you meant it to run, send it as a real tool call.",
            )
        if is_visible(ending.turn.text) or ending.waiting:
            return None
        return self.nudge(
            "empty-final-message",
            "Your last reply was empty. Make a tool call, or say where the task stands.",
            doubtful=bool(re.search(requests.SILENCE, ending.request)),
        )
