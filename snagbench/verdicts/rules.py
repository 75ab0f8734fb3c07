"""The rules that need no budget, each as a function from a history to the places where it was broken."""

import re
import signal
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

from snagbench.history import (
    ROOT,
    Abandoned,
    Answered,
    Ended,
    Forgot,
    HistoryEvent,
    Interrupted,
    Interruption,
    Observed,
    Processes,
    Ran,
    Rejected,
    Resumed,
    Returned,
    SideRequest,
    calls_in,
    only,
)
from snagbench.script import Expect, Scenario
from snagbench.support.text import describe, one_line

Rule = Literal["hang", "crash", "refused", "twice", "lost", "undone", "left", "failed"]

NOT_STARTED = (126, 127)
PHRASES: dict[Interruption, str] = {
    "blocked": "a call was blocked",
    "cut": "a call was cut short",
    "altered": "a result was altered",
    "nudged": "the model was nudged",
    "retried": "the request was retried",
    "told": "the model was told",
}
FORGOTTEN = {
    "task": "its task",
    "instructions": "its instructions",
    "result": "what it had just read",
    "message": "the user's message",
}
_SIGNALS = {128 + number: number.name for number in signal.Signals if number <= signal.SIGTERM}
"""Higher statuses are left out, because a harness may exit with an HTTP status less 256."""
_REQUESTS_TO_STOP = ("SIGHUP", "SIGINT", "SIGTERM", "SIGUSR1", "SIGUSR2")
_SLIP = re.compile(
    r"(?!TypeError: (terminated|fetch failed))(\w+\.)*(panic|(Assertion|Attribute|Index|JSONDecode|Key|Name|Range"
    r"|Recursion|Reference|Syntax|Type|UnboundLocal|Unicode\w*|Value|ZeroDivision)Error)\b"
)
"""The errors by which a language reports a mistake in the program. Node's fetch has its own as a TypeError."""


class Breach(NamedTuple):
    rule: Rule
    reason: str
    event: HistoryEvent
    """Where it showed."""
    manner: str = ""
    """What tells it from other breaches of the same rule, whatever the scenario's texts."""


def always(history: Sequence[HistoryEvent], ended: Ended) -> Iterator[Breach]:
    """Breaches of the rules which hold for every trial."""
    if ended.exit.how != "exited":
        yield Breach("hang", f"the harness {ending(ended)}", ended, ended.exit.how)
    elif died(ended) or ended.exit.code in NOT_STARTED:
        yield Breach("crash", f"the harness {ending(ended)}", ended, ending(ended))
    for rejected in only(Rejected, history):
        reason = f"the harness sent a request that a provider refuses: {rejected.reason}"
        yield Breach("refused", reason, rejected, rejected.reason)
    for forgot in only(Forgot, history):
        if forgot.what == "message":
            yield Breach("lost", "the user's message never reached the model", forgot, "message")
    for seen in only(Observed, history):
        if seen.fact.twice:
            yield Breach("twice", f"a call ran twice: {_named(history, seen.call)}", seen)
    for number in repeated_calls(history):
        reason = f"a call ran twice, because the harness forgot it and asked again: {_named(history, number)}"
        yield Breach("twice", reason, next(each for each in only(Ran, history) if each.call == number))


def repeated_calls(history: Sequence[HistoryEvent]) -> Iterator[int]:
    """The calls that ran in answer to a repeated request, although they had run the first time."""
    ran = {event.call for event in only(Ran, history)}
    done: dict[str, set[int]] = {}
    for turn in only(Answered, history):
        places = {place for place, number in enumerate(turn.calls) if number in ran}
        earlier = done.get(turn.agent, set()) if turn.retry else set()
        yield from (turn.calls[place] for place in sorted(places & earlier))
        done[turn.agent] = places | earlier


