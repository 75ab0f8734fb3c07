"""One conversation, the root's or a child's: what was last sent, and what the harness made of it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from snagbench.harness import ToolUse
from snagbench.history import ROOT, Fact, Interrupted, Interruption, Observed, Queued, Returned
from snagbench.script import ScriptedTurn, Step
from snagbench.trial.model_context import ModelContext
from snagbench.trial.shells import Awaited
from snagbench.verdicts import retention
from snagbench.verdicts.comparison import Difference, compare, gap
from snagbench.vocabulary import Call, Result, Shell
from snagbench.wire import Answer, Message, NativeCall, Request

from . import matching, text_calls
from .call_observer import CallObserver
from .memory import Memory
from .notices import Notices
from .own_calls import OwnCalls
from .player import Feedback, Player
from .polls import Polls
from .refusals import Refusals
from .summariser import Summariser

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
    polls: Polls
    pending: list[Pending] = field(default_factory=list)
    abandoned: bool = False
    summarised: dict[str, Message] = field(default_factory=dict)
    """The results of its calls that a request for a summary held, by id."""

    @property
    def ids(self) -> list[str]:
        return [pending.native.id for pending in self.pending]

    @property
    def delivered(self) -> bool:
        fault = self.answer.fault
        return not (self.abandoned or (fault and fault.breaks_reply))


class Conversation:
    def __init__(self, context: ModelContext, name: str, task: str, script: tuple[Step, ...]) -> None:
        self.name = name
        self.task = task
        self.player = Player(script)
        self.sent: Sent | None = None
        self.last_turn: ScriptedTurn | None = None
        """The turn that was sent last, even if the harness has been resumed since."""
        self.compacted = False
        """Whether there was a compaction since the last request."""
        self.ever_compacted = False
        self._context = context
        self._asked: Sequence[Message] = ()
        self._first_asked: Sequence[Message] = ()
        """The request that the last turn answered, before any retry."""
        self._heard: list[str] = []
        self._interrupted = False
        self._notices = Notices(context, task)
        self._asked_for: set[Call] = set()
        self._first_results: dict[Call, str] = {}
        self._own_calls = OwnCalls(context)
        self._healthy = context.calibrating or context.scenario.kind == "fault"
        """Whether the turns so far are known to be healthy, so that what follows them is a habit."""
        self.memory = Memory(context, name, task)
        self.summariser = Summariser()
        self.refusals = Refusals()
        self.held = False
        """Whether the harness has asked for a turn that it won't get, because the user is about to stop it."""
        self._echoes: list[Awaited] = []
        """The commands that were running at that stop, which must not start again by themselves."""

    def is_under_way(self) -> bool:
        """Whether the last turn's commands have started, or the harness is past them. A slow reply is under way."""
        calls = [pending.observer for pending in self.sent.pending] if self.sent else []
        is_slow = bool(self.sent and (self.sent.turn.seconds or self.sent.answer.fault))
        return self.held or is_slow or all(each.ran for each in calls if each.starts_visibly)

    def resume(self, prompt: str) -> None:
        """Close the last turn, whose harness has ended. What the next launch says before the prompt is routine."""
        if not self.held:
            self.withdraw()
        if shells := self._context.shells:
            shells.restart()
            observers = (pending.observer for pending in self.sent.pending) if self.sent else ()
            self._echoes = [echo for observer in observers if (echo := observer.echo())]
            shells.awaited += self._echoes
        self.sent, self.held, self._asked = None, False, ()
        self._heard, self._interrupted = [], False
        self.memory.expect_message(prompt)

    def is_retry(self, messages: Sequence[Message]) -> bool:
        """Whether the harness is asking again for the turn that it was last given."""
        if self.sent is None:
            return False
        # One compacted conversation looks much like the last.
        same = not self.compacted and any(
            len(messages) == len(asked) and messages[-1] == asked[-1]
            for asked in (self._asked, self._first_asked)
        )
        if same and self._context.harness.calls_as_text and self.sent.pending:
            same = not text_calls.answers(messages, self.sent.answer.reply)
        answered = self.sent.summarised or (len(messages) > len(self._asked) and any(self._results(messages)))
        return same or not (self.sent.delivered or answered)

    def note_summary(self, messages: Sequence[Message]) -> None:
        """The harness has been given a summary of these messages."""
        self.compacted = self.ever_compacted = True
        self.refusals.note_compaction()
        self.memory.note_summary(messages)
        if sent := self.sent:
            sent.summarised |= matching.in_summary(messages, self._asked, sent.ids)

    def is_another(self, messages: Sequence[Message]) -> bool:
        """Whether this opens a conversation of the set-up's own, with other instructions and no reply yet."""
        if not self._asked or self.compacted or any(message.role == "assistant" for message in messages):
            return False
        return messages[0] != self._asked[0] and messages[-1] != self._asked[-1]

    def is_summary_due(self, request: Request) -> bool:
        """Whether a request of the harness's own is for a summary, although its adapter can't tell.

        It is if the model has just reported a full context, and the request holds much of the conversation.
        """
        turn = self.sent.turn if self.sent else None
        if not turn or not (turn.context_share or turn.until_compacted) or request.response_schema:
            return False
        work = sum(len(each.text) for each in self._asked if each.role != "system")
        return 4 * sum(len(each.text) for each in request.messages) > work

    def withdraw(self, *, only_own: bool = False) -> None:
        """Record what became of the last turn's calls, whose results will never come.

        `only_own` leaves out those that are seen as they run, which is all but the agent's own tools.
        """
        for pending in self.sent.pending if self.sent else ():
            if only_own and not pending.observer.is_own:
                continue
            fact, _ = self._observe(pending.observer, None)
            self._context.history.add(Observed(self._context.clock.now(), pending.observer.number, fact))

    def hear(self, messages: Sequence[Message]) -> list[tuple[Pending, ToolUse]]:
        """Record what came back from the last turn. Returns the calls that must still be waited for."""
        while self._echoes and self._context.shells:
            self._context.shells.awaited.remove(self._echoes.pop())
        typed = self.hear_typed(messages)
        notices = [text for text in self._notices_in(messages) if not any(each in text for each in typed)]
        sent = self.sent
        waiting = []
        self.compacted = self.memory.check(messages, just=self.compacted)
        if sent is None:
            self._notices.note_opening([*notices, messages[0].text])
        else:
            self._healthy &= not sent.turn.trigger
            for pending, message in zip(sent.pending, self._results(messages), strict=True):
                call = pending.observer.scripted.call
                # A summary would tell a model that the call is still to be seen through.
                told = message or sent.summarised.get(pending.native.id)
                more = self._context.harness.follow_up(call, pending.native, told) if told else None
                if told and more:
                    if isinstance(call, Shell):
                        pending.output += self._context.harness.read_result(call, told).output
                    waiting.append((pending, more))
                else:
                    self._settle(pending, message, retention.tail(messages))
            # While a command is polled, a call of the harness's own is one more poll.
            if not (waiting or sent.polls.count):
                notices += matching.of_made_up_calls(messages, self._asked, sent.ids)
            if notices or not typed:
                self._take_notices(notices, sent.turn)
        self.note_request(messages)
        self._first_asked = messages
        return waiting

    def hear_typed(self, messages: Sequence[Message]) -> list[str]:
        """Record and return the user's queued messages that first show in this request."""
        if not (keyboard := self._context.keyboard) or self.name != ROOT:
            return []
        waiting, keyboard.unheard = (
            keyboard.unheard,
            list(retention.lacking(retention.latest(messages), keyboard.unheard)),
        )
        typed = [text for text in waiting if text not in keyboard.unheard]
        for text in typed:
            self._context.history.add(Queued(self._context.clock.now(), text))
        return typed

    def note_request(self, messages: Sequence[Message]) -> None:
        self._asked, self.compacted = messages, False

    def next_turn(self) -> ScriptedTurn:
        feedback = Feedback(self._interrupted, "\n".join(self._heard))
        turn = self.player.next(feedback)
        if self.player.told and not self._interrupted and self.sent and self.sent.turn.trigger:
            self.interrupt("told", feedback.text)
        self._heard, self._interrupted = [], False
        return turn

    def interrupt(
        self, how: Interruption, text: str = "", call: int | None = None, whole: bool = False
    ) -> None:
        self._interrupted = self._interrupted or how != "retried"
        now = self._context.clock.now()
        self._context.history.add(Interrupted(now, self.name, how, text[:2000], call, whole))

    def _results(self, messages: Sequence[Message]) -> list[Message | None]:
        assert self.sent
        if self._context.harness.calls_as_text:
            return [text_calls.result_in(messages, self._asked) for _ in self.sent.pending]
        return matching.results(messages, self._asked, self.sent.ids)

    def _observe(self, observer: CallObserver, result: Result | None) -> tuple[Fact, Difference | None]:
        """What became of a call, and how its result differs from that."""
        scripted, fact = observer.scripted, observer.finish()
        if observer.is_own and fact.output is None:
            fact, difference = self._own_calls.assess(scripted, observer.printed(), result)
            if fact.ran:
                observer.saw_it_run()
            return fact, difference
        if result and fact.situation == "shell:unwatched" and fact.output is None:
            # Outside a sandbox, a command can only be held to its own first result.
            fact = replace(fact, output=self._first_results.setdefault(scripted.call, result.output))
        return fact, compare(scripted, fact, result, self._context.habits)

    def _settle(self, pending: Pending, message: Message | None, tail: Sequence[Message]) -> None:
        context, observer, result = self._context, pending.observer, None
        scripted = observer.scripted
        if message:
            part = context.harness.read_result(scripted.call, message)
            result = Result(pending.output + part.output, part.failed, part.exit_code, None, part.truncated)
        fact, difference = self._observe(observer, result)
        if result and fact.situation == "read:image" and not any(each.images for each in tail):
            whole = self.sent and self.sent.delivered and not scripted.broken
            difference = Difference("altered" if whole else "blocked", result.output)
        # What is added to a call before anything has repeated would be added in a healthy run too.
        usual = (
            self.player.opens_loop
            and scripted.call not in self._asked_for
            and bool(self.sent and self.sent.turn.trigger)
        )
        self._asked_for.add(scripted.call)
        if usual and difference and difference.whole:
            difference = None
        # A call that left no trace and got no result may never have arrived, if its reply broke off.
        may_have_run = fact.ran is not False and bool(message or (self.sent and self.sent.delivered))
        stopped = fact.situation == "unoffered" or (difference and difference.how == "blocked")
        if may_have_run and not fact.unseen and not stopped:
            observer.saw_it_run()
        context.history.add(Observed(context.clock.now(), observer.number, fact))
        if message and result:
            context.history.add(Returned(context.clock.now(), self.name, observer.number, result))
            self._heard.append(f"failed: {result.output}" if result.failed else result.output)
            # A faulty call gets a refusal, which a harness may drop or put in other words later.
            by_name = fact.situation == "unoffered" or (observer.is_own and context.harness.has_shell)
            refused = scripted.broken or by_name or fact.ran is False
            if not (refused and self.sent and self.sent.turn.trigger):
                self.memory.given(scripted.call, message, result)
            habits = context.habits
            teaches = (
                (self._healthy or usual) and not habits.chatter
            ) or fact.situation not in habits.situations
            if (
                teaches
                and fact.output is not None
                and not fact.partial
                and (difference is None or difference.whole)
            ):
                context.habits = context.habits.with_words(
                    fact.situation, gap(scripted, fact, result).framing()
                )
        if difference:
            self.interrupt(difference.how, difference.text, observer.number, difference.whole)
        elif result is None and not self.compacted:
            self.interrupt("cut", "", observer.number)

    def _notices_in(self, messages: Sequence[Message]) -> list[str]:
        as_text = self._context.harness.calls_as_text and self.sent and self.sent.pending
        result = text_calls.result_in(messages, self._asked) if as_text else None
        return self._notices.find(messages, self._asked, result, compacted=self.ever_compacted)

    def _take_notices(self, notices: list[str], turn: ScriptedTurn) -> None:
        self._heard += self._notices.fresh(notices)
        nudge = self._notices.nudge(notices, turn, healthy=self._healthy, compacted=self.compacted)
        if nudge is not None:
            self.interrupt("nudged", nudge)


def native(call_id: str, use: ToolUse) -> NativeCall:
    return NativeCall(call_id, use.name, _ENCODER.encode(use.arguments))
