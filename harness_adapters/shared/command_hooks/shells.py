"""Finds the process that runs a call, and notices when it prints.

No hook says which process runs a call or when it prints, so both are read from the process table.
"""

import os
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from psutil import Process, boot_time

from snagbench.guards.analysis.processes import GONE

_CLOCK_TICKS = 0.02
_QUOTING = str.maketrans("", "", "'\"\\")


class Watch:
    def __init__(self, harness: int, command: str, asked: float) -> None:
        """Start watching for one call's shell.

        `asked` is when the call was let through, in seconds since boot.
        """
        self._harness = harness
        self._command = command.translate(_QUOTING).strip()
        self._asked = asked
        self._shell: Process | None = None
        self._outputs: set[Path] = set()
        self._written: dict[Process, int] = {}

    def find(self, watches: Collection["Watch"], *, verbatim: bool) -> int | None:
        """The call's shell, the first time that it is seen. A wrong guess would have the wrong one killed."""
        if self._shell:
            return None
        taken = {watch._shell for watch in watches}
        shells = {shell: line for shell, line in self._new_shells().items() if shell not in taken}
        if verbatim or len(watches) > 1 or len(shells) > 1:
            # Otherwise not, since a harness may unwrap a command, and bash may replace itself with it.
            shells = {shell: line for shell, line in shells.items() if self._command in line}
        if len(shells) != 1:
            return None
        [self._shell] = shells
        with suppress(*GONE):
            self._outputs = _outputs(self._shell)
        return self._shell.pid

    def has_printed(self) -> bool:
        """Whether a process that holds the call's output has written anything since the last look."""
        before, self._written = self._written, {}
        with suppress(*GONE):
            for process in [self._shell, *self._shell.children(recursive=True)] if self._shell else []:
                with suppress(*GONE):
                    if _outputs(process) & self._outputs:
                        self._written[process] = _written(process)
        return any(written > before.get(process, written) for process, written in self._written.items())

    def has_ended(self) -> bool:
        return self._shell is not None and not self._shell.is_running()

    def _new_shells(self) -> dict[Process, str]:
        """The shells that may be running this call.

        A harness gives each shell a session of its own, and may pass it the command in a variable.
        """
        found = {}
        with suppress(*GONE):
            for child in Process(self._harness).children():
                with suppress(*GONE):
                    is_new = child.create_time() - boot_time() >= self._asked - _CLOCK_TICKS
                    if is_new and os.getsid(child.pid) == child.pid:
                        found[child] = " ".join([*child.cmdline(), *child.environ().values()]).translate(
                            _QUOTING
                        )
        return found


def _outputs(process: Process) -> set[Path]:
    return {Path(f"/proc/{process.pid}/fd/{number}").readlink() for number in (1, 2)}


def _written(process: Process) -> int:
    """How many bytes a process has written.

    By its main thread. The process's own total takes in every child that it has waited for.
    """
    counters = Path(f"/proc/{process.pid}/task/{process.pid}/io").read_text().split()
    return int(counters[counters.index("wchar:") + 1])
