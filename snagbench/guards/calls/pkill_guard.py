"""A `pkill -f` whose pattern is in its own shell's command line kills that shell, and the rest is lost."""

from snagbench.guards.analysis.self_match import downstream, own_pattern
from snagbench.guards.analysis.shell import Command, Script, parents, parse
from snagbench.guards.base import Attempt, Decision, Guard
from snagbench.vocabulary import Call, Result, Shell

# The shell starts again with the script in a variable, so that its command line holds none of it. Unlike
# `pkill -A` this needs no recent procps, and it covers `sudo pkill` and `kill $(pgrep -f ...)` too.
PREFIX = (
    'case ${BASH_EXECUTION_STRING-} in *unset?_SB*) [ -n "${_SB-}" ] || '
    """_SB=$BASH_EXECUTION_STRING exec "$BASH" -c 'eval "$_SB"'; esac; unset _SB; """
)
# SIGHUP, SIGINT, SIGKILL and SIGTERM as harnesses report them. 144 is Claude Code's status for any of them.
_KILLED = {status for signal in (1, 2, 9, 15) for status in (-signal, 128 + signal)} | {144}
_SHAPE = "pkill-own-shell"


class PkillGuard(Guard):
    name = "pkill-guard"

    def before_call(self, attempt: Attempt) -> Decision | None:
        if not _kills_its_shell(attempt.call):
            return None
        reason = (
            "The command would have killed its own shell, so it was kept out of the shell's command line."
        )
        return self.decide("rewrite", _SHAPE, reason, PREFIX)

    def after_call(self, attempt: Attempt, result: Result) -> Decision | None:
        if result.exit_code not in _KILLED or not _kills_its_shell(attempt.call):
            return None
        return self.decide("note", _SHAPE, "The command's pattern matched its own shell, which was killed.")


def _kills_its_shell(call: Call) -> bool:
    if not isinstance(call, Shell) or "kill" not in call.command:
        return False
    script = parse(call.command)
    searches = [command for command in script.commands if command.program in ("pkill", "pgrep", "ps")]
    return any(_kills(script, each) and own_pattern(script, each, call.command) for each in searches[:20])


def _kills(script: Script, search: Command) -> bool:
    around = [
        each for each in script.commands if each.program == "kill" and each.node in parents(search.node)
    ]
    piped = [
        each for each in downstream(script, search) if each.program == "xargs" and "kill" in each.arguments
    ]
    return search.program == "pkill" or bool(around or piped)
