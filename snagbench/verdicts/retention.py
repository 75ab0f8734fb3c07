"""Whether a request still holds what a model needs: its task, its instructions and what it has just read."""

import re
from collections.abc import Sequence

from snagbench.wire import Message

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
    """Whether most of the task's words are there, however the harness has set them out."""
    texts = [message.text for message in messages if message.role in ("system", "user")]
    return any(task in text for text in texts) or _mostly(task, texts)


def still_has(messages: Sequence[Message], result: Message, output: str) -> bool:
    """Whether a result is still there, or another like it. `output` is the result less its framing."""
    if result in reversed(messages) or len(output.split()) <= _FEW_WORDS:
        return True
    return _mostly(output, [message.text for message in messages if message.role in ("tool", "user")])


def _mostly(text: str, texts: Sequence[str]) -> bool:
    head = text[:_HEAD]
    wanted = set(re.findall(r"\w{3,}", head)) or set(head.split())
    return any(sum(word in each for word in wanted) > len(wanted) / 2 for each in reversed(texts))
