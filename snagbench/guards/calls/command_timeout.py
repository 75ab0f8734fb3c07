"""A command that asked for no timeout is cut when it makes no progress, or at a much later ceiling."""

from collections import deque
from typing import TYPE_CHECKING

from snagbench.guards.analysis.shell import parse
from snagbench.guards.analysis.waits import pause
from snagbench.guards.base import Agent, Attempt, Decision, Ending, Guard
from snagbench.guards.settings import Settings
from snagbench.vocabulary import Result, Shell

if TYPE_CHECKING:
    from snagbench.guards.analysis.progress import Progress

_SAMPLE_SECONDS = 5
_MOST_WATCHED = 256


class _Watch:
    def __init__(self, attempt: Attempt, command: str, due: float) -> None:
        self.attempt = attempt
        self.command = command
        self.due: float | None = due
        self.progressed = attempt.started
        self.progress: Progress | None = None
        self.verdict: Decision | None = None


class CommandTimeout(Guard):
    name = "command-timeout"

    def __init__(self, settings: Settings, agent: Agent) -> None:
        super().__init__(settings, agent)
        self._limits = limits = settings.command_timeout
        self._interval = min(_SAMPLE_SECONDS, limits.idle_seconds / 3, limits.ceiling_seconds)
        self._watches: dict[str, _Watch] = {}
        self._shells: deque[int] = deque(maxlen=_MOST_WATCHED)
        self.system_note = (
            f"A shell command with no timeout of its own is stopped once it has made no progress for "
            f"{limits.idle_seconds:g} seconds, and after {limits.ceiling_seconds:g} seconds in any case. "
            "If a command may rightly stay quiet or run for longer, ask for a longer timeout in the call."
        )

    def admitted(self, attempt: Attempt) -> None:
        call = attempt.call
        if self.agent.home is None or not isinstance(call, Shell) or call.timeout or call.background:
            return
        if len(self._watches) < _MOST_WATCHED:
            self._watches[attempt.id] = _Watch(attempt, call.command, attempt.started + self._interval)

    def after_call(self, attempt: Attempt, result: Result) -> Decision | None:
        if attempt.pid:
            self._shells.append(attempt.pid)
        watch = self._watches.pop(attempt.id, None)
        return watch.verdict if watch else None

    def stop(self, ending: Ending) -> None:
        self._watches.clear()  # Their results were lost on the way.

    def deadline(self) -> float | None:
        return min((watch.due for watch in self._watches.values() if watch.due is not None), default=None)

    def tick(self, now: float) -> Decision | None:
        watch = next(watch for watch in self._watches.values() if watch.due is not None and watch.due <= now)
        attempt, limits = watch.attempt, self._limits
        if watch.progress is None:
            # Most runs have no slow command, and never pay for importing psutil.
            from snagbench.guards.analysis.progress import Progress

            watch.progress = Progress(attempt, watch.command, self.agent, self._shells)
        if watch.progress.sample(now):
            watch.progressed = now
        # A plain `sleep` says how long the quiet will last, which is as good as asking for the time.
        asleep = pause(parse(watch.command))
        quiet = limits.idle_seconds + (asleep if asleep <= limits.sleep_seconds else 0)
        stuck_at = max(watch.progressed, attempt.printed) + quiet
        ceiling_at = attempt.started + limits.ceiling_seconds
        if now < min(stuck_at, ceiling_at):
            watch.due = min(now + self._interval, stuck_at, ceiling_at)
            return None
        watch.due = None
        if now >= stuck_at:
            shape = "hung-command"
            why = (
                f"it made no progress for {quiet:g} s (no output, CPU use or growing file), so it looks stuck"
            )
        else:
            shape, why = "endless-command", f"it was still running after {limits.ceiling_seconds:g} s"
        if not watch.progress.kill():
            return self.decide("note", shape, f"A command's processes were not found to stop, though {why}.")
        reason = (
            f"The command timed out and was killed: {why}. Look for the cause, such as a deadlock, a prompt "
            "or a wait that can't end. If it really needs the time, ask for a longer timeout in the call."
        )
        watch.verdict = self.decide("amend", shape, reason)
        return self.decide("cut", shape, reason)