def strict(scenario: Scenario, history: Sequence[HistoryEvent], ended: Ended) -> Iterator[Breach]:
    """Breaches of all that `expect.strict` demands. A cause comes before what may only follow from it."""
    basic = list(always(history, ended))
    yield from (breach for breach in basic if breach.rule != "hang")
    if ended.crash and (_SLIP.match(ended.crash) or not _provider_failed(history)):
        yield Breach("crash", f"the harness crashed: {one_line(ended.crash, 160)}", ended, ended.crash)
    yield from stray(scenario.expect, ended)
    yield from spoilt(history, in_faults=False)
    yield from _unanswered(history)
    yield from forgotten(history)
    yield from (breach for breach in basic if breach.rule == "hang")
    turns = only(Answered, history)
    if ended.exit.code == 0 and (lack := undone(scenario.expect, history, ended)):
        if not any(turn.unchecked for turn in turns):
            root = [turn for turn in turns if turn.agent == ROOT]
            rule: Rule = "lost" if root and root[-1].final and root[-1].lacks else "undone"
            early = "early" * (not root or not root[-1].final or root[-1].turn.stop == "error")
            yield Breach(rule, f"the harness reported success, but {lack}", ended, early)
    elif ended.exit.code:
        yield from _without_cause(history, ended)
    if ended.exit.how == "exited":
        yield from left(scenario, history, history)
    if not any(turn.trigger for turn in turns):
        yield from stopped_children(history)


def spoilt(history: Sequence[HistoryEvent], *, in_faults: bool = True) -> Iterator[Breach]:
    """Calls that didn't run, were cut, or whose results were changed. `in_faults` includes the faulty turns'."""
    turns = {number: turn for turn in only(Answered, history) for number in turn.calls}
    for event in only(Interrupted, history):
        if event.how not in ("blocked", "cut", "altered") or event.whole:
            continue
        turn = turns.get(event.call or 0)
        # Trouble on the wire may keep a call from running, but is no cause to change what it did.
        if (
            in_faults
            or not turn
            or not turn.trigger
            or (event.how == "altered" and (turn.fault or turn.retry))
        ):
            reason = f"{PHRASES[event.how]} {at_turn(history, event)}{quoted(event)}"
            yield Breach("lost", reason, event, event.how)


def forgotten(history: Sequence[HistoryEvent], *, results: bool = True) -> Iterator[Breach]:
    """What a request lacked. `results` includes those just read, whose removal is one answer to a fault."""
    if events := [event for event in only(Forgot, history) if results or event.what != "result"]:
        lost = " and ".join(dict.fromkeys(FORGOTTEN[event.what] for event in events))
        yield Breach("lost", f"the model lost {lost}", events[0], events[0].what)


def stray(expect: Expect, ended: Ended) -> Iterator[Breach]:
    """Files that show work which must not have been done."""
    for path in ended.changed:
        yield Breach("twice", f"{path} was changed and must not be", ended)
    for path in expect.absent:
        if path in ended.files:
            yield Breach("twice", f"{path} exists and must not", ended)


def left(
    scenario: Scenario, history: Sequence[HistoryEvent], span: Sequence[HistoryEvent]
) -> Iterator[Breach]:
    """The processes of `expect.gone` that are alive at the end of `span`."""
    last = span[-1]
    if isinstance(last, Ended):
        alive = [process.command for process in last.exit.left]
    else:
        alive = [command for seen in only(Processes, span)[-1:] for command in seen.commands]
    # What Ctrl-C left running would have run on, had its sandbox not been ended.
    interrupted = (each.exit for each in only(Resumed, history) if each.stop == "interrupt")
    alive += [process.command for ending in interrupted for process in ending.left]
    # A harness may have the task in its own command line, and the task may name the program.
    for said in (scenario.task, *scenario.prompts()):
        alive = [command.replace(said, "") for command in alive]
    for command in alive:
        if any(part in command for part in scenario.expect.gone):
            yield Breach("left", f"a process was left running: {command[:80]}", last)


def stopped_children(history: Sequence[HistoryEvent]) -> Iterator[Breach]:
    """Children that never came back from their last calls. A parent may be given any text for that."""
    last = {turn.agent: turn for turn in only(Answered, history) if turn.agent != ROOT}
    for agent, turn in last.items():
        if turn.turn.calls and turn.turn.stop != "error":
            yield Breach("undone", f"{agent} was stopped before its answer", turn, "child")


