"""A reply that has fallen into saying one thing over and over, in its text or its thinking."""

from snagbench.guards.analysis import requests
from snagbench.guards.analysis.ending_forms import FEWEST_REPEATS, is_visible
from snagbench.guards.base import Decision, Ending, Guard


class RepetitionGuard(Guard):
    name = "repetition-guard"

    def stop(self, ending: Ending) -> Decision | None:
        if ending.form != "repetition" or requests.repeats(ending.request) >= FEWEST_REPEATS:
            return None
        return self.nudge(
            "repetition-in-reply",
            "Your last reply repeated one passage over and over. Unless you meant to, drop that line of "
            "thought, and go on with one tool call or a short final answer.",
            doubtful=is_visible(ending.turn.text),
        )
