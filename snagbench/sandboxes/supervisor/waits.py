"""What a sleeping thread is waiting for, and so how far time may skip and how to tell the thread.

The numbers are those of x86-64, the one platform for which the toolchain has libfaketime.
"""

import ctypes
from functools import lru_cache
from signal import SIGCONT, SIGSTOP, SIGURG

from . import go_clock, table

_FOREVER = float("inf")
_BLIND_STEP = 0.25
"""The step past a timer whose length can't be read."""

_TGKILL = 234
_FUTEX = 202
_SLEEPS = (35, 230)  # nanosleep, clock_nanosleep
_EPOLLS = (232, 281, 441)  # epoll_wait, epoll_pwait, epoll_pwait2
# Which argument is the timeout: in milliseconds for poll and the first two epolls, or else a pointer.
_MILLISECONDS = {7: 3, 232: 4, 281: 4}
_POINTERS = {23: 5, 270: 5, 271: 3, 441: 4, _FUTEX: 4}  # select, pselect6, ppoll, ...

_syscall = ctypes.CDLL(None).syscall


class Wait:
    def __init__(self, seconds: float, *signals: int) -> None:
        self._seconds = seconds
        self.signals = signals
        """After these the thread looks at the clock again."""

    def longest_step(self, least: float) -> float:
        return max(self._seconds, least) if self.signals else self._seconds


_UNTIMED = Wait(_FOREVER)
_DEAF = Wait(0)
"""Only real time ends it. To skip meanwhile would make a short wait look like a hang."""


def wait_of(process: table.Task, thread: table.Task, is_deaf: bool) -> Wait:
    if thread.state != b"S":
        return _UNTIMED
    if idles_for_ever(process):
        return _UNTIMED
    fields = table.read(f"{thread.id}/syscall").split()
    if len(fields) < 7:
        stat = table.read(f"{thread.id}/stat")
        if fields == [b"running"] or not stat or table.Task(stat).state != b"S":
            return _DEAF  # It has woken since it was seen.
        # The kernel keeps it from us, as under Yama's stricter settings.
        if b"nanosleep" in table.read(f"{thread.id}/wchan"):
            return _DEAF
        return Wait(_BLIND_STEP, SIGSTOP, SIGCONT) if thread.id == process.id else _UNTIMED
    call = int(fields[0])
    if call in _SLEEPS:
        # The idiom for blocking for ever does look once a second, but never sees anything.
        idiom = process.name == b"tail" and process.arguments()[1:] == ["-f", "/dev/null"]
        return _UNTIMED if idiom else _DEAF
    if call in _MILLISECONDS and not (milliseconds := int(fields[_MILLISECONDS[call]], 16)) & 1 << 31:
        seconds = (milliseconds & 0xFFFFFFFF) / 1000
    elif call in _POINTERS and int(fields[_POINTERS[call]], 16):
        seconds = _BLIND_STEP
    else:
        return _UNTIMED
    if call == _FUTEX and thread.id != process.id and not process.catches(SIGURG):
        return _UNTIMED  # Runtimes park their idle helper threads like this, for ever.
    if is_deaf or not follows_clock(process):
        return _DEAF
    if go_clock.is_go(process):  # One thread waits in epoll for the next of all its timers.
        return Wait(seconds, SIGURG) if call in _EPOLLS else _UNTIMED
    if call in _EPOLLS:
        return Wait(seconds, SIGSTOP, SIGCONT)  # The one way to interrupt it without a signal handler.
    return Wait(seconds, SIGURG) if process.catches(SIGURG) else _DEAF  # See ../inside/sitecustomize.py.


def idles_for_ever(process: table.Task) -> bool:
    """Whether it is the esbuild that idles beside any TypeScript that tsx runs, and pings it each real second."""
    return process.name == b"esbuild" and "--ping" in process.arguments()


def follows_clock(process: table.Task) -> bool:
    """Whether a process reads the clock that skips.

    Go's programs are made to. Any other must have loaded libfaketime, which a static one hasn't, nor one that was
    started with an emptied environment.
    """
    return _follows_clock(process.id, process.started, process.name, go_clock.is_go(process))


@lru_cache(maxsize=1024)
def _follows_clock(pid: int, started: float, name: bytes, is_go: bool) -> bool:
    return go_clock.can_move(pid) if is_go else b"libfaketime" in table.read(f"{pid}/maps")


def signal_thread(pid: int, thread: int, number: int) -> None:
    """Send a signal to one thread.

    Unlike `os.kill`, it reaches that very thread. One that has gone is no error.
    """
    _syscall(_TGKILL, pid, thread, int(number))
