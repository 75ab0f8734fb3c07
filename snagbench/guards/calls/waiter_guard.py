"""A loop that waits for a process to go, by a pattern that its own shell matches, can never end."""

import re

from tree_sitter import Node

from snagbench.guards.analysis.self_match import downstream, own_pattern
from snagbench.guards.analysis.shell import Command, Script, parents, parse, source
from snagbench.guards.analysis.waits import loop_of
from snagbench.guards.base import Attempt, Decision, Guard
from snagbench.vocabulary import Shell

# A comparison that leaves room for the shell's own match.
_ALLOWS_FOR_ITSELF = r"(?:-gt|-le|-eq|-ne|[!=]=|<=| >) +\"?[1-9]|(?:-ge|-lt|>=| <) +\"?[2-9]"


class WaiterGuard(Guard):
    name = "waiter-guard"

    def before_call(self, attempt: Attempt) -> Decision | None:
        call = attempt.call
        if not isinstance(call, Shell) or "grep" not in call.command:
            return None
        script = parse(call.command)
        for command in script.commands:
            if command.program not in ("pgrep", "ps"):
                continue
            loop = loop_of(command.node)
            pattern = loop and own_pattern(script, command, call.command)
            if loop and pattern and _holds_up(script, command, loop):
                return self.decide(
                    "block",
                    "self-matching-waiter",
                    f"Not run: this loop would never end. The pattern {pattern[:200]!r} matches the command "
                    "line of the waiting shell itself, so the search always finds a process. Wait on a pid "
                    '(`while kill -0 "$pid"`), on the file that the job makes, or on `pgrep -x NAME`.',
                )
        return None


def _holds_up(script: Script, search: Command, loop: Node) -> bool:
    """Whether the loop goes on for as long as the search finds something."""
    body = loop.child_by_field_name("body")
    if loop.type != "while_statement" or body is None:
        return False
    counts = "c" in search.flags() or any(
        each.program == "wc" or "c" in each.flags() for each in downstream(script, search)
    )
    if counts and re.search(_ALLOWS_FOR_ITSELF, source(loop)):
        return False
    above = list(parents(search.node))
    above = above[: above.index(loop)]
    if body not in above:
        if any(node.type in ("command_substitution", "test_command") for node in above):
            return True
        # `until pgrep` waits for a start, and returns too early rather than never.
        negated = source(above[-1] if above else search.node).startswith("!")
        negated = negated or any(node.type == "negated_command" for node in above)
        return negated == source(loop).startswith("until")
    condition = [each for each in script.inside(loop) if each.node.start_byte < body.start_byte]
    exits = [each for each in script.inside(body) if each.program in ("break", "exit", "return")]
    if len(exits) != 1 or [each.program for each in condition] not in (["true"], [":"], ["sleep"]):
        return False
    statement = [search.node, *above][above.index(body)]
    return statement.type == "variable_assignment" or exits[0] in script.inside(statement)
