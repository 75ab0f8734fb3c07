"""The transcripts that files and folders stand for, Harbor jobs and evidence folders included."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from snagbench import history
from snagbench.errors import UsageError
from snagbench.support.run_files import RUN_MARK
from snagbench.transcripts.detection import Reading

_ENDING = re.compile(r"(?:\.traj|\.replay)?\.(?:jsonl?|ndjson|txt|log|ya?ml)$")
_JOB_MARKS = ("job.log", "trial.log", RUN_MARK)
"""Harbor's, and that of a run of our own."""


class Found(NamedTuple):
    path: Path
    name: str
    graded: bool = False
    """Whether it is a Harbor trial, so that a verifier's reward belongs with it."""
    reward: float | None = None

    @property
    def passed(self) -> bool:
        return self.reward is not None and self.reward >= 1


class _Verifier(Struct):
    rewards: dict[str, float] | None = None


class _TrialResult(Struct):
    verifier_result: _Verifier | None = None


def find(paths: Sequence[Path]) -> list[Found]:
    """List the transcripts under these paths.

    In a steady order, each once. A path that can't be read is listed too, so that reading it says why.
    """
    seen: set[Path] = set()
    found = {each.path.absolute(): each for path in paths for each in _under(path, seen)}
    if not found:
        raise UsageError(f"no transcript in {', '.join(map(str, paths))}")
    return list(found.values())


def _under(path: Path, seen: set[Path]) -> Iterator[Found]:
    try:
        yield from _in_folder(path, seen) if path.is_dir() else [_file(path)]
    except OSError:
        yield Found(path, path.name)


def _in_folder(folder: Path, seen: set[Path]) -> Iterator[Found]:
    if (real := folder.resolve()) in seen:  # A link such as `latest` leads here too.
        return
    seen.add(real)
    if (folder / history.FILE_NAME).is_file():
        yield Found(folder, real.name)
    elif _is_trial(folder):
        yield _trial(folder, _transcript_in(folder / "agent"))
    else:
        inside = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
        # Beside its trials a job keeps only its own settings, results and log.
        is_job = any((folder / name).is_file() for name in _JOB_MARKS) or (
            (folder / "config.json").is_file() and any(map(_is_trial, inside))
        )
        for path in inside:
            if path.is_dir():
                # A link to a folder above would lead out of what was asked for.
                if not real.is_relative_to(path.resolve()) and len(path.parts) < 64:
                    yield from _under(path, seen)
            elif not is_job and path.suffix != ".md":
                yield _file(path)


def _file(path: Path) -> Found:
    folder = path.absolute().parent
    if folder.name == "agent" and _is_trial(folder.parent):
        return _trial(folder.parent, path)
    return Found(path, _ENDING.sub("", path.name.removesuffix(".gz")))


def _is_trial(folder: Path) -> bool:
    with suppress(OSError):
        marks = ("result.json", "verifier", "trial.log")
        return (folder / "agent").is_dir() and any((folder / mark).exists() for mark in marks)
    return False


def _trial(folder: Path, transcript: Path) -> Found:
    return Found(transcript, folder.resolve().name, graded=True, reward=_reward(folder))


def _transcript_in(logs: Path) -> Path:
    """The one transcript to read of a Harbor trial.

    A trial logs one run in several formats. The converted one is the likeliest to have times.
    """
    converted = logs / "trajectory.json"
    for path in sorted(logs.rglob("*"), key=lambda path: (path != converted, len(path.parts), path)):
        with suppress(UsageError):
            return Reading(path).path
    return converted


def _reward(trial: Path) -> float | None:
    """The verifier's `reward` or, of several without that name, the lowest."""
    rewards: dict[str, float] | float | None = None
    for name in ("result.json", "verifier/reward.json", "verifier/reward.txt"):
        with suppress(OSError, ValueError, RecursionError, msgspec.DecodeError):
            text = (trial / name).read_text("utf-8-sig")
            if name == "result.json":
                verifier = msgspec.json.decode(text, type=_TrialResult).verifier_result
                rewards = verifier.rewards if verifier else None
            else:
                rewards = msgspec.json.decode(text, type=dict[str, float] | float)
        if isinstance(rewards, float):
            return rewards
        if rewards:
            return rewards.get("reward", min(rewards.values()))
    return None
