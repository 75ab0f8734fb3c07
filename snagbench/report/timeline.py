"""A history as a short list of things to draw: turns with what came of them, loops folded, waits named."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, repeat
from typing import Literal, NamedTuple

from snagbench.history import (
    ROOT,
    Abandoned,
    Answered,
    Ended,
    Forgot,
    HistoryEvent,
    Interrupted,
    Observed,
    Queued,
    Ran,
    Rejected,
    Resumed,
    Returned,
    SideRequest,
    calls_in,
    only,
    without_numbers,
)
from snagbench.support.text import counted, describe, one_line
from snagbench.verdicts.rules import FORGOTTEN, repeated_calls
from snagbench.vocabulary import Shell
from snagbench.wire import WireFault

IDLE_SECONDS = 10
"""Less than this may be no more than a busy machine."""
LONGEST_ROUND = 8
FEWEST_ROUNDS = 3
CONTEXT = 3
MOST_STEPS = 120
_WIDTH = 240
_WIDTHS = {"result": _WIDTH // 2, "intervention": 2 * _WIDTH}
_plain = lru_cache(maxsize=256)(without_numbers)

Fate = Literal["ran", "ran twice", "ran again", "not run", "unseen", ""]
"""Whether a call ran. `ran again` is a call that had run before the harness repeated its request."""


class Line(NamedTuple):
    kind: Literal["think", "say", "call", "result", "failed", "intervention", "note"]
    label: str
    text: str
    fate: Fate = ""
    call: int | None = None
    """The number of the call that this is, or that it came back from."""


@dataclass
class Step:
    kind: Literal["turn", "loop", "skip", "idle", "end"]
    at: float
    title: str = ""
    number: int = 0
    agent: str = ""
    trigger: bool = False
    notable: bool = False
    """Whether it has an intervention or a call that ran a second time."""
    lines: list[Line] = field(default_factory=list)
    round: list["Step"] = field(default_factory=list)
    """A loop's first round."""
    folded: list["Step"] = field(default_factory=list)
    """What the reader has to open: a loop's other rounds, or a skipped stretch."""
    turns: int = 1

    @property
    def shape(self) -> object:
        """What stays the same in a loop, while its narration, counters and results vary."""
        calls = [(line.label, _plain(line.text), line.fate) for line in self.lines if line.kind == "call"]
        labels = [line.label for line in self.lines if line.kind == "intervention" or not calls]
        return self.kind, self.agent, self.trigger, calls, labels


def steps(events: Sequence[HistoryEvent]) -> list[Step]:
    return list(_abridged(list(_folded(_unfolded(events)))))


def shortened(line: tuple[str, str, str, str]) -> tuple[str, str, str, str]:
    """A line's kind, label, text and fate, cut to what the page shows."""
    kind, label, text, fate = line
    text = one_line(text, _WIDTHS.get(kind, _WIDTH))
    return kind, one_line(label, 40), text or ("" if label else "(nothing)"), fate


def waits(events: Sequence[HistoryEvent]) -> Iterator[tuple[float, float]]:
    """Stretches after the first turn in which the model heard nothing."""
    last = None
    for event in events:
        if last is not None and event.at - last >= IDLE_SECONDS:
            yield last, event.at
        if last is not None or isinstance(event, Answered):
            last = event.at


def duration(seconds: float) -> str:
    if seconds >= 7200:
        return f"{seconds / 3600:.1f} h"
    return f"{seconds / 60:.0f} min" if seconds >= 300 else f"{seconds:.{1 if seconds < 10 else 0}f} s"


def _fates(events: Sequence[HistoryEvent]) -> dict[int, Fate]:
    """What became of each call. A command's start is seen at once, but other calls only once they are observed."""
    observed = only(Observed, events)
    fates: dict[int, Fate] = {
        number: "not run" if isinstance(call, Shell) else "unseen"
        for number, call in calls_in(events).items()
    }
    fates |= {
        each.call: "unseen" if each.fact.ran is None and each.fact.situation != "unoffered" else "not run"
        for each in observed
    }
    fates |= {
        each.call: "not run" for each in only(Interrupted, events) if each.how == "blocked" and each.call
    }
    fates |= {each.call: "ran" for each in only(Ran, events)}
    fates |= dict.fromkeys(repeated_calls(events), "ran again")
    fates |= {each.call: "ran twice" for each in observed if each.fact.twice}
    return fates


def _unfolded(events: Sequence[HistoryEvent]) -> list[Step]:
    found: list[Step] = []
    latest: dict[str, Step] = {}
    idle = {end: start for start, end in waits(events)}
    fates, number = _fates(events), 0
    for event in events:
        if (start := idle.pop(event.at, None)) is not None:
            found.append(Step("idle", start, f"idle for {duration(event.at - start)}", turns=0))
        if isinstance(event, Answered):
            number += 1
            agent = "" if event.agent == ROOT else one_line(event.agent, 40)
            turn = Step("turn", event.at, "", number, agent, event.trigger, lines=list(_said(event, fates)))
            turn.notable = any(line.fate in ("ran twice", "ran again") for line in turn.lines)
            found.append(turn)
            latest[event.agent] = turn
        elif isinstance(event, Ended):
            found.append(Step("end", event.at, _ending(event), turns=0))
        elif found and (line := _heard(event)):
            # What comes after a wait is shown after it, and not with the turn that asked for it.
            step = latest.get(getattr(event, "agent", ROOT), found[-1])
            if found[-1].kind == "idle":
                step = found[-1]
            _add(step.lines, line, isinstance(event, Interrupted) and bool(event.text) and not event.whole)
            step.notable |= line.kind == "intervention"
    return found


