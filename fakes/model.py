"""The fake model: it decides whose request this is, and answers from that agent's script."""

import itertools
import json
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from snagbench.catalogue.arguments import holding, made_up
from snagbench.harness import Purpose, ToolUse
from snagbench.history import ROOT, Abandoned, Answered, Offered, Rejected, SideRequest
from snagbench.script import ScriptedCall, ScriptedTurn, turns_in
from snagbench.trial.model_context import ModelContext
from snagbench.trial.scripted_mcp import offered_name
from snagbench.verdicts import retention
from snagbench.vocabulary import Call, Delegate, Other, Read, Shell, Stop, Turn
from snagbench.wire import Answer, NativeCall, Reply, Request, WireFault

from . import text_calls
from .call_observer import CallObserver
from .conversation import Conversation, Pending, Sent, native
from .polls import Polls
from .server import serve

SPARE_REQUESTS = 300
"""For retries, nudges and hasty polls. A harness that needs more would go on for ever."""
_SPARE_IN_CALIBRATION = 60
"""It has no fault to retry, and its turns are slower, because it watches which files are opened."""
STRICT_ATTEMPTS = 40
"""At one turn of a strict scenario, which has no budget to end a harness that asks again for ever."""

_SUMMARY_GRACE = 5
"""Seconds before a full context is refused. A harness may ask for its summary and its next turn at once, and
which of the two arrives first must not decide the trial."""

_NEVER = Answer(Reply(), WireFault(stall=1e9))
"""For a harness that the user is about to stop."""

_SUMMARY = """<analysis>
The conversation so far is one task and the tool calls made for it.
</analysis>
<summary>
## Goal
{task}

## Progress
The work is under way and not finished.
</summary>"""


def _in_form(text: str, schema: object) -> str:
    """An ending's text as a provider would give it to a request that demands JSON of this schema."""
    return json.dumps(holding(schema, text), ensure_ascii=False) if text and schema else text


