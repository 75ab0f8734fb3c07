"""Whose request it is, what it is for, and what the script answers."""

import pytest
from msgspec.structs import replace
from reference.harness import COMPACT, TOOLS, Reference
from reference.scripts import ANSWER, TASK, turn
from snagbench.fakes import model

from snagbench.harness import ToolUse
from snagbench.history import Abandoned, Answered, Observed, Offered, Ran, Rejected, SideRequest
from snagbench.script import ScriptedCall, ScriptedSummary, ScriptedTurn
from snagbench.trial.keyboard import Keyboard
from snagbench.vocabulary import Delegate, Other, Shell, Turn, Write
from snagbench.wire import Message, NativeCall, WireFault

FIRST, SECOND = turn("ls", text="first"), turn("pwd", text="second")
FOREIGN = {"verdict": {}}


def delegates(task, *script):
    return ScriptedCall(Delegate(task), script=(*script, replace(ANSWER, text=f"{task} is done")))


def test_a_servers_slip_does_not_come_again_in_a_retry(client):
    root = client(ScriptedTurn(finish="calls"), replace(FIRST, finish="stop", bends=("no-id",)))
    replies = [root.ask() for _ in range(3)]
    assert [(each.text, each.finish, each.bends) for each in replies] == [
        ("", "calls", ()),
        ("first", "stop", ("no-id",)),
        ("first", None, ()),
    ]


def test_a_retry_may_go_back_to_the_turns_first_request(client):
    root = client(replace(FIRST, finish="none", fault=WireFault(cut="reset", times=1)), SECOND)
    opening = list(root.messages)
    root.ask()
    root.ask(Message("assistant", "fir"), Message("user", "Go on from there."))
    root.messages[:] = opening
    assert (root.ask().text, root.interruptions) == ("first", [("retried", "")] * 2)


@pytest.mark.parametrize("resumed", [False, True])
def test_the_request_for_a_summary_of_a_full_context_is_as_full(client, resumed):
    root = client(replace(FIRST, context_share=0.9))
    root.ask()
    if resumed:
        root.model.resume("Go on.")
    assert root.ask(Message("user", COMPACT)).input_tokens == 180_000


def test_a_turn_is_sent_and_recorded(client):
    raw, files = (
        ScriptedCall(Other("lookup", "{}"), id="mine"),
        ScriptedCall(Shell("ls"), files={"new": "text"}),
    )
    root = client(turn(files, raw, thinking="Hm.", text="Look.", seconds=9, trigger=True))
    reply = root.ask(size=1234)
    shell = NativeCall("call_000001", "shell", '{"command": "ls", "background": false}')
    assert (reply.thinking, reply.text, reply.calls) == (
        "Hm.",
        "Look.",
        (shell, NativeCall("mine", "lookup", "{}")),
    )
    assert (root.answer.seconds, root.context.workspace.read("new")) == (9, "text")
    [answered] = root.events(Answered)
    said = Turn("Hm.", "Look.", (files.call, raw.call))
    assert answered == Answered(answered.at, "root", said, (1, 2), trigger=True, request_bytes=1234)
    assert 0 < root.context.clock.last_request < answered.at


def test_each_call_is_watched_with_the_others_of_its_turn_in_mind(client, monkeypatch):
    others, real = [], model.CallObserver
    monkeypatch.setattr(model, "CallObserver", lambda *given: others.append(given[-1]) or real(*given))
    client(turn(*"abcd")).ask()
    assert ["".join(call.command for call in each) for each in others] == ["bcd", "acd", "abd", "abc"]


def test_only_the_first_request_is_recorded_as_the_offer(client):
    root = client(FIRST, SECOND)
    root.go_on(root.ask(), "a.c")
    assert [(offer.system, offer.tools) for offer in root.events(Offered)] == [("Be careful.", TOOLS)]


