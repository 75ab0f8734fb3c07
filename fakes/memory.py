"""Checking, at each request, that one agent still has its task, its instructions and what it has just read."""

from collections.abc import Sequence
from typing import Literal

from snagbench.history import ROOT, Answered, Forgot, only
from snagbench.trial.model_context import ModelContext
from snagbench.verdicts import retention
from snagbench.vocabulary import Call, Edit, Other, Read, Result, Shell, Write
from snagbench.wire import Message, Request

_LEAST_SHARE = 0.1
"""A system prompt that has shrunk below this share has been lost, and not rewritten."""


class Memory:
    def __init__(self, context: ModelContext, agent: str, task: str) -> None:
        self._context, self._agent, self._task = context, agent, task
        self._instructions = context.instructions if agent == ROOT else 0
        self._read: list[tuple[Call, Message, str]] = []
        self._in_summary: Sequence[Message] = ()
        self._length = 0
        self._asked_aside = self._retold_lately = self._task_replaced = False
        self._retellings: set[str] = set()
        self._reported: set[str] = set()
        self._message = ""
        self._last: Request | None = None

    def expect_message(self, text: str) -> None:
        """The user has said this, and the next request must have it."""
        self._message = text

    def uncached_tokens(self, request: Request) -> int:
        """How much of the last request a prompt cache would have to read again. It is counted only for a budget."""
        last, self._last = self._last, request
        counted = self._context.scenario.expect.within.uncached_tokens is not None
        return retention.uncached_tokens(last, request) if last and counted else 0

    def given(self, call: Call, message: Message, result: Result) -> None:
        if isinstance(call, Read | Shell | Other) and not result.failed:
            self._read.append((call, message, result.output))

    def note_side_request(self) -> None:
        self._asked_aside = True

    def note_retelling(self, text: str, *, is_summary: bool) -> None:
        """The model has said this to a side request that held the task, so it may come to stand for the task."""
        self._task_replaced |= is_summary
        self._retold_lately = True
        self._retellings.add(text)

    def note_summary(self, messages: Sequence[Message]) -> None:
        """What these messages hold may be gone from now on. A harness may apply its summary some turns later."""
        self._read, self._in_summary = [], messages

    def check_task(self, messages: Sequence[Message]) -> None:
        """Record it if this request, which may be a retry, lacks the task or the instructions."""
        size = retention.instructions_size(messages)
        self._instructions = self._instructions or size
        if size < _LEAST_SHARE * self._instructions:
            self._report("instructions")
        if not self._task_replaced and not retention.has_task(messages, self._task):
            is_put_in = any(text in each.text for text in self._retellings for each in messages)
            self._task_replaced = is_put_in or (self._retold_lately and len(messages) < self._length)
            if not self._task_replaced:
                self._report("task")

    def check(self, messages: Sequence[Message], *, just: bool) -> bool:
        """Record all that a new turn's request lacks, and return whether it follows a compaction.

        `just` means that the harness has compacted since the last request.
        """
        self.check_task(messages)
        # A mitigation's own compaction shows as a request of its own, after which the conversation is shorter.
        just |= self._asked_aside and len(messages) < self._length
        read, self._read, self._length = self._read, [], len(messages)
        self._asked_aside = self._retold_lately = False
        message, self._message = self._message, ""
        if message and not just and not retention.has_task(retention.latest(messages), message):
            self._report("message")
        if not just and any(
            not any(retention.still_has(some, message, output) for some in (messages, self._in_summary))
            and not self._outdated(call)
            for call, message, output in read
        ):
            self._report("result")
        return just

    def _outdated(self, call: Call) -> bool:
        """Whether the agent's last turn changed the file that this call read, so that it may be pruned."""
        turns = [turn for turn in only(Answered, self._context.history.events) if turn.agent == self._agent]
        changed = {each.path for each in turns[-1].turn.calls if isinstance(each, Write | Edit)}
        return isinstance(call, Read) and call.path in changed

    def _report(self, what: Literal["task", "instructions", "result", "message"]) -> None:
        if what not in self._reported:
            self._reported.add(what)
            self._context.history.add(Forgot(self._context.clock.now(), self._agent, what))
