"""Recognises a file's format from its content, and reads it."""

import stat
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import msgspec

from snagbench import history
from snagbench.errors import UsageError
from snagbench.transcripts import records
from snagbench.transcripts.assembler import Assembler
from snagbench.transcripts.formats import cassette_file
from snagbench.transcripts.formats.atif import Atif
from snagbench.transcripts.formats.base import Reader
from snagbench.transcripts.formats.cassette import Cassette
from snagbench.transcripts.formats.claude_code import ClaudeSession, ClaudeStream
from snagbench.transcripts.formats.codex import CodexExec, CodexRollout
from snagbench.transcripts.formats.evidence import Evidence
from snagbench.transcripts.formats.mini_swe_agent import MiniSweAgent
from snagbench.transcripts.formats.pi import PiEvents, PiMessages, PiSession
from snagbench.transcripts.transcript import Entry, Exchange, Transcript

Source = Callable[[Path], Iterator[records.Record | None]]

_EVENTS = (PiEvents, PiSession, ClaudeStream, ClaudeSession, CodexRollout, CodexExec, Evidence)
READERS: tuple[tuple[Source, tuple[type[Reader], ...]], ...] = (
    (cassette_file.interactions, (Cassette,)),
    (records.from_lines, _EVENTS),
    (records.from_document, (PiMessages, Atif, MiniSweAgent, *_EVENTS)),
)


class Reading:
    """A transcript's entries with their agents' names, read as they are asked for, in bounded memory."""

    def __init__(self, path: Path) -> None:
        try:
            self.path = path / history.FILE_NAME if path.is_dir() else path
            # A pipe can't be read twice, and the format is recognised in a pass of its own.
            if not stat.S_ISREG(self.path.stat().st_mode):
                raise UsageError(f"{self.path}: not a regular file")
        except OSError as error:
            raise UsageError(f"{error.filename}: {error.strerror}") from None
        self._source, self._reader = _recognise(self.path)
        self._run = Assembler()
        self.format = self._reader.format
        self.damaged = 0

    @property
    def cwd(self) -> str | None:
        return self._run.cwd

    def __iter__(self) -> Iterator[tuple[str, Entry]]:
        any_turn = False
        for agent, entry in self._entries():
            any_turn = any_turn or isinstance(entry, Exchange)
            yield agent, entry
        if not any_turn:
            raise UsageError(f"{self.path}: no reply from the model in this {self.format} transcript")

    def _entries(self) -> Iterator[tuple[str, Entry]]:
        self._run, self.damaged = Assembler(), 0
        reader = self._reader(self._run)
        for record in self._source(self.path):
            try:
                if record is None:
                    self.damaged += 1
                else:
                    reader.take(record)
            except msgspec.ValidationError:
                self.damaged += 1
            except UsageError as error:
                raise UsageError(f"{self.path}: {error}") from None
            yield from self._run.ready
            self._run.ready.clear()
        self._run.finish()
        yield from self._run.ready


def read(path: Path) -> Transcript:
    """A whole transcript, from a file or an evidence folder. Raises UsageError."""
    reading = Reading(path)
    entries: defaultdict[str, list[Entry]] = defaultdict(list)
    for agent, entry in reading:
        entries[agent].append(entry)
    agents = {agent: tuple(found) for agent, found in entries.items()}
    # A child's own session file has no root. There the child is the run.
    root = agents.pop(history.ROOT if history.ROOT in agents else next(iter(agents)))
    return Transcript(reading.format, root, agents, reading.cwd, reading.damaged)


def _recognise(path: Path) -> tuple[Source, type[Reader]]:
    for source, readers in READERS:
        for record in filter(None, source(path)):
            for reader in readers:
                if reader.recognises(record):
                    return source, reader
    with records.opened(path) as file:
        if "\0" in file.read(200):
            raise UsageError(f"{path}: binary or UTF-16; a transcript must be UTF-8 text, plain or gzipped")
    known = ", ".join({reader.format: None for _, readers in READERS for reader in readers})
    raise UsageError(f"{path}: not a transcript in a known format ({known})")
