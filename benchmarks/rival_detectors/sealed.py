"""The rivals, each installed from its lock and run in the sandbox.

A driver reads `agents.json`, a list of steps for each agent, and writes `alarms.json`, an `Alarm` or null for each.
"""

import asyncio
import os
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

import msgspec

from snagbench import installs, sandboxes
from snagbench.errors import BenchError
from snagbench.sandboxes.job import Exit, Job, Mount
from snagbench.sandboxes.run import SealedRun
from snagbench.support.clock import Clock
from snagbench.transcripts import Entry, Exchange, Prompt

HERE = Path(__file__).resolve().parent
_RIVAL, _DRIVERS = "/opt/rival", "/opt/drivers"
# LiteLLM, which OpenHands imports, would otherwise try to download a price list.
_ENV = {"PYTHONPATH": _RIVAL, "LITELLM_LOCAL_MODEL_COST_MAP": "True"}


class Alarm(msgspec.Struct, frozen=True, order=True):
    call: int
    """The first of its agent's calls, counted from 1, that hadn't run when the detector spoke."""
    rule: str


def _pip(name: str) -> Path:
    # The locks hold what the detectors import, which is far less than their packages ask for.
    with patch.dict(os.environ, PIP_NO_DEPS="1"):
        return installs.pip(name, HERE / "locks" / f"{name}.txt")


def _gemini() -> Path:
    lock = HERE / "locks/gemini-cli-core-0.61.0.json"
    return installs.npm("gemini-cli-core", {"@google/gemini-cli-core": "0.61.0"}, lock)


class Rival(NamedTuple):
    name: str
    install: Callable[[], Path]
    argv: Sequence[str]

    def alarms(self, agents: Sequence[Sequence[Entry]]) -> list[Alarm | None]:
        mounts = [Mount(self.install(), _RIVAL), Mount(HERE, _DRIVERS)]
        with tempfile.TemporaryDirectory(prefix="snagbench-") as folder:
            (workspace := Path(folder, "workspace")).mkdir()
            (workspace / "agents.json").write_bytes(msgspec.json.encode([*map(_steps, agents)]))
            ending = asyncio.run(_run(Job(self.argv, Path(folder), _ENV, mounts, patience=600)))
            if ending.code != 0:
                said = Path(folder, "stderr.txt").read_text(errors="replace")[-2000:]
                raise BenchError(f"the driver of {self.name} failed ({ending.how}):\n{said}")
            return msgspec.json.decode((workspace / "alarms.json").read_bytes(), type=list[Alarm | None])


_HERMES = partial(_pip, "hermes-agent-0.19.0")
RIVALS = (
    Rival("Gemini CLI", _gemini, ["node", f"{_DRIVERS}/drive_gemini.mjs", "100"]),
    Rival("OpenHands", partial(_pip, "openhands-sdk-1.58.0"), ["python3", f"{_DRIVERS}/drive_openhands.py"]),
    Rival("Hermes", _HERMES, ["python3", f"{_DRIVERS}/drive_hermes.py"]),
)
WARNINGS = Rival("Hermes, warnings too", _HERMES, ["python3", f"{_DRIVERS}/drive_hermes.py", "--warnings"])
"""A warning is added to a call's result, and stops nothing."""


async def _run(job: Job) -> Exit:
    async with SealedRun(sandboxes.choose(), job, Clock()) as run:
        return await run.wait()


def _steps(entries: Sequence[Entry]) -> list[dict[str, Any]]:
    """No rival's detector is reset by a compaction, or shown a request that failed."""
    steps: list[dict[str, Any]] = []
    before = 0
    for entry in entries:
        if isinstance(entry, Prompt):
            steps.append({"prompt": entry.text})
        elif isinstance(entry, Exchange) and (entry.turn.calls or entry.turn.stop != "error"):
            calls = [
                {"number": number, "call": call, "result": result}
                for number, (call, result) in enumerate(entry.pairs(), before + 1)
            ]
            before += len(calls)
            steps.append({"thinking": entry.turn.thinking, "text": entry.turn.text, "calls": calls})
    return steps
