"""Numbered placeholders for the words of commands and paths: the same word, the same number."""

import posixpath
import re
from collections.abc import Iterable

from snagbench.replays import public_words
from snagbench.script import WORKSPACE

PLACEHOLDER = re.compile(r"_([wbn])(\d{1,9})|_t([0-9,-]+)_")
"""A word, a word with its first letter in brackets, a number, or a text."""

# All but ASCII's blanks and punctuation is part of some word.
_LETTERS = r"[^\t\n\r -/:-@\[-^`{-~]"
_TOKEN = (
    rf"(?P<escape>\\[nrtbsw])|\[(?P<first>[A-Za-z])\](?P<rest>{_LETTERS}+)|(?P<word>{_LETTERS}+)"
    rf"|(?P<kept>{public_words.DEVICES.pattern}|\.(?:{'|'.join(sorted(public_words.EXTENSIONS))})(?!{_LETTERS}))"
)
_PLAIN_NAME = re.compile(r"\.?\w+(?:[.+-]{1,2}\w+){0,10}")
_DEEPEST = 16


class Words:
    def __init__(self, cwd: str, paths: Iterable[str]) -> None:
        """Start numbering the words of one run.

        `paths` are those of the run's file tools, which have to end up inside the workspace.
        """
        self._cwd = posixpath.normpath(posixpath.join("/", cwd))
        self._numbers: dict[object, int] = {}
        self._spellings: dict[str, dict[str, int]] = {}
        files = {self._resolve(path) for path in paths}
        self._folders = {self._cwd, "/", *(folder for file in files for folder in _parents(file))}
        outside = sorted({file.split("/")[1] for file in files if not self._inside(file)} - {""})
        tops = "|".join(re.escape(f"/{top}") for top in outside) or "(?!)"
        home = re.escape(self._cwd) + r"(?![\w.-])" if self._cwd != "/" else r"(?=/(?!dev/)\w)"
        self._token = re.compile(rf"(?<![\w./~)}}])(?:(?P<cwd>{home})|(?P<top>{tops})(?![\w.-]))|{_TOKEN}")

    def word(self, key: object, kind: str = "w") -> str:
        return f"_{kind}{self._numbers.setdefault(key, len(self._numbers))}"

    def replace(self, text: str) -> str:
        """`text` with only its punctuation, devices, extensions and single digits left."""
        return self._token.sub(self._placeholder, text)

    def path(self, path: str) -> str:
        """A relative path for a file tool, to the file that the same path names in a command."""
        file = self._resolve(path)
        names = [*filter(None, file.removeprefix(self._cwd if self._inside(file) else "").split("/"))]
        parts = [] if self._inside(file) else [self._outside()]
        parts += [self._name(name) for name in names] if len(names) <= _DEEPEST else [self.word(file)]
        if file in self._folders:
            parts.append(self.word(("a folder taken for a file",)))
        # Two spellings of one file make two different calls.
        spellings = self._spellings.setdefault(file, {})
        return "./" * spellings.setdefault(path, len(spellings)) + "/".join(parts)

    def _name(self, name: str) -> str:
        return self.replace(name) if _PLAIN_NAME.fullmatch(name) else self.word(name)

    def _outside(self) -> str:
        return self.word(("outside the workspace",))

    def _resolve(self, path: str) -> str:
        return "/" + posixpath.normpath(posixpath.join(self._cwd, path)).lstrip("/")

    def _inside(self, file: str) -> bool:
        return f"{file}/".startswith(self._cwd.rstrip("/") + "/")

    def _placeholder(self, token: re.Match[str]) -> str:
        match token.lastgroup:
            case "cwd":
                return WORKSPACE
            case "top":
                return f"{WORKSPACE}/{self._outside()}/{self._name(token[0][1:])}"
            case "rest":
                # `[f]oo` is the usual way to keep a pattern from matching itself, and still matches `foo`.
                word = token["first"] + token["rest"]
                return token[0] if word in public_words.PROGRAMS else self.word(word, "b")
            case "word" if token[0].isascii() and token[0].isdigit():
                return token[0] if len(token[0]) == 1 else self.word(token[0], "n")
            case "word":
                return self.word(token[0])
        return token[0]


def _parents(file: str) -> Iterable[str]:
    while (file := posixpath.dirname(file)) != "/":
        yield file
