"""Keep-alives satisfy a socket's idle limit for ever, so the limit here is on content."""

from snagbench.guards.base import Decision, Guard


class StallGuard(Guard):
    name = "stall-guard"
    _due: float | None = None

    def streaming(self, at: float | None) -> None:
        self._due = None if at is None else at + self.settings.stall_guard.seconds

    def deadline(self) -> float | None:
        return self._due

    def tick(self, now: float) -> Decision:
        self._due = None
        limit = self.settings.stall_guard.seconds
        return self.decide(
            "fail", "heartbeat-stall", f"The model's reply has had no content for {limit:g} s."
        )
