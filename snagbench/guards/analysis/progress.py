"""Whether a running command is getting anywhere, or still could."""

import os
import stat
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf
from pathlib import Path
from typing import Literal

from psutil import AccessDenied, Process

from snagbench.guards.analysis import procfs
from snagbench.guards.analysis.job_files import polled, script_text
from snagbench.guards.analysis.processes import GONE, Table
from snagbench.guards.analysis.servers import serves_for_ever
from snagbench.guards.analysis.shell import SHELLS, parse
from snagbench.guards.analysis.ties import Ties
from snagbench.guards.analysis.waits import PROBES, declared, polling
from snagbench.guards.base import Agent
from snagbench.guards.settings import TimeoutSettings

State = Literal["working", "waiting", "stuck"]
"""It has got on; it hasn't, but a timer or something out of sight may yet wake it; nothing can."""

_BUSY = 0.05
"""The share of a core that counts as work in a process that is asleep whenever it is looked at."""
_TICK = 1
"""A server with no client wakes this often, in seconds, for its own housekeeping."""
_BETWEEN_SLEEPS = 15
"""A script that hasn't slept for this many seconds has left its polling loop."""
_FOLLOW = ("-f", "-F", "--")
_MOST_FILES = 100
_PROBE_ALIASES = PROBES | {"ugrep", "bfs"}


@dataclass
class _Look:
    """One look at the command, and what it has found so far."""

    now: float
    table: Table
    own: set[Process]
    working: bool = False
    waiting: bool = False
    open_to_jobs: bool = False
    seen: set[Process] = field(default_factory=set)
    use: dict[Process, tuple[float, int]] = field(default_factory=dict)
    """Each process's CPU time, and the bytes that it has written."""
    files: list[tuple[int, int] | None] = field(default_factory=list)


