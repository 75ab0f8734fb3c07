"""The processes that belong to a call, and the jobs that earlier calls left running."""

import os
from collections.abc import Collection, Iterable
from contextlib import suppress

import psutil
from psutil import Process

from snagbench.guards.protocol import CALL_VARIABLE

GONE = (psutil.Error, OSError)
"""A process may end, or belong to someone else, at any step."""


class Table:
    """One look at the process table."""

    def __init__(self) -> None:
        self._all: list[tuple[Process, int]] = []
        self._children: dict[int, list[Process]] = {}
        for process in psutil.process_iter():
            with suppress(*GONE):
                self._children.setdefault(process.ppid(), []).append(process)
                self._all.append((process, os.getsid(process.pid)))

    def under(self, tops: Iterable[Process]) -> set[Process]:
        found, queue = set(), list(tops)
        for process in queue:
            if process not in found:
                found.add(process)
                queue += self._children.get(process.pid, [])
        return found

    def of_shells(self, shells: Collection[int]) -> set[Process]:
        """These shells and all that they started. An orphan is still known by its session."""
        return self.under(each for each, session in self._all if each.pid in shells or session in shells)

    def shell_for(self, call: str, command: str, harness: int) -> int | None:
        """For a shim that can't tell the pid: the process that has the call's id, or else its command."""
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

    def strays(self, harness: int, folder: str) -> set[Process]:
        """Jobs that left their session: younger than the harness, not under it, working in `folder`."""
        found = set()
        with suppress(*GONE):
            top = Process(harness)
            ours = self.under([top])
            for process, _ in self._all:
                with suppress(*GONE):
                    younger = process not in ours and process.create_time() > top.create_time()
                    if younger and f"{process.cwd()}/".startswith(f"{folder.rstrip('/')}/"):
                        found.add(process)
        return found
