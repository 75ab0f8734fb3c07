"""Whether this machine shows what the guards of commands need."""

import sys
from pathlib import Path

NEED_PROCESSES = ("command-timeout", "waiter-guard", "pkill-guard")


def shows_processes() -> bool:
    """Whether this is Linux, with a /proc that counts what processes write.

    macOS has no such counts, and its `pgrep` and `pkill` leave out the shell that runs them.
    """
    return sys.platform == "linux" and Path("/proc/self/io").exists()