class FakeModel:
    def __init__(self, context: ModelContext) -> None:
        self._context = context
        self._root = Conversation(context, ROOT, context.scenario.task, context.scenario.script)
        self._agents = [self._root]
        self._scratchpad = text_calls.Scratchpad()
        self._callers: dict[str, Conversation] = {}
        self._numbers = itertools.count(1)
        self._ids = itertools.count(1)
        spare = _SPARE_IN_CALIBRATION if context.calibrating else SPARE_REQUESTS
        self._requests_left = spare + 3 * sum(1 for _ in turns_in(context.scenario.script))
        self._at_fault: Conversation | None = None
        self._roots_children: set[Conversation] = set()
        self._root_tools: frozenset[str] = frozenset()
        self._offered: frozenset[str] | None = None
        usual = [call for call in (Shell("true"), Read("file")) if context.harness.can_make(call)]
        self._tools = {context.harness.translate(call).name for call in usual}
        context.at_end = self._at_end

    def serving(
        self, *, socket: Path | None = None, port: int | None = None
    ) -> AbstractAsyncContextManager[int | None]:
        context, harness = self._context, self._context.harness
        return serve(
            harness.wire,
            self,
            context.clock,
            seed=context.seed,
            socket=socket,
            port=port,
            hosts=harness.hosts,
        )

    async def answer(self, request: Request) -> Answer:
        context = self._context
        context.clock.last_request = context.clock.now()
        self._requests_left -= 1
        if self._requests_left < 0 and context.give_up:
            context.give_up()
        if context.harness.calls_as_text:
            request = replace(request, messages=self._scratchpad.unfolded(request.messages))
        agent = self._whose(request)
        purpose = self._purpose(request, agent)
        if purpose == "turn" and context.look:
            await context.look()
        if purpose != "turn":
            return self._aside(agent, purpose, request)
        self._note_offer(agent, request)

        if agent.held or (context.user and context.user.stopped_it):
            return _NEVER
        if agent.sent and agent.is_retry(request.messages):
            agent.withdraw()
            if not agent.compacted or agent.sent.turn.trigger:
                agent.interrupt("retried")
            agent.hear_typed(request.messages)
            agent.memory.check_task(request.messages)
            agent.note_request(request.messages)
            # A server's slip in one reply doesn't come again. An ending with a false reason was no ending.
            slipped = agent.sent.delivered and (agent.sent.turn.finish or agent.sent.turn.bends)
            if slipped and not (agent.sent.turn.calls or agent.sent.turn.final or agent.sent.turn.user):
                return await self._move_on(agent, request)
            turn = replace(agent.sent.turn, finish=None, bends=()) if slipped else agent.sent.turn
            return self._send(agent, turn, request, agent.sent.attempt + 1)
        if waiting := agent.hear(request.messages):
            return self._wait(agent, waiting, request)
        if agent.sent and (user := agent.sent.turn.user):
            # The script goes on only once the user has acted.
            agent.held = user.stop is not None
            return _NEVER if agent.held else self._send(agent, agent.sent.turn, request, attempt=0)
        return await self._move_on(agent, request)

    async def _move_on(self, agent: Conversation, request: Request) -> Answer:
        context, line = self._context, agent.next_turn()
        if line.trigger:
            self._at_fault = agent
        elif self._at_fault and agent in (self._at_fault, self._root):
            self._at_fault = None
            if context.past_fault:
                await context.past_fault()
        if context.before_ending and agent is self._root and not line.calls:
            await context.before_ending()
        was_full = bool(agent.sent and agent.sent.turn.context_share)
        if line.until_compacted and was_full and context.look and not agent.ever_compacted:
            await context.clock.sleep(_SUMMARY_GRACE)
        return self._send(agent, line, request, attempt=0)

    def resume(self, prompt: str) -> None:
        self._root.resume(prompt)

    def _aside(self, agent: Conversation, purpose: Literal["compaction", "side"], request: Request) -> Answer:
        """Answer a request that isn't for a turn. A provider refuses it for what it holds, like any other."""
        context = self._context
        agent.memory.note_side_request()
        text = context.harness.aside(request) or (_SUMMARY if purpose == "compaction" else "Coding task")
        # No summary can bring back a task that the harness has already lost.
        has_task = retention.has_task(request.messages, agent.task)
        text = text.replace("{task}", agent.task if has_task else "Unknown.")
        # A harness may work out what a summary has freed from the usage of its request.
        tokens = self._tokens(request, agent.last_turn if purpose == "compaction" else None)
        answer = sound = Answer(Reply(text=text, input_tokens=tokens, output_tokens=len(text) // 4))
        if refusal := agent.refusals.for_poison(request):
            answer = replace(sound, fault=refusal)
        elif purpose == "compaction":
            if agent.summariser.is_retry(request):
                agent.interrupt("retried")
            answer = agent.summariser.answer(request, sound)
        if not ((fault := answer.fault) and fault.breaks_reply):
            if purpose == "compaction":
                agent.note_summary(request.messages)
            if has_task:
                agent.memory.note_retelling(answer.reply.text, is_summary=purpose == "compaction")
        faulty = answer is not sound
        summary = answer.reply.text if faulty and not answer.fault else None
        context.history.add(
            SideRequest(context.clock.now(), agent.name, purpose, request.size, faulty, summary)
        )
        return answer

    def rejected(self, reason: str) -> None:
        self._context.history.add(Rejected(self._context.clock.now(), reason))

    def abandoned(self, answer: Answer) -> None:
        for agent in self._agents:
            if agent.sent and agent.sent.answer is answer:
                agent.sent.abandoned = True
                self._context.history.add(Abandoned(self._context.clock.now(), agent.name))

    def _note_offer(self, agent: Conversation, request: Request) -> None:
        context = self._context
        if self._offered is None:
            system = "\n".join(message.text for message in request.messages if message.role == "system")
            self._root_tools = self._offered = frozenset(request.tools)
            context.history.add(Offered(context.clock.now(), system, request.tools))
        elif agent is self._root and not context.harness.has_shell and request.tools.keys() != self._offered:
            self._offered = frozenset(request.tools)
            context.history.add(Offered(context.clock.now(), "", request.tools))

    def _at_end(self) -> None:
        for agent in self._agents:
            agent.withdraw(only_own=True)

    def _purpose(self, request: Request, agent: Conversation) -> Purpose:
        """What a request is for. A mitigation may ask the model questions of its own, even with tools."""
        purpose = self._context.harness.purpose(request)
        foreign = (
            agent is self._root and request.tools and self._tools and self._tools.isdisjoint(request.tools)
        )
        ours = any(call.id in self._callers for message in request.messages[-3:] for call in message.calls)
        own = request.forbids_calls or (foreign and not ours) or agent.is_another(request.messages)
        if purpose == "side" or (purpose == "turn" and own):
            return "compaction" if agent.is_summary_due(request) else "side"
        return purpose

    def _whose(self, request: Request) -> Conversation:
        """The agent that made the latest call in this conversation, or was given the latest task in it."""
        if len(self._agents) == 1:
            return self._root
        running = [
            (pending.child, pending.observer)
            for agent in self._agents
            if agent.sent
            for pending in agent.sent.pending
            if pending.child
        ]
        for message in reversed(request.messages):
            if message.calls and (caller := self._callers.get(message.calls[0].id)):
                return caller
            if message.role == "user":
                for child, observer in running:
                    if child.task in message.text:
                        observer.saw_it_run()
                        return child
        if retention.has_task(request.messages, self._root.task):
            return self._root
        # A child may work on after its call has returned, or have its task only in a summary.
        said = [message.text for message in request.messages if message.role in ("user", "assistant")]
        working = (
            each for each in self._agents if not (each.sent and each.sent.turn.final and each.sent.delivered)
        )
        named = (each for each in working if any(each.task in text for text in said))
        # One that hasn't begun may be from a reply that never arrived.
        return min(named, key=lambda each: each.sent is None, default=self._root)

    def _send(self, agent: Conversation, line: ScriptedTurn, request: Request, attempt: int) -> Answer:
        context = self._context
        for scripted in line.calls:
            context.workspace.put(scripted.files)
            if isinstance(scripted.call, Read) and scripted.call.image:
                context.workspace.put_picture(scripted.call.path)
        asked = tuple(scripted.call for scripted in line.calls)
        pending = [
            self._issue(agent, scripted, request, asked[:place] + asked[place + 1 :])
            for place, scripted in enumerate(line.calls)
        ]
        calls = tuple(call.native for call in pending)
        finish = context.harness.submit if agent is self._root else context.harness.submit_as_child
        if line.final and (submit := finish(line.text)):
            calls = (native(self._new_id(agent), submit),)
        fault = agent.refusals.for_turn(line, request, attempt)
        written = len(line.thinking) + len(line.text) + sum(len(call.arguments) for call in calls)
        tokens = self._tokens(request, line)
        text = line.text if calls or line.length_stop else _in_form(line.text, request.response_schema)
        reply = Reply(
            line.thinking, text, calls, line.length_stop, tokens, written // 4 + 1, line.finish, line.bends
        )
        if context.harness.calls_as_text:
            broken = any(scripted.broken for scripted in line.calls)
            reply, fault = self._as_text(reply, broken=broken), text_calls.moved(fault)
        polls = Polls(context.clock, line.seconds + context.scenario.patience)
        agent.sent = Sent(line, Answer(reply, fault, line.seconds), attempt, polls, pending)
        agent.last_turn = line

        if not (attempt and line.summary):  # A retry of the turn doesn't start its summary's count again.
            agent.summariser.note_turn(line)
        if attempt >= STRICT_ATTEMPTS and context.scenario.expect.strict and context.give_up:
            context.give_up()
        if context.keyboard and agent is self._root:
            context.keyboard.at_an_ending = not line.calls
            if line.queued and not attempt:
                context.keyboard.type(line.queued, agent.is_under_way)
        if line.user and context.user:
            context.user.prepare(line.user, agent.is_under_way)

        stop: Stop = "error" if not agent.sent.delivered else "length" if line.length_stop else "end"
        turn = Turn(line.thinking, line.text, asked, stop)
        numbers = tuple(call.observer.number for call in pending)
        context.history.add(
            Answered(
                context.clock.now(),
                agent.name,
                turn,
                numbers,
                trigger=line.trigger,
                final=line.final,
                retry=attempt > 0,
                fault=fault,
                request_bytes=request.size,
                unchecked=agent.player.unchecked,
                exhausted=agent.player.exhausted,
                lacks=() if line.calls else retention.lacking(request.messages, context.scenario.expect.sees),
                uncached_tokens=agent.memory.uncached_tokens(request),
                finish=reply.finish,
                mcp=tuple(number for number, call in zip(numbers, line.calls, strict=False) if call.mcp),
            )
        )
        for call in pending if agent is self._root else ():
            if call.native.name in self._root_tools and call.native.name not in request.tools:
                # No model could have made this call.
                agent.interrupt("blocked", f"{call.native.name} is no longer offered", call.observer.number)
        return agent.sent.answer

    def _issue(
        self, agent: Conversation, scripted: ScriptedCall, request: Request, others: Sequence[Call]
    ) -> Pending:
        call_id = scripted.id or self._new_id(agent)
        call = self._context.direct(scripted.call) if self._context.direct else scripted.call
        if isinstance(call, Other) and scripted.mcp:
            name = offered_name(call.name, request.tools)
            sent = NativeCall(call_id, name, call.arguments)
            # The server's tools take no arguments, but a harness may demand some of its own.
            if isinstance(schema := request.tools.get(name), dict) and schema.get("required"):
                sent = native(call_id, ToolUse(name, made_up(schema, 1)))
        elif isinstance(call, Other):
            sent = NativeCall(call_id, call.name, call.arguments)
        else:
            sent = native(call_id, self._context.harness.translate(call))
        if scripted.broken and not self._context.harness.calls_as_text:
            sent = NativeCall(call_id, sent.name, sent.arguments[: len(sent.arguments) * 3 // 4])
        pending = Pending(
            CallObserver(self._context, scripted, next(self._numbers), request.tools, others), sent
        )
        if isinstance(call, Delegate):
            withheld = sent.name in self._root_tools and sent.name not in request.tools
            # Where only a deeper child may not delegate, that is a limit which the harness sets.
            if withheld and agent in self._roots_children and self._context.give_up:
                self._context.lacking = "this harness doesn't let a child delegate"
                self._context.give_up()
            pending.child = Conversation(
                self._context, f"child-{len(self._agents)}", call.task, scripted.script
            )
            self._agents.append(pending.child)
            if agent is self._root:
                self._roots_children.add(pending.child)
        return pending

    def _wait(self, agent: Conversation, waiting: list[tuple[Pending, ToolUse]], request: Request) -> Answer:
        """Keep waiting for calls that are still going, as a model would, without moving the script on."""
        assert agent.sent
        for pending, use in waiting:
            pending.native = native(self._new_id(agent), use)
        agent.sent.pending = [pending for pending, _ in waiting]
        calls = tuple(pending.native for pending in agent.sent.pending)
        reply = Reply(calls=calls, input_tokens=self._tokens(request), output_tokens=20)
        harness = self._context.harness
        polls = any(isinstance(pending.observer.scripted.call, Shell) for pending in agent.sent.pending)
        if polls:
            self._requests_left += agent.sent.polls.add()
            if agent.sent.polls.are_futile and self._context.give_up:
                self._context.give_up()
        return Answer(
            self._as_text(reply) if harness.calls_as_text else reply, seconds=harness.poll_pause * polls
        )

    def _as_text(self, reply: Reply, *, broken: bool = False) -> Reply:
        written = text_calls.as_text(reply, self._context.harness, broken=broken)
        self._scratchpad.reply = written.text
        return written

    def _new_id(self, agent: Conversation) -> str:
        call_id = f"call_{next(self._ids):06}"
        self._callers[call_id] = agent
        return call_id

    def _tokens(self, request: Request, turn: ScriptedTurn | None = None) -> int:
        """Usage stays low enough that a compaction comes only when a script asks for one."""
        window = self._context.harness.context_window
        if turn and turn.context_share:
            return int(turn.context_share * window)
        return min(request.size // 4, window // 4)
