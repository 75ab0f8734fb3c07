"""A reply that announces the next piece of work, and stops."""

import re

from snagbench.guards.base import Attempt, Decision, Ending, Guard
from snagbench.vocabulary import Edit, Write

_ASKS_FOR_A_PLAN = (
    r"(?i)\b(?:give|write|make|draft|propose|outline|suggest|sketch|with|need|want|just|only|what is|what's)"
    r" (?:me |us |up )?(?:an? |your )(?:[\w-]+ ){0,3}(?:plan|proposal|approach)\b"
    r"|\b(?:how|what) (?:would you|you would|you'd)\b|\bplan only\b|(?:^|[.!?] )(?:plan|outline) "
    r"|\b(?:do not|don't) (?:\w+ ){1,5}yet\b|\b(?:do not|don't) (?:change|edit|modify|implement) anything\b"
)
_SHORTEST_PLAN = 120


class PreambleEnding(Guard):
    name = "preamble-ending"
    _task = ""

    def prompt(self, text: str, at: float) -> None:
        self._task = text[:4000]

    def admitted(self, attempt: Attempt) -> None:
        if isinstance(attempt.call, Write | Edit):
            self._task = ""  # Whatever was asked for, the model has gone beyond planning.

    def stop(self, ending: Ending) -> Decision | None:
        if ending.form != "preamble" or ending.waiting:
            return None
        if len(ending.turn.text) >= _SHORTEST_PLAN and re.search(_ASKS_FOR_A_PLAN, self._task):
            return None
        return self.decide(
            "nudge",
            "dangling-preamble",
            "Your last reply announced a next step and stopped without a tool call. "
            "Take that step now or, if the task is done, say so.",
        )
