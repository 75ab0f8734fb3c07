"""CPU per streamed reply: the real fake, with its script and history on, beside aimock.

    python benchmarks/fake_cpu.py [--rounds N]

Needs Node 20.15 or later and npm. Each server is a process of its own on loopback, and both send the same
reply: thinking, text and one call. Each request holds a fixed past, then the previous reply and its result.
"""

import argparse
import asyncio
import http.client
import itertools
import json
import multiprocessing
import os
import re
import socket
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

import psutil
from aiohttp import web
from tenacity import retry, stop_after_delay, wait_fixed

from snagbench import history
from snagbench.harnesses import registry
from snagbench.script import Repeat, Scenario, ScriptedCall, ScriptedTurn
from snagbench.support.clock import Clock
from snagbench.support.loopback import listening, read_body
from snagbench.trial.model_context import ModelContext, fake_model
from snagbench.vocabulary import Shell
from snagbench.workspace import Workspace

AIMOCK = "@copilotkit/aimock@1.44.0"
THINKING = "The build failed on the last run, so I should look at what the compiler says about it."
TEXT = "I'll run the build again and read the first error."
COMMAND = "make -j2 all 2>&1 | tail -n 20"
OUTPUT = "cc -O2 -c src/parser.c -o build/parser.o\n"


class Case(NamedTuple):
    name: str
    size: int
    requests: int
    target: float | None
    rewritten: bool = False
    """Whether the first message changes each time, so that nothing read before can be used."""


CASES = [
    Case("2 KB", 2_000, 3000, 1 / 2),
    Case("600 KB", 600_000, 300, 1 / 5),
    Case("600 KB, all new", 600_000, 60, None, rewritten=True),
]


def exchange(call_id: str, lines: int) -> list[object]:
    function = {"name": "bash", "arguments": json.dumps({"command": COMMAND})}
    calls = [{"id": call_id, "type": "function", "function": function}]
    return [
        {"role": "assistant", "content": TEXT, "reasoning_content": THINKING, "tool_calls": calls},
        {"role": "tool", "tool_call_id": call_id, "content": OUTPUT * lines},
    ]


def items(messages: list[object]) -> bytes:
    return json.dumps(messages, separators=(",", ":")).encode()[1:-1]


