"""Whether this machine shows what the guards of commands need."""

import os
import sys
from pathlib import Path

NEED_PROCESSES = ("command-timeout", "waiter-guard", "pkill-guard")
_YAMA = Path("/proc/sys/kernel/yama/ptrace_scope")


def shows_processes() -> bool:
    """Whether this is Linux, with a /proc that counts what processes write.

    macOS has no such counts, and its `pgrep` and `pkill` leave out the shell that runs them.
    """
    return sys.platform == "linux" and Path("/proc/self/io").exists()


def hides_timers(*, in_trials: bool = False) -> bool:
    """Whether Yama keeps from this user how their own processes wait, so that a deadlock looks like a timer."""
    return _YAMA.exists() and int(_YAMA.read_text()) > (2 if os.geteuid() == 0 and not in_trials else 0)
