"""Seeded text for a skeleton's lines and placeholders. What differed stays different."""

import re
from collections.abc import Sequence
from itertools import accumulate

from faker import Generator
from faker.providers.lorem.en_US import Provider as Lorem

from snagbench.replays.lines import ENTRY
from snagbench.replays.words import PLACEHOLDER

LONGEST_LINE = 20_000
TOTAL_LIMIT = 256 << 20

_POOL = 2000
_DIGITS_AS_LETTERS = str.maketrans("0123456789", "abcdefghij")


class StandIns:
    """Makes up the text for one skeleton.

    Raises ValueError on a reference or an entry that `import` wouldn't have written.
    """

    def __init__(self, rows: Sequence[str], seed: str) -> None:
        generator = Generator()
        generator.seed_instance(seed)
        self._random = generator.random
        # One draw from Faker, and slices of it after that: a call for each word would take seconds.
        self._pool = [word.lower() for word in Lorem(generator).words(_POOL) if word.isalpha()]
        self._prose = " ".join(self._pool) + " "
        self._starts = [0, *accumulate(len(word) + 1 for word in self._pool[:-1])]
        self._first_number = self._random.randrange(1000, 9000)
        self._left = TOTAL_LIMIT
        self._taken: set[str] = set()
        self._words: dict[str, str] = {}
        self._wordings: list[str] = []
        self._lines = [self._line(entry) for row in rows for entry in row.split()]

    def prose(self, size: int) -> str:
        self._spend(size)
        start = self._starts[int(self._random.random() * len(self._starts))]
        text = self._prose[start : start + size]
        while len(text) < size:
            text += self._prose[: size - len(text)]
        return text[:-1] + "s" if text.endswith(" ") else text

    def text(self, runs: str) -> str:
        parts = []
        for run in runs.split(","):
            first, _, last = run.partition("-")
            if not int(first) <= int(last or first) < len(self._lines):
                raise ValueError(f"the table of lines has no entries {run}")
            parts.append("\n".join(self._lines[int(first) : int(last or first) + 1]))
            self._spend(len(parts[-1]))
        return "\n".join(parts)

    def fill(self, template: str) -> str:
        return PLACEHOLDER.sub(self._placeholder, template)

    def _placeholder(self, found: re.Match[str]) -> str:
        kind, number, runs = found.groups()
        if runs:
            return self.text(runs)
        if kind == "n":
            return str(self._first_number + int(number))
        if number not in self._words:
            # With an underscore in it, a word is no program, keyword or line of prose.
            self._words[number] = self._fresh("_".join(self._random.choices(self._pool, k=2)))
        word = self._words[number]
        return f"[{word[0]}]{word[1:]}" if kind == "b" else word

    def _line(self, entry: str) -> str:
        if not (found := ENTRY.fullmatch(entry)):
            raise ValueError(f"{entry[:40]!r} is no entry for the table of lines")
        size, earlier, before, after, number, time = found.groups()
        tail = f" ({number})" if number else ""
        if time:
            minutes, seconds = divmod(int(time), 60)
            tail += f" {minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
        if earlier:
            if int(earlier) >= len(self._wordings):
                raise ValueError(f"the entry {entry} refers to a later one")
            wording = self._wordings[int(earlier)]
        else:
            length = max(min(int(size), LONGEST_LINE) - len(tail), 1)
            wording = self._fresh(self.prose(length)) if int(size) else ""
        self._wordings.append(wording)
        self._spend(len(wording) + int(before or 0) + int(after or 0))
        return " " * int(before or 0) + wording + tail + " " * int(after or 0)

    def _fresh(self, text: str) -> str:
        while text in self._taken:
            mark = str(len(self._taken)).translate(_DIGITS_AS_LETTERS)
            marked = text[: -len(mark)] + mark
            text = text + mark if marked in self._taken else marked
        self._taken.add(text)
        return text

    def _spend(self, size: int) -> None:
        self._left -= size + 1
        if self._left < 0:
            raise ValueError(f"it expands to more than the limit of {TOTAL_LIMIT >> 20} MB")
