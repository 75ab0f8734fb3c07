"""Whether a running command is getting anywhere, or still could."""

import os
import stat
from collections.abc import Collection, Iterator
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import Literal

from psutil import AccessDenied, Process

from snagbench.guards.analysis import procfs
from snagbench.guards.analysis.processes import GONE, Table
from snagbench.guards.analysis.shell import SHELLS, parse
from snagbench.guards.analysis.waits import PROBES, declared, polling
from snagbench.guards.base import Agent

State = Literal["working", "waiting", "stuck"]
"""It has got on; it hasn't, but a timer or something out of sight may yet wake it; nothing can."""

_BUSY = 0.05
"""The share of a core that counts as work in a process that is asleep whenever it is looked at."""
_TICK = 1
"""A server that listens wakes this often, in seconds, for its own housekeeping."""
_WATCHERS = ("tail", "inotifywait", "pidwait")
_MOST_FILES = 100
_LONGEST_SCRIPT = 1 << 16


class Progress:
    """Looks at a command's processes, and at those that they wait for.

    `promises` has the range of declared bounds that count as work while they run.
    """

    def __init__(self, command: str, agent: Agent, promises: tuple[float, float]) -> None:
        self._command, self._agent = command, agent
        self._promises = promises
        script = parse(command)
        named = {word for each in script.commands for word in each.operands()} - set(script.writes)
        self._named = [Path(agent.cwd, word) for word in sorted(named)[:_MOST_FILES]]
        self._files: list[tuple[int, int] | None] = []
        self._use: dict[Process, tuple[float, int]] = {}
        self._first_seen: dict[Process, float] = {}
        self._sampled: float | None = None
        self.longest_bound = 0.0
        """The most seconds that one of the command's processes has declared."""

    def sample(self, table: Table, own: set[Process], earlier_shells: Collection[int], now: float) -> State:
        """Take one look. Counters mean something only from the second look on."""
        self._table, self._own, self._now = table, own, now
        self._signs: set[State] = set()
        self._watching = False
        before, self._use = self._use, {}
        followed: set[Process] = set()
        queue = list(own)
        for process in queue:
            if process in followed:
                continue
            followed.add(process)
            was_watching = self._watching
            try:
                queue += table.under(self._look_at(process, before.get(process)))
            except (AccessDenied, PermissionError):
                # Under `sudo`, even the command's own output can't be seen.
                self._signs.add("working" if process in own else "waiting")
            except GONE:
                self._signs.add("waiting")
            if self._watching and not was_watching:
                queue += table.jobs(earlier_shells, self._agent.cwd)
        files, self._files = self._files, [_stamp(path) for path in self._named] if self._watching else []
        if files and self._files and files != self._files:
            self._signs.add("working")
        self._first_seen = {each: at for each, at in self._first_seen.items() if each in followed}
        self._sampled = now
        return "working" if "working" in self._signs else "waiting" if self._signs else "stuck"

    def _look_at(self, process: Process, before: tuple[float, int] | None) -> set[Process]:
        """Note the signs of life in one process, and return the others on which it may depend."""
        name, words = process.name(), process.cmdline()
        if (name in PROBES or _is_shell(words)) and (poll := polling(parse(self._script_of(process)))):
            # A loop that only looks and sleeps does no work, however much it forks and prints.
            self._watching = True
            if poll == "open":
                self._signs.add("waiting")
            return set()
        is_new = process not in self._first_seen and self._sampled is not None
        age = self._now - self._first_seen.setdefault(process, self._now)
        seconds, (least, most) = declared(name, words[1:]), self._promises
        if seconds > most and name == "sleep":
            return set()
        if seconds > least and process in self._own:
            self.longest_bound = max(self.longest_bound, seconds if name == "timeout" else min(seconds, most))
            if age < seconds:
                self._signs.add("working")
        if is_new or name == "sleep":
            self._signs.add("waiting")
        threads = list(procfs.threads(process.pid))
        cpu, written = self._use[process] = sum(process.cpu_times()[:4]), process.io_counters().write_chars
        if before and self._sampled is not None:
            busy = cpu - before[0] >= _BUSY * max(self._now - self._sampled, 1)
            if busy or written > before[1] or any(thread.running for thread in threads):
                self._signs.add("working")
        if name in _WATCHERS:
            self._watching |= name != "tail" or any(word[:2] in ("-f", "-F", "--") for word in words)
            return self._peers(process, threads)[0]
        peers, listens = self._peers(process, threads)
        for thread in threads:
            timeout = thread.timeout()
            # Where the kernel hides how a thread waits, only the command's own are taken to be blocked.
            if (process not in self._own) if timeout is None else (_TICK if listens else -1) < timeout < inf:
                self._signs.add("waiting")
        return peers

    def _peers(self, process: Process, threads: list[procfs.Thread]) -> tuple[set[Process], bool]:
        """Those at the far end of its sockets and pipes or holding its lock, and whether it listens."""
        table, peers, listens = self._table, set[Process](), False
        places = " ".join(thread.waits_in() for thread in threads)
        locked = "lock_inode" in places or "setlk" in places
        # A named pipe that is still being opened has no descriptor yet, and any job may open its other end.
        self._watching |= "wait_for_partner" in places or "fifo_open" in places
        unseen = locked or any(word in places for word in ("semtimedop", "msgrcv", "wait_for_peer"))
        for link, target in procfs.descriptors(process.pid).items():
            if target.startswith("socket:"):
                far_ends, listening = table.sockets(process)
                inode = int(target[8:-1])
                listens |= inode in listening
                if inode in far_ends and not table.is_the_harness(far := f"socket:[{far_ends[inode]}]"):
                    peers |= (holders := table.holders(far))
                    if not holders:
                        self._signs.add("waiting")
            elif target.startswith(("/dev/pts", "/dev/tty")) and self._agent.attended:
                self._signs.add("waiting")  # The person may be typing a password.
            elif "timerfd" in target:
                self._signs.add("waiting")
            elif not table.is_the_harness(target):
                with suppress(OSError):
                    mode = Path(link).stat().st_mode
                    if stat.S_ISFIFO(mode) or (locked and not stat.S_ISCHR(mode)):
                        peers |= (holders := table.holders(target) - {process})
                        unseen &= stat.S_ISFIFO(mode) or not holders or not _is_locked(link)
        if unseen:
            self._signs.add("waiting")
        self._watching |= listens
        return peers, listens

    def _script_of(self, process: Process) -> str:
        """The shell script of which a process is a step: a file, a job's `-c`, or else the command."""
        for each in self._table.lineage(process):
            with suppress(*GONE):
                words = each.cmdline()
                if each.name() in PROBES:
                    continue
                if not _is_shell(words):
                    return ""
                if not any(word[:1] == "-" and word[1:2] != "-" and "c" in word for word in words):
                    return "".join(_read(Path(each.cwd(), word) for word in words[1:2]))
                if each not in self._own:
                    return words[-1]
                if self._table.parent(each) not in self._own:
                    return self._command
        return ""


def _is_shell(words: list[str]) -> bool:
    return bool(words) and Path(words[0]).name in SHELLS


def _is_locked(link: str) -> bool:
    return f":{Path(link).stat().st_ino} " in Path("/proc/locks").read_text()


def _read(paths: Iterator[Path]) -> Iterator[str]:
    for path in paths:
        if path.is_file() and path.stat().st_size < _LONGEST_SCRIPT:
            yield path.read_text(errors="replace")


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = os.stat(os.path.expandvars(path))  # noqa: PTH116
    except (OSError, ValueError):
        return None
    return (status.st_size, status.st_mtime_ns) if not stat.S_ISCHR(status.st_mode) else None
