"""Codex's rollout files, and the events of `codex exec --json`."""

import json
import shlex
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec import Struct, convert

from snagbench.transcripts.formats import framing
from snagbench.transcripts.formats.base import Reader
from snagbench.transcripts.formats.tools import neutral, unwrapped
from snagbench.transcripts.records import Record
from snagbench.vocabulary import Call, Edit, Other, Result, Shell


class _Payload(Struct):
    type: str = ""
    cwd: str | None = None
    role: str = ""
    content: Any = None
    summary: Any = None
    call_id: str | None = None
    name: str = ""
    arguments: Any = None
    input: Any = None
    action: Any = None
    output: Any = None


class _Line(Struct):
    type: str
    payload: _Payload
    timestamp: str | None = None


class CodexRollout(Reader):
    format = "codex-rollout"

    @staticmethod
    def recognises(record: Record) -> bool:
        return record.get("type") in ("session_meta", "response_item") and "payload" in record

    def take(self, record: Record) -> None:
        if record.get("type") == "compacted":
            self.run.compaction()
        elif self.recognises(record):
            line = convert(record, _Line)
            self.run.cwd = self.run.cwd or line.payload.cwd
            self.run.tick(line.timestamp)
            self._item(line.payload)

    def _item(self, item: _Payload) -> None:
        match item.type:
            case "message" if item.role == "assistant":
                self.run.piece().say(framing.text_of(item.content))
            case "message" if item.role == "user":
                self.run.prompt(framing.text_of(item.content))
            case "reasoning":
                self.run.piece().think(framing.text_of(item.content or item.summary))
            case "function_call":
                self.run.piece().call(item.call_id, neutral(item.name, item.arguments, self.run.cwd))
            case "custom_tool_call":
                self.run.piece().call(item.call_id, neutral(item.name, {"input": item.input}))
            case "local_shell_call":
                self.run.piece().call(item.call_id, neutral("shell", item.action, self.run.cwd))
            case "function_call_output" | "custom_tool_call_output":
                self.run.answer(item.call_id, partial(_output, text=framing.text_of(item.output)))


def _output(call: Call, text: str) -> Result:
    return framing.codex(call, text) or Result(text)


class _Change(Struct):
    path: str


class _Item(Struct):
    id: str
    type: str
    text: str = ""
    command: str = ""
    aggregated_output: str = ""
    exit_code: int | None = None
    status: str = ""
    changes: list[_Change] = []
    tool: str = ""
    arguments: Any = None
    query: str = ""
    prompt: str | None = None
    result: Any = None


class _Event(Struct):
    type: str
    item: _Item


class CodexExec(Reader):
    """Reads the events of `codex exec --json`.

    These events show what ran and not what was asked for: polls and patches' text are missing.
    """

    format = "codex-exec-json"

    @staticmethod
    def recognises(record: Record) -> bool:
        return record.get("type") in ("thread.started", "item.started", "item.completed")

    def take(self, record: Record) -> None:
        if record.get("type") == "turn.started":
            self.run.prompt("")
        elif record.get("type") == "turn.failed":
            self.run.begin().stop = "error"
        elif record.get("type") in ("item.started", "item.completed"):
            event = convert(record, _Event)
            self._item(event.item, event.type == "item.completed")

    def _item(self, item: _Item, completed: bool) -> None:
        if item.type in ("agent_message", "reasoning") and completed:
            last = self.run.last()
            reply = self.run.begin() if last and last.calls else self.run.piece()
            (reply.think if item.type == "reasoning" else reply.say)(item.text)
        elif call := _call(item):
            if not self.run.awaits(item.id):
                self.run.piece().call(item.id, call)
            if completed:
                output = item.aggregated_output or framing.text_of(item.result)
                failed = bool(item.exit_code) or item.status in ("failed", "declined")
                self.run.answer(item.id, lambda _: Result(output, failed, item.exit_code))


def _call(item: _Item) -> Call | None:
    match item.type:
        case "command_execution":
            with suppress(ValueError):
                return neutral("shell", {"command": unwrapped(shlex.split(item.command))})
            return Shell(item.command)
        case "file_change" if item.changes:
            # Without the patch's text, two changes can't be taken for the same one.
            return Edit(item.changes[0].path, "", item.id)
        case "mcp_tool_call":
            return neutral(item.tool, item.arguments)
        case "web_search" | "collab_tool_call":
            return Other(item.tool or item.type, json.dumps({"input": item.query or item.prompt}))
    return None
