"""Ending a command's processes so that they can clean up: TERM, a wait, then KILL."""

from collections.abc import Iterable
from contextlib import suppress
from signal import SIGCONT, SIGKILL, SIGSTOP, SIGTERM

from psutil import Process

from snagbench.guards.analysis.processes import GONE

GRACE_SECONDS = 10


class Stopping:
    """One command on its way out.

    Its shell goes last. The call ends with the shell, and the model must not be back during the clean-up.
    """

    def __init__(self, own: set[Process], shell: int | None, now: float) -> None:
        self.writing = sorted({path for process in own for path in _files_being_written(process)})
        self.forced = False
        """Whether a process had to be killed, and so didn't clean up."""
        self._shell = {process for process in own if process.pid == shell}
        # All are stopped first, or a shell could see its child die and run on to its next command.
        _send(own, SIGSTOP)
        self._ask(own - self._shell, now)

    def advance(self, own: set[Process], now: float) -> bool:
        """Take the next step if it is time. `own` is what is left of the command. True once nothing is."""
        waited_for = own - self._shell
        if waited_for and now < self._deadline:
            return False
        if waited_for:
            self.force(own)  # The shell too, which might ignore TERM as well and run on.
        shell, self._shell = self._shell & own, set()
        self._ask(shell, now)
        return not own

    def force(self, processes: set[Process]) -> None:
        self.forced |= bool(processes)
        _send(processes, SIGSTOP, SIGKILL)

    def _ask(self, processes: set[Process], now: float) -> None:
        if processes:
            _send(processes, SIGTERM, SIGCONT)
        self._deadline = now + (GRACE_SECONDS if processes else 0)


def _send(processes: Iterable[Process], *signals: int) -> None:
    for number in signals:
        for process in processes:
            with suppress(*GONE):
                process.send_signal(number)


def _files_being_written(process: Process) -> list[str]:
    try:
        return [file.path for file in process.open_files() if file.mode != "r" and file.fd > 2]
    except GONE:
        return []
