"""Whether a request still holds what a model needs: its task, its instructions and what it has just read."""

import json
import os
import re
from collections.abc import Sequence
from itertools import pairwise

from snagbench.wire import Message, Request

_FEW_WORDS = 3
"""A result with no more words than this is no loss."""
_HEAD = 4000
"""The characters of a text whose words are looked for."""


def instructions_size(messages: Sequence[Message]) -> int:
    """The characters of the system prompt."""
    size = 0
    for message in messages:
        if message.role == "assistant":
            break
        size += len(message.text) * (message.role == "system")
    return size


def has_task(messages: Sequence[Message], task: str) -> bool:
    """Whether one message has most of the task, however the harness has set it out.

    Words are looked for in pairs, because a long system prompt has most of any short task's words somewhere.
    """
    roles = ("system", "user")
    if any(message.role in roles and task in message.text for message in messages):
        return True  # Found at once, however long the conversation.
    wanted = _pairs(task[:_HEAD])
    texts = (message.text for message in messages if message.role in roles)
    return any(len(wanted & _pairs(text)) > len(wanted) / 2 for text in texts)


def still_has(messages: Sequence[Message], result: Message, output: str) -> bool:
    """Whether a result is still there, or another like it. `output` is the result less its framing."""
    if result in reversed(messages) or len(output.split()) <= _FEW_WORDS:
        return True
    return _mostly(output, [message.text for message in messages if message.role in ("tool", "user")])


def lacking(messages: Sequence[Message], texts: Sequence[str]) -> tuple[str, ...]:
    """Those of the texts that no message holds."""
    return tuple(text for text in texts if not any(_holds(message, text) for message in messages))


def tail(messages: Sequence[Message]) -> Sequence[Message]:
    """The messages after the model's last reply."""
    for index in range(len(messages) - 1, -1, -1):
        if messages[index].role == "assistant":
            return messages[index + 1 :]
    return messages


def latest(messages: Sequence[Message]) -> list[Message]:
    """The same, less the system prompt."""
    return [message for message in tail(messages) if message.role != "system"]


def uncached_tokens(before: Request, now: Request) -> int:
    """How much of a request is sent again after the first place at which the next one differs. Tools come first."""
    old, new = (json.dumps(each.tools) + "".join(map(_as_prompt, each.messages)) for each in (before, now))
    return (min(len(old), len(new)) - len(os.path.commonprefix([old, new]))) // 4  # noqa: RUF071


def _as_prompt(message: Message) -> str:
    calls = (f"{call.id} {call.name} {call.arguments}" for call in message.calls)
    return " ".join(
        (message.role, message.call_id, str(message.images), message.thinking, message.text, *calls)
    )


def _holds(message: Message, text: str) -> bool:
    forms = (text, *(json.dumps(text, ensure_ascii=plain)[1:-1] for plain in (True, False)))
    in_call = any(form in call.arguments for call in message.calls for form in forms)
    return in_call or text in message.text or text in message.thinking


def _pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(re.findall(r"\w+", text)))


def _mostly(text: str, texts: Sequence[str]) -> bool:
    head = text[:_HEAD]
    wanted = set(re.findall(r"\w{3,}", head)) or set(head.split())
    return any(sum(word in each for word in wanted) > len(wanted) / 2 for each in reversed(texts))
