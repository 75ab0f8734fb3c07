"""What the engine hands to the fake model, which it finds through an entry point."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from snagbench.harness import Harness
from snagbench.history import Recorder
from snagbench.script import Scenario
from snagbench.support import entry_points
from snagbench.support.clock import Clock
from snagbench.trial.shell_tap import ShellTap
from snagbench.vocabulary import Call
from snagbench.workspace import Workspace


@dataclass
class ModelContext:
    scenario: Scenario
    harness: Harness
    workspace: Workspace
    history: Recorder
    clock: Clock
    seed: int
    shells: ShellTap | None = None
    """None outside a sandbox, where only a result can show that a shell call was stopped."""
    past_fault: Callable[[], Awaitable[None]] | None = None
    """Called before the first turn after the fault is sent."""
    before_ending: Callable[[], Awaitable[None]] | None = None
    """Called before the root agent is sent a turn with no call."""
    give_up: Callable[[], None] | None = None
    """Called when the harness has asked far more often than the script can account for."""
    direct: Callable[[Call], Call] | None = None
    """Points a call at the workspace, where the harness may not have been started in it."""


class Fake(Protocol):
    def serving(
        self, *, socket: Path | None = None, port: int | None = None
    ) -> AbstractAsyncContextManager[int | None]:
        """Listen on a Unix socket or on loopback. Yields the port, if there is one."""


def fake_model(context: ModelContext) -> Fake:
    fake: Fake = entry_points.load("fakes", "model")(context)
    return fake
