import asyncio

import pytest
from fakes.wires.wire_kit import REPLY, WIRES, serving
from msgspec.structs import replace

from snagbench.wire import Answer, NativeCall, Reply, WireFault

each_wire = pytest.mark.parametrize("wire", WIRES)
both_ways = pytest.mark.parametrize("stream", [True, False], ids=["streamed", "whole"])


@pytest.fixture
def with_sdk(monkeypatch):
    # The SDKs take seconds to import, which collection shouldn't pay for.
    from fakes.wires.wire_sdks import SDKS

    monkeypatch.setenv("no_proxy", "*")

    def run(wire, answer, use):
        async def main():
            async with serving(wire, answer) as fake:
                sdk = SDKS[wire](fake.url)
                with sdk.client:
                    await asyncio.to_thread(use, sdk, fake.model)

        asyncio.run(main())

    return run


@each_wire
@both_ways
def test_a_reply_reaches_the_sdk_and_comes_back_as_one_message(with_sdk, wire, stream):
    def use(sdk, model):
        assert sdk.turn(stream) == REPLY
        model.next = Answer(Reply(text="Cut sho", length_stop=True, input_tokens=5, output_tokens=2))
        assert sdk.turn(stream) == model.next.reply
        request = model.requests[1]
        assert [(m.role, m.text, m.call_id) for m in request.messages] == [
            ("system", "Be brief.", ""),
            ("user", "hello", ""),
            ("assistant", REPLY.text, ""),
            ("tool", "ok", "call_1"),
            ("tool", "ok", "call_2"),
        ]
        assert (request.messages[2].thinking, request.messages[2].calls) == (REPLY.thinking, REPLY.calls)
        assert request.tools == {"bash": {"type": "object", "properties": {"command": {"type": "string"}}}}
        assert (request.model, request.stream) == ("m", stream)

    with_sdk(wire, Answer(REPLY), use)


@each_wire
@both_ways
def test_errors_are_ones_that_the_sdk_knows(with_sdk, wire, stream):
    def use(sdk, model):
        for status in (400, 429, 503):
            model.next = Answer(REPLY, WireFault(status=status, message="no luck", retry_after=7))
            with pytest.raises(sdk.errors, match="no luck") as caught:
                sdk.turn(stream)
            assert caught.value.response.status_code == status
            assert caught.value.response.headers["retry-after"] == "7"
        for at in ("start", "text", "end"):
            model.next = Answer(REPLY, WireFault(error=True, at=at, message="too busy"))
            with pytest.raises(sdk.errors, match="too busy"):
                sdk.turn(stream)

    with_sdk(wire, None, use)


@each_wire
@both_ways
def test_heartbeats_and_model_time_leave_the_reply_as_it_was(with_sdk, wire, stream):
    def use(sdk, model):
        assert sdk.turn(stream) == REPLY

    with_sdk(wire, Answer(REPLY, WireFault(at="arguments", stall=35, heartbeat=10), seconds=100), use)


@each_wire
def test_model_lists_and_token_counts_do_not_ask_the_model(with_sdk, wire):
    def use(sdk, model):
        assert sdk.models() == (["snagbench"], "x")
        if wire != "openai-chat":
            assert sdk.count("word " * 800) - sdk.count("word") == pytest.approx(1000, abs=2)
        assert model.requests == []

    with_sdk(wire, None, use)


@both_ways
def test_gemini_withholds_garbled_calls(with_sdk, stream):
    def use(sdk, model):
        assert sdk.turn(stream) == replace(REPLY, calls=())
        assert sdk.finish == "MALFORMED_FUNCTION_CALL"

    with_sdk("gemini", Answer(replace(REPLY, calls=(NativeCall("a", "bash", '{"command":"l'),))), use)


def test_responses_calls_custom_and_namespaced_tools_in_their_own_form(with_sdk):
    calls = (NativeCall("a", "patch", '{"input":"*** Begin"}'), NativeCall("b", "agents.spawn", "{}"))
    spawn = {"type": "function", "name": "spawn", "parameters": {}}
    tools = [{"type": "custom", "name": "patch"}, {"type": "local_shell"}]
    more = {"type": "namespace", "name": "agents", "description": "", "tools": [spawn]}
    history = [
        {"type": "additional_tools", "role": "developer", "tools": [more]},
        {"role": "user", "content": "x"},
    ]

    def use(sdk, model):
        with sdk.client.responses.stream(model="m", input=history, tools=tools) as events:
            patch, child = events.get_final_response().output
        assert (patch.type, patch.input) == ("custom_tool_call", "*** Begin")
        assert (child.namespace, child.name) == ("agents", "spawn")
        history.extend(item.to_dict(exclude_none=True) for item in (patch, child))
        history.append({"type": "custom_tool_call_output", "call_id": "a", "output": "done"})
        history.append({"type": "function_call_output", "call_id": "b", "output": "done"})
        sdk.client.responses.create(model="m", input=history, tools=tools)
        assert model.requests[1].messages[1].calls == calls
        assert list(model.requests[1].tools) == ["patch", "agents.spawn"]

    with_sdk("openai-responses", Answer(Reply(calls=calls)), use)
