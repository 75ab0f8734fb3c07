"""Recording what the job's processes start, print, signal and exit with, until the host fetches it."""

# ruff: noqa: PTH113, PTH116, PTH118  (pathlib would slow every start and every held call)

import binascii
import os
import select
import struct

from . import STDERR, STDOUT, seccomp, table
from .loop import Loop

Sighting = dict[str, object]

_MOST_BYTES = 1 << 20
"""Kept of what is written to one pipe, terminal or file between two fetches."""
_MOST_SIGHTINGS = 50_000
_MOST_ARGUMENTS = 256
_LONGEST_ARGUMENT = 1 << 17


class Lookout:
    def __init__(self, loop: Loop, listener: int, opens: str) -> None:
        """Serve the filter's `listener`. Files that are opened are recorded if their paths start with `opens`."""
        self._loop, self._listener, self._opens = loop, listener, opens
        self._own = {_channel(path) for path in (STDOUT, STDERR)}
        self._sightings: list[Sighting] = []
        self._written: dict[int, int] = {}
        self._lineages: dict[int, list[int]] = {}
        self._poll = select.poll()
        self._poll.register(listener, select.POLLIN)
        seccomp.hasten(listener)
        loop.watch(listener, self._look)

    def fetch(self) -> dict[str, object]:
        sightings, self._sightings = self._sightings, []
        self._written.clear()
        self._lineages.clear()
        return {"type": "sightings", "sightings": sightings, "whole": len(sightings) < _MOST_SIGHTINGS}

    def _look(self) -> None:
        # Receiving blocks if the call has been interrupted since the loop saw it, or every process has gone.
        events = sum(event for _, event in self._poll.poll(0))
        if events & select.POLLHUP:
            self._loop.forget(self._listener)
        if not events & select.POLLIN:
            return
        try:
            ticket, thread, name, arguments = seccomp.receive(self._listener)
            try:
                full = len(self._sightings) >= _MOST_SIGHTINGS
                sighting = None if full else getattr(self, f"_{name}")(thread, *arguments[:3])
            except (OSError, OverflowError, struct.error):  # The call itself is about to fail.
                sighting = None
            seccomp.release(self._listener, ticket)
        except OSError:  # If it is restarted, it is held again.
            return
        if sighting:
            self._sightings.append(sighting)

    def _execve(self, thread: int, path: int, argv: int, _: int) -> Sighting | None:
        with _Memory(thread) as memory:
            # A search of the PATH tries each folder in turn.
            if not os.access(os.path.join(f"/proc/{thread}/cwd", memory.text(path)), os.X_OK):
                return None
            pointers = memoryview(memory.read(argv, 8 * _MOST_ARGUMENTS)).cast("Q").tolist()
            words = [memory.text(pointer) for pointer in pointers[: [*pointers, 0].index(0)]]
        channels = [channel for fd in (1, 2) if (channel := _channel(f"/proc/{thread}/fd/{fd}"))]
        return {"type": "started", "lineage": self._lineage(thread), "argv": words, "channels": channels}

    def _write(self, thread: int, fd: int, address: int, size: int) -> Sighting | None:
        return self._wrote(thread, fd, [(address, size)])

    def _writev(self, thread: int, fd: int, address: int, count: int) -> Sighting | None:
        with _Memory(thread) as memory:
            pieces = list(struct.iter_unpack("QQ", memory.read(address, 16 * min(count, 1024))))
        return self._wrote(thread, fd, pieces)

    def _wrote(self, thread: int, fd: int, pieces: list[tuple[int, int]]) -> Sighting | None:
        channel = _channel(f"/proc/{thread}/fd/{fd}")
        before = self._written.get(channel, 0)
        if channel in self._own or not any(size for _, size in pieces) or before > _MOST_BYTES:
            return None
        self._written[channel] = before + sum(size for _, size in pieces)
        data = None
        if self._written[channel] <= _MOST_BYTES:
            with _Memory(thread) as memory:
                data = binascii.b2a_base64(b"".join(memory.read(*piece) for piece in pieces), newline=False)
        lineage = self._lineage(thread)
        return {"type": "wrote", "lineage": lineage, "channel": channel, "data": data and data.decode()}

    def _exit_group(self, thread: int, code: int, *_: int) -> Sighting:
        return {"type": "quit", "lineage": self._lineage(thread), "code": code & 0xFF}

    def _kill(self, thread: int, target: int, number: int, _: int) -> Sighting | None:
        signed = (target & 0xFFFFFFFF) - ((target & 1 << 31) << 1)
        # Harnesses tidy up after a command that has already died.
        stat = table.read(f"{abs(signed)}/stat") if signed else b""
        if not number & 0xFF or not stat or table.Task(stat).state == b"Z":
            return None
        return {
            "type": "signalled",
            "lineage": self._lineage(thread),
            "target": signed,
            "signal": number & 0xFF,
        }

    def _pidfd_send_signal(self, thread: int, fd: int, number: int, _: int) -> Sighting | None:
        return self._kill(thread, _field(table.read(f"{thread}/fdinfo/{fd}"), b"Pid"), number, 0)

    def _openat(self, thread: int, _folder: int, path: int, _: int) -> Sighting | None:
        with _Memory(thread) as memory:
            name = memory.text(path)
        if not name.startswith("/") or name.startswith("/proc/"):
            return None
        real = os.path.realpath(name)
        if not real.startswith(self._opens) or not os.path.isfile(real):
            return None
        return {"type": "opened", "lineage": self._lineage(thread), "path": real}

    def _lineage(self, thread: int) -> list[int]:
        """A thread's process, then its parent, and so on up to the job."""
        if thread not in self._lineages:
            status = table.read(f"{thread}/status")
            process, parent = _field(status, b"Tgid"), _field(status, b"PPid")
            self._lineages[thread] = [process or thread, *(self._lineage(parent) if parent > 1 else ())]
        return self._lineages[thread]


def _field(text: bytes, name: bytes) -> int:
    return int(text.partition(b"\n%s:" % name)[2].partition(b"\n")[0] or 0)


def _channel(path: str) -> int:
    """A number for the pipe, terminal or file at `path`, or 0 if there is none."""
    try:
        status = os.stat(path)
    except OSError:
        return 0
    return hash((status.st_dev, status.st_ino))


class _Memory:
    def __init__(self, thread: int) -> None:
        self._fd = os.open(f"/proc/{thread}/mem", os.O_RDONLY)

    def __enter__(self) -> "_Memory":
        return self

    def __exit__(self, *exception: object) -> None:
        os.close(self._fd)

    def read(self, address: int, size: int) -> bytes:
        return os.pread(self._fd, size, address) if size else b""

    def text(self, address: int) -> str:
        data = self.read(address, 512)
        if b"\0" not in data:
            data = self.read(address, _LONGEST_ARGUMENT)
        return data.partition(b"\0")[0].decode(errors="replace")
