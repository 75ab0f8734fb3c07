"""What the supervisor makes of a thread that was asleep when it was listed."""

import subprocess
import sys

import pytest

from snagbench.sandboxes.supervisor import table, waits


@pytest.mark.parametrize("has_ended", [False, True])
def test_no_time_is_skipped_past_a_thread_that_has_woken_since(has_ended):
    with subprocess.Popen(
        [sys.executable, "-c", "print(flush=True)\nwhile True: pass"], stdout=subprocess.PIPE
    ) as process:
        try:
            process.stdout.readline()
            listed = table.Task(table.read(f"{process.pid}/stat"))
            listed.state = b"S"
            if has_ended:
                process.kill()
                process.wait()
            assert waits.wait_of(listed, listed, False).longest_step(1) == 0
        finally:
            process.kill()
