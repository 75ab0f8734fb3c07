"""A stand-in model, a server on loopback, and request bodies in each protocol's own form."""

import asyncio
import json
from contextlib import asynccontextmanager
from functools import wraps
from types import SimpleNamespace

import aiohttp
from snagbench.fakes.server import serve

from snagbench.support import entry_points
from snagbench.support.clock import Clock
from snagbench.wire import Answer, Incoming, NativeCall, Reply

WIRES = ["openai-chat", "openai-responses", "anthropic", "gemini"]

REPLY = Reply(
    "First look at the files, then décide. 🤔",
    'Running "both" now.\n日本語 😀',
    (
        NativeCall("call_1", "bash", '{"command":"ls -l é"}'),
        NativeCall("call_2", "bash", '{"command":"pwd"}'),
    ),
    input_tokens=120,
    output_tokens=30,
)


class StubModel:
    def __init__(self, answer):
        self.next = answer
        self.requests, self.rejections, self.hang_ups = [], [], []

    async def answer(self, request):
        self.requests.append(request)
        return self.next

    def rejected(self, reason):
        self.rejections.append(reason)

    def abandoned(self, answer):
        self.hang_ups.append(answer)


@asynccontextmanager
async def serving(wire, answer=None, *, skip=True):
    """With `skip`, the clock jumps to each deadline as it would in an idle sandbox."""
    model, clock = StubModel(answer or Answer(REPLY)), Clock()

    async def skip_idle_time():
        while True:
            await asyncio.sleep(0.001)
            if skip and not clock.working and (deadline := clock.next_deadline()):
                clock.skip(max(deadline - clock.now(), 0))

    skipper = asyncio.create_task(skip_idle_time())
    async with (
        asyncio.timeout(120),
        serve(wire, model, clock, seed=1, port=0) as port,
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as session,
    ):
        yield SimpleNamespace(model=model, clock=clock, session=session, url=f"http://127.0.0.1:{port}")
    skipper.cancel()


def in_loop(test):
    return wraps(test)(lambda **arguments: asyncio.run(test(**arguments)))


async def until(condition):
    while not condition():
        await asyncio.sleep(0.001)


def path(wire, stream=True):
    method = "streamGenerateContent" if stream else "generateContent"
    return {
        "openai-chat": "/v1/chat/completions",
        "openai-responses": "/v1/responses",
        "anthropic": "/v1/messages",
        "gemini": f"/v1beta/models/m:{method}",
    }[wire]


def body(wire, items=None, stream=True):
    items = [user(wire, "hello")] if items is None else items
    if wire == "gemini":
        return {"contents": items}
    key = "input" if wire == "openai-responses" else "messages"
    return {"model": "m", key: items, "stream": stream, "max_tokens": 100}


def user(wire, text):
    return (
        {"role": "user", "parts": [{"text": text}]} if wire == "gemini" else {"role": "user", "content": text}
    )


def call(wire, call_id, arguments='{"command":"ls"}'):
    if wire == "openai-chat":
        function = {"name": "bash", "arguments": arguments}
        return {
            "role": "assistant",
            "tool_calls": [{"id": call_id, "type": "function", "function": function}],
        }
    if wire == "openai-responses":
        return {"type": "function_call", "call_id": call_id, "name": "bash", "arguments": arguments}
    # These two carry objects, and a client that couldn't parse the arguments would send the text.
    value = json.loads(arguments) if arguments.endswith("}") else arguments
    if wire == "anthropic":
        block = {"type": "tool_use", "id": call_id, "name": "bash", "input": value}
        return {"role": "assistant", "content": [block]}
    return {"role": "model", "parts": [{"functionCall": {"id": call_id, "name": "bash", "args": value}}]}


def result(wire, call_id, text="ok"):
    response = {"id": call_id, "name": "bash", "response": {"output": text}}
    block = {"type": "tool_result", "tool_use_id": call_id, "content": text}
    return {
        "openai-chat": {"role": "tool", "tool_call_id": call_id, "content": text},
        "openai-responses": {"type": "function_call_output", "call_id": call_id, "output": text},
        "anthropic": {"role": "user", "content": [block]},
        "gemini": {"role": "user", "parts": [{"functionResponse": response}]},
    }[wire]


def new_wire(wire, strict=True):
    return entry_points.load("wires", wire)(strict)


def read(instance, wire, payload, stream=True):
    data = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
    return instance.read(Incoming("POST", path(wire, stream), {}, data))
