"""A command's template: its shell structure and public words, with placeholders for all the rest.

Only what is recognised is kept, so a command that can't be parsed loses more and leaks nothing.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from snagbench.guards.analysis.shell import descendants, parse, source
from snagbench.replays import public_words
from snagbench.replays.lines import LineTable
from snagbench.replays.words import Words

_SHORT_OPTIONS = re.compile(r"-[A-Za-z]{1,4}(?!\w)")
_LONGEST_STRING = 200
"""A longer one is code or prose, and word-for-word stand-ins would show too much of it."""
_DEEPEST_SHELL = 3


class _Span(NamedTuple):
    start: int
    end: int
    template: str


class Commands:
    def __init__(self, words: Words, lines: LineTable) -> None:
        self._words = words
        self._lines = lines

    def template(self, command: str, depth: int = 0) -> str:
        data, parts, at = command.encode(), [], 0
        spans = self._spans(parse(command).root, depth)
        for span in sorted(spans, key=lambda span: (span.start, -span.end)):
            if span.start >= at:
                parts += [self._words.replace(data[at : span.start].decode(errors="replace")), span.template]
                at = span.end
        return "".join([*parts, self._words.replace(data[at:].decode(errors="replace"))])

    def _spans(self, root: Node, depth: int) -> Iterator[_Span]:
        scripts: set[Node] = set()
        for node in descendants(root):
            text = source(node)
            yield from (_kept(child) for child in node.children if _is_keyword(child))
            if node.type == "command":
                yield from _public_words(node, scripts)
            elif node.type == "test_operator" and _SHORT_OPTIONS.fullmatch(text):
                yield _kept(node)
            elif node.type == "comment":
                yield self._text(node.start_byte + 1, text[1:])
            elif node.type == "heredoc_body":
                yield self._text(node.start_byte, text.rstrip("\t").removesuffix("\n"))
            elif node in scripts and depth < _DEEPEST_SHELL:
                yield _Span(node.start_byte + 1, node.end_byte - 1, self.template(text[1:-1], depth + 1))
            elif _is_data(node) and ("\n" in text or len(text) > _LONGEST_STRING):
                yield self._text(node.start_byte + 1, text[1:-1])

    def _text(self, start: int, text: str) -> _Span:
        return _Span(start, start + len(text.encode()), f"_t{self._lines.text(text)}_" if text else "")


def _is_keyword(node: Node) -> bool:
    return not node.is_named and node.type.isalpha() and node.type == source(node)


def _is_quoted(node: Node) -> bool:
    return node.type in ("string", "raw_string") and not node.has_error


def _is_data(node: Node) -> bool:
    return _is_quoted(node) and all(child.type != "command_substitution" for child in node.children)


def _kept(node: Node, start: int = 0, end: int | None = None) -> _Span:
    text = source(node)
    at = node.start_byte + len(text[:start].encode())
    return _Span(at, at + len(text[start:end].encode()), text[start:end])


def _public_words(command: Node, scripts: set[Node]) -> Iterator[_Span]:
    """What may stay of one simple command. Adds to `scripts` the string that it gives to a nested shell."""
    name = command.child_by_field_name("name")
    program, previous = "", ""
    for index, node in enumerate([name, *command.children_by_field_name("argument")] if name else []):
        text = source(node)
        base = text.rpartition("/")[2]
        runs = index == 0 or program in public_words.WRAPPERS
        if (runs and base in public_words.PROGRAMS) or (previous == "-m" and text in public_words.PROGRAMS):
            program = base
            yield _kept(node, len(text) - len(base))
        elif program in public_words.SHELLS and _is_quoted(node) and re.fullmatch(r"-\w*c", previous):
            scripts.add(node)
        elif (found := public_words.ARGUMENTS.get(program)) and (parts := list(found.finditer(text))):
            yield from (_kept(node, *part.span()) for part in parts)
        elif (option := text.partition("=")[0]) in public_words.OPTIONS:
            yield _kept(node, 0, len(option))
        elif (short := _SHORT_OPTIONS.match(text)) and (program or short.end() == 2):
            yield _kept(node, 0, short.end())
        elif (
            program in public_words.WITH_SUBCOMMANDS
            and previous.endswith(program)
            and text in public_words.SUBCOMMANDS
        ):
            yield _kept(node)
        previous = text
