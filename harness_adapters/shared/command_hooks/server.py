"""The guard process that hook.bash starts and talks to. It ends when its harness does.

Bash can open a TCP connection but no Unix socket, and any user can reach a loopback port. So each side
opens with a secret from the address file, which only this user can read.
"""

import fcntl
import hmac
import json
import os
import selectors
import socket
import sys
from contextlib import suppress
from pathlib import Path

from snagbench.errors import UsageError

from .dialect import Dialect
from .dispatcher import Dispatcher, decode

_SECRET_BYTES = 16
_MOST_STRANGERS = 64
_SEND_SECONDS = 5


def main(dialect: type[Dialect]) -> None:
    """Returns once a server for this harness is listening, be it this one or one that got there first."""
    harness, address = int(sys.argv[-2]), Path(sys.argv[-1])
    try:
        address.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        turnstile = os.open(address.parent, os.O_RDONLY)
        fcntl.flock(turnstile, fcntl.LOCK_EX)
        was_there = address.exists()
        _sweep(address.parent)
        if address.exists():
            return
        server = _Server(Dispatcher(dialect, harness), harness)
        record = os.open(address, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        fcntl.flock(record, fcntl.LOCK_EX)
        if was_there:
            server.dispatcher.complaints.write(
                "the guard process had ended, and starts again with no history.\n"
            )
        if pid := os.fork():
            os.write(record, b"%d %d %s %s\n" % (pid, server.port, server.password, server.proof))
            os._exit(0)
    except (UsageError, OSError) as error:
        sys.exit(str(error))
    os.close(turnstile)
    _detach()
    server.run()
    address.unlink(missing_ok=True)


def _sweep(folder: Path) -> None:
    """Remove the addresses of servers that have ended.

    A server holds the lock on its address for as long as it lives.
    """
    for address in folder.iterdir():
        with suppress(OSError), address.open("r+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            address.unlink()


def _detach() -> None:
    """Leave the hook's output and the harness's process group.

    The harness waits for a hook's output to close, and Ctrl-C is the harness's alone.
    """
    os.setsid()
    os.chdir("/")
    nothing = os.open(os.devnull, os.O_RDWR)
    for standard in range(3):
        os.dup2(nothing, standard)


class _Server:
    def __init__(self, dispatcher: Dispatcher, harness: int) -> None:
        self.dispatcher = dispatcher
        self._harness = harness
        self.password, self.proof = (os.urandom(_SECRET_BYTES).hex().encode() for _ in range(2))
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._listener.setblocking(False)
        self.port: int = self._listener.getsockname()[1]
        self._unread: dict[socket.socket, bytearray] = {}

    def run(self) -> None:
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._listener, selectors.EVENT_READ, self._accept)
        self.dispatcher.serve(self._selector, self._harness_lives)

    def _harness_lives(self) -> bool:
        try:
            os.kill(self._harness, 0)
        except OSError:
            return False
        return True

    def _accept(self) -> None:
        strangers = [client for client, unread in self._unread.items() if len(unread) < len(self.password)]
        if len(strangers) >= _MOST_STRANGERS:
            self._hang_up(strangers[0])
        with suppress(OSError):
            client, _ = self._listener.accept()
            self._unread[client] = bytearray()
            self._selector.register(client, selectors.EVENT_READ, lambda: self._hear(client))

    def _hear(self, client: socket.socket) -> None:
        """Read from a hook, and answer once its request is whole.

        A request is the password, the payload and a zero byte. The answer is the proof and a line.
        """
        with suppress(OSError, KeyError):
            chunk = client.recv(1 << 18)
            unread, size = self._unread[client], len(self.password)
            unread += chunk
            if chunk and len(unread) < size:
                return
            if chunk and hmac.compare_digest(unread[:size], self.password):
                if not chunk.endswith(b"\0"):
                    return
                output = self.dispatcher.answer(lambda: decode(unread[size:-1]))
                client.settimeout(_SEND_SECONDS)
                client.sendall(b"%s %s\n" % (self.proof, json.dumps(output).encode() if output else b""))
        self._hang_up(client)

    def _hang_up(self, client: socket.socket) -> None:
        if self._unread.pop(client, None) is not None:
            self._selector.unregister(client)
            client.close()
