"""The table of a run's distinct lines. It records their sizes and which equal which, and nothing else."""

import re
from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from snagbench.guards.analysis.noise import mask

ENTRY = re.compile(r"(?:(\d{1,9})|=(\d{1,9}))(?:i(\d{1,9}))?(?:e(\d{1,9}))?(?:n(\d{1,9}))?(?:t(\d{1,9}))?")
"""A new wording's size or an earlier entry's wording; blanks before and after; which numbers; which times."""

_ROW = 24
_NUMBER = re.compile(r"\d+")


class _Line(NamedTuple):
    """A line, from its coarsest likeness to its finest."""

    wording: str
    timeless: str
    stripped: str
    margins: tuple[int, int]


class LineTable:
    def __init__(self) -> None:
        self._indexes: dict[str, int] = {}
        self._margins: dict[tuple[str, str], tuple[int, int]] = {}
        self._widths: set[tuple[int, int]] = set()

    def text(self, text: str) -> str:
        """The runs of entries that spell `text`."""
        indexes = [self._index(line) for line in text.split("\n")]
        runs = ([n for _, n in run] for _, run in groupby(enumerate(indexes), lambda pair: pair[1] - pair[0]))
        return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)

    def prose(self, text: str) -> str | None:
        """One entry for the whole of `text`."""
        return str(self._index(text)) if text else None

    def rows(self) -> tuple[str, ...]:
        lines = [self._split(line) for line in self._indexes]
        numbers: defaultdict[str, dict[str, int]] = defaultdict(dict)
        times: defaultdict[str, dict[str, int]] = defaultdict(dict)
        for line in lines:
            numbers[line.wording].setdefault(line.timeless, len(numbers[line.wording]) + 1)
            times[line.timeless].setdefault(line.stripped, len(times[line.timeless]) + 1)
        entries = []
        firsts: dict[str, int] = {}
        for index, line in enumerate(lines):
            first = firsts.setdefault(line.wording, index)
            parts = {
                "i": line.margins[0],
                "e": line.margins[1],
                "n": len(numbers[line.wording]) > 1 and numbers[line.wording][line.timeless],
                "t": len(times[line.timeless]) > 1 and times[line.timeless][line.stripped],
            }
            head = str(len(line.stripped)) if first == index else f"={first}"
            entries.append(head + "".join(f"{letter}{value}" for letter, value in parts.items() if value))
        return tuple(" ".join(entries[start : start + _ROW]) for start in range(0, len(entries), _ROW))

    def _index(self, line: str) -> int:
        return self._indexes.setdefault(line, len(self._indexes))

    def _split(self, line: str) -> _Line:
        stripped = line.strip()
        before = line[: len(line) - len(line.lstrip())]
        blanks = before, line[len(before) + len(stripped) :]
        if blanks not in self._margins:
            # A tab and a space are as wide as each other and must still differ.
            widths = len(blanks[0]), len(blanks[1])
            while widths in self._widths:
                widths = (widths[0] + 1, widths[1]) if before else (0, widths[1] + 1)
            self._margins[blanks] = widths
            self._widths.add(widths)
        timeless = mask(stripped)
        return _Line(_NUMBER.sub("0", timeless), timeless, stripped, self._margins[blanks])
