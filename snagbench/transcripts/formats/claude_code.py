"""Claude Code's `--output-format stream-json` and its session files, which share their message records."""

from functools import partial
from typing import Any

from msgspec import Struct, convert

from snagbench.history import ROOT
from snagbench.transcripts.formats import framing
from snagbench.transcripts.formats.base import Reader
from snagbench.transcripts.formats.tools import neutral
from snagbench.transcripts.records import Record


class _Block(Struct):
    type: str
    text: str = ""
    thinking: str = ""
    id: str = ""
    name: str = ""
    input: Any = None
    tool_use_id: str = ""
    content: Any = None
    is_error: bool | None = None


class _Message(Struct):
    content: str | list[_Block]
    id: str | None = None
    model: str | None = None
    stop_reason: str | None = None

    def blocks(self) -> list[_Block]:
        return [_Block("text", self.content)] if isinstance(self.content, str) else self.content


class _Event(Struct, rename={"sidechain": "isSidechain", "agent": "agentId", "summary": "isCompactSummary"}):
    type: str
    subtype: str | None = None
    message: _Message | None = None
    cwd: str | None = None
    timestamp: str | None = None
    parent_tool_use_id: str | None = None
    sidechain: bool = False
    agent: str | None = None
    summary: bool = False


class ClaudeStream(Reader):
    format = "claude-stream-json"

    @staticmethod
    def recognises(record: Record) -> bool:
        return record.get("type") in ("system", "assistant", "user") and "session_id" in record

    def take(self, record: Record) -> None:
        if record.get("type") not in ("system", "assistant", "user"):
            return
        event = convert(record, _Event)
        agent = event.parent_tool_use_id or ((event.agent or "child") if event.sidechain else ROOT)
        self.run.cwd = self.run.cwd or event.cwd
        self.run.tick(event.timestamp)
        if event.subtype == "compact_boundary":
            self.run.compaction(agent)
        elif event.message and event.type == "assistant":
            self._reply(agent, event.message)
        elif event.message and not event.summary:
            self._user(agent, event.message)

    def _reply(self, agent: str, message: _Message) -> None:
        # The harness writes a provider's error into the conversation as if the model had said it.
        synthetic = message.model == "<synthetic>"
        reply = self.run.begin(agent) if synthetic else self.run.piece(agent, message.id)
        if synthetic or message.stop_reason == "max_tokens":
            reply.stop = "error" if synthetic else "length"
        for block in message.blocks():
            if block.type == "tool_use":
                reply.call(block.id, neutral(block.name, block.input, self.run.cwd))
            elif block.type == "thinking":
                reply.think(block.thinking)
            elif block.text != "(no content)":
                reply.say(block.text)

    def _user(self, agent: str, message: _Message) -> None:
        results = [block for block in message.blocks() if block.type == "tool_result"]
        for block in results:
            read = partial(framing.claude, text=framing.text_of(block.content), failed=bool(block.is_error))
            self.run.answer(block.tool_use_id, read, agent)
        if not results:
            self.run.prompt("\n".join(block.text for block in message.blocks()), agent)


class ClaudeSession(ClaudeStream):
    format = "claude-session-jsonl"

    @staticmethod
    def recognises(record: Record) -> bool:
        return record.get("type") in ("assistant", "user") and "sessionId" in record
