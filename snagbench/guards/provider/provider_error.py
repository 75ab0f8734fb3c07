"""A run that ends because the provider failed must not look like one that finished."""

from snagbench.guards.base import Decision, Ending, Guard


class ProviderError(Guard):
    name = "provider-error"

    def stop(self, ending: Ending) -> Decision | None:
        if ending.turn.stop != "error":
            return None
        return self.decide(
            "fail", "provider-error", "The model's provider gave no reply, and the task is unfinished."
        )