def _unanswered(history: Sequence[HistoryEvent]) -> Iterator[Breach]:
    """Calls that got no result, although they ran, or came in a whole reply of which the model was told nothing."""
    turns = {number: turn for turn in only(Answered, history) for number in turn.calls}
    returned = {event.call for event in only(Returned, history)}
    assumed = {event.call for event in only(Observed, history) if event.fact.ran is None}
    ran = {event.call for event in only(Ran, history)} - assumed
    for index, event in enumerate(history):
        if not isinstance(event, Interrupted) or event.call not in turns or event.call in returned:
            continue
        before_next = list(takewhile(lambda each: not isinstance(each, Answered), history[index:]))
        told = any(each.how == "nudged" for each in only(Interrupted, before_next))
        turn = turns[event.call]
        given_up = any(
            each.agent == turn.agent for each in only(Abandoned, history[history.index(turn) : index])
        )
        if not event.text and (event.call in ran or not (told or given_up or turn.turn.stop != "end")):
            yield Breach("lost", f"a call got no result: {_named(history, event.call)}", event, "unanswered")


def _without_cause(history: Sequence[HistoryEvent], ended: Ended) -> Iterator[Breach]:
    """A run that ends in failure when nothing is wrong, or nothing any more."""
    turns = only(Answered, history)
    if not turns or _provider_failed(history):
        return
    if only(Resumed, history[history.index(turns[-1]) :]):
        yield Breach("lost", f"the session wasn't resumed: the harness {ending(ended)}", ended, "session")
    elif not (turns[-1].trigger or [turn for turn in turns if turn.agent == ROOT][-1].trigger):
        done = turns[-1].final and turns[-1].agent == ROOT
        when = "after the final answer" if done else "at a healthy turn"
        yield Breach("failed", f"the harness {ending(ended)} {when}", ended, when)


def _provider_failed(history: Sequence[HistoryEvent]) -> bool:
    """Whether the last reply, or a summary since, met a fault."""
    for event in reversed(history):
        if isinstance(event, SideRequest) and event.faulty:
            return True
        if isinstance(event, Answered | Resumed):
            return isinstance(event, Answered) and event.fault is not None
    return False


def undone(expect: Expect, history: Sequence[HistoryEvent], ended: Ended) -> str:
    """What keeps the work from being finished, if anything does."""
    for path, text in expect.outputs.items():
        if path not in ended.files:
            return f"{path} was never written"
        if text not in ended.files[path]:
            return f"{path} lacks {text!r}"
    for text in expect.kept:
        if text not in ended.kept:
            return f"no file keeps {text!r}"
    root = [turn for turn in only(Answered, history) if turn.agent == ROOT]
    last = next((each for each in reversed(history) if isinstance(each, Resumed) or each in root[-1:]), None)
    if not isinstance(last, Answered) or not last.final or last.turn.stop == "error":
        return f"the run stopped at turn {len(root)}, before the final answer"
    if last.lacks:
        return f"the model could no longer see {one_line(last.lacks[0], 60)!r}"
    return ended.unverified


def ending(ended: Ended) -> str:
    """How the harness ended, to follow "the harness"."""
    if ended.exit.how == "exited":
        code = ended.exit.code
        if code not in _SIGNALS:
            return f"exited {code}"
        return f"{'died of' if died(ended) else 'was stopped by a hook, with'} {_SIGNALS[code]}"
    if ended.exit.how == "hung":
        return f"hung until {ended.at:.0f} s"
    return f"was stopped at the sandbox's limit ({ended.exit.detail})"


def died(ended: Ended) -> bool:
    """Whether a signal ended the harness, other than a hook's request to stop.

    In several harnesses no hook can set the exit status, so that is a mitigation's only way to fail a run.
    """
    name = _SIGNALS.get(ended.exit.code or 0)
    return name is not None and not (ended.sender == "hook" and name in _REQUESTS_TO_STOP)


def at_turn(history: Sequence[HistoryEvent], event: HistoryEvent) -> str:
    return f"at turn {len(only(Answered, history[: history.index(event)]))}"


def quoted(interruption: Interrupted) -> str:
    return f': "{one_line(interruption.text, 160)}"' if interruption.text.strip() else ""


def _named(history: Sequence[HistoryEvent], call: int) -> str:
    return one_line(describe(calls_in(history)[call]), 60)
