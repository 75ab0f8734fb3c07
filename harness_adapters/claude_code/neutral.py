"""The calls, results and replies of Claude Code's hooks in neutral form."""

import json
import re
from contextlib import suppress
from pathlib import Path

from snagbench.vocabulary import Call, Delegate, Edit, Read, Result, Shell, Turn, Write

from ..shared.command_hooks.dialect import Json
from ..shared.command_hooks.dispatcher import decode, looks
from ..shared.command_hooks.relay import other, whole

EXIT = re.compile(r"Exit code (-?\d+)(?:\n|\Z)")
SHORTENED = re.compile(r"\n*\.\.\. \[\d+ (?:lines|characters) truncated\] \.\.\.\n*")

_TAIL = 4 << 20
_PATIENCE = 0.4


def call_of(hook: Json) -> Call:
    name, given = hook["tool_name"], hook.get("tool_input")
    match name, given:
        case "Bash", {"command": str(command), **rest}:
            limit = rest.get("timeout")
            seconds = limit / 1000 if isinstance(limit, int | float) and limit > 0 else None
            return Shell(command, seconds, rest.get("run_in_background") is True)
        case "Monitor", {"command": str(command)}:
            return Shell(command, background=True)
        case "Read", {"file_path": str(path), **rest} if not rest.get("pages"):
            return Read(path, whole(rest.get("offset")), whole(rest.get("limit")))
        case "Write", {"file_path": str(path), "content": str(content)}:
            return Write(path, content)
        case "Edit", {"file_path": str(path), "old_string": str(old), "new_string": str(new)}:
            return Edit(path, old, new)
        case "Agent" | "Task", {"prompt": str(task), **rest}:
            return Delegate(task, str(rest.get("subagent_type") or "") or None)
    return other(name, given)


def result_of(hook: Json) -> Result:
    if "error" in hook:
        text = str(hook["error"])
        status = EXIT.match(text)
        text = text[status.end() :] if status else text
        return Result(text, True, int(status[1]) if status else None, None, bool(SHORTENED.search(text)))
    match response := hook.get("tool_response"):
        case {"stdout": str(out), "stderr": str(err), **rest}:
            return Result(out + err, exit_code=0, truncated="persistedOutputPath" in rest)
        case {"type": "text", "file": {"content": str(content), **rest}}:
            return Result(content, truncated=bool(rest.get("truncatedByTokenCap")))
        case {"agentId": _, "content": list(blocks)}:
            return Result(_joined(blocks, "text"))
        case {"structuredPatch": _, "filePath": str(path)}:
            return Result(path)
    return Result(response if isinstance(response, str) else json.dumps(response, sort_keys=True))


def ending_of(hook: Json) -> Turn:
    """The turn with which an agent asks to end.

    Thinking is only in the transcript, which Claude Code writes up to a tenth of a second late.
    """
    text = hook.get("last_assistant_message") or ""
    path = hook.get("agent_transcript_path") or hook.get("transcript_path")
    for _ in looks(_PATIENCE if path else 0):
        with suppress(OSError, ValueError):  # It isn't there yet, or only in part.
            blocks = _last_reply(Path(str(path)))
            if blocks and _joined(blocks, "text").strip().endswith(text) and not _calls(blocks):
                return Turn(_joined(blocks, "thinking"), text)
    return Turn(text=text)


def _last_reply(transcript: Path) -> list[Json]:
    """The blocks that the model has sent since it was last spoken to. Each has a record of its own."""
    with transcript.open("rb") as file:
        file.seek(max(transcript.stat().st_size - _TAIL, 0))
        lines = file.read().splitlines()
    blocks: list[Json] = []
    for line in reversed(lines):
        match decode(line):
            case {"type": "assistant", "message": {"content": list(content)}}:
                blocks[:0] = content
            case {"type": "user"}:
                break
    return blocks


def _calls(blocks: list[Json]) -> bool:
    return any(block.get("type") == "tool_use" for block in blocks)


def _joined(blocks: list[Json], kind: str) -> str:
    return "\n".join(block[kind] for block in blocks if block.get("type") == kind)
