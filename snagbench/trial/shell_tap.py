"""The shell tap: each bash that reads BASH_ENV reports its script here, and in a replay is told what to print."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from snagbench.sandboxes.job import Mount
from snagbench.support.clock import Clock
from snagbench.trial.shells import TAP_MARK, Shells
from snagbench.trial.spelling import runs
from snagbench.vocabulary import Result

PORT = 8401
MOUNT = Mount(Path(__file__).with_suffix(".sh"), "/opt/snagbench/shell_tap.sh")
# A top-level bash whose input is a socket takes itself for a remote shell, and ignores BASH_ENV.
ENV = {"BASH_ENV": MOUNT.target, "SHLVL": "1"}

_STAND_IN = "bash $_recording"


class ShellTap:
    def __init__(self, clock: Clock, shells: Shells) -> None:
        self._clock = clock
        self._shells = shells
        self._failure: Exception | None = None

    def _replay(self, script: str, command: str, recorded: Result) -> bytes:
        """Only the command is replaced. Whatever a mitigation put round it runs, and may spoil the result."""
        output, code = recorded.output.encode(), recorded.exit_code or 0
        before, found, after = script.rpartition(command)
        wrapper = b""
        bare = self._shells.command_in(script) == script
        if found and (before or after) and bare and runs(before + found, found):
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

    def _answer(self, report: str) -> bytes:
        pid, _, script = report.removeprefix(TAP_MARK.decode()).partition(" ")
        call = self._shells.claim(script, int(pid))
        if call and call.recorded:
            return self._replay(script, call.command or script, call.recorded)
        return b"run\n" if call else b"pass\n"