class Progress:
    """Looks at a command's processes, and at those that they wait for.

    `job_files` has the names that the agent's background jobs have mentioned.
    """

    def __init__(self, command: str, agent: Agent, limits: TimeoutSettings, job_files: set[str]) -> None:
        self._command, self._agent, self._limits, self._job_files = command, agent, limits, job_files
        script = parse(command)
        named = {word for each in script.commands for word in each.operands()} - set(script.writes)
        self._named = [Path(agent.cwd, os.path.expandvars(word)) for word in sorted(named)[:_MOST_FILES]]
        self._only_polls = polling(script) == "closed"
        self._last: _Look | None = None
        self._first_seen: dict[Process, float] = {}
        self._slept = -inf
        self.longest_bound = 0.0
        """The most seconds that one of the command's processes has declared."""

    def sample(self, table: Table, own: set[Process], earlier_shells: Collection[int], now: float) -> State:
        """Take one look. Counters mean something only from the second look on."""
        look, last = _Look(now, table, own), self._last
        if not last or any(_name(process) == "sleep" for process in own):
            self._slept = now
        self._follow(look, own)
        if look.open_to_jobs:
            self._follow(look, table.jobs(earlier_shells, self._agent))
            look.files = [_stamp(path) for path in self._named]
            look.working |= bool(last and last.files and last.files != look.files)
        self._first_seen = {process: self._first_seen.get(process, now) for process in look.seen}
        self._last = look
        return "working" if look.working else "waiting" if look.waiting else "stuck"

    def _follow(self, look: _Look, processes: set[Process]) -> None:
        queue = list(processes)
        for process in queue:
            if process in look.seen:
                continue
            look.seen.add(process)
            # A poll's steps come and go, and one that is caught starting or ending is no sign of life.
            is_step = self._only_polls and process in look.own and look.now - self._slept <= _BETWEEN_SLEEPS
            if is_step and _has_no_program(process):
                continue
            waiting = look.waiting
            try:
                if not self._is_polling(look, process) and not self._is_asleep(look, process):
                    queue += look.table.under(self._examine(look, process))
            except (AccessDenied, PermissionError):
                # Under `sudo`, even the command's own output can't be seen.
                look.working |= process in look.own
                look.waiting = True
            except GONE:
                look.waiting |= not is_step
            if is_step and _has_no_program(process):
                look.waiting = waiting

    def _is_polling(self, look: _Look, process: Process) -> bool:
        """Whether it is part of a loop that only looks and sleeps, which is no work however much it forks."""
        name = process.name()
        if name == "sleep" or _is_shell(process.cmdline()):
            fits = process not in look.own or look.now - self._slept <= _BETWEEN_SLEEPS
        else:
            fits = _is_probe(process) and process not in self._first_seen
        if not fits or not (poll := polling(script := parse(self._script_of(look, process)))):
            return False
        look.open_to_jobs = True
        # Unless the file is a job's, whatever is to write it is out of sight.
        look.waiting |= poll == "open" or not polled(script, self._agent.cwd) & self._job_files
        return True

    def _is_asleep(self, look: _Look, process: Process) -> bool:
        """Honour the bound that a process declares, and say whether that is all there is to it."""
        name, limits = process.name(), self._limits
        seconds = declared(name, process.cmdline()[1:])
        if name == "sleep" and seconds > limits.sleep_seconds:
            return True
        if seconds > limits.idle_seconds and process in look.own:
            seconds = seconds if name == "timeout" else min(seconds, limits.sleep_seconds)
            self.longest_bound = max(self.longest_bound, seconds)
            look.working |= look.now - self._first_seen.get(process, look.now) < seconds
        look.waiting |= name == "sleep" or (name == "timeout" and seconds > 0)
        return name == "sleep"

    def _examine(self, look: _Look, process: Process) -> set[Process]:
        """Note the signs of life in one process, and return the others on which it may depend."""
        threads, last, is_own = list(procfs.threads(process.pid)), self._last, process in look.own
        cpu, written = look.use[process] = sum(process.cpu_times()[:4]), process.io_counters().write_chars
        if last and (before := last.use.get(process)):
            busy = cpu - before[0] >= _BUSY * max(look.now - last.now, 1)
            look.working |= busy or written > before[1] or any(thread.running for thread in threads)
        ties = Ties(process, threads, look.table)
        is_new = last is not None and process not in last.seen
        # A person may type at a terminal, or come by in a browser, as at the end of a login.
        expects_a_person = self._agent.attended and (ties.has_terminal or (is_own and ties.listens))
        look.waiting |= is_new or ties.unseen or expects_a_person
        if is_own and ties.accepts and not look.waiting:
            # A callback or a webhook may come from anywhere, and end it.
            look.waiting = not serves_for_ever(process.cmdline(), Path(process.cwd()), self._command)
        look.open_to_jobs |= ties.open_to_jobs
        # An alarm can't be seen, but its handler can. A shell has one for every signal that would end it.
        look.waiting |= procfs.handles_alarm(process.pid) and not _is_shell(process.cmdline())
        if process.name() == "tail":
            # Its timer is only for looking at the file again.
            words = process.cmdline()
            look.waiting |= (on_pid := any(word.startswith("--pid") for word in words))
            follows = words[-1:] != [os.devnull] and any(word[:2] in _FOLLOW for word in words)
            look.open_to_jobs |= on_pid or follows
            # With a reader that may end it, this is a poll, and the file's writer may be out of sight.
            of_a_job = any(Path(word).name in self._job_files for word in words[1:] if word[:1] != "-")
            look.waiting |= follows and bool(ties.peers) and not of_a_job
            return ties.peers
        shortest = _TICK if is_own and ties.listens and not ties.is_connected else -1
        look.waiting |= any(shortest < thread.timeout() < inf for thread in threads)
        return ties.peers

    def _script_of(self, look: _Look, process: Process) -> str:
        """The shell script of which a process is a step: a file, a job's `-c`, or else the command."""
        for each in look.table.lineage(process):
            if _is_probe(each):
                continue
            if not _is_shell(words := each.cmdline()):
                break
            if not any(word[:1] == "-" and word[1:2] != "-" and "c" in word for word in words):
                return script_text(Path(each.cwd(), *words[1:2]))
            if each not in look.own:
                return words[-1]
            if look.table.parent(each) not in look.own:
                return self._command
        return ""


def _is_shell(words: list[str]) -> bool:
    return bool(words) and Path(words[0]).name in SHELLS


def _is_probe(process: Process) -> bool:
    """Whether it only looks. A harness may serve `grep` and `find` from its own program, under another name."""
    return process.name() in PROBES or any(word in _PROBE_ALIASES for word in process.cmdline()[:1])


def _has_no_program(process: Process) -> bool:
    """Whether it is starting or has ended."""
    try:
        return not process.cmdline()
    except GONE as error:
        return not isinstance(error, AccessDenied)


def _name(process: Process) -> str:
    try:
        return process.name()
    except GONE:
        return ""


def _stamp(path: Path) -> tuple[int, int] | None:
    with suppress(OSError, ValueError):
        if not stat.S_ISCHR((status := path.stat()).st_mode):
            return status.st_size, status.st_mtime_ns
    return None
