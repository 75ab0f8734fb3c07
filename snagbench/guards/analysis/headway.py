"""Tells real progress from activity. Every guard that counts or keeps a clock goes by this one measure."""

from snagbench.guards.analysis.effects import effect_of, has_failed
from snagbench.guards.analysis.gist import gist
from snagbench.guards.analysis.line_ranges import view_of
from snagbench.vocabulary import Call, Result

_NEWS = 400
"""Characters of unseen output that amount to progress. A glance at a line or two brings fewer."""
_LONGEST_OUTPUT = 20_000
_REMEMBERED = 4096
_NO_DIGITS = str.maketrans("", "", "0123456789")


class Headway:
    """Progress is a new success that may have changed something, a new file read, or enough unseen output."""

    def __init__(self) -> None:
        self._seen: dict[int, None] = {}
        self._news = 0

    def made(self, call: Call, result: Result) -> bool:
        """Take in a finished call, and say whether it was progress."""
        lines = map(str.strip, result.output[-_LONGEST_OUTPUT:].translate(_NO_DIGITS).split("\n"))
        news = sum(len(line) for line in lines if self._is_new(hash(line)))
        failed, looked = has_failed(call, result), effect_of(call) == "look"
        # The error of a failed edit may quote the model's own guess.
        self._news += 0 if failed and effect_of(call) == "edit" else news
        if looked:
            worked = (
                not failed and (view := view_of(call, "")) is not None and self._is_new(hash((view.path,)))
            )
        else:
            worked = not failed and self._is_new(hash((gist(call), result.output)))
        if len(self._seen) > 2 * _REMEMBERED:
            self._seen = dict.fromkeys(list(self._seen)[-_REMEMBERED:])
        if not worked and self._news < _NEWS:
            return False
        self._news = 0
        return True

    def _is_new(self, key: int) -> bool:
        known = key in self._seen
        self._seen[key] = None
        return not known
