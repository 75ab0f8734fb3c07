import pickle

import pytest
from guards.guard_kit import Run

from snagbench.guards.analysis.noise import mask
from snagbench.vocabulary import Edit, Other, Read, Result, Shell, Turn, Write

AB = [("probe", "1"), ("make", Result("error", True, 2))]


@pytest.mark.parametrize(
    ("steps", "gap", "number", "shape"),
    [
        (AB * 9, 0, 5, "ab-ping-pong"),
        (AB * 9, 60, 5, "ab-ping-pong"),
        ([("make", "same")] * 9, 60, 5, "same-call-loop"),
        ([*AB, ("ls", "x")] * 9, 0, 7, "ab-ping-pong"),
        (
            [("make", f"10:00:{n:02} pid {400 + n}: failed in 0.{n}s") for n in range(9)],
            0,
            5,
            "same-call-loop",
        ),
        ([(Write("a", "x"), "created")] + [(Write("a", "x"), "updated")] * 9, 0, 6, "same-call-loop"),
        ([(Other("nope", "{"), Result("no such tool", True))] * 9, 0, 5, "same-call-loop"),
        ([("sleep 30; status", "pending")] * 40, 0, 31, "same-call-loop"),
        ([("status", "pending")] * 40, 150, 31, "same-call-loop"),
    ],
)
def test_a_loop_is_blocked(steps, gap, number, shape):
    found, decision = Run().first(steps, gap=gap)
    assert (found, decision.action, decision.guard, decision.shape) == (number, "block", "loop-guard", shape)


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
    assert Run().first([AB[1]] * 9, takes=300)[0] == 5


def test_a_cycle_sent_in_one_reply_is_blocked_whole():
    session = Run().session
    actions = []
    for turn in range(3):
        session.reply(Turn())
        decisions = [session.before_call(f"{turn}{name}", Shell(name)) for name in "ab"]
        actions += [decision and decision.action for decision in decisions]
        for name in "ba":
            session.after_call(f"{turn}{name}", Result(name))
    assert actions == [None] * 4 + ["block"] * 2


@pytest.mark.parametrize(("between", "blocked"), [("echo hi", True), ("pip install x", False)])
def test_only_a_call_that_may_change_something_lifts_a_block(between, blocked):
    run = Run()
    run.first(AB * 3)
    run.call(between, "news")
    assert bool(run.call(*AB[1])) == blocked


def test_compaction_starts_the_count_again():
    run = Run()
    run.first(AB * 2)
    assert run.session.relies_on(Shell("probe")) == ("2",)
    run.session.compaction()
    assert run.first(AB * 9)[0] == 5


@pytest.mark.parametrize(
    ("one", "other", "equal"),
    [
        ("2031-04-09T10:00:01.5Z up", "2031-04-10T11:20:31.25Z up", True),
        ("real 0m1.204s", "real 0m0.9s", True),
        ("nginx[812]: failed", "nginx[9001]: failed", True),
        ("<A object at 0x7f1200aa0010>", "<A object at 0x7f99c0ab0040>", True),
        ("3 passed in 1.2s", "4 passed in 1.2s", False),
        ("copied 10 sectors", "copied 11 sectors", False),
        ("a.c:10:5: error", "a.c:11:5: error", False),
    ],
)
def test_noise_is_times_and_pids_but_not_counts(one, other, equal):
    assert (mask(one) == mask(other)) == equal


def test_a_model_that_ignores_blocks_is_stopped():
    run = Run()
    decisions = [run.call("make", "same") for _ in range(10)]
    assert [decision and decision.action for decision in decisions] == [None] * 4 + ["block"] * 5 + ["fail"]
    assert decisions[-1].guard == "escalation"


def test_a_model_that_weaves_round_a_block_is_stopped():
    run = Run()
    run.first([("make", "same")] * 5)
    number, decision = run.first([(f"make -j{n}", "same") for n in range(20)])
    assert (number, decision.action) == (5, "fail")


@pytest.mark.parametrize(
    "then",
    [
        [(f"sed -i s/{n}/x/ a.c && make", "same") for n in range(20)],
        [("sleep 20; make", "same")] * 20,
        [(f"mkdir d{n}", "") for n in range(20)],
    ],
)
def test_a_model_that_heeds_a_block_goes_on(then):
    run = Run()
    run.first([("make", "same")] * 5)
    assert run.first(then) is None


def test_blocks_in_one_reply_are_one_strike():
    session = Run().session
    session.reply(Turn(stop="length"))
    assert {session.before_call(str(n), Write(str(n), "")).action for n in range(10)} == {"block"}
    session.reply(Turn())
    assert session.before_call("next", Write("a", "")) is None


def test_state_stays_bounded_over_ten_thousand_calls():
    run = Run()

    def work(numbers):
        for n in numbers:
            run.call(Read(f"file{n}") if n % 2 else f"run {n}", f"{n} line\n" * 20)
            run.session.before_call(f"never answered {n}", Other("tool", str(n)))
        return len(pickle.dumps(run.session))

    early, late = work(range(1000)), work(range(1000, 5000))
    assert late < 1.2 * early


@pytest.mark.parametrize(
    ("arguments", "blocked"),
    [('{"command": "rm -r bui', True), ('{"command": "grep \\d x"}', False), ("", False)],
)
def test_only_arguments_that_stop_short_count_as_cut(arguments, blocked):
    session = Run().session
    session.reply(Turn(), (arguments,))
    assert (session.before_call("1", Write("a", "")) is not None) == blocked
