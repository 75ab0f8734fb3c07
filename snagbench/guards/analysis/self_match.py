"""Searches of the process table that find the very shell that runs them.

A harness runs a command as `bash -c COMMAND`, so every word of the command is in that shell's command line.
"""

import re
import warnings
from itertools import pairwise

from snagbench.guards.analysis.shell import Command, Script

_VALUED = "dgGPstuUF"
# Each of these keeps the shell out, or picks processes in a way that can't be judged from the text.
_NARROWING = set("AxvnoPgstF")
_NARROWING_WORDS = {"--ignore-ancestors", "--exact", "--inverse", "--newest", "--oldest", "--parent"}
_CLASSES = {"[:space:]": r"\s", "[:digit:]": r"\d", "[:alpha:]": "a-zA-Z", "[:alnum:]": "a-zA-Z0-9"}


def own_pattern(script: Script, command: Command, text: str) -> str | None:
    """The pattern by which a `pgrep`, `pkill` or `ps` in the script `text` would find its own shell."""
    if command.program not in ("pgrep", "pkill", "ps"):
        return None
    line = "/bin/bash -c " + text.replace("\n", " ")
    greps = [each for each in downstream(script, command) if each.program in ("grep", "egrep")]
    if not all(_lets_through(grep, line) for grep in greps):
        return None
    if command.program == "ps":
        wanted = [_grep_pattern(grep) for grep in greps if "v" not in grep.flags()]
        return wanted[0] if wanted and _shows_arguments(command) else None
    # A signal's name is not a run of options.
    words = tuple(word for word in command.arguments if not re.fullmatch(r"-[A-Z]{3,}\d?", word))
    command = command._replace(arguments=words)
    flags, operands = command.flags(), command.operands(_VALUED)
    if not operands or _NARROWING & set(flags) or _NARROWING_WORDS & set(words):
        return None
    users = [value for option, value in pairwise(words) if re.fullmatch(r"-\w*[uUG]|--e?uid", option)]
    if any(not user.startswith(("$", "`")) for user in users):
        return None  # A user given by name is most likely another one.
    whole_line = "f" in flags or "--full" in words
    return operands[-1] if whole_line and _matches(operands[-1], line, "i" in flags) else None


def downstream(script: Script, command: Command) -> list[Command]:
    """The commands that `command` is piped into."""
    node = command.node
    while node.parent and node.parent.type in ("redirected_statement", "negated_command", "pipeline"):
        node = node.parent
    return [each for each in script.inside(node) if each.node.start_byte > command.node.start_byte]


def _lets_through(grep: Command, line: str) -> bool:
    pattern, flags = _grep_pattern(grep), grep.flags()
    if "v" in flags and "$" in pattern:
        return False  # It leaves out a process id, most likely the shell's.
    if "F" in flags:
        pattern = re.escape(pattern)
    elif "E" not in flags and grep.program == "grep":
        # In a basic expression these are operators only after a backslash.
        pattern = re.sub(
            r"(\\?)([|+?(){}])", lambda found: found[2] if found[1] else "\\" + found[2], pattern
        )
    return _matches(pattern, line, "i" in flags) != ("v" in flags)


def _grep_pattern(grep: Command) -> str:
    return "".join(grep.operands("mABC")[:1])


def _shows_arguments(ps: Command) -> bool:
    if "p" in ps.flags() or "C" in ps.flags() or "--pid" in ps.arguments:
        return False
    if any(word.endswith("o") for word in ps.arguments):
        return any(column in " ".join(ps.arguments) for column in ("args", "cmd", "command"))
    return bool(set("fFx") & set(ps.flags()) or ps.operands("uU"))


def _matches(pattern: str, line: str, ignore_case: bool) -> bool:
    for name, members in _CLASSES.items():
        pattern = pattern.replace(name, members)
    # The model wrote the pattern, and Python's matcher can take for ever over nested or many repeats.
    if not pattern or re.search(r"\)[*+{]", pattern) or sum(map(pattern.count, "*+")) > 3:
        return False
    try:
        with warnings.catch_warnings(action="ignore"):
            return bool(re.search(pattern.removeprefix(".*"), line[:4096], re.IGNORECASE * ignore_case))
    except (re.error, OverflowError, RecursionError):
        return False
