"""A reply that has fallen into saying one thing over and over, in its text or its thinking."""

from snagbench.guards.base import Decision, Ending, Guard


class RepetitionGuard(Guard):
    name = "repetition-guard"

    def stop(self, ending: Ending) -> Decision | None:
        if ending.form != "repetition":
            return None
        return self.decide(
            "nudge",
            "repetition-in-reply",
            "Your last reply repeated one passage over and over. Drop that line of thought, and go on "
            "with one tool call or a short final answer.",
        )
