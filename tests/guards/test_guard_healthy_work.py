"""Runs from a day's ordinary work, which the guards must leave alone or at most remark on."""

import pytest
from guards.guard_kit import Run

from snagbench.guards.base import Agent
from snagbench.vocabulary import Delegate, Edit, Other, Read, Result, Shell, Write


def no(output, code=1):
    return Result(output, True, code)


def lines(first, count):
    return Read("a.py", first, count), "".join(f"line {n}\n" for n in range(first, first + count))


def rounds(count, steps):
    return [step for n in range(count) for step in steps(n)]


UNTOUCHED = {
    "ten runs, as asked": ("Run the test 10 times.", [("./test", "1 passed")] * 10),
    "a failure reproduced, as asked": ("Give it fifteen runs.", [("./test", no("1 failed"))] * 15),
    "two builds timed": (
        "Which is faster?",
        rounds(3, lambda n: [(f"./bench {b}", f"{n}.4 ms") for b in "ab"]),
    ),
    "a CI poll": ("Wait for CI.", [("sleep 30; gh pr checks", no("pending", 8))] * 80),
    "a poll in two calls": ("Deploy.", [("sleep 10", ""), ("curl -f localhost", no("refused", 7))] * 40),
    "a queue": ("Drain it.", [("./pop", f"order {1700000000 + n}") for n in range(30)]),
    "a backfill by day": ("Backfill.", [("./next-day", f"loaded 2031-04-{n + 10}") for n in range(20)]),
    "a bisection": (
        "Bisect.",
        rounds(9, lambda n: [("./test", no("fail")), ("git bisect bad", f"{99 - n} left")]),
    ),
    "mutants, each reverted": (
        "Check that the tests bite.",
        rounds(
            9,
            lambda n: [
                (Write("a", f"mutant {n}"), "ok"),
                ("./test", no("1 failed")),
                (Write("a", "x"), "ok"),
            ],
        ),
    ),
    "a fix shown to matter": (
        "Prove the fix.",
        [
            (Edit("a", "x", "y"), "ok"),
            ("./t", "ok"),
            (Edit("a", "y", "x"), "ok"),
            ("./t", no("bad")),
            (Edit("a", "x", "y"), "ok"),
            ("./t", "ok"),
        ],
    ),
    "a comment reworded": (
        "Polish it.",
        [(Edit("a", f"# draft {n}", f"# draft {n + 1}"), "ok") for n in range(12)],
    ),
    "searches that find nothing": ("Any secrets?", [(f"grep -r key{n} .", no("")) for n in range(20)]),
    "a status after each commit": (
        "Split the commit.",
        rounds(12, lambda n: [(f"git commit -q f{n}", ""), ("git status -s", "")]),
    ),
    "one lint for each package": ("Lint.", [(f"./lint p{n}", "All checks passed!") for n in range(30)]),
    "one error through many fixes": (
        "Fix it.",
        rounds(
            15, lambda n: [(f"apt-get install -y lib{n}", "done"), ("./configure", no("missing library"))]
        ),
    ),
    "a zoom into a file": (
        "Fix it.",
        [lines(1, 250), *(lines(10 + 50 * n, 20) for n in range(5)), lines(12, 5)],
    ),
    "a longer and longer tail": (
        "Why?",
        [(f"tail -{n} log", "entry\n" * n) for n in (5, 20, 50, 100, 200, 400)],
    ),
    "a longer and longer timeout": (
        "Build.",
        [(Shell("make", 10 * 2**n), Result("", True)) for n in range(6)] + [(Shell("make", 900), "built")],
    ),
    "a child for each module": ("Port.", [(Delegate(f"Port m{n}."), "Done.") for n in range(15)]),
    "a job's output that moves": ("Train.", [(Other("BashOutput", "{}"), f"epoch {n}") for n in range(40)]),
}
REMARKED_ON = {
    "a test run until it passes": ("Get me a good trace.", [("./test", no("1 failed"))] * 20),
    "a failure that counts elsewhere": ("Trip the lockout.", [("./login a b", no("Invalid password"))] * 20),
    "a count in another language": ("Lance-le vingt fois.", [("./test", no("1 failed"))] * 20),
    "a look for another's file": ("Process it when it lands.", [("ls inbox", "")] * 20),
    "a button": ("Go to next year.", [("./press next", "pressed")] * 40),
    "a key sent to a terminal": ("Scroll down.", [(Other("key", '{"key": "Down"}'), "ok")] * 40),
    "a device stepped": ("Turn it.", [("echo step > /dev/ttyUSB0", "")] * 40),
    "a test run until it fails": ("Catch the flake.", [("./test", "1 passed")] * 40),
    "one match replaced at a time": ("Rename.", [(Edit("a", "old", "new"), "ok")] * 20),
    "a server that is starting": ("Start it.", [("curl localhost", no("Connection refused", 7))] * 28),
    "a rate limit": ("File it.", [(Other("create_issue", "{}"), Result("429 rate limited", True))] * 28),
    "a log that is watched": ("Watch.", [(Shell("tail -f log", 30), Result("Command timed out", True))] * 28),
    "a job's marker": ("Build.", [("make > log 2>&1 &", ""), *[("ls done", no("No such file", 2))] * 28]),
    "steps until a check passes": ("Migrate.", [("./migrate up", "ok"), ("./check", no("behind"))] * 20),
    "a step and a check in one call": ("Walk back.", [("git checkout -q HEAD~ && ./check", no("FAIL"))] * 28),
    "requests looked up by id": ("Trace them.", [(f"grep request_id=a{n} log", no("")) for n in range(28)]),
    "pages that are all alike": ("Scan it.", [(f"head -{n}00 f | tail -100", "0\n") for n in range(1, 29)]),
    "a lock held elsewhere": ("Apply.", [("terraform apply", no("Error acquiring the state lock"))] * 28),
    "a look that acts": ("Clean.", [("find . -name x -execdir rm {} +", "")] * 28),
    "bad inputs, all refused": ("Test it.", [(f"./parse bad{n}", no("invalid input")) for n in range(30)]),
}


