"""Bringing the user's own extensions and settings into a sandbox."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from snagbench import installs
from snagbench.errors import UsageError
from snagbench.sandboxes.job import Mount

EXTENSIONS = "/opt/extensions"
"""Where they are inside a sandbox."""

_COMMENT = re.compile(rb'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/', re.DOTALL)


def mount_extensions(paths: Sequence[str]) -> dict[str, Mount]:
    """A read-only mount for each extension, by the path that the harness should be given.

    A package whose dependencies aren't installed beside it gets them in the cache, and is itself left alone.
    """
    mounts = {}
    for index, path in enumerate(map(Path, paths)):
        folder = f"{EXTENSIONS}/{index}"
        manifest = json_settings(path / "package.json") if (path / "package.json").is_file() else {}
        if manifest.get("dependencies") and not (path / "node_modules").exists():
            name = str(manifest.get("name", "extension"))
            installed = installs.npm("extension", {name: str(path)}, peers=False)
            mounts[f"{folder}/node_modules/{name}"] = Mount(installed, folder)
        else:
            mounts[f"{folder}/{path.name}"] = Mount(path, f"{folder}/{path.name}")
    return mounts


def without_comments(json_text: bytes) -> bytes:
    return _COMMENT.sub(rb"\1", json_text)


def json_settings(path: Path | None, *, comments: bool = False) -> dict[str, Any]:
    """A harness's settings file, or no settings."""
    try:
        text = path.read_bytes() if path else b"{}"
        settings = json.loads(without_comments(text) if comments else text)
    except (OSError, ValueError) as error:
        raise UsageError(f"{path}: can't be read as JSON: {error}") from None
    if not isinstance(settings, dict):
        raise UsageError(f"{path}: the settings must be a JSON object")
    return settings
