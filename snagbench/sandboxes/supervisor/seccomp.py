"""A seccomp filter that holds chosen system calls until a listener has looked at them.

It changes nothing that a program can see, and no environment or wrapper gets round it.
"""

import ctypes
import errno
import fcntl
import os
import struct

_CALLS = (
    "execve",
    "write",
    "writev",
    "exit_group",
    "kill",
    "pidfd_send_signal",
    "openat",
    "prctl",
    "seccomp",
)
_COPIES = ("copy_file_range", "splice", "sendfile")
_MACHINES = {
    "x86_64": (0xC000003E, (59, 1, 20, 231, 62, 424, 257, 157, 317, 326, 275, 40)),
    "aarch64": (0xC00000B7, (221, 64, 66, 94, 129, 424, 56, 167, 277, 285, 76, 71)),
}
_ARCHITECTURE, _NUMBERS = _MACHINES.get(os.uname().machine, (0, ()))
_NUMBER = dict(zip((*_CALLS, *_COPIES), _NUMBERS, strict=False))
_NAME = {number: name for name, number in _NUMBER.items()}

_LOAD, _JUMP_IF_EQUAL, _RETURN = 0x20, 0x15, 0x06
_ALLOW, _NOTIFY, _ERRNO = 0x7FFF0000, 0x7FC00000, 0x00050000
_SET_DUMPABLE, _SET_NO_NEW_PRIVS = 4, 38
_SET_MODE_FILTER, _NEW_LISTENER, _SPECULATE = 1, 8, 4
_RECEIVE, _SEND, _SET_FLAGS = 0xC0502100, 0xC0182101, 0x40082104
_CONTINUE = _WAKE_ON_THIS_CPU = 1
_NOTICE = struct.Struct("QIIiIQ6Q")
_ANSWER = struct.Struct("QqiI")


def _rule(name: str, action: int, argument: int = 0, values: tuple[int, ...] = ()) -> list[tuple[int, ...]]:
    """Instructions that return `action` for this call, if one of its arguments is among `values`."""
    body: list[tuple[int, ...]] = [(_RETURN, 0, 0, action)]
    if values:
        tests = [(_JUMP_IF_EQUAL, len(values) - index, 0, value) for index, value in enumerate(values)]
        body = [(_LOAD, 0, 0, 16 + 8 * argument), *tests, (_RETURN, 0, 0, _ALLOW), *body]
    return [(_JUMP_IF_EQUAL, 0, len(body), _NUMBER[name]), *body]


def install(*, opens: bool) -> int | None:
    """Filter this process and all its descendants. Returns the listener, or None if the kernel has none."""
    if not _NUMBER:
        return None
    program = [
        *((_LOAD, 0, 0, 4), (_JUMP_IF_EQUAL, 1, 0, _ARCHITECTURE), (_RETURN, 0, 0, _ALLOW), (_LOAD, 0, 0, 0)),
        *_rule("write", _NOTIFY, 0, (1, 2)),
        *_rule("writev", _NOTIFY, 0, (1, 2)),
        *(
            line
            for name in ("execve", "exit_group", "kill", "pidfd_send_signal")
            for line in _rule(name, _NOTIFY)
        ),
        *(_rule("openat", _NOTIFY) if opens else ()),
        # Output that the kernel copies by itself would go unseen. Programs fall back on `write`.
        *_rule("copy_file_range", _ERRNO | errno.ENOSYS, 2, (1,)),
        *_rule("splice", _ERRNO | errno.EINVAL, 2, (1,)),
        *_rule("sendfile", _ERRNO | errno.EINVAL, 0, (1,)),
        # A process that isn't dumpable can't be read, so it is only told that it has become one.
        *_rule("prctl", _ERRNO, 0, (_SET_DUMPABLE,)),
        (_RETURN, 0, 0, _ALLOW),
    ]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *line) for line in program))
    libc = ctypes.CDLL(None)
    libc.prctl(_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    header = struct.pack("HP", len(program), ctypes.addressof(code))
    listener: int = libc.syscall(_NUMBER["seccomp"], _SET_MODE_FILTER, _NEW_LISTENER | _SPECULATE, header)
    return listener if listener >= 0 else None


def hasten(listener: int) -> None:
    """Have a held process and the listener hand one CPU back and forth, where the kernel can."""
    try:
        fcntl.ioctl(listener, _SET_FLAGS, _WAKE_ON_THIS_CPU)
    except OSError:
        return


def receive(listener: int) -> tuple[int, int, str, list[int]]:
    """A held call's ticket, thread, name and arguments. Raises OSError if it was interrupted meanwhile."""
    ticket, thread, _, number, _, _, *arguments = _NOTICE.unpack(
        fcntl.ioctl(listener, _RECEIVE, bytes(_NOTICE.size))
    )
    return ticket, thread, _NAME[number], arguments


def release(listener: int, ticket: int) -> None:
    """Let a held call go ahead. Raises OSError if it was interrupted meanwhile."""
    fcntl.ioctl(listener, _SEND, _ANSWER.pack(ticket, 0, 0, _CONTINUE))
