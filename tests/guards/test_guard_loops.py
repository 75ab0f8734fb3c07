import pickle

import pytest
from guards.guard_kit import Run

from snagbench.guards.analysis.noise import mask
from snagbench.guards.base import Agent
from snagbench.guards.session import Session
from snagbench.vocabulary import Edit, Other, Read, Result, Shell, Turn, Write

BROKEN = Result("error", True, 2)
AB = [("grep -c flag help", "1"), ("make", BROKEN)]


def failing(output):
    return Result(output, True, 1)


@pytest.mark.parametrize(
    ("steps", "remark", "block"),
    [
        pytest.param(AB * 20, 4, 21, id="ping-pong"),
        pytest.param([*AB, ("ls", "x")] * 12, 6, 21, id="three calls"),
        pytest.param([("cat a b", "x")] * 30, 5, 21, id="a look"),
        pytest.param(
            [("make", failing(f"10:00:{n:02} pid {400 + n}: no")) for n in range(30)], 4, 21, id="noise"
        ),
        pytest.param([(f"make # attempt {n}", BROKEN) for n in range(30)], 4, 21, id="comment"),
        pytest.param(
            [(f"make 2>&1 | tail -{n + 5}", "a.c:1: error: no") for n in range(30)], 8, 21, id="tail"
        ),
        pytest.param(
            [("./post", failing(f'{{"request_id": "a{n}f"}}')) for n in range(30)], 4, 21, id="request id"
        ),
        pytest.param(
            [(f"curl -H 'X-Request-Id: {n}' x", BROKEN) for n in range(40)], 4, None, id="request id sent"
        ),
        pytest.param([(Write("a", "x"), "created")] + [(Write("a", "x"), "updated")] * 30, 6, 22, id="write"),
        pytest.param([(Other("nope", "{"), Result("no such tool", True))] * 30, 4, 21, id="unknown tool"),
        pytest.param([("./hang", Result("", True))] * 20, 4, 5, id="cut each time"),
        pytest.param([(Edit("a", "x", "y"), Result("no match", True))] * 20, 4, 5, id="failed edit"),
        pytest.param([("curl x", failing("503 Service Unavailable"))] * 40, 4, 31, id="may pass"),
        pytest.param([("./job &", "")] + [("ls out", "")] * 40, 6, 32, id="a job is running"),
        pytest.param([("./press", "ok"), ("./check", BROKEN)] * 40, 8, 62, id="one call may work"),
        pytest.param([("./press", "ok")] * 200, 8, None, id="success"),
        pytest.param([("sleep 1; make", BROKEN)] * 200, 30, None, id="hasty poll"),
        pytest.param([("sleep 30; status", "pending")] * 200, 120, None, id="endless poll"),
    ],
)
def test_a_loop_gets_a_remark_and_is_blocked_only_if_it_is_futile(steps, remark, block):
    drawn = Run({"thrash-guard": {"enabled": False}}).actions(steps)
    assert next(iter(drawn.items())) == (remark, "remark")
    assert next((number for number, action in drawn.items() if action == "block"), None) == block


def test_the_manuals_example():
    session = Session()
    for number in "12345":
        decision = session.before_call(number, Shell("make"))
        session.after_call(number, Result("error", failed=True))
    assert (decision.action, decision.guard, decision.shape) == ("block", "loop-guard", "same-call-loop")


def test_remarks_come_ever_more_rarely():
    assert list(Run().actions([("./press", "ok")] * 100)) == [8, 16, 32, 64]


def test_what_the_user_asked_for_is_added_to_the_allowance():
    assert Run(task="Run it twenty times.").first([("make", BROKEN)] * 40)[0] == 24


