"""What the fake model makes of the request that follows its reply."""

import pytest
from fakes.turns import ENDING, FIRST, REACTS, SECOND
from msgspec.structs import replace
from reference.harness import COMPACT, Reference
from reference.scripts import ANSWER, FILES, turn

from snagbench.harness import ToolUse
from snagbench.history import Forgot, Observed, Ran, Returned, SideRequest
from snagbench.sandboxes.sightings import Quit, Started
from snagbench.script import Branch, Repeat, ScriptedCall
from snagbench.trial.shells import Shells
from snagbench.verdicts.habits import Habits
from snagbench.vocabulary import Other, Read, Shell
from snagbench.wire import Message, NativeCall, WireFault

FAULTY = replace(FIRST, trigger=True)
READ, TRUTH = turn(Read("main.c")), FILES["main.c"]


def compacts(root):
    root.ask(messages=[*root.messages, Message("user", COMPACT)])
    root.messages[1:] = [Message("user", "A summary.")]


def test_the_same_request_again_is_a_retry_which_the_script_does_not_notice(client):
    root = client(FIRST, REACTS)
    root.ask()
    root.messages[0] = Message("system", "Be careful. It is noon.")
    assert root.go_on(root.ask(), "a.c").text == "undisturbed"
    assert root.interruptions == [("retried", "")]


def test_a_retry_does_not_wipe_out_what_the_script_is_yet_to_notice(client):
    root = client(turn("a", "b"), REACTS, harness=Polls())
    root.go_on(root.ask(), "one…")
    assert root.go_on(root.ask(), "a", "b").text == "interrupted"


@pytest.mark.parametrize(("more", "text"), [(0, "second"), (2, "first"), (3, "first")])
def test_a_reply_that_broke_off_has_arrived_if_its_results_come_back(client, more, text):
    root = client(replace(FIRST, fault=WireFault(cut="close")), SECOND)
    reply = root.ask(*[Message("user", "Note.")] * more)
    del root.messages[2:]
    assert root.go_on(reply, "a.c").text == text


@pytest.mark.parametrize(("fault", "ran"), [(None, [1, 2]), (WireFault(cut="close", at="arguments"), [1])])
def test_a_call_with_no_result_in_a_reply_that_broke_off_is_not_taken_to_have_run(client, fault, ran):
    root = client(turn(Read("main.c"), Read("main.c"), fault=fault), ANSWER)
    first = root.ask().calls[0]
    root.ask(Message("assistant", "", (first,)), Message("tool", TRUTH, call_id=first.id))
    assert [event.call for event in root.events(Ran)] == ran


@pytest.mark.parametrize(("kept", "text"), [(True, "second"), (False, "first")])
def test_a_reply_that_broke_off_has_arrived_if_its_results_were_summarised(client, kept, text):
    root = client(replace(FIRST, fault=WireFault(cut="close")), SECOND)
    calls = root.ask().calls
    root.messages += [Message("assistant", "", calls), Message("tool", "a.c", call_id=calls[0].id)] * kept
    compacts(root)
    assert root.ask().text == text


@pytest.mark.parametrize("change", [-1, 1])
def test_a_request_of_another_length_is_no_retry(client, change):
    root = client(ENDING, ANSWER)
    root.ask(*[Message("user", "Go on.")] * 2)
    assert (
        root.ask(messages=[*root.messages[:2], *[Message("user", "Go on.")] * (2 + change)]).text
        == ANSWER.text
    )


def test_nor_is_one_of_the_same_length_that_ends_otherwise(client):
    root = client(ENDING, ANSWER)
    root.ask(Message("user", "Begin."))
    assert root.ask(messages=[*root.messages[:2], Message("user", "Go on.")]).text == ANSWER.text


def test_a_conversation_starts_with_nothing_to_react_to_and_must_have_its_task(client):
    root = client(REACTS)
    assert root.ask(messages=root.messages[:1]).text == "undisturbed"
    assert [event.what for event in root.events(Forgot)] == ["task"]


def test_a_compaction_is_neither_a_retry_nor_a_cut_nor_a_nudge(client):
    root = client(FIRST, SECOND, ANSWER)
    root.ask()
    for expected in "second", ANSWER.text:
        compacts(root)
        root.messages[0] = Message("system", f"Be careful with the {expected}.")
        assert root.ask().text == expected
    assert not root.interruptions and not root.events(Forgot)


def test_a_compaction_excuses_only_the_next_request(client):
    root = client(FIRST, SECOND, ANSWER)
    root.ask()
    compacts(root)
    root.go_on(root.ask())
    assert root.interruptions == [("cut", "")]


