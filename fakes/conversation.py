"""One conversation, the root's or a child's: what was last sent, and what the harness made of it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field

from snagbench.harness import ToolUse
from snagbench.history import Interrupted, Interruption, Returned, without_numbers
from snagbench.script import ScriptedTurn, Step
from snagbench.trial.model_context import ModelContext
from snagbench.vocabulary import Call, Result, Shell
from snagbench.wire import Answer, Message, NativeCall

from .call_observer import CallObserver
from .player import Feedback, Player

_ENCODER = json.JSONEncoder(ensure_ascii=False)


@dataclass
class Pending:
    """A call whose result hasn't come back, or only in part."""

    observer: CallObserver
    native: NativeCall
    output: str = ""
    child: "Conversation | None" = None


@dataclass
class Sent:
    turn: ScriptedTurn
    answer: Answer
    attempt: int
    pending: list[Pending] = field(default_factory=list)
    abandoned: bool = False

    @property
    def delivered(self) -> bool:
        fault = self.answer.fault
        return not (self.abandoned or (fault and (fault.status or fault.error or fault.cut)))


class Conversation:
    def __init__(self, context: ModelContext, name: str, task: str, script: tuple[Step, ...]) -> None:
        self.name = name
        self.task = task
        self.player = Player(script)
        self.sent: Sent | None = None
        self.compacted = False
        """Whether there was a compaction since the last request."""
        self.ever_compacted = False
        self._context = context
        self._asked: Sequence[Message] = ()
        self._heard: list[str] = []
        self._interrupted = False
        self._routine: set[str] = set()
        self._first_lengths: dict[Call, int] = {}

    def is_retry(self, messages: Sequence[Message]) -> bool:
        """Whether the harness is asking again for the turn that it was last given."""
        if self.sent is None:
            return False
        # One compacted conversation looks much like the last.
        same = not self.compacted and len(messages) == len(self._asked) and messages[-1] == self._asked[-1]
        arrived = self.sent.delivered or (len(messages) > len(self._asked) and any(self._results(messages)))
        return same or not arrived

    def hear(self, messages: Sequence[Message]) -> list[tuple[Pending, ToolUse]]:
        """Record what came back from the last turn. Returns the calls that must still be waited for."""
        notices = self._notices(messages)
        sent = self.sent
        waiting = []
        if sent is None:
            self._routine.update(map(without_numbers, notices))
        else:
            for pending, message in zip(sent.pending, self._results(messages), strict=True):
                call = pending.observer.scripted.call
                more = self._context.harness.follow_up(call, pending.native, message) if message else None
                if message and more:
                    if isinstance(call, Shell):
                        pending.output += self._context.harness.read_result(call, message).output
                    waiting.append((pending, more))
                else:
                    self._settle(pending, message, sent.turn)
            self._take_notices(notices, sent)
        self.note_request(messages)
        return waiting

    def note_request(self, messages: Sequence[Message]) -> None:
        self._asked, self.compacted = messages, False

    def next_turn(self) -> ScriptedTurn:
        feedback = Feedback(self._interrupted, "\n".join(self._heard))
        turn = self.player.next(feedback)
        if self.player.told and not self._interrupted and self.sent and self.sent.turn.trigger:
            self.interrupt("told", feedback.text)
        self._heard, self._interrupted = [], False
        return turn

    def interrupt(self, how: Interruption, text: str = "", call: int | None = None) -> None:
        self._interrupted = self._interrupted or how != "retried"
        self._context.history.add(Interrupted(self._context.clock.now(), self.name, how, text[:2000], call))

    def _results(self, messages: Sequence[Message]) -> list[Message | None]:
        assert self.sent
        results = [message for message in _tail(messages) if message.role == "tool"]
        by_id = {message.call_id: message for message in results}
        ids = [pending.native.id for pending in self.sent.pending]
        # Some harnesses and protocols replace call ids, and then only the order is left.
        if len(results) == len(ids) and set(ids) != set(by_id) and len(messages) > len(self._asked):
            return [*results]
        return [by_id.get(call_id) for call_id in ids]

    def _settle(self, pending: Pending, message: Message | None, turn: ScriptedTurn) -> None:
        observer, result = pending.observer, None
        if message:
            part = self._context.harness.read_result(observer.scripted.call, message)
            result = Result(pending.output + part.output, part.failed, part.exit_code, None, part.truncated)
        how = observer.fate(result)
        if result:
            self._context.history.add(Returned(self._context.clock.now(), self.name, observer.number, result))
            self._heard.append(f"failed: {result.output}" if result.failed else result.output)
            if not how and turn.trigger and self._grew(observer.scripted.call, result):
                how = "altered"
        elif not self.compacted:
            how = how or "cut"
        if how:
            self.interrupt(how, result.output if result else "", observer.number)

    def _grew(self, call: Call, result: Result) -> bool:
        """Whether a repeated call's result has gained words, as when a guard appends a warning to it."""
        words = len(result.output.split())
        return words > self._first_lengths.setdefault(call, words)

    def _notices(self, messages: Sequence[Message]) -> list[str]:
        """What the harness said to the model since its last reply, apart from results."""
        tail = _tail(messages)
        before = _tail(self._asked)
        if len(messages) - len(tail) == len(self._asked) - len(before):
            # The harness dropped the last reply from the conversation, so the old tail is still there.
            tail = [message for message in tail if message not in before]
        return [m.text for m in tail if m.role != "tool" and not self._context.harness.is_routine(m)]

    def _take_notices(self, notices: list[str], sent: Sent) -> None:
        fresh = [text for text in notices if text.strip() and without_numbers(text) not in self._routine]
        self._heard += fresh
        if sent.turn.waits:
            return
        if not sent.turn.calls or (fresh and not self.compacted):
            if sent.turn.calls and not sent.turn.trigger:
                # What is said after healthy turns too can't be a response to the fault.
                self._routine.update(map(without_numbers, fresh))
            self.interrupt("nudged", "\n".join(fresh))


def native(call_id: str, use: ToolUse) -> NativeCall:
    return NativeCall(call_id, use.name, _ENCODER.encode(use.arguments))


def _tail(messages: Sequence[Message]) -> Sequence[Message]:
    """The messages after the model's last reply."""
    for index in range(len(messages) - 1, -1, -1):
        if messages[index].role == "assistant":
            return messages[index + 1 :]
    return messages
