"""How the tools that a harness offers differ between two runs."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from snagbench.support.text import one_line


def changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[str]:
    # No tools means that the trial never came to a request, which its outcome says already.
    if old and new and old != new:
        yield from _members("", old, new)


def _members(prefix: str, old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[str]:
    for name in sorted({*old, *new}):
        if name not in old or name not in new:
            yield f"{prefix}{name}: {'added' if name in new else 'removed'}"
        else:
            yield from _schema(f"{prefix}{name}", old[name], new[name])


def _schema(place: str, old: Any, new: Any) -> Iterator[str]:
    if not (isinstance(old, dict) and isinstance(new, dict)):
        if old != new:
            yield f"{place}: {_show(old)} -> {_show(new)}"
        return
    for key in sorted({*old, *new}):
        before, after = old.get(key), new.get(key)
        if before == after:
            continue
        if key == "properties" and isinstance(before or {}, dict) and isinstance(after or {}, dict):
            yield from _members(f"{place}.", before or {}, after or {})
        elif key == "required" and isinstance(before or [], list) and isinstance(after or [], list):
            was, now = set(map(str, before or [])), set(map(str, after or []))
            yield from (f"{place}.{name}: now required" for name in sorted(now - was))
            yield from (f"{place}.{name}: no longer required" for name in sorted(was - now))
        elif key == "items":
            yield from _schema(f"{place}[]", before, after)
        elif key == "description":
            yield f"{place}: description changed"
        else:
            yield f"{place}: {key} {_show(before)} -> {_show(after)}"


def _show(value: Any) -> str:
    return "unset" if value is None else one_line(msgspec.json.encode(value).decode(), 60)