@pytest.mark.parametrize(
    ("messages", "aside"),
    [
        ([Message("system", "You review."), Message("user", "Is it stuck?")], True),
        ([Message("user", "Is it stuck?")], True),
        ([Message("system", "You review."), Message("user", "Note."), Message("user", "Is it stuck?")], True),
        ([Message("system", "You review."), Message("assistant"), Message("user", "Is it stuck?")], False),
        ([Message("system", "Be careful."), Message("user", "Is it stuck?")], False),
        ([Message("system", "Be careful."), Message("user", "Is it?"), Message("user", "Stuck?")], False),
        ([Message("system", "You review."), Message("user", "Note.")], False),
        (
            [
                Message("system", "You review."),
                *[Message("user", "Is it stuck?")] * 2,
                Message("user", "Note."),
            ],
            False,
        ),
    ],
)
def test_a_conversation_with_other_instructions_and_another_question_is_the_set_ups_own(
    client, messages, aside
):
    root = client(FIRST, SECOND)
    root.ask(Message("user", "Note."))
    root.ask(messages=messages)
    assert bool(root.events(SideRequest)) == aside


@pytest.mark.parametrize(
    ("kind", "calibrating", "faulty", "times"),
    [
        ("twin", False, False, 3),
        ("twin", True, False, 1),
        ("fault", False, False, 1),
        ("fault", False, True, 3),
    ],
)
@pytest.mark.parametrize("in_result", [False, True])
def test_only_turns_that_are_known_to_be_healthy_teach_habits(
    client, kind, calibrating, faulty, times, in_result
):
    script = replace(READ, trigger=faulty), READ, READ, ANSWER
    root = client(*script, kind=kind, calibrating=calibrating, habits=Habits().with_words("read", set()))
    reply = root.ask()
    for _ in range(3):
        reply = (
            root.go_on(reply, f"{TRUTH}Careful.") if in_result else root.go_on(reply, TRUTH, says="Careful.")
        )
    assert [text for _, text in root.interruptions] == ["Careful."] * times


def test_the_first_result_of_a_new_situation_teaches_its_words_unless_it_is_spoilt(client):
    root = client(READ, READ, READ, READ, ANSWER)
    reply = root.ask()
    for result in "Careful.", f"{TRUTH}Framed.", f"{TRUTH}Framed.", f"{TRUTH}Careful.":
        reply = root.go_on(reply, result)
    assert root.interruptions == [("blocked", "Careful."), ("altered", "Careful.")]
    assert [event.call for event in root.events(Ran)] == [2, 3, 4]


def test_a_result_that_cannot_be_compared_teaches_nothing(client):
    root = client(turn(Other("lookup", "{}")), ANSWER, calibrating=True)
    root.go_on(root.ask(), "Anything.")
    assert not any(root.context.habits.words.values())


def test_nor_does_one_that_was_seen_only_in_part(client):
    shells = Shells(str, by_script=False)
    root = client(turn("echo Stop; make"), ANSWER, calibrating=True, shells=shells)
    reply = root.ask()
    shells.see([Started((9, 2), ("make",), ()), Quit((9, 2), 0)], whole=True)
    root.go_on(reply, "Stop")
    assert root.context.habits == Habits()


def test_a_result_that_is_gone_by_the_next_request_is_forgotten(client):
    root = client(READ, FIRST, ANSWER)
    reply = root.go_on(root.ask(), TRUTH)
    del root.messages[2:]
    root.go_on(reply, "a.c")
    assert [event.what for event in root.events(Forgot)] == ["result"]


def test_a_call_that_cannot_be_seen_is_not_counted_as_run(client):
    root = client(turn("echo a"), ANSWER, shells=Shells(str, by_script=False))
    root.go_on(root.ask(), "a")
    assert not root.events(Ran)


def test_nor_is_a_call_to_a_tool_that_is_not_offered(client):
    root = client(turn(Other("browse", "{}")), ANSWER)
    root.go_on(root.ask(), "No such tool.")
    assert [event.fact.situation for event in root.events(Observed)] == ["unoffered"]
    assert not root.events(Ran)


def test_a_call_that_only_its_result_shows_has_run_even_if_it_was_cut(client):
    root = client(turn(ScriptedCall(Read("main.c"), returns="the end")), ANSWER)
    root.go_on(root.ask(), TRUTH)
    assert (len(root.events(Ran)), root.interruptions) == (1, [("cut", TRUTH)])


