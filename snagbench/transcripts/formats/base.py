"""What a format's reader must do."""

from abc import ABC, abstractmethod
from typing import ClassVar

from snagbench.transcripts.assembler import Assembler
from snagbench.transcripts.records import Record


class Reader(ABC):
    format: ClassVar[str]

    def __init__(self, run: Assembler) -> None:
        self.run = run

    @staticmethod
    @abstractmethod
    def recognises(record: Record) -> bool:
        """Whether only this format has such a record."""

    @abstractmethod
    def take(self, record: Record) -> None:
        """Add a record to the run. Raises `msgspec.ValidationError` if it is malformed."""
