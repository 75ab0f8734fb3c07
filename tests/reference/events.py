"""Short ways to write a history by hand."""

from snagbench.history import Answered, Ended, Interrupted
from snagbench.sandboxes.job import Exit
from snagbench.vocabulary import Shell, Turn

CALL = Turn(calls=(Shell("make"),))
HEALTHY = Answered(0, "root", CALL, (1,))
FAULT = Answered(1, "root", CALL, (2,), trigger=True)
BLOCKED = Interrupted(1, "root", "blocked")
FINAL = Answered(2, "root", Turn(text="Done."), final=True)


def ended(code=0, files=None, how="exited", left=(), **more):
    return Ended(3, Exit(how, code, "disk", left), {"out": "ok"} if files is None else files, **more)