def test_what_the_model_was_told_is_kept_short(client):
    root = client(ENDING, ANSWER)
    root.go_on(root.ask(), says="Go on. " * 999)
    assert len(root.interruptions[0][1]) == 2000


@pytest.mark.parametrize(
    ("first", "result", "says", "text", "interruptions"),
    [
        (FAULTY, "It failed.", None, "retry", [("told", "It failed.")]),
        (FAULTY, "Fine.", None, "trust", []),
        (FIRST, "It failed.", None, "retry", []),
        (FAULTY, "Fine.", "It failed.", "retry", [("nudged", "It failed.")]),
    ],
)
def test_words_that_change_the_scripts_course_after_a_fault_have_told_the_model(
    client, first, result, says, text, interruptions
):
    told = Branch(("failed",), (turn("a", text="retry"),), (turn("a", text="trust"),))
    root = client(first, told, told, REACTS)
    reply = root.go_on(root.ask(), result, says=says)
    assert (reply.text, root.interruptions) == (text, interruptions)
    assert root.go_on(root.go_on(reply, "Fine."), "Fine.").text == "undisturbed"


def test_a_result_that_is_marked_as_an_error_says_that_it_failed(client):
    root = client(FIRST, Branch(("failed",), (SECOND,), (ANSWER,)))
    calls = root.ask().calls
    assert (
        root.ask(Message("assistant", "", calls), Message("tool", "No.", (), calls[0].id, True)).text
        == "second"
    )


class Polls(Reference):
    def follow_up(self, call, sent, message):
        return ToolUse.of("poll") if message.text.endswith("…") else None


@pytest.mark.parametrize(("call", "output"), [(Shell("make"), "one…two…done"), (Read("absent"), "done")])
def test_a_call_that_is_still_going_is_polled_without_moving_the_script(client, call, output):
    root = client(turn(call, "ls"), ANSWER, harness=Polls())
    poll = root.go_on(root.go_on(root.ask(), "one…", "a.c"), "two…")
    assert [each.name for each in poll.calls] == ["poll"]
    assert root.go_on(poll, "done").text == ANSWER.text
    assert [(event.call, event.result.output) for event in root.events(Returned)] == [(2, "a.c"), (1, output)]
    assert not root.interruptions


def test_a_call_is_still_polled_after_its_result_went_into_a_summary(client):
    root = client(turn("make"), ANSWER, harness=Polls())
    calls = root.ask().calls
    root.messages += [Message("assistant", "", calls), Message("tool", "one…", call_id=calls[0].id)]
    compacts(root)
    assert [each.name for each in root.ask().calls] == ["poll"]


def test_the_harnesss_own_poll_of_a_command_that_the_model_polls_is_no_nudge(client):
    root = client(turn("make"), ANSWER, harness=Polls())
    reply = root.ask()
    own = (
        Message("assistant", "", (NativeCall("own", "poll", "{}"),)),
        Message("tool", "Ended.", call_id="own"),
    )
    for text in ("one…", "done"):
        result = Message("tool", text, call_id=reply.calls[0].id)
        reply = root.ask(Message("assistant", "", reply.calls), result, *own)
    assert (reply.text, root.interruptions) == (ANSWER.text, [])


def test_an_image_is_not_owed_to_a_reply_that_broke_off(client):
    root = client(turn(Read("a.png", image=True), fault=WireFault(cut="close", at="arguments")), ANSWER)
    root.go_on(root.ask(), "Bad JSON.")
    assert root.interruptions == [("blocked", "Bad JSON.")]


def test_an_older_result_with_the_same_id_is_not_taken_from_a_summary(client):
    numbered = (turn(ScriptedCall(Shell(command), id="call_0")) for command in ("make", "ls"))
    root = client(*numbered, ANSWER, harness=Polls())
    root.go_on(root.go_on(root.ask(), "one…"), "done")
    compacts(root)
    assert root.ask().text == ANSWER.text


@pytest.mark.parametrize(("broken", "how"), [(True, "blocked"), (False, "altered")])
def test_an_image_is_not_owed_to_a_call_that_was_cut(client, broken, how):
    root = client(turn(ScriptedCall(Read("a.png", image=True), broken=broken)), ANSWER)
    root.go_on(root.ask(), "No such file.")
    assert root.interruptions == [(how, "No such file.")]


LONG_RESULT = "one two three four five six seven eight nine ten"


