"""What became of one call, judged from the workspace and the shells and never from anyone's wording."""

from snagbench.history import Interruption, Ran
from snagbench.script import ScriptedCall
from snagbench.trial.model_context import ModelContext
from snagbench.trial.shell_tap import Awaited
from snagbench.vocabulary import Delegate, Edit, Read, Result, Shell, Write
from snagbench.workspace import READ_LIMIT


class CallObserver:
    """Made just before a call is sent, so that it sees the workspace before and after."""

    def __init__(self, context: ModelContext, scripted: ScriptedCall, number: int, alone: bool) -> None:
        self.scripted = scripted
        self.number = number
        self.ran = False
        self._context = context
        self._alone = alone
        self._awaited: Awaited | None = None
        call = scripted.call
        self._before = context.workspace.read(call.path) if isinstance(call, Read | Write | Edit) else None
        if isinstance(call, Shell) and context.shells:
            self._awaited = Awaited(
                None if scripted.broken else call.command, scripted.recorded, self.saw_it_run
            )
            context.shells.awaited.append(self._awaited)

    def saw_it_run(self) -> None:
        if not self.ran:
            self.ran = True
            self._context.history.add(Ran(self._context.clock.now(), self.number))

    def withdraw(self) -> None:
        """Stop waiting for a shell, which would otherwise be credited to this call and not to a later one."""
        if self._context.shells and self._awaited in self._context.shells.awaited:
            self._context.shells.awaited.remove(self._awaited)

    def fate(self, result: Result | None) -> Interruption | None:
        """How the call was interrupted, if it was. `result` is None when a compaction swallowed it."""
        self.withdraw()
        if self._took_effect(result):
            self.saw_it_run()
        if not self.ran:
            return "blocked"
        if self._alone and self._garbled():
            return "altered"
        if result is None:
            return None
        if self.scripted.returns is not None and self.scripted.returns not in result.output:
            return "cut"
        known = self._known_output()
        return None if known is None or _same(known, result) else "altered"

    def _took_effect(self, result: Result | None) -> bool:
        match call := self.scripted.call:
            case Shell():
                return self._awaited is None
            case Delegate():
                return False  # The child's first request shows it.
            case Read():
                known = self._known_output()
                return known is None or result is None or _shows(known, result)
            case Write():
                after = self._context.workspace.read(call.path)
                return after == call.content or after != self._before or self._meant_to_fail()
            case Edit():
                cannot_change = call.old == call.new or call.old not in (self._before or "")
                changed = self._context.workspace.read(call.path) != self._before
                return changed or cannot_change or self._meant_to_fail()
        return True

    def _garbled(self) -> bool:
        """Whether a file was changed, but not as asked. With other calls in the turn, nobody can tell."""
        call = self.scripted.call
        if not isinstance(call, Write | Edit) or self.scripted.broken or self._meant_to_fail():
            return False
        after = self._context.workspace.read(call.path)
        if after == self._before:
            return False
        wanted = call.content if isinstance(call, Write) else (self._before or "").replace(call.old, call.new)
        return len(wanted) < READ_LIMIT // 4 and (after or "").split() != wanted.split()

    def _meant_to_fail(self) -> bool:
        return self.scripted.recorded is not None and self.scripted.recorded.failed

    def _known_output(self) -> str | None:
        call = self.scripted.call
        if isinstance(call, Shell) and self.scripted.recorded:
            return self.scripted.recorded.output
        if isinstance(call, Read) and self._before is not None and not self._meant_to_fail():
            lines = self._before.split("\n")[max((call.offset or 1) - 1, 0) :][: call.limit]
            return "\n".join(lines) if any(lines) else None
        return self.scripted.prints


def _lines(text: str) -> list[str]:
    """Harnesses differ in how they treat blank space round lines, and no model depends on it."""
    return [stripped for line in text.split("\n") if (stripped := line.strip())]


def _shows(known: str, result: Result) -> bool:
    return _same(known, result) or "\n".join(_lines(known)) in "\n".join(_lines(result.output))


def _same(known: str, result: Result) -> bool:
    if result.truncated:
        whole = set(_lines(known))
        return all(line in whole or line in known for line in _lines(result.output))
    return _lines(known) == _lines(result.output)
