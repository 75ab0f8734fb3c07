"""A reply that talks on and on and never makes a call."""

from snagbench.guards.base import Decision, Ending, Guard


class RunawayText(Guard):
    name = "runaway-text"

    def stop(self, ending: Ending) -> Decision | None:
        limits = self.settings.runaway_text
        # A long answer may be just what was wanted. A long argument with oneself is not.
        limit = limits.characters if ending.form == "musing" else limits.ceiling_characters
        if ending.turn.stop == "length":
            problem = "hit the output limit"
        elif len(ending.turn.text) > limit:
            problem = "ran on at great length"
        else:
            return None
        return self.decide(
            "nudge",
            "runaway-text",
            f"Your last reply {problem} without a tool call. Act instead of deliberating: "
            "make one tool call, or finish with a short answer. Long content belongs in a file.",
        )
