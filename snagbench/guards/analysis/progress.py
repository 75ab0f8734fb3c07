"""Whether a running command is getting anywhere. Its output is the shim's to report."""

import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import islice, product
from pathlib import Path
from typing import NamedTuple

from psutil import Process

from snagbench.guards.analysis.processes import GONE, Table
from snagbench.guards.analysis.shell import SHELLS, parse
from snagbench.guards.analysis.waits import polls, waits
from snagbench.guards.base import Agent, Attempt

# Shares of one core. A shell is charged for every probe that it forks, so it has to show more.
_BUSY = 0.05
_BUSY_SHELL = 0.2
_LEAST_CPU = 0.05
_MOST_FILES = 2000


class _Use(NamedTuple):
    cpu: float = 0
    written: int = 0
    is_shell: bool = False


class Progress:
    def __init__(self, attempt: Attempt, command: str, agent: Agent, earlier_shells: Collection[int]) -> None:
        self._attempt = attempt
        self._command = command
        self._agent = agent
        self._earlier_shells = earlier_shells
        script = parse(command)
        self._waits, self._polls = waits(script), polls(script)
        # A file that the command only waits on is progress as it grows. One that its own loop writes is not.
        named = {word for each in script.commands for word in each.operands()} if self._waits else set()
        self._awaited = {str(Path(agent.cwd, word)) for word in islice(named - set(script.writes), 100)}
        self._own: set[Process] = set()
        self._use: dict[Process, _Use] = {}
        self._sizes: dict[str, int] | None = None
        self._sampled = attempt.started

    def sample(self, now: float) -> bool:
        """Whether anything has moved since the last sample."""
        table = Table()
        self._find(table)
        jobs = self._jobs(table) - self._own if self._waits else set()
        before, self._use = self._use, dict(_usage(self._own | jobs))
        elapsed, self._sampled = now - self._sampled, now
        cpu = {True: 0.0, False: 0.0}
        writers = []
        for process, use in self._use.items():
            if use.is_shell and self._polls and process in self._own and not self._is_job(process):
                continue
            # What a job did before this command began is not this command's progress.
            was = before.get(process, use if process in jobs and self._sizes is None else _Use())
            cpu[use.is_shell] += use.cpu - was.cpu
            if use.written > was.written:
                writers.append(process)
        busy = cpu[False] >= max(_BUSY * elapsed, _LEAST_CPU) or cpu[True] >= _BUSY_SHELL * max(elapsed, 1)
        return self._files_grew(writers) or busy

    def kill(self) -> bool:
        """End every process of the command. False if there was none to be found."""
        killed: set[Process] = set()
        for _ in range(10):  # One may fork between the look and the kill.
            self._find(Table())
            if self._own <= killed:
                break
            # All are stopped first, or a shell could see its child die and run on to its next command.
            for end, process in product((Process.suspend, Process.kill), self._own - killed):
                with suppress(*GONE):
                    end(process)
            killed |= self._own
        return bool(killed)

    def _find(self, table: Table) -> None:
        attempt = self._attempt
        if attempt.pid is None and self._agent.pid:
            attempt.pid = table.shell_for(attempt.id, self._command, self._agent.pid)
        # Those seen before stay the command's even if they have since lost their parent and their session.
        known = table.under(process for process in self._own if process.is_running())
        self._own = known | table.of_shells([attempt.pid] if attempt.pid else [])

    def _jobs(self, table: Table) -> set[Process]:
        strays = table.strays(self._agent.pid, self._agent.cwd) if self._agent.pid else set()
        return table.of_shells(set(self._earlier_shells)) | strays

    def _is_job(self, shell: Process) -> bool:
        """Whether a shell under a polling command is a script that it started, rather than the poll."""
        with suppress(*GONE):
            return shell.pid != self._attempt.pid and "-c" not in shell.cmdline()
        return False

    def _files_grew(self, writers: list[Process]) -> bool:
        """Writes to a pipe or /dev/null are counted with the rest, so only a file's size is proof."""
        paths = set(self._awaited)
        if writers or self._sizes is None:
            paths.update(islice(_files_in(self._agent.cwd), _MOST_FILES))
        for process in writers:
            with suppress(*GONE):
                paths.update(file.path for file in process.open_files() if getattr(file, "mode", "w") != "r")
        sizes = {}
        for path in paths:
            with suppress(OSError, ValueError):
                sizes[path] = Path(path).stat().st_size
        before = self._sizes
        self._sizes = sizes if writers or before is None else before | sizes
        return before is not None and any(size > before.get(path, -1) for path, size in sizes.items())


def _usage(processes: Iterable[Process]) -> Iterator[tuple[Process, _Use]]:
    for process in processes:
        with suppress(*GONE), process.oneshot():
            written = 0
            with suppress(AttributeError, *GONE):  # Not every kernel counts, or tells.
                written = process.io_counters().write_chars
            program = Path(*process.cmdline()[:1]).name
            yield process, _Use(sum(process.cpu_times()[:4]), written, program in SHELLS)


def _files_in(top: str) -> Iterator[str]:
    """The shallowest first, and nothing hidden, which is where harnesses and git keep their own."""
    folders = [top]
    for folder in folders:
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                if not entry.name.startswith("."):
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
                    yield entry.path
