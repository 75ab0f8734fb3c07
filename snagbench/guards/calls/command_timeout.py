"""Cuts a command that asked for no timeout, once nothing is left that could make it finish."""

from collections import deque
from math import inf
from typing import TYPE_CHECKING

from snagbench.guards.analysis import platforms
from snagbench.guards.analysis.job_files import named_by_jobs
from snagbench.guards.analysis.shell import parse
from snagbench.guards.analysis.waits import counts_rounds, option_bound
from snagbench.guards.base import Agent, Attempt, Decision, Ending, Guard
from snagbench.guards.settings import Settings
from snagbench.vocabulary import Result, Shell

if TYPE_CHECKING:
    from psutil import Process

    from snagbench.guards.analysis.processes import Table
    from snagbench.guards.analysis.progress import Progress
    from snagbench.guards.analysis.stopping import Stopping

_SAMPLE_SECONDS = 5
_STOPPING_SECONDS = 0.25
_MOST_WATCHED = 256
_MOST_NAMED = 5


class _Watch:
    def __init__(self, attempt: Attempt, command: str, due: float) -> None:
        self.attempt = attempt
        self.command = command
        self.due: float | None = due
        self.started = self.worked = self.waited = attempt.started
        self.own: set[Process] = set()
        self.progress: Progress | None = None
        self.stopping: Stopping | None = None
        self.shape = self.why = ""


class CommandTimeout(Guard):
    name = "command-timeout"

    def __init__(self, settings: Settings, agent: Agent) -> None:
        super().__init__(settings, agent)
        self._limits = limits = settings.command_timeout
        self._interval = min(_SAMPLE_SECONDS, limits.idle_seconds / 3, limits.ceiling_seconds)
        self._watches: dict[str, _Watch] = {}
        self._shells: deque[int] = deque(maxlen=_MOST_WATCHED)
        self._job_files: set[str] = set()
        self._can_watch = platforms.shows_processes()
        if self._can_watch:
            self.system_note = (
                f"A shell command with no timeout of its own is stopped after {limits.ceiling_seconds:g} "
                f"seconds, after {limits.unseen_seconds:g} seconds of waiting with no sign of progress, or once "
                f"it has been stuck for {limits.idle_seconds:g} seconds. "
                "If a command may rightly stay quiet or run for longer, ask for a longer timeout in the call."
            )

    def admitted(self, attempt: Attempt) -> None:
        call = attempt.call
        if self.agent.home is None or not self._can_watch or not isinstance(call, Shell):
            return
        self._job_files |= named_by_jobs(call, self.agent.cwd)
        if not call.timeout and not call.background and len(self._watches) < _MOST_WATCHED:
            self._watches[attempt.id] = _Watch(attempt, call.command, attempt.started + self._interval)

    def after_call(self, attempt: Attempt, result: Result) -> Decision | None:
        if attempt.pid:
            self._shells.append(attempt.pid)
        watch = self._watches.pop(attempt.id, None)
        if not watch or not (stopping := watch.stopping):
            return None
        self._find(watch)
        stopping.force(watch.own)
        how = "SIGKILL, with no clean-up, since SIGTERM was ignored" if stopping.forced else "SIGTERM"
        files = ", ".join(stopping.writing[:_MOST_NAMED])
        return self.decide(
            "amend",
            watch.shape,
            f"The command timed out and was stopped: {watch.why}. It and its jobs were sent {how}. "
            "It may have left lock files, partial output or half-applied changes, so check before you run it "
            f"again.{files and f' It had these open for writing: {files}.'} Look for the cause, such as a "
            "deadlock, a prompt or a wait that can't end. If it really needs the time, ask for a longer "
            "timeout in the call.",
        )

    def stop(self, ending: Ending) -> None:
        # Their results were lost on the way. One that is being stopped must not be left suspended.
        self._watches = {id: watch for id, watch in self._watches.items() if watch.stopping and watch.due}

    def deadline(self) -> float | None:
        return min((watch.due for watch in self._watches.values() if watch.due is not None), default=None)

    def tick(self, now: float) -> Decision | None:
        # Most runs have no slow command, and never pay for importing psutil.
        from snagbench.guards.analysis.stopping import Stopping

        watch = next(watch for watch in self._watches.values() if watch.due is not None and watch.due <= now)
        watch.due = now + self._interval
        table, decision = self._find(watch), None
        if not watch.stopping:
            if not watch.own:
                # It hasn't started, as when the user has yet to allow it, so none of its time has run.
                watch.started = watch.worked = watch.waited = now + self._interval
                return None
            at, watch.shape, watch.why = self._limit(watch, table, now)
            if now < at:
                watch.due = min(now + self._interval, at)
                return None
            watch.stopping = Stopping(watch.own, watch.attempt.pid, now)
            decision = self.decide("cut", watch.shape, f"A command was stopped: {watch.why}.")
        watch.due = None if watch.stopping.advance(watch.own, now) else now + _STOPPING_SECONDS
        return decision

    def _find(self, watch: _Watch) -> "Table":
        """Bring the command's set of processes up to date."""
        from snagbench.guards.analysis.processes import Table

        table, attempt = Table(self.agent.pid), watch.attempt
        attempt.pid = attempt.pid or table.shell_for(attempt.id, watch.command)
        # Those seen before stay the command's even if they have since lost their parent and their session.
        watch.own = table.under(watch.own) | table.of_shells([attempt.pid] if attempt.pid else [])
        return table

    def _limit(self, watch: _Watch, table: "Table", now: float) -> tuple[float, str, str]:
        """Look at the command, and say when it is to be cut if nothing changes, as what shape, and why."""
        from snagbench.guards.analysis.progress import Progress

        limits, script = self._limits, parse(watch.command)
        watch.progress = watch.progress or Progress(watch.command, self.agent, limits, self._job_files)
        progress = watch.progress
        state = progress.sample(table, watch.own, self._shells, now)
        promised = min(option_bound(script), limits.sleep_seconds)
        if state == "working" or now < watch.started + promised:
            watch.worked = now
        if state != "stuck":
            watch.waited = now
        patience = inf if counts_rounds(script) else max(limits.unseen_seconds, limits.idle_seconds)
        ceiling = limits.ceiling_seconds + max(progress.longest_bound, promised)
        return min(
            (
                max(watch.worked, watch.waited) + limits.idle_seconds,
                "hung-command",
                f"it made no progress for {limits.idle_seconds:g} s, and nothing in sight could wake it",
            ),
            (
                watch.worked + patience,
                "hung-command",
                f"it waited for {patience:g} s with no sign of progress",
            ),
            (watch.started + ceiling, "endless-command", f"it was still running after {ceiling:g} s"),
        )
