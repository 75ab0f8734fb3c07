"""Tells the model when its `pkill -f` has killed its own shell, and so cut its command short.

The command is neither changed nor blocked: permission rules must see what the model wrote, and the kill
itself does its job.
"""

from snagbench.guards.analysis import platforms
from snagbench.guards.analysis.self_match import downstream, own_pattern
from snagbench.guards.analysis.shell import Command, Script, parents, parse
from snagbench.guards.base import Attempt, Decision, Guard
from snagbench.vocabulary import Result, Shell

# SIGHUP, SIGINT, SIGKILL and SIGTERM as harnesses report them. 144 is Claude Code's status for any of them.
_KILLED = {status for signal in (1, 2, 9, 15) for status in (-signal, 128 + signal)} | {144}
_NO_LOSS = ("true", ":", "exit", "sleep")
_MOST_SEARCHES = 20


class PkillGuard(Guard):
    name = "pkill-guard"

    def after_call(self, attempt: Attempt, result: Result) -> Decision | None:
        call, live = attempt.call, self.agent.home is not None
        if not isinstance(call, Shell) or "kill" not in call.command or call.background:
            return None
        # Some harnesses give no status, for any command or for a shell that a signal ended.
        died = result.exit_code in _KILLED or (live and result.exit_code is None)
        if not died or (live and not platforms.shows_processes()):
            return None
        script = parse(call.command)
        searches = [command for command in script.commands if command.program in ("pkill", "pgrep", "ps")]
        for search in searches[:_MOST_SEARCHES]:
            kill, pattern = _kill_by(script, search), own_pattern(script, search, call.command)
            if kill and pattern and _loses_work(script, search, kill):
                return self.decide(
                    "remark",
                    "pkill-own-shell",
                    f"The pattern {pattern[:200]!r} also matches the command line of the shell that ran this "
                    "command. So the kill, if it was reached, ended that shell too, and nothing after it ran. "
                    "Run the rest in a call of its own. Next time, kill by pid or with `pkill -x NAME`.",
                )
        return None


def _kill_by(script: Script, search: Command) -> Command | None:
    """The command that sends a fatal signal to what the search finds."""
    around = [
        each for each in script.commands if each.program == "kill" and each.node in parents(search.node)
    ]
    piped = [
        each for each in downstream(script, search) if each.program == "xargs" and "kill" in each.arguments
    ]
    kills = [search] if search.program == "pkill" else around + piped
    return next((kill for kill in kills if not {"-0", "-CONT", "-WINCH"} & set(kill.arguments)), None)


def _loses_work(script: Script, search: Command, kill: Command) -> bool:
    later = script.commands[script.commands.index(search) + 1 :]
    own = [*script.inside(kill.node), *downstream(script, search)]
    return any(each not in own and each.program not in _NO_LOSS for each in later)
