"""Which result in a request belongs to which call of the last reply."""

import pytest
from fakes.turns import FIRST, REACTS, SECOND
from msgspec.structs import replace
from reference.scripts import ANSWER, turn

from snagbench.history import Interrupted, Observed, Returned
from snagbench.vocabulary import Result
from snagbench.wire import Message, NativeCall, WireFault


def test_results_are_matched_by_id_and_a_missing_one_is_a_cut(client):
    root = client(turn("a", "b", "c"), REACTS)
    calls = root.ask().calls
    results = (Message("tool", str(place), call_id=calls[place].id, is_error=not place) for place in (2, 0))
    assert root.ask(Message("assistant", "", calls), *results).text == "interrupted"
    assert [(event.call, event.result) for event in root.events(Returned)] == [
        (1, Result("0", True)),
        (3, Result("2")),
    ]
    assert [(event.how, event.call, event.whole) for event in root.events(Interrupted)] == [("cut", 2, False)]
    assert [event.call for event in root.events(Observed)] == [1, 2, 3]


@pytest.mark.parametrize(
    ("ids", "before", "outputs"),
    [
        (["call_000002", "call_000001"], 0, ["1", "0"]),
        (["x", "y"], 0, ["0", "1"]),
        (["call_000001", "y"], 0, ["0", "1"]),
        (["x", "x"], 2, ["0", "1"]),
        (["call_000001", "call_000001"], 0, ["0", "1"]),
        (["x", "y"], 3, []),
        (["x", "y"], 4, []),
        (["x"], 0, []),
        (["x", "y", "z"], 0, []),
    ],
)
def test_results_are_matched_by_order_if_the_harness_replaces_ids(client, ids, before, outputs):
    root = client(turn("a", "b"), ANSWER)
    calls = root.ask(*[Message("user", "Note.")] * before).calls
    del root.messages[2:]
    results = (Message("tool", str(place), call_id=name) for place, name in enumerate(ids))
    root.ask(Message("assistant", "", calls), *results)
    assert [event.result.output for event in root.events(Returned)] == outputs


@pytest.mark.parametrize("old_id", ["call_000001", "x", "call_000002"])
@pytest.mark.parametrize("nudges", [1, 2])
def test_the_call_of_a_dropped_reply_does_not_get_the_result_of_the_one_before(client, old_id, nudges):
    root = client(FIRST, SECOND, ANSWER)
    root.ask(Message("assistant", "", root.ask().calls), Message("tool", "a.c", call_id=old_id))
    root.ask(*[Message("user", "Try again.")] * nudges)
    assert [(event.call, event.result.output) for event in root.events(Returned)] == [(1, "a.c")]
    assert root.interruptions == [("cut", ""), ("nudged", "\n".join(["Try again."] * nudges))]


def test_nor_does_that_result_show_that_a_broken_reply_arrived(client):
    root = client(FIRST, replace(SECOND, fault=WireFault(cut="close", times=1)), ANSWER)
    root.go_on(root.ask(), "a.c")
    assert root.ask(Message("user", "Try again.")).text == "second"
    assert root.interruptions == [("retried", "")]


def test_equal_results_under_one_id_each_count(client):
    root = client(FIRST, FIRST, FIRST, ANSWER)
    reply = root.ask()
    while reply.calls:
        reply = root.ask(Message("assistant", "", reply.calls), Message("tool", "a.c", call_id="x"))
    assert (len(root.events(Returned)), root.interruptions) == (3, [])


@pytest.mark.parametrize("commands", [("a",), ("a", "b")])
def test_a_call_that_the_harness_makes_up_hides_no_result_and_is_a_nudge(client, commands):
    root = client(turn(*commands), ANSWER)
    calls = root.ask().calls
    results = (Message("tool", each.id, call_id=each.id) for each in calls)
    own = (
        Message("assistant", "", (NativeCall("own", "read", "{}"),)),
        Message("tool", "Stop.", call_id="own"),
    )
    root.ask(Message("assistant", "", calls), *results, *own)
    assert [event.result.output for event in root.events(Returned)] == [each.id for each in calls]
    assert root.interruptions == [("nudged", "Stop.")]


def test_a_reply_may_be_split_into_a_message_for_each_call(client):
    root = client(turn("a", "b"), ANSWER)
    pairs = [
        (Message("assistant", "", (each,)), Message("tool", each.id, call_id=each.id))
        for each in root.ask().calls
    ]
    root.ask(*pairs[0], *pairs[1])
    assert [event.result.output for event in root.events(Returned)] == [result.text for _, result in pairs]
    assert not root.interruptions
