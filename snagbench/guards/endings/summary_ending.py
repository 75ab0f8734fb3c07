"""A model that has seen compaction summaries may write one in place of its next step.

A real summary is the answer to a request of the harness's own, which never comes here as an ending.
"""

import re

from snagbench.guards.base import Decision, Ending, Guard

_ASKS_FOR_ONE = (
    r"(?i)\bhand-?(?:off|over) (?:note|summary|doc)"
    r"|\b(?:summari[sz]e|summary of|recap) (?:this|our|the) (?:conversation|session|chat)\b"
)


class SummaryEnding(Guard):
    name = "summary-ending"
    _task = ""

    def prompt(self, text: str, at: float) -> None:
        self._task = text[:4000]

    def stop(self, ending: Ending) -> Decision | None:
        if ending.form != "summary" or re.search(_ASKS_FOR_ONE, self._task):
            return None
        return self.decide(
            "nudge",
            "summary-imitation",
            "Your last reply was a summary of the conversation, which nobody asked for. "
            "The task is still open: take its next step.",
        )