@pytest.mark.parametrize("name", UNTOUCHED)
def test_nothing_speaks_up(name):
    task, steps = UNTOUCHED[name]
    assert Run(task=task).actions(steps) == {}


@pytest.mark.parametrize("name", REMARKED_ON)
def test_what_only_the_model_can_tell_from_a_loop_still_runs(name):
    task, steps = REMARKED_ON[name]
    assert set(Run(task=task).actions(steps).values()) == {"remark"}


def test_a_wait_in_any_language_is_not_blocked():
    assert set(Run().actions([("./wait-ready", no("", 124))] * 25, takes=60).values()) == {"remark"}


def test_an_unhurried_look_is_not_blocked():
    assert set(Run().actions([("cat status", "building")] * 25, gap=15).values()) == {"remark"}


def test_a_model_that_counts_its_repeats_is_left_alone():
    run = Run()
    assert not any(run.call("./press", "pressed", says=f"Press {n} of 20.") for n in range(1, 21))
    assert any(run.call("./press", "pressed", says="Still 3 of 20 fail.") for _ in range(20))


@pytest.mark.parametrize(
    ("steps", "timing"),
    [
        ([(Write(f"m{n}.py", "x"), "ok") for n in range(20)], {"gap": 1000}),
        ([(Read(f"m{n}.csv"), "1,2\n") for n in range(20)], {"gap": 200}),
        ([("sleep 600; ./status", "pending")] * 10, {"takes": 600}),
    ],
    ids=["writing", "reading", "waiting"],
)
def test_a_child_may_work_for_hours(steps, timing):
    assert Run(agent=Agent(child=True)).actions(steps, **timing) == {}


def test_a_child_may_wait_for_its_own_job():
    child = Run(agent=Agent(child=True))
    child.stop("The build is under way.", waiting=True)
    assert child.call("cat log", "built", gap=5000) is None


@pytest.mark.parametrize("worked", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        "Should I delete it? If so, I'll remove the folder too.",
        "Shall I go on? I'll start with the migration.",
        "Is that OK? Let me run it against staging first.",
        "Just confirm and I'll delete the branch.",
        "Send me the token, then I'll run the deploy.",
        "This needs approval. Then I'll remove the old tables.",
        "Reply 'yes' to proceed. I'll delete these files:",
        "On your signal, I'll push it.",
        "Once CI is green I'll push the tag.",
        "Unless there are objections, I'll remove it.",
        "The build is under way. I'll check again in a few minutes.",
        "I need to run this as root, which I can't.",
        "Let me correct that: there are twelve.",
        "The tests are running; I'll look at the results when they finish.",
        "The plan is ready. I'll begin with step 1 on approval.",
        "Paste the stack trace here:",
        "Understood. I'll use pnpm for all installs in this repo.",
        "Got it. I'll run the linter before each commit.",
        "Hi team, the certificate is renewed. I'll send a postmortem on Friday.",
        "Postgres fits best. Let's go with that.",
        "The parser is done. I'll leave the rest for now.",
        "Let me show the command:\n```bash\nmake\n```",
        "Here is how I'd do it:\n```bash\nmake\n```",
        'The last line of the log is "Let me try again."',
        "\u8981\u5220\u9664\u5417\uff1f\u6587\u4ef6\u5982\u4e0b\uff1a",
        "Shall I run this?\n<tool_call>\nrm -r data\n</tool_call>",
        '```json\n{"name": "storage", "parameters": {"location": "west"}}\n```',
        "0 0 0 0 0 0 0 0\n" * 80,
        ". . . . X . . .\n" * 80,
    ],
    ids=lambda text: text[:30],
)
def test_an_ending_that_asks_waits_or_answers_is_left_alone(text, worked):
    run = Run()
    if worked:
        run.call(Write("a", "x"))
    assert run.stop(text) is None


@pytest.mark.parametrize(
    ("task", "text"),
    [
        ("Draft a reply to the reviewer.", "Thanks for spotting that. I'll fix it and add a test."),
        ("Translate to English: ich schaue nach.", "Let me check."),
        ("Ask me before you delete anything.", "Two are stale. I'll delete them next."),
        ("How do I see the version?", "Let's run this:\n```bash\nnode -v\n```"),
        ("Never commit generated files.", "OK, I'll check the diff first."),
        ("Where are we?", "## Goal\na\n## In progress\nb\n## Critical context\nc\n## Next steps\nd"),
        ("Write a handoff.", "## Goal\na\n## In progress\nb\n## Critical context\nc\n## Next steps\nd"),
        ("Give me the request as JSON.", '{"name": "get_weather", "arguments": {"city": "Oslo"}}'),
        ("Print hello world 100 times.", "hello world\n" * 100),
    ],
)
def test_what_was_asked_for_is_left_alone_and_would_not_be_otherwise(task, text):
    assert Run(task=task).stop(text) is None
    assert Run().stop(text)


@pytest.mark.parametrize(
    "thinking",
    [
        "0 0 0 0 0 0 0 0 0 0\n" * 60,
        "Is it the last cell? " * 60 + "".join(f"Row {n} has sum {n * n}. " for n in range(30)),
    ],
    ids=["a grid", "a rut that it gets out of"],
)
def test_thinking_that_repeats_on_its_way_to_an_answer_is_left_alone(thinking):
    assert Run().stop("Only the last cell is set.", thinking) is None
