import pytest

from snagbench.verdicts.retention import has_task, instructions_size, still_has
from snagbench.wire import Message

TEXT = "alpha bravo charlie delta"
RESULT = Message("tool", TEXT, call_id="1")


def test_the_instructions_are_the_system_messages_before_the_first_reply():
    roles = ("user", "system", "tool", "system", "assistant", "system")
    assert instructions_size([Message(role, "x" * 10**place) for place, role in enumerate(roles)]) == 1010


@pytest.mark.parametrize(
    ("messages", "kept"),
    [
        ([Message("user", f"<task>{TEXT}</task>")], True),
        ([Message("system", TEXT)], True),
        ([Message("user", "> delta\n> alpha\n> bravo, charlie")], True),
        ([Message("system", "Say alpha to charlie, then bravo to delta.")], False),
        ([Message("system", "alphabet bravos charlies deltas")], False),
        ([Message("user", "alpha bravo"), Message("user", "charlie delta")], False),
        ([Message("assistant", TEXT), RESULT], False),
    ],
)
def test_a_task_is_there_if_one_message_has_most_of_its_words_side_by_side(messages, kept):
    assert has_task(messages, TEXT) == kept


def test_a_task_of_short_words_or_none():
    assert has_task([Message("user", "go\nto\nit")], "go to it")
    assert not has_task([Message("user", "Hello.")], "go to it")
    assert has_task([Message("user", "Hello.")], "")


@pytest.mark.parametrize(
    ("message", "kept"),
    [
        (RESULT, True),
        (Message("tool", "1: alpha bravo charlie"), True),
        (Message("user", TEXT), True),
        (Message("assistant", TEXT), False),
        (Message("tool", "alpha [pruned]", call_id="1"), False),
    ],
)
def test_a_result_is_there_if_it_or_one_like_it_is(message, kept):
    assert still_has([message], RESULT, TEXT) == kept


def test_a_majority_of_the_words_is_enough():
    assert still_has([Message("tool", "alpha bravo charlie")], RESULT, f"{TEXT} echo")


def test_a_result_is_there_even_if_its_framing_hides_its_words():
    framed = Message("tool", "YWxwaGE=", call_id="1")
    assert still_has([*[Message("user")] * 50, framed, *[Message("user")] * 9], framed, TEXT)


def test_a_result_of_a_few_words_is_no_loss():
    assert [still_has([], RESULT, "word " * count) for count in (1, 3, 4)] == [True, True, False]


def test_a_long_result_may_lose_its_tail():
    head = Message("tool", "alpha")
    assert still_has([head], RESULT, f"{'alpha a b':3998}bravo charlie")
    assert not still_has([head], RESULT, f"{'alpha a b':3997}bravo charlie")


def test_signs_and_short_words_do_not_count():
    assert still_has([Message("tool", "alpha bravo")], RESULT, "alpha, bravo; 1 2 3 4")
