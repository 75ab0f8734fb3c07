"""The same call, or the same short cycle of calls, again and again with the same results."""

from collections import deque
from itertools import count, islice

from msgspec import Struct

from snagbench.guards.analysis.effects import effect_of
from snagbench.guards.analysis.noise import same
from snagbench.guards.analysis.waits import sleeps
from snagbench.guards.base import Agent, Attempt, Decision, Guard
from snagbench.guards.settings import Settings
from snagbench.vocabulary import Result

_SHORTEST_SLEEP = 1
# One change is usual in a loop too, as from "created" to "already exists".
_MOVES_OF_A_POLL = 2


class _Step(Struct):
    id: str
    call: int
    """A hash, so that large calls aren't kept."""
    outcome: int
    """Equal for equal calls that had the same result. Until its result is in, a step equals no other."""
    waited: bool
    moves: int = 0
    """How often the answer has changed while this call was made back to back."""


class LoopGuard(Guard):
    name = "loop-guard"

    def __init__(self, settings: Settings, agent: Agent) -> None:
        super().__init__(settings, agent)
        self._limits = limits = settings.loop_guard
        longest = max(limits.calls, limits.longest_cycle * max(limits.rounds, limits.poll_rounds))
        self._steps: deque[_Step] = deque(maxlen=longest)  # The newest is first.
        self._results: deque[tuple[_Step, Result]] = deque(maxlen=2 * limits.longest_cycle)
        self._outcomes = count()
        self._banned: list[_Step] = []
        self._looks = 0

    def before_call(self, attempt: Attempt) -> Decision | None:
        cycle = self._loop(attempt)
        if not cycle:
            return None
        calls = len({step.call for step in cycle})
        what = "this call" if calls == 1 else f"a cycle of {len(cycle)} calls, this one among them,"
        return self.decide(
            "block",
            "same-call-loop" if calls == 1 else "ab-ping-pong",
            f"Not run: you have been repeating {what} and getting the same result every time. "
            "It will not change by itself. Use what you already know and try something different. "
            "If you are waiting for something, sleep between checks.",
            relies_on=(next(step.id for step in cycle if step.call == hash(attempt.call)),),
        )

    def blocked(self, attempt: Attempt, decision: Decision) -> None:
        if decision.guard == self.name:
            self._banned, self._looks = self._loop(attempt), 0

    def admitted(self, attempt: Attempt) -> None:
        waited = self._patient(attempt) or sleeps(attempt.call) >= _SHORTEST_SLEEP
        self._steps.appendleft(_Step(attempt.id, hash(attempt.call), next(self._outcomes), waited))
        if self._banned:
            # Glancing at something else changes nothing, so it doesn't earn the loop another go.
            self._looks += 1
            if waited or effect_of(attempt.call) != "look" or self._looks > self._limits.longest_cycle:
                self._banned = []

    def after_call(self, attempt: Attempt, result: Result) -> None:
        step = next((step for step in self._steps if step.id == attempt.id), None)
        if step is None:
            return
        # A call that blocks for long and then succeeds is waiting too. One that fails may be a hang.
        step.waited |= attempt.seconds >= self._limits.patience_seconds and not result.failed
        for earlier, known in self._results:
            if earlier.call == step.call and same(known, result):
                step.outcome = earlier.outcome
                break
        if self._results and (previous := self._results[0][0]).call == step.call:
            step.moves = previous.moves + (previous.outcome != step.outcome)
            step.waited |= step.moves >= _MOVES_OF_A_POLL
        self._results.appendleft((step, result))

    def prompt(self, text: str, at: float) -> None:
        self.forget()

    def forget(self) -> None:
        self._steps.clear()
        self._results.clear()
        self._banned = []

    def _patient(self, attempt: Attempt) -> bool:
        return attempt.gap >= self._limits.patience_seconds

    def _loop(self, attempt: Attempt) -> list[_Step]:
        """One round of the loop that this call would carry on, if there is one."""
        call, limits = hash(attempt.call), self._limits
        if any(step.call == call for step in self._banned) and not self._patient(attempt):
            return self._banned
        recent = list(islice(self._steps, limits.longest_cycle))
        for period, step in enumerate(recent, 1):
            if step.call != call:
                continue
            cycle = recent[:period]
            is_poll = self._patient(attempt) or any(each.waited for each in cycle)
            needed = max(limits.calls, period * (limits.poll_rounds if is_poll else limits.rounds))
            if len(self._steps) >= needed and all(
                each.outcome == cycle[index % period].outcome
                for index, each in enumerate(islice(self._steps, needed))
            ):
                return cycle
        return []