@pytest.mark.parametrize(
    ("steps", "number", "shape"),
    [
        (
            [(Edit("a", f"guess {n}", "x"), Result(f"no guess {n}", True)) for n in range(20)],
            8,
            "same-failure",
        ),
        ([(f"make -j{n}", BROKEN) for n in range(20)], 8, "same-failure"),
        ([step for n in range(20) for step in (AB[1], (f"echo {n}", str(n)))], 15, "same-failure"),
        (
            [
                step
                for n in range(20)
                for step in ((Write("a", f"x = {n % 2} # try {n}"), "ok"), ("make", failing(f"{n}")))
            ],
            11,
            "edit-and-revert",
        ),
    ],
)
def test_tries_that_vary_get_only_remarks(steps, number, shape):
    found, decision = Run().first(steps)
    assert (found, decision.guard, decision.shape) == (number, "thrash-guard", shape)
    assert set(Run().actions(steps).values()) == {"remark"}


def test_a_call_sent_again_under_its_id_is_not_run_again():
    run = Run()
    assert run.call("./book", "booked", id="call_9fK2xa") is None
    assert run.call("./book", "booked", id="call_9fK2xa").guard == "duplicate-call"
    assert run.call("./book", "booked", id="call_Zq81bb") is None


@pytest.mark.parametrize(
    ("id", "steps"),
    [
        ("functions.bash:0", [("./book", "booked")] * 3),
        ("call_always", [("ls", "a"), ("./book", "booked"), ("./book", "booked")]),
        ("call_9fK2xa", [("./book", BROKEN), ("./book", "booked")]),
    ],
)
def test_an_id_that_proves_nothing_blocks_nothing(id, steps):
    run = Run()
    assert not any(run.call(*step, id=id) for step in steps)


@pytest.mark.parametrize(
    ("steps", "timing"),
    [
        ([("status", f"{n}% done") for n in range(100)], {}),
        ([("status", f"step {min(n, 3)}") for n in range(20)], {}),
        ([("sleep 2m; status", "pending")] * 20, {}),
        ([("sleep 60", ""), ("status", "pending")] * 20, {}),
        ([("status", "pending")] * 20, {"gap": 120}),
        ([("status --wait", "pending")] * 20, {"takes": 300}),
        ([step for n in range(20) for step in ((Edit("a", str(n), str(n + 1)), "ok"), AB[1])], {}),
    ],
)
def test_a_look_alike_is_left_alone(steps, timing):
    assert Run().first(steps, **timing) is None


def test_a_slow_failure_is_no_poll():
    assert Run().first([AB[1]] * 9, takes=300)[0] == 4


def test_a_cycle_sent_in_one_reply_is_blocked_whole():
    session = Run().session
    actions = []
    for turn in range(11):
        session.reply(Turn())
        decisions = [session.before_call(f"{turn}{name}", Shell(name)) for name in "ab"]
        actions += [decision and decision.action for decision in decisions]
        for name in "ba":
            session.after_call(f"{turn}{name}", failing(name))
    assert actions == [None] * 20 + ["block"] * 2


@pytest.mark.parametrize(("between", "blocked"), [("echo hi", True), ("pip install x", False)])
def test_only_a_call_that_may_change_something_lifts_a_block(between, blocked):
    run = Run()
    run.actions(AB * 11)
    run.call(between, "news")
    assert bool(run.call(*AB[1])) == blocked


def test_compaction_starts_the_count_again():
    run = Run()
    run.actions(AB * 10)
    assert run.session.relies_on(Shell("make")) == ("19",)
    run.session.compaction()
    assert run.first(AB * 9)[0] == 4


@pytest.mark.parametrize(
    ("one", "other", "equal"),
    [
        ("2031-04-09T10:00:01.5Z up", "2031-04-10T11:20:31.25Z up", True),
        ("real 0m1.204s", "real 0m0.9s", True),
        ("nginx[812]: failed", "nginx[9001]: failed", True),
        ("<A object at 0x7f1200aa0010>", "<A object at 0x7f99c0ab0040>", True),
        ("1799990001 failed", "1799990007 failed", True),
        ("order 1700234561", "order 1700234562", False),
        ("loaded 2031-04-09", "loaded 2031-04-10", False),
        ("3 passed in 1.2s", "4 passed in 1.2s", False),
        ("copied 10 sectors", "copied 11 sectors", False),
        ("a.c:10:5: error", "a.c:11:5: error", False),
    ],
)
def test_noise_is_times_and_pids_but_not_counts(one, other, equal):
    assert (mask(one) == mask(other)) == equal


