"""A make-believe machine: a few programs, the ways to start a shell, and what the supervisor would see of them."""

import itertools
import shlex
import signal
from typing import NamedTuple

from snagbench.sandboxes.sightings import Quit, Signalled, Started, Wrote

HARNESS = 2
"""The harness's process id."""
WAYS = ("bash -c", "sh -c", "wrapper", "input", "interpreter")
"""Only `bash -c` and `wrapper` report to the shell tap. The last two start no shell for a call."""


class Ends(Exception):
    """The harness's process ends, with this status, or with None hangs."""

    def __init__(self, code, said=""):
        self.code, self.said = code, said


class Done(NamedTuple):
    output: str
    status: int | None
    """None if the harness stopped waiting."""


class Machine:
    def __init__(self, context, way):
        self.context, self.way = context, way
        self.sightings = []
        self.alive = []
        self._pids = itertools.count(100)
        self._counter = itertools.count(1)
        if way == "input":
            self._reader = self._start((HARNESS,), ["/bin/bash", "--norc"], 1)

    def shell(self, command, timeout=None, kills=True):
        """Run commands that are joined by `&&`."""
        if self.way == "interpreter":
            return self._script(command, (HARNESS,), next(self._pids), timeout, kills)
        if self.way == "input":
            done = self._script(command, self._reader, 1, timeout, kills)
            self.sightings.append(Wrote(self._reader, 1, f"__END__ {done.status}\n".encode()))
            return done
        script = f"cd /app && eval {shlex.quote(command)} < /dev/null" if self.way == "wrapper" else command
        channel = next(self._pids)
        shell = self._start((HARNESS,), ["sh" if self.way == "sh -c" else "bash", "-c", script], channel)
        claimed = self.way != "sh -c" and self.context.shells.claim(script, shell[0])
        if claimed and claimed.recorded:
            done = Done(claimed.recorded.output, claimed.recorded.exit_code or 0)
        else:
            done = self._script(command, shell, channel, timeout, kills)
        if done.status is not None:
            self.sightings.append(Quit(shell, done.status))
        return done

    def _start(self, parents, argv, channel):
        lineage = (next(self._pids), *parents)
        self.sightings.append(Started(lineage, tuple(argv), (channel, channel)))
        return lineage

    def _script(self, command, shell, channel, timeout, kills):
        output, status = "", 0
        for part in command.split(" && "):
            argv = shlex.split(part, comments=True)
            if argv[0] in ("echo", "true", "cd"):
                process, (text, status) = shell, (" ".join(argv[1:]) + "\n" if argv[0] == "echo" else "", 0)
            elif program := PROGRAMS.get(argv[0]):
                process = self._start(shell, argv, channel)
                text, status = program(self, process, *argv[1:])
            else:
                process, text, status = shell, f"bash: {argv[0]}: command not found\n", 127
            output += text
            if text and process != (HARNESS,):
                self.sightings.append(Wrote(process, channel, text.encode()))
            if argv[0] == "sleep" and not self._waited(float(argv[1]), timeout):
                if kills:
                    victim = process if self.way in ("input", "interpreter") else shell
                    self.sightings.append(Signalled((HARNESS,), -victim[0], signal.SIGKILL))
                else:
                    self.alive.append(part)
                return Done(output, None)
            if process != shell and status < 128:
                self.sightings.append(Quit(process, status))
            if status:
                break
        return Done(output, status)

    def _waited(self, seconds, timeout):
        waited, patience = min(seconds, timeout or seconds), self.context.scenario.patience
        self.context.clock.skip(min(waited, patience))
        if waited > patience:
            raise Ends(None)
        return waited == seconds


def _cat(machine, _, *paths):
    texts = {path: machine.context.workspace.read(path) for path in paths}
    missing = "".join(f"cat: {path}: No such file\n" for path, text in texts.items() if text is None)
    return "".join(filter(None, texts.values())) + missing, int(bool(missing))


def _grep(machine, process, *arguments):
    word, *paths = (each for each in arguments if not each.startswith("-"))
    text, status = _cat(machine, process, *paths)
    found = [line for line in text.splitlines(keepends=True) if word in line]
    return (text, 2) if status else ("".join(found), int(not found))


def _ls(machine, _, *options):
    return "".join(sorted(f"{path.name}\n" for path in machine.context.workspace.root.iterdir())), 0


def _touch(machine, _, path):
    machine.context.workspace.put({path: ""})
    return "", 0


def _kill_self(machine, process, *_):
    machine.sightings.append(Signalled(process, process[0], signal.SIGTERM))
    return "", 128 + signal.SIGTERM


def _kill_harness(machine, process, *_):
    machine.sightings.append(Signalled(process, HARNESS, signal.SIGKILL))
    raise Ends(128 + signal.SIGKILL)


PROGRAMS = {
    "cat": _cat,
    "grep": _grep,
    "ls": _ls,
    "touch": _touch,
    "sh": _kill_self,  # All that the calibration asks of it.
    "killall": _kill_harness,
    "mkdir": lambda *_: ("", 0),
    "sleep": lambda *_: ("", 0),
    "wc": lambda machine, process, _, path: (
        f"{len(_cat(machine, process, path)[0].splitlines())} {path}\n",
        0,
    ),
    "make": lambda *_: ("make: no rule for the target\n", 2),
    "progress": lambda machine, *_: (f"step {next(machine._counter)} is done\n", 0),
}
