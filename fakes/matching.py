"""Finding, in a request, the results of the calls in the model's last reply.

Throughout, `asked` is the request before, and `ids` are those of the reply's calls.
"""

from collections import Counter
from collections.abc import Sequence

from snagbench.verdicts import retention
from snagbench.wire import Message


def results(
    messages: Sequence[Message], asked: Sequence[Message], ids: Sequence[str]
) -> list[Message | None]:
    """The result of each call, or None where it has none."""
    new = _new_results(messages[: _own_start(messages, asked, ids)], asked)
    by_id = {message.call_id: message for message in new}
    # Some harnesses and protocols replace call ids, and calls may share one. Then only the order is left.
    by_order = set(ids) != set(by_id) or len(by_id) < len(ids)
    if len(new) == len(ids) and by_order and len(messages) > len(asked):
        return [*new]
    # A harness may split the reply, and put a result between its parts.
    earlier = {each.call_id: each for each in messages[len(asked) :] if each.role == "tool"}
    return [by_id.get(call_id) or earlier.get(call_id) for call_id in ids]


def of_made_up_calls(messages: Sequence[Message], asked: Sequence[Message], ids: Sequence[str]) -> list[str]:
    """The results of calls that the harness has added after the reply."""
    return [each.text for each in messages[_own_start(messages, asked, ids) :] if each.role == "tool"]


def in_summary(
    messages: Sequence[Message], asked: Sequence[Message], ids: Sequence[str]
) -> dict[str, Message]:
    """The results that a request for a summary holds, by id."""
    # An earlier turn may have used the same id.
    new = (_result_ids(messages) - _result_ids(asked)).keys() & ids
    return {each.call_id: each for each in messages if each.role == "tool" and each.call_id in new}


def _own_start(messages: Sequence[Message], asked: Sequence[Message], ids: Sequence[str]) -> int:
    """Where the calls begin that the harness has made up."""
    start = len(messages)
    for index in range(len(messages) - 1, len(asked) - 1, -1):
        if any(call.id in ids for call in messages[index].calls):
            return start
        if messages[index].calls:
            start = index
    return len(messages)


def _result_ids(messages: Sequence[Message]) -> Counter[str]:
    return Counter(each.call_id for each in messages if each.role == "tool")


def _new_results(messages: Sequence[Message], asked: Sequence[Message]) -> list[Message]:
    """The results after the model's last reply, unless they are those of the request before.

    They are if the conversation has grown and has no more replies: the harness dropped the last, and nudged.
    """
    now, before = (
        [each for each in retention.tail(some) if each.role == "tool"] for some in (messages, asked)
    )
    if now != before or len(messages) <= len(asked):
        return now
    replies, replies_before = (sum(each.role == "assistant" for each in some) for some in (messages, asked))
    return now if replies > replies_before else []
