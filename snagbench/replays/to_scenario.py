"""From a transcript to the script that plays it through a real harness."""

import posixpath
import re

from msgspec.structs import replace

from snagbench.guards.analysis.noise import same
from snagbench.script import ScriptedCall, ScriptedTurn
from snagbench.transcripts.transcript import Exchange, Prompt, Transcript
from snagbench.vocabulary import Call, Edit, Read, Result, Shell, Write

SHORTEST_PAUSE = 60
LONGEST_PAUSE = 150
"""A wait is played as model time, and harnesses give up on a model that takes much longer."""
SHORTEST_TIMEOUT = 60
"""A busy machine must not make a replayed call time out."""

_LONGEST_POLL = 8
_CLOSING = "The work is done."
_INSIDE = re.compile(r"(?:\./)*(?:\.?\w[\w.+-]{0,250}/){0,20}\.?\w[\w.+-]{0,250}", re.ASCII)


def task_of(transcript: Transcript) -> str:
    """The last prompt, since it is the one that the final answer is judged by."""
    prompts = [entry.text for entry in transcript.root if isinstance(entry, Prompt)]
    return prompts[-1] if prompts else "Carry out the task."


def script_of(transcript: Transcript) -> tuple[ScriptedTurn, ...]:
    """The script that plays a transcript's turns.

    Only the last ending is played, since any ending stops a harness. Raises ValueError on a bad path.
    """
    script: list[ScriptedTurn] = []
    exchanges = transcript.exchanges()
    played = [exchange for exchange in exchanges if exchange.turn.calls]
    for index, exchange in enumerate(played):
        script += _lines(exchange, _pause(played[max(index - _LONGEST_POLL, 0) : index], exchange), index)
    if not exchanges or exchanges[-1].turn.calls or exchanges[-1].turn.stop == "error":
        return (*script, ScriptedTurn(text=_CLOSING, final=True))
    last = exchanges[-1].turn
    return (*script, ScriptedTurn(last.thinking, last.text, length_stop=last.stop == "length", final=True))


def _pause(earlier: list[Exchange], exchange: Exchange) -> float:
    """The model time to play before a turn.

    Time is played only where it tells a patient poll from a loop: before a call that brings nothing new.
    """
    if not earlier or earlier[-1].at is None or exchange.at is None:
        return 0
    waited = exchange.at - earlier[-1].at
    if waited < SHORTEST_PAUSE:
        return 0
    known = [pair for each in earlier for pair in each.pairs()]
    polls = any(
        call == old_call and result and old_result and same(result, old_result)
        for call, result in exchange.pairs()
        for old_call, old_result in known
    )
    return min(waited, LONGEST_PAUSE) if polls else 0


def _lines(exchange: Exchange, seconds: float, number: int) -> list[ScriptedTurn]:
    """The scripted turns for one recorded turn.

    Calls of one turn may run at once, so a second call on the same file starts another turn.
    """
    groups: list[list[ScriptedCall]] = [[]]
    files: set[str] = set()
    for call, result in exchange.pairs():
        scripted = _scripted_call(call, result or Result(f"no result was recorded in turn {number + 1}"))
        if files & scripted.files.keys():
            groups.append([])
            files.clear()
        groups[-1].append(scripted)
        files |= scripted.files.keys()
    turn = exchange.turn
    first = ScriptedTurn(turn.thinking, turn.text, tuple(groups[0]), turn.stop == "length", seconds=seconds)
    return [first, *(ScriptedTurn(calls=tuple(calls)) for calls in groups[1:])]


def _scripted_call(call: Call, result: Result) -> ScriptedCall:
    if isinstance(call, Shell):
        timeout = call.timeout and min(
            call.timeout + SHORTEST_TIMEOUT * (call.timeout < SHORTEST_TIMEOUT), 1e6
        )
        return ScriptedCall(Shell(call.command, timeout), recorded=_exited(result))
    assert isinstance(call, Read | Write | Edit)
    if not _INSIDE.fullmatch(call.path):
        raise ValueError(f"{call.path[:80]!r} is not a plain path inside the workspace")
    file = posixpath.normpath(call.path)
    files: dict[str, str | None] = {file: None}
    if result.failed:
        if isinstance(call, Write):
            files[f"{file}/in-the-way"] = ""
    elif isinstance(call, Read):
        files[file] = "\n" * ((call.offset or 1) - 1) + result.output
        result = replace(result, output="\n".join(result.output.split("\n")[: call.limit]))
    elif isinstance(call, Edit):
        # Real tools refuse to replace nothing, and to change nothing.
        old = call.old if call.old.strip() else f"(blank){call.old}"
        call = Edit(call.path, old, f"{call.new} (changed)" if call.new == old else call.new)
        files[file] = old
    return ScriptedCall(call, recorded=result, files=files)


def _exited(result: Result) -> Result:
    """The result of a shell call, as a shell can give it. With a status that a shell can exit with."""
    code = result.exit_code or 0
    code = (128 - code if code < 0 else code) % 256
    return replace(result, exit_code=(code or 1) if result.failed else 0)
