"""What the supervisor saw the job's processes do."""

from msgspec import Struct


class _Sighting(Struct, frozen=True, tag=str.lower):
    lineage: tuple[int, ...]
    """The process, then its parent, and so on up to the job."""

    @property
    def pid(self) -> int:
        return self.lineage[0]


class Started(_Sighting, frozen=True):
    argv: tuple[str, ...]
    channels: tuple[int, ...]
    """Numbers for the pipes, terminals or files that are its standard output and error."""


class Wrote(_Sighting, frozen=True):
    """A write to standard output or error."""

    channel: int
    data: bytes | None
    """None once the channel has had more than the supervisor keeps."""


class Quit(_Sighting, frozen=True):
    """A process exited by itself. One that a signal ends does not."""

    code: int


class Signalled(_Sighting, frozen=True):
    target: int
    """A process or, if negative, a group of them."""
    signal: int


class Opened(_Sighting, frozen=True):
    path: str


Sighting = Started | Wrote | Quit | Signalled | Opened
