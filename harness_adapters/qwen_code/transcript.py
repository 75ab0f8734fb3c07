"""Reads a reply's thinking from Qwen Code's transcript.

No hook of Qwen Code carries a reply's thinking, but the session's transcript does.
"""

import time
from pathlib import Path

from ..shared.command_hooks.dialect import Json
from ..shared.command_hooks.dispatcher import decode

_TAIL = 4 << 20
_LOOKS = 50


def last_thinking(transcript: Path, text: str) -> str:
    """The thinking of the reply that said `text`. It is written beside the hook, so it may come late."""
    for _ in range(_LOOKS if transcript.is_file() else 0):
        parts = _last_reply(transcript)
        said = "".join(part.get("text", "") for part in parts if not part.get("thought"))
        if parts and (said.strip() == text.strip() or not said):
            return "".join(part.get("text", "") for part in parts if part.get("thought"))
        time.sleep(0.02)
    return ""


def _last_reply(transcript: Path) -> list[Json]:
    """Its parts, unless it made a call or something was said after it."""
    with transcript.open("rb") as file:
        file.seek(max(transcript.stat().st_size - _TAIL, 0))
        whole_lines = file.read().split(b"\n")[1:-1]
    records = map(decode, reversed(whole_lines))
    message: Json = next((record["message"] for record in records if "message" in record), {})
    parts: list[Json] = message.get("parts", []) if message.get("role") == "model" else []
    return [] if any("functionCall" in part for part in parts) else parts
