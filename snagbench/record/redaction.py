"""Keeps keys out of a cassette: it learns them where they are sent, and masks them wherever they recur."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from snagbench.support.masking import Mask

_SECRET_NAME = re.compile(r"key|auth|token|secret|cookie|password|credential|signature", re.IGNORECASE)
_SECRET_VARIABLE = re.compile(r"(?:KEY|TOKEN|SECRET|PASSWORD)$")
_SECRET_FIELD = re.compile(
    rb'"(?:api_?[kK]ey|(?:access|refresh|id|authorization)_token|[aA]uthorization|client_secret)"\s*:\s*"([^"]+)"'
)
_TEXT_FIELD = re.compile(rb'"(\w+)"\s*:\s*"((?:[^"\\]|\\.)*+)')


class Redactor:
    def __init__(self, environment: Mapping[str, str]) -> None:
        """Start with the keys in the environment.

        Keys in the environment count too, since an agent that runs `env` prints them all.
        """
        self._keys = Mask()
        for name, value in environment.items():
            if _SECRET_VARIABLE.search(name):
                self._add(value)

    def learn(self, named: Iterable[tuple[str, str]]) -> None:
        """Take the keys among headers or query parameters."""
        for name, value in named:
            if _SECRET_NAME.search(name):
                self._add(value)

    def learn_fields(self, body: bytes) -> None:
        for value in _SECRET_FIELD.findall(body):
            self._add(value.decode(errors="replace"))

    def mask(self, data: bytes) -> bytes:
        """The same number of bytes, with asterisks for each key."""
        return self._keys.binary(data)

    def mask_text(self, text: str) -> str:
        return self._keys.text(text)

    def mask_stream(self, data: bytes) -> bytes:
        """Also masks a key that a model says in pieces, over the same field of successive events."""
        masked = bytearray(self.mask(data))
        spans = defaultdict(list)
        for field in _TEXT_FIELD.finditer(masked):
            spans[field[1]].append(field.span(2))
        for pieces in spans.values():
            whole = self.mask(b"".join(masked[start:end] for start, end in pieces))
            offset = 0
            for start, end in pieces:
                masked[start:end] = whole[offset : offset + end - start]
                offset += end - start
        return bytes(masked)

    def _add(self, value: str) -> None:
        # This parts a key from "Bearer", and cookies from their names, but leaves base64 padding on.
        words = re.split(r"[\s;]+|=(?=[^=])", value)
        # A local server takes any word as its key, and masking "none" would spoil the recording.
        self._keys.add(word for word in words if len(word) >= (12 if word.isalpha() or word.isdigit() else 6))
