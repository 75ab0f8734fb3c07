"""Which lines of which file a call shows, however it is phrased."""

import posixpath
import re
from typing import NamedTuple

from snagbench.guards.analysis.shell import Command, descendants, parse
from snagbench.vocabulary import Call, Read, Shell

END = 1 << 40
_PLAIN = frozenset({"program", "list", "pipeline", "redirected_statement", "file_redirect", "command"})


class View(NamedTuple):
    path: str
    first: int = 1
    """Counted from 1 or, if negative, from the end."""
    last: int = END
    verbatim: bool = True
    """False if the lines come numbered or otherwise dressed."""

    def narrow(self, first: int, last: int = END) -> "View | None":
        """The part of this view that a filter keeps, given as lines of the filter's input."""
        if self.first < 0:
            return None
        if first < 0:
            start = first if self.last == END else max(self.first, self.last + first + 1)
            return None if start < 0 and self.first > 1 else self._replace(first=start)
        skipped = self.first - 1
        return self._replace(first=skipped + max(first, 1), last=min(self.last, skipped + last))


def view_of(call: Call, cwd: str) -> View | None:
    """None unless showing one run of lines from one file is all that the call does."""
    view = None
    if isinstance(call, Read):
        first = max(call.offset or 1, 1)
        view = View(call.path, first, first + call.limit - 1 if call.limit else END)
    elif isinstance(call, Shell):
        view = _shell_view(call.command)
    if view is None or view.last < view.first:
        return None
    return view._replace(path=posixpath.normpath(posixpath.join(cwd, view.path)))


def _shell_view(text: str) -> View | None:
    script = parse(text)
    commands, folder = list(script.commands), ""
    if len(commands) > 1 and commands[0].program == "cd":
        folder = "".join(commands.pop(0).operands()[:1])
    if not commands or any(command.program not in _FILTERS for command in commands):
        return None
    if script.writes or not script.understood or not _is_one_pipeline(text, commands):
        return None
    view: View | None = View("")
    for index, command in enumerate(commands):
        assert view
        view, files = _FILTERS[command.program](view, command)
        if view is None or len(files) != (index == 0) or any(set(file) & set("*?$`") for file in files):
            return None
        if files:
            view = view._replace(path=posixpath.join(folder, files[0]))
    return view


def _is_one_pipeline(text: str, commands: list[Command]) -> bool:
    nodes = list(descendants(parse(text).root))
    pipes = sum(child.type == "|" for node in nodes if node.type == "pipeline" for child in node.children)
    compound = any(node.type.endswith("_statement") and node.type not in _PLAIN for node in nodes)
    return pipes == len(commands) - 1 and not compound


_Filtered = tuple[View | None, list[str]]


def _cat(view: View, command: Command) -> _Filtered:
    plain = command.program == "cat" and not command.flags()
    return view._replace(verbatim=view.verbatim and plain), command.operands("bw" * (command.program == "nl"))


def _head_or_tail(view: View, command: Command) -> _Filtered:
    files = command.operands("n")
    options = " ".join(word for word in command.arguments if word not in files)
    found = re.fullmatch(r"(?:-n ?|--lines=|-)(\+?)(\d{1,9})", options or "-10")
    if not found:
        return None, files
    lines = int(found[2])
    if command.program == "head":
        return view.narrow(1, lines), files
    return view.narrow(lines if found[1] else -lines), files


def _sed(view: View, command: Command) -> _Filtered:
    program, *files = command.operands() or [""]
    found = re.fullmatch(r"(\d{1,9})(?:,(\+?)(\d{1,9}|\$))?p;?(?:\d+q)?", program.replace(" ", ""))
    if not found or command.flags() not in ("n", "ne"):
        return None, files
    first = int(found[1])
    last = END if found[3] == "$" else int(found[3] or first) + (first if found[2] else 0)
    return view.narrow(first, last), files


def _awk(view: View, command: Command) -> _Filtered:
    program, *files = command.operands() or [""]
    condition, _, action = program.replace(" ", "").replace("FNR", "NR").partition("{")
    bounds = [re.fullmatch(r"NR([<>=]=?)(\d{1,9})", part) for part in re.split("&&|,", condition)]
    first, last = 1, END
    for index, bound in enumerate(bounds):
        if not bound:
            return None, files
        operator, line = bound[1], int(bound[2])
        if operator[0] == ">" or (operator == "==" and index == 0):
            first = line + (operator == ">")
        if operator[0] != ">":
            last = line - (operator == "<")
    plain = action.rstrip(";}") in ("", "print", "print$0")
    if not plain and "$0" not in action:
        return None, files
    return view._replace(verbatim=view.verbatim and plain).narrow(first, last), files


_FILTERS = {"cat": _cat, "nl": _cat, "head": _head_or_tail, "tail": _head_or_tail, "sed": _sed, "awk": _awk}
