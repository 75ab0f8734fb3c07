"""Finds the process that runs a call, which no hook tells."""

import os
from collections.abc import Collection
from contextlib import suppress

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
        return self._shell.pid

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
