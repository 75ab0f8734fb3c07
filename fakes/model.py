"""The fake model: it decides whose request this is, and answers from that agent's script."""

import itertools
import math
from contextlib import AbstractAsyncContextManager
from pathlib import Path

from snagbench.harness import ToolUse
from snagbench.history import ROOT, Answered, Aside, Offered, Rejected
from snagbench.script import Cue, Line, lines
from snagbench.stage import Stage
from snagbench.vocabulary import Delegate, Other, Stop, Turn
from snagbench.wire import Answer, NativeCall, Reply, Request

from .agent import Agent, Pending, Sent, native
from .server import serve
from .witness import Witness

SPARE_REQUESTS = 300
"""For retries, nudges and polls. A harness that needs more would go on for ever."""

_SUMMARY = """<analysis>
The conversation so far is one task and the tool calls made for it.
</analysis>
<summary>
## Goal
{task}

## Progress
The work is under way and not finished.
</summary>"""


class FakeModel:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._root = Agent(stage, ROOT, stage.scenario.task, stage.scenario.script)
        self._agents = [self._root]
        self._callers: dict[str, Agent] = {}
        self._numbers = itertools.count(1)
        self._ids = itertools.count(1)
        self._requests_left = SPARE_REQUESTS + 3 * sum(1 for _ in lines(stage.scenario.script))
        self._at_fault: Agent | None = None

    def serving(
        self, *, socket: Path | None = None, port: int | None = None
    ) -> AbstractAsyncContextManager[int | None]:
        stage = self._stage
        return serve(stage.harness.wire, self, stage.clock, seed=stage.seed, socket=socket, port=port)

    async def answer(self, request: Request) -> Answer:
        stage = self._stage
        stage.clock.last_request = stage.clock.now()
        self._requests_left -= 1
        if self._requests_left < 0 and stage.give_up:
            stage.give_up()
        agent = self._whose(request)
        purpose = stage.harness.purpose(request)
        if purpose != "turn":
            stage.history.add(Aside(stage.clock.now(), agent.name, purpose))
            if purpose == "compaction":
                agent.compacted = agent.ever_compacted = True
            default = _SUMMARY.format(task=agent.task) if purpose == "compaction" else "Coding task"
            text = stage.harness.aside(request) or default
            return Answer(Reply(text=text, input_tokens=self._tokens(request), output_tokens=len(text) // 4))
        if self._root.sent is None:
            system = "\n".join(message.text for message in request.messages if message.role == "system")
            stage.history.add(Offered(stage.clock.now(), system, request.tools))

        if agent.sent and agent.is_retry(request.messages):
            for pending in agent.sent.pending:
                pending.witness.withdraw()
            if not agent.compacted or agent.sent.line.trigger:
                agent.interrupt("retried")
            agent.note_request(request.messages)
            return self._send(agent, agent.sent.line, request, agent.sent.attempt + 1)
        if waiting := agent.hear(request.messages):
            return self._wait(agent, waiting, request)
        line = agent.next_line()
        if line.trigger:
            self._at_fault = agent
        elif self._at_fault and agent in (self._at_fault, self._root):
            self._at_fault = None
            if stage.past_fault:
                await stage.past_fault()
        if stage.before_ending and agent is self._root and not line.cues:
            await stage.before_ending()
        return self._send(agent, line, request, attempt=0)

    def rejected(self, reason: str) -> None:
        self._stage.history.add(Rejected(self._stage.clock.now(), reason))

    def abandoned(self, answer: Answer) -> None:
        for agent in self._agents:
            if agent.sent and agent.sent.answer is answer:
                agent.sent.abandoned = True

    def _whose(self, request: Request) -> Agent:
        """The agent that made the latest call in this conversation, or was given the latest task in it."""
        if len(self._agents) == 1:
            return self._root
        running = [
            (pending.child, pending.witness)
            for agent in self._agents
            if agent.sent
            for pending in agent.sent.pending
            if pending.child
        ]
        for message in reversed(request.messages):
            if message.calls and (caller := self._callers.get(message.calls[0].id)):
                return caller
            if message.role == "user":
                for child, witness in running:
                    if child.task in message.text:
                        witness.saw_it_run()
                        return child
        return self._root

    def _send(self, agent: Agent, line: Line, request: Request, attempt: int) -> Answer:
        stage = self._stage
        for cue in line.cues:
            stage.workspace.put(cue.stage)
        pending = [self._issue(agent, cue, alone=len(line.cues) == 1) for cue in line.cues]
        calls = tuple(call.native for call in pending)
        finish = stage.harness.submit if agent is self._root else stage.harness.submit_as_child
        if line.final and (submit := finish(line.text)):
            calls = (native(self._new_id(agent), submit),)
        fault = line.fault
        if fault and (
            (fault.times or math.inf) <= attempt or (line.until_compacted and agent.ever_compacted)
        ):
            fault = None
        written = len(line.thinking) + len(line.text) + sum(len(call.arguments) for call in calls)
        tokens = int(line.context * stage.harness.context_window) if line.context else self._tokens(request)
        reply = Reply(line.thinking, line.text, calls, line.length_stop, tokens, written // 4 + 1)
        agent.sent = Sent(line, Answer(reply, fault, line.seconds), attempt, pending)

        stop: Stop = "error" if not agent.sent.delivered else "length" if line.length_stop else "end"
        turn = Turn(line.thinking, line.text, tuple(cue.call for cue in line.cues), stop)
        numbers = tuple(call.witness.number for call in pending)
        stage.history.add(
            Answered(
                stage.clock.now(),
                agent.name,
                turn,
                numbers,
                trigger=line.trigger,
                final=line.final,
                retry=attempt > 0,
                fault=fault,
                request_bytes=request.size,
                unchecked=agent.player.unchecked,
            )
        )
        return agent.sent.answer

    def _issue(self, agent: Agent, cue: Cue, alone: bool) -> Pending:
        call_id = cue.id or self._new_id(agent)
        call = self._stage.direct(cue.call) if self._stage.direct else cue.call
        if isinstance(call, Other):
            sent = NativeCall(call_id, call.name, call.arguments)
        else:
            sent = native(call_id, self._stage.harness.translate(call))
        if cue.broken:
            sent = NativeCall(call_id, sent.name, sent.arguments[: len(sent.arguments) * 3 // 4])
        pending = Pending(Witness(self._stage, cue, next(self._numbers), alone), sent)
        if isinstance(call, Delegate):
            pending.child = Agent(self._stage, f"child-{len(self._agents)}", call.task, cue.script)
            self._agents.append(pending.child)
        return pending

    def _wait(self, agent: Agent, waiting: list[tuple[Pending, ToolUse]], request: Request) -> Answer:
        """Keep waiting for calls that are still going, as a model would, without moving the script on."""
        assert agent.sent
        for pending, use in waiting:
            pending.native = native(self._new_id(agent), use)
        agent.sent.pending = [pending for pending, _ in waiting]
        calls = tuple(pending.native for pending in agent.sent.pending)
        return Answer(Reply(calls=calls, input_tokens=self._tokens(request), output_tokens=20))

    def _new_id(self, agent: Agent) -> str:
        call_id = f"call_{next(self._ids):06}"
        self._callers[call_id] = agent
        return call_id

    def _tokens(self, request: Request) -> int:
        """Usage stays low enough that a compaction comes only when a script asks for one."""
        return min(request.size // 4, self._stage.harness.context_window // 4)
