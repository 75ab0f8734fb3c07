"""Replays: real passing trials, stored as skeletons and played again with stand-in text."""

from pathlib import Path

from snagbench.replays import skeleton
from snagbench.script import Scenario


def summary(path: Path) -> str:
    with skeleton.reading(path) as facts:
        return _summary(facts)


def load(path: Path, seed: int) -> Scenario:
    with skeleton.reading(path) as facts:
        return scenario_of(facts, path.name, seed)


def scenario_of(facts: skeleton.Skeleton, file_name: str, seed: int) -> Scenario:
    """The scenario that plays a skeleton. Raises ValueError if the skeleton contradicts itself."""
    # These import Faker, which listing and collecting can do without.
    from snagbench.replays.to_scenario import script_of, task_of
    from snagbench.replays.to_transcript import transcript_of

    name = file_name.removesuffix(skeleton.SUFFIX)
    transcript = transcript_of(facts, f"{name}/{seed}")
    return Scenario(name, "replay", _summary(facts), task_of(transcript), script_of(transcript))


def _summary(facts: skeleton.Skeleton) -> str:
    calls = facts.tool_calls()
    return f"A real passing trial of {calls} call{'s' * (calls != 1)}, from a transcript in {facts.source}."
