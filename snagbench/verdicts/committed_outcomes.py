"""A harness's committed outcomes, so that drift in either direction shows."""

from functools import cache
from pathlib import Path

from msgspec import Struct

from snagbench.harness import Harness
from snagbench.support import yaml_document
from snagbench.verdicts.cost import Cost, Graded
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
    costs: dict[str, Cost] = {}
    """The steady cost of each guarded arm, on the default version."""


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


def committed_cost(harness: Harness, scenario: str) -> Graded | None:
    """What the guarded arm gave and cost, if that was committed for this version."""
    if harness.expected is None or harness.version != harness.default_version:
        return None
    cost = read(harness.expected).costs.get(scenario)
    # A healthy run's outcome is committed only where it doesn't finish.
    return Graded(committed(harness, scenario).guarded or "finished", cost) if cost else None
