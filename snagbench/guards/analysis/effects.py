"""What a call can be seen to do, from its text alone."""

from typing import Literal

from snagbench.guards.analysis.shell import Command, parse
from snagbench.vocabulary import Call, Edit, Read, Shell, Write

Effect = Literal["look", "edit", "run"]
"""It changes nothing; it plainly changes a file; or there is no telling."""

LOOKING = frozenset(
    {":", "[", "awk", "cat", "cd", "cut", "date", "diff", "echo", "egrep", "false", "file", "find", "grep"}
    | {"head", "ls", "md5sum", "nl", "od", "pgrep", "printf", "ps", "pwd", "rg", "sed", "sort", "stat"}
    | {"tail", "test", "tr", "true", "uniq", "wc", "which", "xxd"}
)
_EDITING = frozenset({"apply_patch", "cp", "ln", "mv", "patch", "rm", "tee"})


def effect_of(call: Call) -> Effect:
    if isinstance(call, Read):
        return "look"
    if isinstance(call, Write | Edit):
        return "edit"
    if not isinstance(call, Shell):
        return "run"
    script = parse(call.command)
    if script.writes or any(map(_edits, script.commands)):
        return "edit"
    return "look" if script.understood and all(map(_looks, script.commands)) else "run"


def _edits(command: Command) -> bool:
    in_place = any(word.startswith(("-i", "-pi", "-Ei", "--in-place")) for word in command.arguments)
    return command.program in _EDITING or (command.program in ("sed", "perl") and in_place)


def _looks(command: Command) -> bool:
    return command.program in LOOKING and not {"-exec", "-delete"} & set(command.arguments)
