"""The processes that belong to a call, those that they are connected to, and the agent's other jobs."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import psutil
from psutil import Process

from snagbench.guards.analysis import procfs
from snagbench.guards.base import Agent
from snagbench.guards.protocol import CALL_VARIABLE

GONE = (psutil.Error, OSError)
"""A process may end, or belong to someone else, at any step."""


class Table:
    """One look at the living processes. `harness` is the pid of the one that runs the commands."""

    def __init__(self, harness: int | None) -> None:
        self._harness = harness
        self._sessions: dict[Process, int] = {}
        self._parents: dict[int, int] = {}
        self._children: dict[int, list[Process]] = {}
        self._sockets: dict[Path, tuple[dict[int, int], set[int]]] = {}
        for process in psutil.process_iter():
            with suppress(*GONE), process.oneshot():
                if process.status() != psutil.STATUS_ZOMBIE:
                    self._parents[process.pid], self._sessions[process] = (
                        process.ppid(),
                        os.getsid(process.pid),
                    )
                    self._children.setdefault(process.ppid(), []).append(process)
        self._by_pid = {process.pid: process for process in self._sessions}

    def parent(self, process: Process) -> Process | None:
        return self._by_pid.get(self._parents.get(process.pid, 0))

    def lineage(self, process: Process | None) -> Iterator[Process]:
        """The process, then its ancestors."""
        for _ in self._parents:
            if process is None:
                return
            yield process
            process = self.parent(process)

    def under(self, tops: Iterable[Process]) -> set[Process]:
        found, queue = set(), list(tops)
        for process in queue:
            if process not in found and process in self._sessions:
                found.add(process)
                queue += self._children.get(process.pid, [])
        return found

    def of_shells(self, shells: Collection[int]) -> set[Process]:
        """These shells and all that they started. An orphan is still known by its session."""
        return self.under(each for each, session in self._sessions.items() if {each.pid, session} & {*shells})

    def shell_for(self, call: str, command: str) -> int | None:
        """For a shim that can't tell the pid: the process that has the call's id, or else its command."""
        if not (harness := self._harness):
            return None
        for process in self._children.get(harness, []):
            with suppress(*GONE):
                # A shell may become its last command, and then nothing of the script is left to match.
                if process.environ().get(CALL_VARIABLE) == call:
                    return process.pid
        found = []
        for process in self.under(self._children.get(harness, [])):
            with suppress(*GONE):
                words = process.cmdline()
                if len(words) > 2 and words[-2] in ("-c", "-lc") and words[-1].endswith(command):
                    found.append((process.pid, process.ppid()))
        pids = {pid for pid, _ in found}
        tops = [pid for pid, parent in found if parent not in pids]
        return tops[0] if len(tops) == 1 else None

    def jobs(self, earlier_shells: Collection[int], agent: Agent) -> set[Process]:
        """What earlier calls may have left running, and whatever else works in the agent's folder."""
        found, inside = set(), f"{agent.cwd.rstrip('/')}/"
        harness = self._by_pid.get(self._harness or 0)
        adopters = set(self.lineage(harness))
        # The harness's own helpers, such as MCP servers, stay in its session.
        under = self.under([harness]) if harness else set()
        helpers = {each for each in under if self._sessions[each] == self._sessions.get(harness or each)}
        for process in self._others - helpers:
            with suppress(*GONE):
                places = [f"{process.cwd()}/", *process.cmdline(), *self._open.get(process, ())]
                is_left = (
                    self.parent(process) in adopters
                    and harness
                    and process.create_time() > harness.create_time()
                )
                if any(place.startswith(inside) for place in places) or (
                    is_left and process.environ().get("HOME") == str(agent.home)
                ):
                    found.add(process)
        return self.under(found) | self.of_shells(earlier_shells)

    def holders(self, target: str) -> set[Process]:
        """Those that have a file, pipe or socket open, named as `procfs.descriptors` names it."""
        return self._holders.get(target, set()) & self._others

    def is_the_harness(self, target: str) -> bool:
        """Whether the harness holds this, as it does a command's output."""
        return any(each.pid == self._harness for each in self._holders.get(target, ()))

    def sockets(self, process: Process) -> tuple[dict[int, int], set[int]]:
        network = Path(f"/proc/{process.pid}/ns/net").readlink()
        if network not in self._sockets:
            self._sockets[network] = procfs.sockets(process.pid)
        return self._sockets[network]

    @cached_property
    def _others(self) -> set[Process]:
        """All but the guards, the harness and their ancestors, which are busy whatever a command does."""
        ours = [
            each for pid in (self._harness or 0, os.getpid()) for each in self.lineage(self._by_pid.get(pid))
        ]
        return self._sessions.keys() - set(ours)

    @cached_property
    def _open(self) -> dict[Process, set[str]]:
        found = {}
        for process in self._sessions:
            with suppress(OSError):
                found[process] = set(procfs.descriptors(process.pid).values())
        return found

    @cached_property
    def _holders(self) -> dict[str, set[Process]]:
        found = defaultdict(set)
        for process, targets in self._open.items():
            for target in targets:
                found[target].add(process)
        return found
