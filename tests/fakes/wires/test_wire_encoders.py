import json

import pytest
from fakes.wires.wire_kit import REPLY, WIRES, body, new_wire, read
from hypothesis import given, settings
from hypothesis import strategies as st
from snagbench.fakes.chunks import splitter, strike

from snagbench.wire import NativeCall, Reply

each_wire = pytest.mark.parametrize("wire", WIRES)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=50)

texts = st.text(max_size=120) | st.sampled_from(["\n\ndata: [DONE]\n\n", "😀" * 70, "a\r\u2028\x85b"])
calls = st.lists(texts, max_size=3).map(
    lambda commands: tuple(
        NativeCall(
            f"call_{index}", "bash", json.dumps({"c": text}, ensure_ascii=False, separators=(",", ":"))
        )
        for index, text in enumerate(commands)
    )
)
replies = st.builds(Reply, texts, texts, calls, st.booleans())
seeds = st.integers(-(2**63), 2**63)


def events(wire, reply, seed):
    instance = new_wire(wire)
    return instance.stream(read(instance, wire, body(wire)), reply, splitter(seed, reply, 1))


def joined(some):
    return b"".join(event.data for event in some)


@each_wire
@seeded
@given(reply=replies, seed=seeds)
def test_any_reply_survives_both_encodings(wire, reply, seed):
    instance = new_wire(wire)
    stream = events(wire, reply, seed)
    assert instance.read_reply(joined(stream), True) == reply
    assert instance.read_reply(instance.whole(read(instance, wire, body(wire)), reply), False) == reply
    assert all(event.data.decode().endswith(("\n\n", "\r\n\r\n")) for event in stream)


@each_wire
@seeded
@given(reply=replies, seed=seeds)
def test_a_fault_anywhere_leaves_any_reply_unfinished(wire, reply, seed):
    instance, stream = new_wire(wire), events(wire, reply, seed)
    positions = [strike(stream, at) for at in ("start", "thinking", "text", "arguments", "end")]
    assert positions == sorted(positions)
    assert not any(event.delta for event in stream[: positions[0]])
    assert not any(event.delta for event in stream[positions[-1] :])
    for position in positions:
        sent = stream[:position]
        assert instance.read_reply(joined(sent), True) is None
        assert instance.read_reply(joined(sent) + instance.error_event("busy", sent), True) is None


@each_wire
@seeded
@given(seed=seeds)
def test_a_fault_in_a_part_strikes_between_two_of_its_deltas(wire, seed):
    stream = events(wire, REPLY, seed)
    for at in ("thinking", "text") if wire == "gemini" else ("thinking", "text", "arguments"):
        position = strike(stream, at)
        assert [(event.place, event.delta) for event in stream[position - 1 : position + 1]] == [
            (at, True)
        ] * 2


def test_chat_chunks_have_a_null_usage_until_the_last_when_usage_is_asked_for():
    instance = new_wire("openai-chat")
    request = read(instance, "openai-chat", body("openai-chat") | {"stream_options": {"include_usage": True}})
    *chunks, last, _ = joined(instance.stream(request, REPLY, splitter(1, REPLY, 1))).split(b"data: ")[1:]
    assert {json.loads(chunk)["usage"] for chunk in chunks} == {None}
    assert json.loads(last)["usage"]["total_tokens"] == 150


@each_wire
def test_the_seed_alone_moves_the_cuts(wire):
    assert events(wire, REPLY, 1) == events(wire, REPLY, 1)
    assert len({joined(events(wire, REPLY, seed)) for seed in range(8)}) == 8
