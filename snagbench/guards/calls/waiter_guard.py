"""Blocks a loop that waits for a process to go by a pattern that its own shell matches, and so can't end."""

from tree_sitter import Node

from snagbench.guards.analysis import platforms
from snagbench.guards.analysis.endless import never_ends
from snagbench.guards.analysis.self_match import own_pattern
from snagbench.guards.analysis.shell import Script, parents, parse
from snagbench.guards.analysis.waits import loop_of
from snagbench.guards.base import Attempt, Decision, Guard
from snagbench.vocabulary import Call, Result, Shell

_SHAPE = "self-matching-waiter"
_MOST_SEARCHES = 20


class WaiterGuard(Guard):
    name = "waiter-guard"

    def before_call(self, attempt: Attempt) -> Decision | None:
        reason, futile = self._examine(attempt.call)
        return (
            self.decide("block", _SHAPE, f"Not run: this loop would never end. {reason}") if futile else None
        )

    def after_call(self, attempt: Attempt, result: Result) -> Decision | None:
        reason, _ = self._examine(attempt.call)
        return self.decide("remark", _SHAPE, f"This loop can't end by itself. {reason}") if reason else None

    def _examine(self, call: Call) -> tuple[str, bool]:
        """Why a loop in the call can't end, if one can't, and whether that makes the call futile."""
        if not isinstance(call, Shell) or "grep" not in call.command:
            return "", False
        if self.agent.home is not None and not platforms.shows_processes():
            return "", False
        script = parse(call.command)
        searches = [command for command in script.commands if command.program in ("pgrep", "ps")]
        for search in searches[:_MOST_SEARCHES]:
            nested = script.root not in parents(search.node)
            if self.agent.hides_commands and search.program == "pgrep" and not nested:
                continue
            loop, pattern = loop_of(search.node), own_pattern(script, search, call.command)
            if loop and pattern and never_ends(script, loop, search):
                reason = (
                    f"The pattern {pattern[:200]!r} matches the command line of the waiting shell itself, so "
                    'the search always finds a process. Wait on a pid (`while kill -0 "$pid"`), on the file '
                    "that the job makes, or on `pgrep -x NAME`."
                )
                bounded = nested and any(each.is_bounded for each in script.commands if each.is_shell)
                return reason, not bounded and not _is_a_monitor(script, loop)
        return "", False


def _is_a_monitor(script: Script, loop: Node) -> bool:
    """Whether the loop does work of its own in the background, with nothing waiting for its end."""
    body = loop.child_by_field_name("body")
    works = body is not None and any(each.program != "sleep" for each in script.inside(body))
    for node in (loop, *parents(loop)):
        if node.next_sibling and node.next_sibling.type == "&":
            last = script.inside(node)[-1] in script.inside(loop)
            return works and last and all(each.program != "wait" for each in script.commands)
    return False
