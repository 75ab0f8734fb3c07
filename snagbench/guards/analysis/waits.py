"""The ways in which a shell command waits."""

import re

from tree_sitter import Node

from snagbench.guards.analysis.effects import LOOKING
from snagbench.guards.analysis.shell import Command, Script, parents, parse
from snagbench.vocabulary import Call, Shell

_UNITS = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86400}
_LOOPS = ("while_statement", "for_statement", "c_style_for_statement")
_PROBES = LOOKING | {"break", "continue", "curl", "exit", "kill", "nc", "pidof", "seq", "sleep", "ss"}


def loop_of(node: Node) -> Node | None:
    return next((parent for parent in parents(node) if parent.type in _LOOPS), None)


def sleeps(call: Call) -> float:
    """The seconds that a call's `sleep` commands ask for, each counted once."""
    if not isinstance(call, Shell) or "sleep" not in call.command:
        return 0
    return sum(map(_seconds, parse(call.command).commands))


def pause(script: Script) -> float:
    """The seconds that it sleeps outside any loop, which are sure to end."""
    return sum(seconds for each in script.commands if (seconds := _seconds(each)) and not loop_of(each.node))


def polls(script: Script) -> bool:
    """Whether it has a loop that only looks and sleeps."""
    loops = [loop_of(command.node) for command in script.commands if command.program == "sleep"]
    return any(all(each.program in _PROBES for each in script.inside(loop)) for loop in loops[:8] if loop)


def waits(script: Script) -> bool:
    """Whether it may be waiting for a job that an earlier call started."""
    return any(
        command.program in ("sleep", "wait", "pidwait", "flock", "inotifywait")
        or (command.program == "tail" and _follows(command))
        for command in script.commands
    )


def _follows(tail: Command) -> bool:
    return "f" in tail.flags().lower() or any(
        word.startswith(("--pid", "--follow")) for word in tail.arguments
    )


def _seconds(command: Command) -> float:
    if command.program != "sleep":
        return 0
    lengths = [re.fullmatch(r"(\d*\.?\d+)([smhd]?)", word) for word in command.arguments]
    return sum(float(length[1]) * _UNITS[length[2]] for length in lengths if length)