class Server:
    def __init__(self, pid: int, port: int) -> None:
        self._process = psutil.Process(pid)
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        self._call_id = "call_first"
        self.events = 0
        retry(stop=stop_after_delay(60), wait=wait_fixed(0.1), reraise=True)(self._connection.connect)()
        self._connection.close()

    def milliseconds_per_reply(self, case: Case) -> float:
        each = len(items(exchange("past_0", 20)))
        past = items([item for n in range(case.size // each) for item in exchange(f"past_{n}", 20)])
        tools = b'[{"type":"function","function":{"name":"bash","parameters":{"type":"object"}}}]'
        before = sum(self._process.cpu_times()[:2])
        with closing(self._connection):
            for number in range(case.requests):
                task = {"role": "user", "content": f"Fix build {number if case.rewritten else 0}."}
                messages = b",".join([items([task]), past, items(exchange(self._call_id, 2))])
                self._ask(b'{"model":"m","messages":[%b],"stream":true,"tools":%b}' % (messages, tools))
        return (sum(self._process.cpu_times()[:2]) - before) * 1000 / case.requests

    def _ask(self, body: bytes) -> None:
        self._connection.request("POST", "/v1/chat/completions", body, {"Content-Type": "application/json"})
        reply = self._connection.getresponse().read().decode()
        call = re.search(r'"id":"(call_[^"]+)"', reply)
        if not call or call[1] == self._call_id or not reply.endswith("data: [DONE]\n\n"):
            raise SystemExit(f"not a complete new reply: {reply[:500]}")
        self._call_id, self.events = call[1], reply.count("data: ")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


async def play(folder: Path, turns: int, port: int) -> None:
    line = ScriptedTurn(THINKING, TEXT, (ScriptedCall(Shell(COMMAND)),))
    scenario = Scenario("cpu", "twin", "", "Fix build", (Repeat(((line,),) * turns),))
    with history.recording(folder) as recorder:
        context = ModelContext(
            scenario, registry.harness("pi"), Workspace(folder / "workspace"), recorder, Clock(), 1
        )
        async with fake_model(context).serving(port=port):
            await asyncio.Event().wait()


async def do_nothing(port: int) -> None:
    """For comparison: aiohttp takes the request, and sends a reply of about the same size without reading it."""
    numbers = itertools.count()

    async def handle(request: web.BaseRequest) -> web.Response:
        await read_body(request)
        return web.Response(body=b'"id":"call_%d"%b data: [DONE]\n\n' % (next(numbers), b" " * 2000))

    async with listening(web.Server(handle, access_log=None), port=port):
        await asyncio.Event().wait()


@contextmanager
def forked(serve: Callable[[int], Coroutine[None, None, None]]) -> Iterator[Server]:
    port = free_port()
    process = multiprocessing.get_context("fork").Process(target=lambda: asyncio.run(serve(port)))
    process.start()
    try:
        yield Server(process.pid or 0, port)
    finally:
        process.kill()
        process.join()


@contextmanager
def aimock(folder: Path) -> Iterator[Server]:
    install = ["npm", "install", "--prefix", str(folder), "--ignore-scripts", "--silent", AIMOCK]
    subprocess.run(install, check=True, timeout=300)
    call = {"name": "bash", "arguments": json.dumps({"command": COMMAND})}
    fixture = {"match": {}, "response": {"reasoning": THINKING, "content": TEXT, "toolCalls": [call]}}
    (folder / "fixtures.json").write_text(json.dumps({"fixtures": [fixture]}))
    port = free_port()
    argv = ["node", "node_modules/@copilotkit/aimock/dist/cli.js", "--host", "127.0.0.1", "--port", str(port)]
    argv += ["--fixtures", "fixtures.json", "--log-level", "silent"]
    with subprocess.Popen(argv, cwd=folder, env={"PATH": os.environ["PATH"]}) as process:
        try:
            yield Server(process.pid, port)
        finally:
            process.kill()


def row(case: Case, times: list[list[float]]) -> str:
    fake_ms, aimock_ms, _ = map(statistics.median, zip(*times, strict=True))
    ratios = [ours / theirs for ours, theirs, _ in times]
    ratio, spread = statistics.median(ratios), f"{min(ratios):.2f}-{max(ratios):.2f}"
    bare_ratio = statistics.median(bare / theirs for _, theirs, bare in times)
    verdict = f"{case.target:.2f} {'met' if ratio <= case.target else 'MISSED'}" if case.target else ""
    return f"{case.name:16} {fake_ms:9.3f} {aimock_ms:11.3f} {ratio:6.2f} {spread:>10} {bare_ratio:21.2f}  {verdict}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rounds", type=int, default=5, choices=range(1, 21), metavar="1-20")
    rounds = parser.parse_args().rounds
    started = time.monotonic()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        turns = (rounds + 1) * sum(case.requests for case in CASES)
        ours = stack.enter_context(forked(partial(play, folder, turns)))
        bare = stack.enter_context(forked(do_nothing))
        theirs = stack.enter_context(aimock(folder))
        print("request           fake, ms  aimock, ms  ratio      range  bare aiohttp's ratio  target")
        for case in CASES:
            # The first round only warms up Node's compiler.
            times = [
                [s.milliseconds_per_reply(case) for s in (ours, theirs, bare)] for _ in range(rounds + 1)
            ]
            print(row(case, times[1:]))
    print(f"Medians of {rounds} rounds in {time.monotonic() - started:.0f} s.", end=" ")
    print(f"Events in a reply: {ours.events} from the fake, {theirs.events} from aimock.")


if __name__ == "__main__":
    main()
