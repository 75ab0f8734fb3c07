"""Finding `[tool.snagbench]`. Every pytest run comes through here, so it needs only the standard library."""

import tomllib
from pathlib import Path
from typing import Any

from snagbench.errors import UsageError


def find(start: Path) -> tuple[Path, Any] | None:
    """The nearest pyproject.toml at or above `start` and its table, unless that file has no such table."""
    files = (folder / "pyproject.toml" for folder in (start, *start.parents))
    file = next((file for file in files if file.is_file()), None)
    try:
        if file is None or b"snagbench" not in (source := file.read_bytes()):
            return None
        table = tomllib.loads(source.decode("utf-8-sig")).get("tool", {}).get("snagbench")
    except (OSError, ValueError) as error:
        raise UsageError(f"{file}: {error}") from None
    return None if table is None else (file, table)