LADDER = {4: "remark", 8: "remark", 16: "remark", **dict.fromkeys(range(21, 26), "block"), 26: "fail"}


def test_a_model_that_ignores_remarks_and_blocks_is_stopped():
    assert Run().actions([("make", BROKEN)] * 30) == LADDER
    assert Run().actions([(f"make # {n}", BROKEN) for n in range(30)]) == LADDER


def test_one_that_glances_elsewhere_between_blocks_is_stopped_within_40_turns():
    drawn = Run().actions([("make", BROKEN)] * 20 + [("make", BROKEN), ("ls", "a")] * 8)
    assert "fail" in drawn.values()


def test_a_remark_says_how_to_avoid_the_block_and_that_works():
    run = Run()
    assert "sleep for a second or more" in run.first([("make", BROKEN)] * 4)[1].reason
    assert set(run.actions([("sleep 1; make", BROKEN)] * 100).values()) == {"remark"}
    assert "blocked" not in Run().first([("./press", "ok")] * 8)[1].reason


def test_where_a_person_is_present_it_is_only_blocked():
    drawn = Run(agent=Agent(attended=True)).actions([("make", BROKEN)] * 30)
    assert {drawn[number] for number in range(21, 31)} == {"block"}


@pytest.mark.parametrize(
    "then",
    [
        [(f"sed -i s/{n}/x/ a.c && make", failing(f"line {n}")) for n in range(20)],
        [("sleep 20; make", BROKEN)] * 20,
        [(f"./lint pkg{n}", "All checks passed!") for n in range(20)],
        [("make | tail -200", "the cause")],
        [("make # once more", "built")],
    ],
)
def test_a_model_that_heeds_a_block_goes_on(then):
    run = Run()
    assert run.actions([("make", BROKEN)] * 25)[25] == "block"
    assert run.first(then) is None


@pytest.mark.parametrize(
    "reset", [lambda run: run.call(Write("a", "x")), lambda run: run.session.prompt("Go on.")]
)
def test_progress_or_a_message_clears_the_strikes(reset):
    run = Run()
    run.actions([("make", BROKEN)] * 25)
    reset(run)
    assert run.actions([("make", BROKEN)] * 30) == LADDER


def test_only_the_last_call_of_a_cut_reply_is_blocked():
    session, calls = Run().session, (Write("a", "whole"), Write("b", "hal"))
    session.reply(Turn(calls=calls, stop="length"))
    assert [bool(session.before_call(call.path, call)) for call in calls] == [False, True]


def test_blocks_in_one_reply_are_one_strike():
    session = Run().session
    session.reply(Turn(stop="length"))
    assert {session.before_call(str(n), Write(str(n), "")).action for n in range(10)} == {"block"}
    session.reply(Turn())
    assert session.before_call("next", Write("a", "")) is None


def test_state_stays_bounded_over_many_calls():
    run = Run()

    def work(numbers):
        for n in numbers:
            run.call(Read(f"file{n}") if n % 2 else f"run {n}", f"{n} line\n" * 20)
            run.session.before_call(f"never answered {n}", Other("tool", str(n)))
        return len(pickle.dumps(run.session))

    early = max(work(range(start, start + 500)) for start in range(0, 8000, 500))
    assert work(range(8000, 20_000)) < 1.2 * early


@pytest.mark.parametrize(
    ("arguments", "blocked"),
    [('{"command": "rm -r bui', True), ('{"command": "grep \\d x"}', False), ("", False)],
)
def test_only_arguments_that_stop_short_count_as_cut(arguments, blocked):
    session = Run().session
    session.reply(Turn(), (arguments,))
    assert (session.before_call("1", Write("a", "")) is not None) == blocked
