"""Whether a person is at the harness, which no hook says."""

import os
import termios
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Literal

Mode = Literal["attended", "driven", "once"]
"""
attended  A person is at a terminal or an editor. No run is failed.
driven    A program sends one prompt after another. A failed run stops, and the process stays.
once      It was started for one prompt. A failed run ends the process, so that its status shows it.
"""


def shows_a_screen(pid: int, streams: Collection[int]) -> bool:
    """Whether a process has taken over its terminal, as an interactive harness does and a headless one doesn't.

    `streams` are the descriptors that the harness wants on a terminal before it does so.
    """
    import psutil

    for number in streams:
        with suppress(OSError):  # Not every platform has /proc.
            if not str(_stream(pid, number).readlink()).startswith(("/dev/pts/", "/dev/tty")):
                return False
    if not (terminal := psutil.Process(pid).terminal()):
        return False
    try:
        descriptor = os.open(terminal, os.O_RDONLY | os.O_NOCTTY | os.O_NONBLOCK)
    except OSError:
        return True  # It is another user's, as after `su`. In doubt, nobody's session is ended.
    try:
        return not termios.tcgetattr(descriptor)[3] & termios.ICANON
    finally:
        os.close(descriptor)


def fed(pid: int) -> Mode:
    """The mode of a harness that reads a stream of prompts. From a file, no more will come."""
    return "once" if _stream(pid, 0).is_file() else "driven"


def _stream(pid: int, number: int) -> Path:
    return Path(f"/proc/{pid}/fd/{number}")
