"""mini-swe-agent's trajectories: calls are fenced blocks in 1.x, and mostly real tool calls in 2.x."""

import re
from typing import Any

from msgspec import Struct, convert

from snagbench.transcripts.formats import framing
from snagbench.transcripts.formats.base import Reader
from snagbench.transcripts.formats.tools import neutral
from snagbench.transcripts.records import Record, object_in
from snagbench.vocabulary import Result

_FENCE = re.compile(r"```(?:bash|mswea_bash_command)[ \t\r]*\n(.*?)\n```", re.DOTALL)
_CODE = re.compile(r"<returncode>(-?\d{1,9})</returncode>")


class _Function(Struct):
    name: str
    arguments: Any = None


class _Call(Struct):
    id: str
    function: _Function


class _Extra(Struct):
    timestamp: float | None = None


class _Message(Struct):
    role: str = ""
    content: Any = None
    reasoning_content: str | None = None
    tool_calls: list[_Call] | None = None
    tool_call_id: str | None = None
    timestamp: float | None = None
    extra: _Extra | None = None


class MiniSweAgent(Reader):
    format = "mini-swe-agent"

    @staticmethod
    def recognises(record: Record) -> bool:
        content = record.get("content")
        has_code = isinstance(content, str) and bool(_CODE.match(content))
        return "role" in record and (has_code or "extra" in record)

    def take(self, record: Record) -> None:
        message = convert(record, _Message)
        text = framing.text_of(message.content)
        self.run.tick(message.timestamp or (message.extra and message.extra.timestamp) or None)
        last = self.run.last()
        if message.role == "assistant":
            self._reply(message, text)
        elif message.role != "system" and last and None in last.results:
            call_id = message.tool_call_id or last.ids[last.results.index(None)]
            self.run.answer(call_id, lambda _: _result(text))
        elif message.role == "user":
            self.run.prompt(text)

    def _reply(self, message: _Message, text: str) -> None:
        reply = self.run.begin()
        reply.think(message.reasoning_content or "")
        for call in message.tool_calls or ():
            reply.call(call.id, neutral(call.function.name, call.function.arguments))
        # With more blocks than one, or none, the harness rejects the reply and asks again. It never ends there.
        if not reply.calls and len(commands := _FENCE.findall(text)) == 1:
            reply.call(None, neutral("bash", {"command": commands[0].strip()}))
            text = _FENCE.sub("", text).rstrip()
        reply.say(text)
        reply.stop = "end" if reply.calls else "error"


def _between(text: str, tag: str) -> str:
    return text.partition(f"<{tag}>\n")[2].rpartition(f"</{tag}>")[0]


def _result(text: str) -> Result:
    match object_in(text) if text.startswith("{") else None:
        case {"returncode": int(code), "output": str(output)}:
            return Result(output, code != 0, code)
        case {"returncode": int(code), "output_head": str(head), "output_tail": str(tail)}:
            return Result(f"{head}\n{tail}", code != 0, code, truncated=True)
    before, _, _ = text.partition("<output")
    found = _CODE.search(before)
    timed_out = not found and text.startswith("The last command <command>")
    if not found and not timed_out:
        # The submission, which is the output of the last command.
        return Result(text, exit_code=0)
    truncated = "<warning>" in before
    whole = _between(text, "output_head") + _between(text, "output_tail") if truncated else None
    status = int(found[1]) if found else None
    return Result(whole or _between(text, "output"), status != 0, status, truncated=truncated)
