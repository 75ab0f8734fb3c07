"""Reading the same lines again and again, each time with other numbers or another program."""

from collections import deque
from itertools import repeat

from snagbench.guards.analysis.effects import effect_of
from snagbench.guards.analysis.line_ranges import END, View, view_of
from snagbench.guards.base import Agent, Attempt, Decision, Guard
from snagbench.guards.settings import Settings
from snagbench.vocabulary import Result

_WINDOW = 20
"""Calls without a re-read after which the earlier ones are forgiven."""
_MOST_FILES = 16
_MOST_LINES = 10_000


class _File:
    """What the model has seen of one file."""

    def __init__(self) -> None:
        self.lines: dict[int, int | None] = {}
        """Hashes by line number. None where the line was only seen dressed up."""
        self.twice: set[int] = set()
        """The lines that were shown more than once."""
        self.length: int | None = None
        self.reads: deque[tuple[range, str]] = deque(maxlen=_WINDOW)
        self.last_call = 0
        self.current = True
        """False once something has run that may have changed the file."""

    def span(self, view: View) -> range:
        """The lines that a view would show, or none if that isn't known."""
        if self.length is None:
            known = view.first > 0 and view.last - view.first < _MOST_LINES
            return range(view.first, view.last + 1) if known else range(0)
        first = view.first if view.first > 0 else max(self.length + view.first + 1, 1)
        return range(first, min(view.last, self.length, first + _MOST_LINES) + 1)

    def share_seen_twice(self, span: range) -> float:
        return len(self.twice.intersection(span)) / len(span) if span else 0

    def last_read_of(self, span: range) -> tuple[str, ...]:
        """The id of the latest call that showed any of these lines, if one did."""
        return tuple(id for seen, id in self.reads if _meet(seen, span))[-1:]

    def contradicts(self, shown: dict[int, int | None]) -> bool:
        if self.length is not None and any(line > self.length for line in shown):
            return True
        pairs = ((self.lines[line], shown[line]) for line in self.lines.keys() & shown.keys())
        return any(old != new and old is not None and new is not None for old, new in pairs)


class RereadGuard(Guard):
    """A second look at some lines is ordinary work, so only a third or later one counts as a re-read."""

    name = "reread-guard"

    def __init__(self, settings: Settings, agent: Agent) -> None:
        super().__init__(settings, agent)
        self._limits = settings.reread_guard
        self._files: dict[str, _File] = {}
        self._rereads: deque[int] = deque(maxlen=2 * self._limits.rereads)
        self._calls = 0

    def before_call(self, attempt: Attempt) -> Decision | None:
        if len(self._rereads) < 2 * self._limits.rereads:
            return None
        view = view_of(attempt.call, self.agent.cwd)
        file = self._files.get(view.path) if view else None
        if not view or not file or not file.current or not self._is_reread(file, file.span(view), attempt):
            return None
        span = file.span(view)
        return self.decide(
            "block",
            "offset-jitter",
            f"Not run: you have already seen lines {span[0]}-{span[-1]} of {view.path}, and you have re-read "
            f"unchanged lines {len(self._rereads)} times. Another range or another program will show the same. "
            "Act on what you have read, or look somewhere new.",
            relies_on=file.last_read_of(span),
        )

    def admitted(self, attempt: Attempt) -> None:
        self._calls += 1
        if self._rereads and self._calls - self._rereads[-1] > _WINDOW:
            self._rereads.clear()
        effect = effect_of(attempt.call) if self._files else "look"
        if effect == "edit":
            self.forget()
        elif effect == "run":
            for file in self._files.values():
                file.current = False

    def after_call(self, attempt: Attempt, result: Result) -> Decision | None:
        view = view_of(attempt.call, self.agent.cwd)
        if view is None or result.failed or result.truncated or not result.output:
            return None
        file = self._files.pop(view.path, None) or _File()
        first = view.first if view.first > 0 else file.span(view).start
        lines = result.output.removesuffix("\n").split("\n", _MOST_LINES)
        if not first or len(lines) > _MOST_LINES:
            return None
        span = range(first, first + len(lines))
        hashes = map(hash, map(str.strip, lines)) if view.verbatim else repeat(None)
        shown: dict[int, int | None] = dict(zip(span, hashes, strict=False))
        if file.contradicts(shown) or len(file.lines) > _MOST_LINES:
            file = _File()
            self._rereads.clear()
        if reread := self._is_reread(file, span, attempt):
            self._rereads.append(self._calls)
        earlier = file.last_read_of(span)
        file.twice |= file.lines.keys() & span
        file.lines.update(shown)
        file.reads.append((span, attempt.id))
        file.last_call, file.current = hash(attempt.call), True
        # A range may come back a few lines short only because blank lines were trimmed from its end.
        if view.first > 0 and (view.last == END or span.stop + 3 < view.last):
            file.length = span[-1]
        self._files[view.path] = file
        if len(self._files) > _MOST_FILES:
            del self._files[next(iter(self._files))]
        if not reread or len(self._rereads) != self._limits.rereads:
            return None
        return self.decide(
            "remark",
            "offset-jitter",
            f"Note: you keep coming back to lines that you have read twice already, this time in {view.path}, "
            "and they have not changed. Act on what you have read, or look somewhere new.",
            relies_on=earlier,
        )

    def progressed(self, attempt: Attempt) -> None:
        self._rereads.clear()

    def prompt(self, text: str, at: float) -> None:
        self.forget()

    def forget(self) -> None:
        self._files.clear()
        self._rereads.clear()

    def _is_reread(self, file: _File, span: range, attempt: Attempt) -> bool:
        # The very same call again may be a poll. The loop guard can tell.
        return file.last_call != hash(attempt.call) and file.share_seen_twice(span) >= self._limits.overlap


def _meet(one: range, other: range) -> bool:
    return one.start < other.stop and other.start < one.stop
