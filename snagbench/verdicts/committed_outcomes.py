"""A harness's committed outcomes, so that drift in either direction shows."""

from functools import cache
from pathlib import Path

from msgspec import Struct

from snagbench.harness import Harness
from snagbench.support import yaml_document
from snagbench.verdicts.outcomes import Outcome

FORMAT = 1


class Committed(Struct, frozen=True, forbid_unknown_fields=True):
    stock: Outcome | None = None
    guarded: Outcome | None = None
    ablated: Outcome | None = None
    """Without the guards that the scenario names, where that differs from `stock`."""
    why: str = ""


class ExpectedFile(Struct, frozen=True, forbid_unknown_fields=True):
    format: int
    scenarios: dict[str, Committed] = {}
    versions: dict[str, dict[str, Committed]] = {}
    """Entries that replace the above for one version."""


@cache
def read(path: Path) -> ExpectedFile:
    source = yaml_document.read(path)
    file = source.convert(ExpectedFile)
    if file.format != FORMAT:
        raise source.error(("format",), f"this snagbench reads format {FORMAT} only; upgrade it")
    return file


def committed(harness: Harness, scenario: str) -> Committed:
    if harness.expected is None:
        return Committed()
    file = read(harness.expected)
    own = file.versions.get(harness.version, {})
    return own.get(scenario) or file.scenarios.get(scenario) or Committed()
