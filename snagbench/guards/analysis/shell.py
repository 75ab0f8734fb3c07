"""Shell commands as tree-sitter reads them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

SHELLS = frozenset({"bash", "sh", "dash", "zsh", "ksh"})

_PARSER = Parser(Language(tree_sitter_bash.language()))
_LONGEST = 100_000
_DEEPEST_SHELL = 3
_LEAVES = frozenset({"word", "raw_string", "number", "comment", "heredoc_body", "command_name"})
# Programs that run another, and how many operands of their own come first.
_WRAPPERS = {"sudo": 0, "nohup": 0, "setsid": 0, "exec": 0, "env": 0, "time": 0, "nice": 0, "timeout": 1}


class Command(NamedTuple):
    """One simple command, less wrappers such as `sudo` and `nohup`."""

    program: str
    arguments: tuple[str, ...]
    """Unquoted. An expansion whose value isn't known stays as it was written."""
    node: Node
    is_bounded: bool = False
    """Whether `timeout` is among its wrappers."""

    @property
    def is_shell(self) -> bool:
        return self.program in SHELLS

    def flags(self) -> str:
        """The letters of all its short options."""
        return "".join(word[1:] for word in self.arguments if word[:1] == "-" and word[:2] != "--")

    def operands(self, valued: str = "") -> list[str]:
        """Its arguments less the options. Those whose letter is in `valued` take the next word with them."""
        found, skip = [], False
        for word in self.arguments:
            if skip:
                skip = False
            elif word[:1] == "-" and len(word) > 1:
                skip = word[1] != "-" and word[-1] in valued
            else:
                found.append(word)
        return found


class Script(NamedTuple):
    root: Node
    commands: tuple[Command, ...]
    """In the order in which they are written, those inside a nested `bash -c` included."""
    writes: tuple[str, ...]
    """The files to which output is redirected."""
    understood: bool

    def inside(self, node: Node) -> list[Command]:
        return [command for command in self.commands if command.node == node or node in parents(command.node)]


@lru_cache(maxsize=16)
def parse(text: str, depth: int = 0) -> Script:
    if len(text) > _LONGEST:
        return parse("")._replace(understood=False)
    root = _PARSER.parse(text.encode(errors="replace")).root_node
    commands: list[Command] = []
    writes: list[str] = []
    variables: dict[str, str] = {}
    for node in descendants(root):
        kind = node.type
        if kind == "command":
            commands.append(command := _command(node, variables))
            if command.is_shell and "c" in command.flags() and depth < _DEEPEST_SHELL:
                nested = parse("".join(command.operands("o")[:1]), depth + 1)
                commands += nested.commands
                writes += nested.writes
        elif kind == "variable_assignment":
            name, value = node.child_by_field_name("name"), node.child_by_field_name("value")
            if name and value:
                variables[source(name)] = _unquote(value, variables)[:1000]
        elif kind == "file_redirect" and (target := node.child_by_field_name("destination")):
            path = _unquote(target, variables)
            if any(part.type in (">", ">>", "&>", "&>>", ">|") for part in node.children):
                writes += [] if path.startswith("/dev/") else [path]
    return Script(root, tuple(commands), tuple(writes), not root.has_error)


def source(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def descendants(node: Node) -> Iterator[Node]:
    stack = [node]
    while stack:
        yield (node := stack.pop())
        if node.type not in _LEAVES:
            stack += reversed(node.named_children)


def parents(node: Node) -> Iterator[Node]:
    """The nearest first. Commands nested deeper than anyone writes are taken to be at the top."""
    for _ in range(32):
        if node.parent is None:
            return
        yield (node := node.parent)


def _command(node: Node, variables: dict[str, str]) -> Command:
    name = node.child_by_field_name("name")
    parts = [*(name.named_children[:1] if name else ()), *node.children_by_field_name("argument")]
    words = [_unquote(part, variables) for part in parts] or [""]
    is_bounded = False
    while (own := _WRAPPERS.get(words[0].rpartition("/")[2])) is not None:
        rest = [index for index, word in enumerate(words) if index and word[:1] != "-" and "=" not in word]
        if len(rest) <= own:
            break
        is_bounded |= words[0].endswith("timeout")
        words = words[rest[own] :]
    return Command(words[0].rpartition("/")[2], tuple(words[1:]), node, is_bounded)


def _unquote(node: Node, variables: dict[str, str]) -> str:
    kind, text = node.type, source(node)
    if kind == "raw_string":
        return text[1:-1]
    if kind == "concatenation":
        return "".join(_unquote(part, variables) for part in node.children)
    if kind in ("simple_expansion", "expansion"):
        return variables.get(text.strip("${}"), text)
    if kind == "string":
        return re.sub(
            r'\\([$`"\\])|\$\{(\w+)\}|\$(\w+)',
            lambda found: found[1] or variables.get(found[2] or found[3], found[0]),
            text[1:-1],
        )
    return re.sub(r"\\(.)", r"\1", text) if kind == "word" and "\\" in text else text
