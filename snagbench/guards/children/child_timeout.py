"""A child may go only so long without progress, because nobody watches it and its parent can only wait."""

from snagbench.guards.base import Agent, Attempt, Decision, Ending, Guard
from snagbench.guards.settings import Settings
from snagbench.vocabulary import Result, Turn


class ChildTimeout(Guard):
    """The clock stands still while a call runs, since commands and grandchildren have limits of their own."""

    name = "child-timeout"

    def __init__(self, settings: Settings, agent: Agent) -> None:
        super().__init__(settings, agent)
        self._limit = settings.child_timeout.seconds
        self._due: float | None = None
        self._running: set[str] = set()
        self._busy_until = 0.0
        self._idle = self._remarked = False

    def prompt(self, text: str, at: float) -> None:
        self._running.clear()
        self._restart(at)

    def progressed(self, attempt: Attempt) -> None:
        self._restart(attempt.started + attempt.seconds)

    def reply(self, turn: Turn) -> None:
        self._running.clear()  # Their results were lost on the way.

    def before_call(self, attempt: Attempt) -> Decision | None:
        """For shims that can only answer a hook, and can't be told between two."""
        return self._out_of_time() if self._is_late(attempt) else None

    def admitted(self, attempt: Attempt) -> None:
        # A late call is admitted only where a person is present, who has now been told.
        if self._due is None or self._is_late(attempt):
            self._restart(attempt.started)
        self._running.add(attempt.id)
        self._idle = False

    def after_call(self, attempt: Attempt, result: Result) -> Decision | None:
        self._running.discard(attempt.id)
        if self._due is None:
            return None
        now = attempt.started + attempt.seconds
        self._due += max(now - max(attempt.started, self._busy_until), 0)
        self._busy_until = max(now, self._busy_until)
        if self._remarked or self._due - now > self._limit / 4:
            return None
        self._remarked, self._due = True, max(self._due, now + self._limit / 4)
        return self.decide(
            "remark",
            "uncapped-child",
            "Note: you have changed nothing and found little that is new for a long time, and your parent "
            "is waiting. Act on what you know, or report what you have.",
        )

    def stop(self, ending: Ending) -> None:
        # A child that has finished may idle for any time. If it is nudged on, its next call is checked.
        self._idle = True
        if ending.waiting:
            self._due = None

    def deadline(self) -> float | None:
        return None if self._idle or self._running else self._due

    def tick(self, now: float) -> Decision:
        self._idle = True
        return self._out_of_time()

    def _is_late(self, attempt: Attempt) -> bool:
        return self._remarked and not self._running and self._due is not None and attempt.started >= self._due

    def _restart(self, at: float) -> None:
        if self.agent.child:
            self._due, self._busy_until = at + self._limit, at
            self._idle = self._remarked = False

    def _out_of_time(self) -> Decision:
        return self.decide(
            "fail", "uncapped-child", f"The child agent failed: it made no progress for {self._limit:g} s."
        )
