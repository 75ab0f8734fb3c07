"""Loads snagbench's entry points.

Adapters, the fake and the built-in scenarios are found through entry points, like a third party's.
"""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any


@cache
def group(name: str) -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group=f"snagbench.{name}")}


def load(group_name: str, name: str) -> Any:
    return group(group_name)[name].load()