def test_arguments_are_sent_whole_or_cut_and_may_be_redirected(client):
    broken = ScriptedCall(Other("lookup", '{"word": "pear"}'), broken=True)
    root = client(turn(Write("a", "é"), broken, length_stop=True), direct=lambda call: call)
    reply = root.ask()
    assert [call.arguments for call in reply.calls] == ['{"path": "a", "content": "é"}', '{"word": "pe']
    assert reply.length_stop and root.events(Answered)[0].turn.stop == "length"
    assert "pwd" in client(FIRST, direct=lambda call: Shell("pwd")).ask().calls[0].arguments


def test_usage_brings_on_a_compaction_only_if_the_script_asks(client):
    assert client(FIRST).ask(size=4003).input_tokens == 1000
    assert repr(client(FIRST).ask(size=10**7).input_tokens) == "50000"
    assert client(replace(FIRST, context_share=0.9)).ask().input_tokens == 180_000
    written = turn(Other("lookup", "x" * 41), thinking="y" * 20, text="z" * 12)
    assert repr(client(written).ask().output_tokens) == "19"
    assert client(ScriptedTurn(text="four")).ask().output_tokens == 2
    aside = client(FIRST).ask(Message("user", COMPACT))
    assert repr(aside.output_tokens) == str(len(aside.text) // 4)


def test_a_harness_may_need_the_final_answer_as_a_call(client):
    class Submits(Reference):
        def submit(self, text):
            return ToolUse.of("submit", text=text)

        def submit_as_child(self, text):
            return ToolUse.of("report", text=text)

    root = client(turn(delegates("Survey.")), ANSWER, harness=Submits())
    reply = root.ask()
    assert [call.name for call in root.child("Survey.").ask().calls] == ["report"]
    assert [call.name for call in (*reply.calls, *root.go_on(reply, "ok").calls)] == ["delegate", "submit"]


@pytest.mark.parametrize(
    ("fault", "stop"),
    [
        (WireFault(status=500), "error"),
        (WireFault(error=True), "error"),
        (WireFault(cut="close"), "error"),
        (WireFault(stall=5), "end"),
    ],
)
def test_a_wire_fault_strikes_as_often_as_the_script_says(client, fault, stop):
    for times, struck in (2, [True, True, False, False]), (None, [True] * 4):
        root = client(replace(FIRST, fault=replace(fault, times=times)), SECOND)
        assert [(root.ask().text, bool(root.answer.fault)) for _ in struck] == [
            ("first", each) for each in struck
        ]
        turns = root.events(Answered)
        assert [each.retry for each in turns] == [False, True, True, True]
        assert [each.turn.stop for each in turns] == [stop if each else "end" for each in struck]
        assert (len(root.events(Observed)), root.interruptions) == (3, [("retried", "")] * 3)


@pytest.mark.parametrize("trigger", [True, False])
@pytest.mark.parametrize("until_compacted", [True, False])
def test_a_compaction_may_lift_a_fault(client, trigger, until_compacted):
    root = client(
        replace(FIRST, fault=WireFault(status=400), until_compacted=until_compacted, trigger=trigger)
    )
    root.ask()
    assert root.answer.fault
    assert TASK in root.ask(messages=[*root.messages, Message("user", COMPACT)]).text
    root.ask()
    assert bool(root.answer.fault) != until_compacted
    assert len(root.interruptions) == trigger
    root.ask()
    assert len(root.interruptions) == trigger + 1


def test_a_typed_message_is_heard_in_a_retry_too(client):
    keyboard = Keyboard(Reference(), TASK, None, None)
    root = client(replace(FIRST, fault=WireFault(status=429, times=1), queued="And this."), keyboard=keyboard)
    root.ask()
    assert keyboard.unheard == ["And this."]
    root.ask(Message("user", "And this."))
    assert keyboard.unheard == []


def test_a_summary_that_fails_once_does_not_fail_again_when_its_turn_is_retried(client):
    once = ScriptedSummary(fault=WireFault(cut="close"), times=1)
    root = client(replace(FIRST, fault=WireFault(status=400), until_compacted=True, summary=once))
    for _ in range(2):
        root.ask()
        root.ask(messages=[*root.messages, Message("user", COMPACT)])
    assert [each.faulty for each in root.events(SideRequest)] == [True, False]


@pytest.mark.parametrize(
    ("fault", "text"), [({"status": 500}, "first"), ({"error": True}, "first"), ({"stall": 5}, "second")]
)
def test_a_reply_that_failed_is_sent_again_whatever_is_asked(client, fault, text):
    root = client(replace(FIRST, fault=WireFault(**fault)), SECOND)
    root.ask()
    assert root.ask(Message("user", "Try again.")).text == text


def test_an_abandoned_reply_is_sent_again(client):
    root = client(FIRST, SECOND)
    root.ask()
    root.model.abandoned(replace(root.answer))
    assert not root.events(Abandoned)
    root.model.abandoned(root.answer)
    assert root.ask(Message("user", "Try again.")).text == "first"
    assert [event.agent for event in root.events(Abandoned)] == ["root"]
    client(FIRST).model.abandoned(root.answer)


def test_a_refused_request_is_recorded(client):
    root = client(FIRST)
    root.model.rejected("no result")
    assert [event.reason for event in root.events(Rejected)] == ["no result"]


@pytest.mark.parametrize("tools", [{}, FOREIGN])
def test_a_side_request_does_not_move_the_script(client, tools):
    looks = []

    async def look():
        looks.append(True)

    root = client(FIRST, look=look)
    assert root.ask(tools=tools, size=77).text == "Coding task"
    assert [(event.purpose, event.request_bytes) for event in root.events(SideRequest)] == [("side", 77)]
    assert not looks
    assert (root.ask().text, looks) == ("first", [True])


def test_an_adapter_may_answer_side_requests_and_decide_what_they_are(client):
    class Own(Reference):
        def aside(self, request):
            return "{}"

        def purpose(self, request):
            return "compaction" if request.tools else "turn"

    root = client(FIRST, harness=Own())
    assert (root.ask(tools=FOREIGN).text, root.ask(tools={}).text) == ("{}", "first")
    assert [event.purpose for event in root.events(SideRequest)] == ["compaction"]


@pytest.mark.parametrize(("later", "text"), [(0, "second"), (1, "second"), (2, "Coding task")])
def test_a_turn_with_other_tools_is_a_turn_if_it_answers_our_call(client, later, text):
    root = client(FIRST, SECOND)
    reply = root.ask()
    back = Message("assistant", "", reply.calls), Message("tool", "a.c", call_id=reply.calls[0].id)
    assert root.ask(*back, *[Message("user", "Note.")] * later, tools=FOREIGN).text == text


def test_children_play_their_own_scripts_in_any_order(client):
    root = client(turn(delegates("Survey.", FIRST), delegates("Count.", SECOND), "ls"), ANSWER)
    reply, one, two = root.ask(), root.child("Please: Survey."), root.child("Count.")
    two.messages[0] = Message("system", "Others do this: Survey.")
    two.messages.append(Message("system", "Survey."))
    second = two.ask(tools=FOREIGN)
    assert [event.call for event in root.events(Ran)] == [2]
    first = one.ask()
    assert (first.text, second.text) == ("first", "second")
    assert (two.go_on(second, "/app").text, one.go_on(first, "a.c").text) == (
        "Count. is done",
        "Survey. is done",
    )
    assert root.go_on(reply, "Survey.", "Count.", "a.c").text == ANSWER.text
    agents = [event.agent for event in root.events(Answered)]
    assert (agents, root.interruptions) == (["root", "child-2", "child-1", "child-2", "child-1", "root"], [])


def test_a_child_that_outlives_its_call_is_not_taken_for_its_parent(client):
    root = client(turn(delegates("Survey.", FIRST)), SECOND, ANSWER)
    second = root.go_on(root.ask(), "It has started.")
    assert root.child("Survey.").ask().text == "first"
    summarised = [root.messages[0], Message("user", f"{root.messages[1].text} So far: Survey.")]
    assert (second.text, root.ask(messages=summarised).text) == ("second", ANSWER.text)


def test_a_summary_that_holds_a_childs_task_is_the_childs_until_it_has_answered(client):
    root = client(turn(delegates("Survey.", FIRST)), SECOND, ANSWER)
    reply, child = root.ask(), root.child("Survey.")
    child.ask()
    summary = [root.messages[0], Message("assistant", "So far: Survey."), Message("user", "Go on.")]
    assert child.ask(messages=summary).text == "Survey. is done"
    assert root.go_on(reply, "Done.").text == "second"
    assert root.ask(messages=summary).text == ANSWER.text


def test_a_child_whose_call_never_arrived_does_not_get_its_successors_summary(client):
    root = client(turn(delegates("Survey.", FIRST), fault=WireFault(status=500, times=1)), ANSWER)
    root.ask()
    root.ask()
    child = root.child("Survey.")
    child.ask()
    summary = [root.messages[0], Message("assistant", "So far: Survey."), Message("user", "Go on.")]
    assert child.ask(messages=summary).text == "Survey. is done"


def test_a_conversation_belongs_to_whoever_made_its_latest_turn(client):
    root = client(turn(delegates("Survey.", turn("ls", "pwd"))), ANSWER)
    reply, child = root.ask(), root.child("Survey.")
    calls = child.ask().calls
    child.messages[1] = Message("user", "Go.")
    child.messages.append(Message("assistant", "", (calls[0], NativeCall("other", "shell", "{}"))))
    assert child.ask().text == "Survey. is done"
    root.messages.append(Message("assistant", "", (replace(reply.calls[0], id="renamed"),)))
    assert root.ask(Message("tool", "Survey.", call_id="renamed")).text == ANSWER.text


@pytest.mark.parametrize(
    ("roots", "childs", "lacking"),
    [(TOOLS, {"shell": {}}, True), (TOOLS, TOOLS, False), ({"shell": {}},) * 2 + (False,)],
)
def test_a_child_that_is_not_offered_delegation_ends_the_trial(client, roots, childs, lacking):
    stops = []
    for give_up in None, lambda: stops.append(True):
        root = client(turn(delegates("Survey.", turn(delegates("Count.")))), give_up=give_up)
        root.ask(tools=roots)
        root.child("Survey.").ask(tools=childs)
    assert bool(stops) == bool(root.context.lacking) == lacking


def test_the_bench_looks_round_after_a_fault_and_before_the_roots_endings(client):
    seen = []

    def notes(what):
        async def note():
            seen.append((what, len(root.events(Answered))))

        return note

    script = turn(delegates("Survey.", FIRST), trigger=True), FIRST, SECOND, ANSWER
    root = client(*script, past_fault=notes("past"), before_ending=notes("ending"))
    reply, child = root.ask(), root.child("Survey.")
    child.go_on(child.ask(), "a.c")
    root.go_on(root.go_on(root.go_on(reply, "ok"), "a.c"), "/app")
    assert seen == [("past", 3), ("ending", 5)]


@pytest.mark.parametrize(("calibrating", "most"), [(False, 306), (True, 66)])
def test_a_harness_that_asks_far_more_often_than_the_script_explains_is_stopped(client, calibrating, most):
    stops = []
    root = client(
        FIRST, SECOND, calibrating=calibrating, give_up=lambda: stops.append(len(root.events(Answered)))
    )
    unwatched = client(ScriptedTurn())
    for _ in range(most + 2):
        root.ask(), unwatched.ask()
    assert stops == [most, most + 1]


def test_a_request_that_forbids_calls_is_a_side_request(client):
    root = client(FIRST)
    assert root.ask(forbids_calls=True).text == "Coding task"


def test_a_call_to_a_tool_that_the_root_has_lost_is_blocked(client):
    stops = []
    calls = turn("ls", delegates("Survey.", turn(Write("a", ""))), Write("a", ""), Other("unknown", "{}"))
    root = client(FIRST, calls, give_up=lambda: stops.append(True))
    root.go_on(root.ask(), "a.c", tools={"shell": {}})
    root.child("Survey.").ask(tools={"shell": {}})
    assert root.interruptions == [
        ("blocked", f"{name} is no longer offered") for name in ("delegate", "write")
    ]
    assert not stops
