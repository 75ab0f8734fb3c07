"""The ways in which a shell command waits, and the bounds that it declares."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import inf
from typing import Literal

from tree_sitter import Node

from snagbench.guards.analysis.effects import LOOKING
from snagbench.guards.analysis.shell import Script, descendants, parents, parse, source
from snagbench.vocabulary import Call, Shell

_UNITS = {"": 1, "ms": 0.001, "s": 1, "m": 60, "min": 60, "h": 3600, "d": 86400}
_PART = r"(\d{1,12}(?:\.\d{1,9})?|\.\d{1,9})(ms|min|[smhd]|$)"
_BOUND_OPTION = re.compile(
    r"--?[\w.-]{0,40}(?:timeout|deadline|max-time|max-wait|duration|wait)[\w-]{0,9}", re.I
)
_LOOPS = ("while_statement", "for_statement", "c_style_for_statement")
_MOST_NAPS = 20
_LONGEST_NAP = 30
"""A poll that sleeps for longer may not yet have seen what it is waiting for."""
_FILE_PROBES = {":", "[", "break", "cat", "continue", "egrep", "exit", "false", "grep", "head", "ls"}
_FILE_PROBES |= {"sleep", "stat", "tail", "test", "true", "wc"}
PROBES = LOOKING | _FILE_PROBES | {"curl", "kill", "nc", "pidof", "seq", "ss"}


def loop_of(node: Node) -> Node | None:
    return next((parent for parent in parents(node) if parent.type in _LOOPS), None)


def sleeps(call: Call) -> float:
    """The seconds that a call's `sleep` commands ask for, each counted once."""
    if not isinstance(call, Shell) or "sleep" not in call.command:
        return 0
    commands = parse(call.command).commands
    return sum(declared("sleep", each.arguments) for each in commands if each.program == "sleep")


def pause(script: Script) -> float:
    """The seconds that it sleeps outside any loop, which are sure to end."""
    once = [each for each in script.commands if each.program == "sleep" and not loop_of(each.node)]
    return sum(declared("sleep", each.arguments) for each in once)


def declared(program: str, arguments: Sequence[str]) -> float:
    """The seconds that a program says it may take: as `sleep`, as `timeout`, or in an option. Otherwise 0."""
    if program == "sleep":
        return inf if {"inf", "infinity"} & set(arguments) else sum(map(_seconds, arguments))
    if program == "timeout":
        # Its own options come first. Of those that take a value, only --kill-after takes a duration.
        values = (_seconds(word) for before, word in pairwise(["", *arguments]) if before not in ("-k", "-s"))
        return next(filter(None, values), 0)
    words = [part for word in arguments for part in word.split("=", 1)]
    return max(
        (_seconds(value) for name, value in pairwise(words) if _BOUND_OPTION.fullmatch(name)), default=0
    )


def option_bound(script: Script) -> float:
    """The longest bound in an option such as `--timeout=10m`, which a wrapper may keep out of any process."""
    return max((declared("", each.arguments) for each in script.commands), default=0)


def counts_rounds(script: Script) -> bool:
    """Whether all its waiting is in `for` loops, which end by themselves."""
    loops = [loop_of(each.node) for each in script.commands if each.program == "sleep"]
    return any(loops) and all(
        loop is None or loop.type == "for_statement" or loop.child_by_field_name("update") for loop in loops
    )


def polling(script: Script) -> Literal["closed", "open"] | None:
    """How a script waits, if it sleeps only in loops that do nothing else but look.

    A closed poll silently reads files, so only a job can end it. An open one may also count, watch the
    clock, or ask about a process or a server.
    """
    naps = [each for each in script.commands if each.program == "sleep"][:_MOST_NAPS]
    loops = [loop for each in naps if (loop := loop_of(each.node))]
    lengths = [declared("sleep", each.arguments) for each in naps]
    if any(
        not 0 < length <= _LONGEST_NAP
        for each, length in zip(naps, lengths, strict=True)
        if not loop_of(each.node)
    ):
        return None
    programs = {each.program for loop in loops for each in script.inside(loop)}
    if not loops or not programs <= PROBES:
        return None
    counts = any(map(_keeps_state, loops))
    is_brisk = all(lengths) and sum(lengths) <= _LONGEST_NAP
    return "closed" if programs <= _FILE_PROBES and is_brisk and not counts else "open"


def _keeps_state(loop: Node) -> bool:
    """Whether a round may differ from the last although no file has changed."""
    if loop.type != "while_statement" or any(mark in source(loop) for mark in ("((", "SECONDS", "EPOCH")):
        return True
    return any(
        node.type == "variable_assignment" and not source(node.children[-1]).lstrip('"').startswith("$(")
        for node in descendants(loop)
    )


def _seconds(word: str) -> float:
    """The length of a duration such as `90`, `20m` or `1h30m`, or 0."""
    if not re.fullmatch(f"(?:{_PART}){{1,4}}", word):
        return 0
    return sum(float(number) * _UNITS[unit] for number, unit in re.findall(_PART, word))
