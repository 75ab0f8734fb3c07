"""Creating a file for the user, where one that exists must be left alone."""

from pathlib import Path

from snagbench.errors import UsageError


def create(path: Path, text: str) -> None:
    """Whole or not at all: the remains of a full disk would stand in the way of the next attempt."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(exist_ok=False)
        try:
            path.write_text(text, encoding="utf-8")
        except BaseException:
            path.unlink()
            raise
    except OSError as error:
        raise UsageError(f"can't write {path}: {error.strerror}") from None
