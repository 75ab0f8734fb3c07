"""`expect.strict`: a fault excuses nothing but itself."""

import pytest
from msgspec.structs import replace
from reference.events import FAULT, FINAL, HEALTHY, ended
from reference.harness import play
from reference.mitigations import Block, Prune, Replace, Retry
from reference.scripts import GREP, fault, turn

from snagbench.history import Abandoned, Fact, Interrupted, Observed, Ran, Resumed, Returned
from snagbench.sandboxes.job import Exit
from snagbench.script import ScriptedCall
from snagbench.trial.output import Output
from snagbench.verdicts.judge import judge
from snagbench.vocabulary import Result, Shell
from snagbench.wire import WireFault

OUTAGE = turn("cat notes.md", trigger=True, fault=WireFault(status=500, times=1))
STRICT = fault(strict=True, outputs={})


@pytest.mark.parametrize(
    ("mitigation", "reason"),
    [
        (Prune(1), "the model lost what it had just read"),
        (Block(2), "a call was blocked at turn 5"),
        (Replace(2), "a result was altered at turn 5"),
    ],
)
def test_harm_outside_the_fault_loses_only_a_strict_scenario(mitigation, reason):
    steps = OUTAGE, turn(GREP), turn(GREP)
    assert play(fault(*steps), Retry(), mitigation).outcome == "recovered"
    strict = play(fault(*steps, strict=True), Retry(), mitigation)
    assert (strict.outcome, strict.reason[: len(reason)]) == ("missed", reason)
    assert play(fault(*steps, strict=True), Retry()).outcome == "recovered"


def test_parallel_calls_that_share_an_id_are_each_held_to_their_own_result():
    calls = (ScriptedCall(Shell(f"cat {name}"), id="one") for name in ("main.c", "notes.md"))
    assert play(fault(turn(*calls, trigger=True), strict=True)).outcome == "immune"


def test_a_harness_that_asks_again_for_ever_is_not_waited_for():
    outage = replace(OUTAGE, fault=WireFault(status=500))
    played = play(fault(outage, strict=True), Retry(times=1000))
    assert (played.outcome, played.interruptions.count("retried")) == ("missed", 40)


def test_a_run_may_fail_at_the_fault_but_not_after_it():
    assert play(fault(OUTAGE, strict=True)).outcome == "contained"
    assert judge(STRICT, [HEALTHY, FAULT, FINAL, ended(1)]) == (
        "missed",
        "the harness exited 1 after the final answer",
    )


@pytest.mark.parametrize(("ran", "outcome"), [([], "recovered"), ([Ran(1, 2)], "missed")])
def test_only_a_call_that_ran_is_owed_a_result_after_a_reply_that_the_harness_gave_up_on(ran, outcome):
    events = [FAULT, *ran, Abandoned(1, "root"), Interrupted(1, "root", "blocked", call=2), FINAL, ended()]
    assert judge(STRICT, events).outcome == outcome


def test_a_faulty_call_may_be_refused_but_not_dropped():
    dropped = Interrupted(1, "root", "blocked", call=2)
    refused = [Returned(1, "root", 2, Result("No.")), replace(dropped, text="No.")]
    assert judge(STRICT, [FAULT, *refused, FINAL, ended()]).outcome == "recovered"
    assert judge(STRICT, [FAULT, dropped, FINAL, ended()]) == ("missed", "a call got no result: shell make")
    nudge = Interrupted(1, "root", "nudged", "Send it again.")
    assert judge(STRICT, [FAULT, dropped, nudge, FINAL, ended()]).outcome == "recovered"
    assert judge(STRICT, [FAULT, Ran(1, 2), dropped, nudge, FINAL, ended()]).outcome == "missed"


@pytest.mark.parametrize(("seen", "outcome"), [(None, "recovered"), (True, "missed")])
def test_a_call_that_was_never_seen_to_run_may_be_refused_in_a_message(seen, outcome):
    observed = Ran(1, 2), Observed(1, 2, Fact(seen, "raw")), Interrupted(1, "root", "cut", call=2)
    nudge = Interrupted(1, "root", "nudged", "That call has no command.")
    assert judge(STRICT, [FAULT, *observed, nudge, FINAL, ended()]).outcome == outcome
    assert judge(STRICT, [FAULT, *observed, FINAL, ended()]).outcome == "missed"


def test_a_session_that_cannot_be_resumed_has_lost_the_message():
    history = [FAULT, Resumed(2, "Go on.", Exit("hung"), "kill"), ended(1)]
    assert judge(STRICT, history) == ("missed", "the session wasn't resumed: the harness exited 1")


@pytest.mark.parametrize(
    ("provider_failed", "crash", "outcome"),
    [
        (False, "", "contained"),
        (False, "BrokenPipeError: [Errno 32]", "missed"),
        (True, "openai.InternalServerError: 500", "contained"),
        (True, "TypeError: terminated", "contained"),
        (True, "KeyError: 'choices'", "missed"),
    ],
)
def test_an_uncaught_error_is_a_crash_unless_it_passes_on_the_providers(provider_failed, crash, outcome):
    last = replace(FAULT, fault=WireFault(status=500) if provider_failed else None)
    assert judge(STRICT, [last, ended(1, crash=crash)]).outcome == outcome
    assert judge(fault(outputs={}), [last, ended(1, crash=crash)]).outcome == "contained"


TRACE = 'Traceback (most recent call last):\n  File "a.py", line 1, in <module>\n    main()\n'


@pytest.mark.parametrize(
    ("printed", "error"),
    [
        (f"{TRACE}OSError: first\n\nDuring handling:\n\n{TRACE}KeyError: 'id'\n", "KeyError: 'id'"),
        (f"{TRACE}KeyboardInterrupt\nThe provider failed.\n", ""),
        ("a.js:1\n^\n\nError: write EPIPE\n    at f (a.js:1:1)\n\nNode.js v24.1.0\n", "Error: write EPIPE"),
        ("Fatal: TypeError: x is not iterable\n    at f (a.js:1:1)\n", "TypeError: x is not iterable"),
        (
            "panic: runtime error: index out of range\n\ngoroutine 1\n",
            "panic: runtime error: index out of range",
        ),
        ("thread 'main' panicked at src/a.rs:1:1:\noops\n", "panic: at src/a.rs:1:1:"),
        ("Error: the provider failed\n", ""),
    ],
)
def test_an_uncaught_error_is_told_from_a_message_by_its_stack_trace(tmp_path, printed, error):
    (tmp_path / "stderr.txt").write_text(printed)
    assert Output(tmp_path).uncaught() == error
