"""Ground truth for shell calls: each bash in the sandbox reports its command here before running it."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from snagbench.sandboxes.job import Mount
from snagbench.support.clock import Clock
from snagbench.vocabulary import Result

PORT = 8401
MOUNT = Mount(Path(__file__).with_suffix(".sh"), "/opt/snagbench/shell_tap.sh")
# A top-level bash whose input is a socket takes itself for a remote shell, and ignores BASH_ENV.
ENV = {"BASH_ENV": MOUNT.target, "SHLVL": "1"}

_STAND_IN = "bash $_recording"
_QUOTING = str.maketrans("", "", "'\"\\")
_COMMAND_POSITION = re.compile(r"(\A|[;&|({\n]|\s-\w*c|\s--|\beval|\btimeout\s[-\w\s.=]+)\s*\Z")


@dataclass(eq=False)
class Awaited:
    command: str | None
    """None if any command will do, because the call's arguments were cut."""
    recorded: Result | None
    on_start: Callable[[], None]


def runs(script: str, command: str) -> bool:
    """Whether `script` is `command`, perhaps after a prefix or inside a wrapper, and no mere mention of it."""
    script, command = script.translate(_QUOTING), command.translate(_QUOTING).strip()
    start = script.find(command)
    while start >= 0:
        if _COMMAND_POSITION.search(script[max(0, start - 200) : start]):
            return True
        start = script.find(command, start + 1)
    return False


class ShellTap:
    def __init__(self, clock: Clock, command_in: Callable[[str], str | None]) -> None:
        self._clock = clock
        self._command_in = command_in
        self.awaited: list[Awaited] = []
        self._failure: Exception | None = None

    def claim(self, script: str) -> Awaited | None:
        """The awaited call that this shell is for. Of several, the one that accounts for most of it."""
        command = self._command_in(script)
        if command is None:
            return None
        matches = [call for call in self.awaited if call.command == command] or [
            call for call in self.awaited if call.command is None or runs(command, call.command)
        ]
        best = max(matches, key=lambda call: len(call.command or ""), default=None)
        if best:
            self.awaited.remove(best)
            best.on_start()
        return best

    def _replay(self, script: str, command: str, recorded: Result) -> bytes:
        """Only the command is replaced. Whatever a mitigation put round it runs, and may spoil the result."""
        output, code = recorded.output.encode(), recorded.exit_code or 0
        before, found, after = script.rpartition(command)
        wrapper = b""
        if found and (before or after) and self._command_in(script) == script and runs(before + found, found):
            wrapper = f"{before}{_STAND_IN} {code}{command[len(command.rstrip()) :]}{after}".encode()
        return b"replay %d %d %d\n%s%s" % (code, len(output), len(wrapper), output, wrapper)

    @asynccontextmanager
    async def listening(self, socket: Path) -> AsyncIterator[None]:
        server = await asyncio.start_unix_server(self._serve, socket, limit=4 << 20)
        try:
            yield
        finally:
            server.close()
            if self._failure:  # A call that went unseen would be judged as blocked.
                raise self._failure

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.IncompleteReadError, asyncio.LimitOverrunError, ConnectionError):
            script = await reader.readuntil(b"\0")
            try:
                with self._clock.busy():
                    writer.write(self._answer(script[:-1].decode(errors="replace")))
            except Exception as error:
                self._failure = self._failure or error
        writer.close()

    def _answer(self, script: str) -> bytes:
        call = self.claim(script)
        if call and call.recorded:
            return self._replay(script, call.command or script, call.recorded)
        return b"run\n" if call else b"pass\n"
