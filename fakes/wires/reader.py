"""Reading a conversation that grows with each request, without reading its old part again."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from msgspec import Raw

from snagbench.wire import Refusal

from .conversation import Conversation, Mark

_KNOWN = b'"the items already read"'
_GAP = re.compile(rb"[\s,]*")
_REMEMBERED = 16


class Body(Protocol):
    @property
    def items(self) -> Sequence[Raw]:
        """The array that holds the conversation, not yet decoded."""


B = TypeVar("B", bound=Body)


@dataclass
class _Seen:
    body: memoryview
    start: int
    """Where the first item begins."""
    marks: list[Mark]
    """Where each item ends, in the body and in the conversation."""
    conversation: Conversation

    def shared(self, body: bytes) -> int:
        """How many items `body` has unchanged and in the same place."""
        low, high, offset = 0, len(self.marks), 0
        probe = high
        while low < high:
            end = self.marks[probe - 1].end
            if body.startswith(self.body[offset:end], offset):
                low, offset = probe, end
            else:
                high = probe - 1
            probe = (low + high + 1) // 2
        return low


class Reader(Generic[B]):
    """Remembers the latest request of several conversations, since a root and its children interleave."""

    def __init__(
        self, name: str, decode: Callable[[bytes], B], take: Callable[[Conversation, Raw], None], strict: bool
    ) -> None:
        """Make a reader for one protocol's conversations.

        `name` is the array's field, and `take` checks one of its items and adds it.
        """
        self._name = name
        self._decode = decode
        self._take = take
        self._strict = strict
        self._seen: list[_Seen] = []

    def read(self, body: bytes) -> tuple[B, Conversation]:
        base, shared = None, 0
        for seen in self._seen:
            if (count := seen.shared(body)) > shared:
                base, shared = seen, count
        if base and (fields := self._without_known(body, base.start, base.marks[shared - 1].end)):
            conversation = base.conversation.back_to(base.marks[shared - 1])
            now = _Seen(memoryview(body), base.start, base.marks[:shared], conversation)
            self._extend(now, fields.items[1:])
            # Harnesses move cache markers among the last few items, and that is no new conversation.
            if len(base.marks) - shared < min(shared, 4):
                self._seen = [seen for seen in self._seen if seen is not base]
        else:
            fields = self._fields(body)
            if not fields.items:
                raise Refusal(f"{self._name}: at least one item is required")
            now = _Seen(memoryview(body), body.find(fields.items[0]), [], Conversation(self._strict))
            self._extend(now, fields.items)
        if now.start >= 0:
            self._seen = [now, *self._seen[: _REMEMBERED - 1]]
        return fields, now.conversation

    def _fields(self, body: bytes) -> B:
        try:
            # The decoder doesn't look at the encoding of the fields that it skips.
            body.decode()
            return self._decode(body)
        except (Refusal, UnicodeError) as error:
            raise Refusal(f"the request body is not valid: {error}") from error

    def _without_known(self, body: bytes, start: int, end: int) -> B | None:
        """Decode the body with a placeholder for the known items, which also proves where they were."""
        try:
            fields = self._fields(body[:start] + _KNOWN + body[end:])
        except Refusal:
            return None  # Reading it all puts the right offsets in the message.
        return fields if fields.items and bytes(fields.items[0]) == _KNOWN else None

    def _extend(self, seen: _Seen, items: Sequence[Raw]) -> None:
        conversation = seen.conversation
        offset = seen.marks[-1].end if seen.marks else seen.start
        for item in items:
            try:
                self._take(conversation, item)
            except Refusal as refusal:
                raise Refusal(f"{self._name}[{len(seen.marks)}]: {refusal}") from refusal
            gap = _GAP.match(seen.body, offset)
            offset = (gap.end() if gap else offset) + len(item)
            seen.marks.append(conversation.mark(offset))
        conversation.require_results()
