"""A model that has seen compaction summaries may write one in place of its next step.

A real summary is the answer to a request of the harness's own, which never comes here as an ending.
"""

import re

from snagbench.guards.analysis import requests
from snagbench.guards.base import Decision, Ending, Guard


class SummaryEnding(Guard):
    name = "summary-ending"

    def stop(self, ending: Ending) -> Decision | None:
        if ending.form != "summary" or re.search(requests.HANDOVER, ending.request):
            return None
        # A report on the state of the work may share a summary's headings, but not its tags.
        if not ending.turn.text.lstrip().startswith("<") and re.search(requests.STATUS, ending.request):
            return None
        return self.nudge(
            "summary-imitation",
            "Your last reply reads like a summary of the conversation. If the task is still open, go on with it.",
            doubtful=True,
        )