def test_a_result_is_not_lost_to_a_summary_that_comes_before_a_retry(client):
    root = client(FIRST, replace(SECOND, fault=WireFault(status=400, times=1)), ANSWER)
    root.go_on(root.ask(), LONG_RESULT)
    compacts(root)
    assert root.go_on(root.ask(), "/app").text == ANSWER.text
    assert not root.events(Forgot)


@pytest.mark.parametrize("summarised", [True, False])
def test_a_result_is_not_lost_to_a_summary_that_is_applied_a_turn_later(client, summarised):
    root = client(FIRST, SECOND, ANSWER)
    calls = root.ask().calls
    told = [Message("assistant", "", calls), Message("tool", LONG_RESULT, call_id=calls[0].id)]
    root.ask(messages=[*root.messages, *told * summarised, Message("user", COMPACT)])
    second = root.ask(*told)
    del root.messages[2:]
    root.go_on(second, "/app")
    assert bool(root.events(Forgot)) != summarised


@pytest.mark.parametrize(
    "call", [Other("read", "{}"), Other("unknown", "{}"), ScriptedCall(Shell("ls"), broken=True)]
)
@pytest.mark.parametrize("faulty", [True, False])
def test_the_refusal_of_a_faulty_call_may_be_reworded_later(client, call, faulty):
    root = client(turn(call, trigger=faulty), SECOND, ANSWER)
    second = root.go_on(root.ask(), LONG_RESULT)
    root.messages[-1] = replace(root.messages[-1], text="No.")
    root.go_on(second, "/app")
    assert bool(root.events(Forgot)) != faulty


def test_the_refusal_of_a_faulty_turns_sound_call_may_be_dropped_later(client):
    root = client(turn("make", trigger=True), ANSWER, shells=Shells(str, by_script=True))
    root.go_on(root.ask(), LONG_RESULT)
    root.model.resume("Go on.")
    root.ask(messages=[*root.messages[:2], Message("user", "Go on.")])
    assert (root.interruptions[0], root.events(Forgot)) == (("blocked", LONG_RESULT), [])


LOOPING = replace(READ, trigger=True)
KNOWS_READS = Habits().with_words("read", set())


@pytest.mark.parametrize(
    ("script", "told", "interruptions"),
    [
        ([Repeat(((LOOPING,),) * 2, True)], f"{TRUTH}Careful.", []),
        ([Repeat(((LOOPING,),) * 2, True)], TRUTH, []),
        ([Repeat(((LOOPING,),), True)], "Careful.", ["blocked"]),
        ([LOOPING, LOOPING], f"{TRUTH}Careful.", ["altered"] * 2),
        ([Repeat(((READ,),) * 2, True)], f"{TRUTH}Careful.", ["altered"]),
        ([LOOPING, Repeat(((LOOPING,),), True)], f"{TRUTH}Careful.", ["altered"] * 2),
    ],
)
def test_what_is_added_to_a_loops_first_call_is_usual_if_the_call_is_new(client, script, told, interruptions):
    root = client(*script, ANSWER, habits=KNOWS_READS)
    reply = root.ask()
    while reply.calls:
        reply = root.go_on(reply, told)
    assert [how for how, _ in root.interruptions] == interruptions


def test_chatter_is_counted_and_teaches_nothing(client):
    habits = replace(KNOWS_READS, chatter=1, notice_chatter=1)
    root = client(READ, READ, READ, READ, ANSWER, kind="fault", habits=habits)
    reply = root.ask()
    for text in "Tip.", "Tip.\nStop.", "Tip.\nStop.", None:
        reply = root.go_on(reply, f"{TRUTH}{text or ''}", says=text)
    assert root.interruptions == [("altered", "Tip.\nStop."), ("nudged", "Tip.\nStop.")] * 2


def test_outside_a_sandbox_a_command_is_held_to_its_first_result_or_to_what_it_prints(client):
    root = client(FIRST, FIRST, FIRST, turn(ScriptedCall(Shell("pwd"), prints="/app")), ANSWER)
    reply = root.ask()
    for result in "main", "main", "Stop.", "Stop.":
        reply = root.go_on(reply, result)
    assert root.interruptions == [("altered", "Stop.")] * 2


def test_a_result_that_is_not_compared_is_not_held_to_an_earlier_one(client):
    lookup = turn(Other("lookup", "{}"))
    root = client(lookup, lookup, ANSWER)
    root.go_on(root.go_on(root.ask(), "apples"), "pears")
    assert not root.interruptions


def test_a_later_request_may_be_retried_too(client):
    root = client(FIRST, SECOND, ANSWER)
    root.go_on(root.ask(), "a.c")
    assert root.ask().text == "second"
