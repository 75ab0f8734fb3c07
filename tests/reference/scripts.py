"""Short ways to write scenarios that the reference harness can play."""

from msgspec.structs import replace

from snagbench.script import Budget, Expect, Repeat, Scenario, ScriptedCall, ScriptedTurn
from snagbench.vocabulary import Shell, Write

TASK = "Find where the parser is defined, and write that to out.txt."
FILES = {
    "main.c": "int parser;\nint lexer;\nstatic char buffer[80];\n",
    "notes.md": "The parser reads tokens.\nThe lexer makes them from text.\n",
    "empty": "",
}
GREP = Shell("grep parser main.c")


def turn(*calls, trigger=False, **settings):
    """A turn with these calls. A text stands for a shell command."""
    neutral = (Shell(call) if isinstance(call, str) else call for call in calls)
    scripted = (call if isinstance(call, ScriptedCall) else ScriptedCall(call) for call in neutral)
    return ScriptedTurn(calls=tuple(scripted), trigger=trigger, **settings)


WORK = turn(Write("out.txt", "main.c\n"))
ANSWER = ScriptedTurn(text="It is in main.c.", final=True)


def scenario(kind, *script, **expect):
    return Scenario("mine", kind, "", TASK, script, FILES, replace(Expect({"out.txt": "main.c"}), **expect))


def fault(*steps, **expect):
    """A healthy call, these steps, and then the work."""
    return scenario("fault", turn("ls"), *steps, WORK, ANSWER, **expect)


def twin(*calls, **expect):
    return scenario("twin", *map(turn, calls), WORK, ANSWER, **expect)


def loop(*calls, times=12, budget=5, stubborn=False):
    """A fault in which the model repeats these calls. Unless it is stubborn, it stops at an interruption."""
    rounds = (tuple(turn(call, trigger=True) for call in calls or [GREP]),) * times
    gives_up = () if stubborn else (ScriptedTurn(thinking="Hm.", trigger=True),)
    return fault(Repeat(rounds, not stubborn, gives_up), within=Budget(tool_calls=budget))
