"""A reply that talks on and on and never makes a call."""

from snagbench.guards.base import Decision, Ending, Guard


class RunawayText(Guard):
    name = "runaway-text"

    def stop(self, ending: Ending) -> Decision | None:
        limits = self.settings.runaway_text
        # A long answer may be just what was wanted. A long argument with oneself is not.
        limit = limits.characters if ending.form == "musing" else limits.ceiling_characters
        if ending.turn.stop == "length":
            problem = "was cut off at the output limit"
        elif len(ending.turn.text) > limit and ending.form != "question":
            problem = "ran on at great length"
        else:
            return None
        return self.nudge(
            "runaway-text",
            f"Your last reply {problem}, without a tool call. If it was the answer, add only what is "
            "missing. If you were deliberating, decide, and make one tool call or give a short answer.",
            doubtful=True,
        )
