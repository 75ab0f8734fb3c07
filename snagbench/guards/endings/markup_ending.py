"""A call written out as text, which the harness takes for the final answer."""

from snagbench.guards.base import Decision, Ending, Guard


class MarkupEnding(Guard):
    name = "markup-ending"

    def stop(self, ending: Ending) -> Decision | None:
        if ending.form != "text-call":
            return None
        return self.decide(
            "nudge",
            "text-channel-tool-call",
            "Your last reply spelled out a tool call as text, so nothing ran. "
            "Make the call again as a real tool call.",
        )