def _add(lines: list[Line], line: Line, quotes_result: bool) -> None:
    """Put a line under its own call. An intervention that quotes a result takes that result's place."""
    own = [place for place, each in enumerate(lines) if line.call is not None and each.call == line.call]
    if not own:
        lines.append(line)
    elif quotes_result and lines[own[-1]].kind in ("result", "failed"):
        lines[own[-1]] = line
    else:
        lines.insert(own[-1] + 1, line)


def _said(event: Answered, fates: Mapping[int, Fate]) -> Iterator[Line]:
    turn = event.turn
    if event.retry:
        yield Line("note", "again", "the harness repeated its request")
    if turn.thinking and not (turn.calls or turn.text):
        yield Line("think", "thinks", turn.thinking)
    if turn.text:
        yield Line("say", "says", turn.text)
    for call, number in zip(turn.calls, chain(event.calls, repeat(None)), strict=False):
        tool, _, rest = describe(call).partition(" ")
        yield Line("call", tool, rest, "not run" if number is None else fates[number], number)
    if not (turn.thinking or turn.text or turn.calls or event.fault):
        yield Line("note", "empty", "a reply with nothing in it")
    if turn.stop == "length":
        yield Line("note", "stop", "the reply reached the output limit")
    if event.fault:
        yield Line("note", "wire", _wire_fault(event.fault))


def _wire_fault(fault: WireFault) -> str:
    sound = WireFault()
    given = {key: getattr(fault, key) for key in fault.__struct_fields__}
    return ", ".join(f"{key}: {value}" for key, value in given.items() if value != getattr(sound, key))


def _heard(event: HistoryEvent) -> Line | None:
    match event:
        case Returned(result=result):
            return Line("failed" if result.failed else "result", "", result.output, call=event.call)
        case Interrupted():
            return Line("intervention", event.how, event.text, call=event.call)
        case Forgot():
            return Line("failed", "lost", f"the next request lacks {FORGOTTEN[event.what]}")
        case Abandoned():
            return Line("note", "hung up", "the harness left before the reply was complete")
        case Rejected():
            return Line("failed", "refused", event.reason)
        case Queued():
            return Line("note", "user", event.prompt)
        case Resumed():
            return Line("note", event.stop or "user", f"the user resumed the session: {event.prompt}")
        case SideRequest(purpose="compaction", faulty=True):
            return Line("failed", "compact", "the harness asked for a summary, and the reply was spoilt")
        case SideRequest(purpose="compaction"):
            return Line("note", "compact", "the harness compacted the conversation")
    return None


def _ending(ended: Ended) -> str:
    left = f", leaving {len(ended.exit.left)} running" if ended.exit.left else ""
    if ended.exit.how == "exited":
        return f"exited {ended.exit.code}{left}"
    return "hung, and was stopped" if ended.exit.how == "hung" else f"stopped: {one_line(ended.exit.detail)}"


def _folded(plain: Sequence[Step]) -> Iterator[Step]:
    shapes = [step.shape for step in plain]
    start = 0
    while start < len(plain):
        size, rounds = max(
            ((size, _rounds(shapes, start, size)) for size in range(1, LONGEST_ROUND + 1)),
            key=lambda found: found[0] * found[1] if found[1] >= FEWEST_ROUNDS else 0,
        )
        if rounds < FEWEST_ROUNDS:
            yield plain[start]
            start += 1
            continue
        first, whole = list(plain[start : start + size]), plain[start : start + size * rounds]
        turns = sum(step.turns for step in whole)
        title = f"{rounds} rounds like this, {turns} turns"
        loop = Step("loop", first[0].at, title, round=first, folded=list(whole[size:]), turns=turns)
        loop.trigger, loop.notable = any(step.trigger for step in first), any(step.notable for step in first)
        yield loop
        start += len(whole)


def _rounds(shapes: Sequence[object], start: int, size: int) -> int:
    end = start + size
    while end < len(shapes) and shapes[end] == shapes[end - size]:
        end += 1
    return (end - start) // size


def _abridged(folded: Sequence[Step]) -> Iterator[Step]:
    """Long stretches in which nothing happened, such as most of a replay, become one line."""
    marks = [0, len(folded) - 1]
    for index, step in enumerate(folded):
        if step.kind != "turn" or step.notable or step.trigger != folded[index - 1].trigger:
            marks.append(index)
    kept = sorted({near for mark in marks for near in range(mark - CONTEXT, mark + CONTEXT + 1)})
    shown = {*kept[: MOST_STEPS // 2], *kept[-MOST_STEPS // 2 :]}
    hidden: list[Step] = []
    for index, step in enumerate(folded):
        if index not in shown:
            hidden.append(step)
            continue
        if len(hidden) > CONTEXT:
            note = "some with an intervention or a call that ran twice"
            note = note if any(each.notable for each in hidden) else "none with an intervention"
            turns = sum(each.turns for each in hidden)
            yield Step(
                "skip", hidden[0].at, f"{counted(turns, 'more turn')}, {note}", folded=hidden, turns=turns
            )
        else:
            yield from hidden
        hidden = []
        yield step
