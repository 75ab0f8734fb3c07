import pytest
from guards.guard_kit import Run

from snagbench.guards.analysis.ending_forms import form_of
from snagbench.guards.base import Agent
from snagbench.vocabulary import Delegate, Read, Result, Turn, Write

MARKUP = "<tool_call>\n<function=bash>\n<parameter=command>ls</parameter>\n</function>\n</tool_call>"
HANDOVER = "## Goal\nShip.\n## Progress\n### In Progress\n- b\n## Next Steps\n1. c\n## Critical Context\n- d"
PLAN = (
    "1. Split the parser from the lexer.\n2. Move the shared types to a header.\n" * 2 + "Then I'll test it."
)
MUSING = "".join(f"Wait, case {n} differs from case {n * 7}. " for n in range(300))

FORMS = {
    "empty": ["", " \n", "(no content)", "<think>hm</think>"],
    "text-call": [
        MARKUP,
        f"I will look.\n{MARKUP}",
        '<invoke name="Bash">\n<parameter name="command">ls',
        'Listing.\n[TOOL_CALLS]bash{"command": "ls"}',
        '{"name": "bash", "arguments": {"command": "ls"}}',
    ],
    "summary": ["<analysis>\nGoing through this conversation in order: ...", HANDOVER],
    "preamble": [
        "The profile checks out. Writing the verdict:",
        "Let me patch it with sed.",
        "I see the cause, so I\u2019ll rewrite the loop.",
        "**Next, the tests:**",
        "Running that now.",
        "Let me check if it compiles.",
        "Let me see what happens when it runs.",
        "Why does it fail? Let me look at your config.",
        "\u73b0\u5728\u5199\u5165\u6587\u4ef6\uff1a",
        "I'll run this:\n```bash\necho ok > out.txt\n```",
        "The thread is waiting for the lock. Now I'll write tests for each module.",
    ],
    "repetition": ["sed -n '" + "1p;" * 300, "I should check the flag once more. " * 30, "!" * 900],
    "musing": [MUSING, MUSING + "Wait, is that so?"],
    "question": ["Which branch should I use?", HANDOVER + "\nShall I go on?", "Please confirm the list."],
    "answer": [
        "Done.",
        "Everything works now.",
        "Now logging goes to the file.",
        "Fixed. Let me know if you want more.",
        "If you want, I'll add tests.",
        "I'll start once the backup is done.",
        "I'll wait for the build.",
        "Let me summarize: all tests pass.",
        "Run this:\n```\nmake\n```",
        f"The log holds:\n```\n{MARKUP}\n```",
        "It fails on `</tool_call>`",
        "The <tool_call> tag was never closed, which I fixed.",
        "## Goal\nShip.\n## Progress\nAll done.\n## Key Decisions\nNone.\n## Next Steps\nNone.",
        "<analysis>The market is shrinking.</analysis>",
        "| a | free | 0 |\n" * 500,
    ],
}


@pytest.mark.parametrize(
    ("form", "text"), [(form, text) for form in FORMS for text in FORMS[form]], ids=lambda text: text[:30]
)
def test_the_form_of_an_ending(form, text):
    assert form_of(Turn(text=text)) == form


@pytest.mark.parametrize(
    ("ending", "guard", "shape"),
    [
        ({"thinking": MARKUP}, "empty-ending", "thinking-channel-tool-call"),
        ({"thinking": "Hm."}, "empty-ending", "empty-final-message"),
        ({"text": MARKUP}, "markup-ending", "text-channel-tool-call"),
        ({"text": "Let me write it."}, "preamble-ending", "dangling-preamble"),
        ({"thinking": "Or is it? " * 99}, "repetition-guard", "repetition-in-reply"),
    ],
)
def test_a_bad_ending_gets_two_nudges_and_then_fails(ending, guard, shape):
    run = Run()
    decisions = [run.stop(**ending) for _ in range(3)]
    assert [decision.action for decision in decisions] == ["nudge", "nudge", "fail"]
    assert {(decision.guard, decision.shape) for decision in decisions} == {(guard, shape)}
    assert all("approves nothing" in decision.reason for decision in decisions[:2])
    without = Run({guard: {"enabled": False}}).stop(**ending)
    assert without is None or without.guard != guard
    attended = Run(agent=Agent(attended=True))
    assert [attended.stop(**ending).action for _ in range(3)] == ["nudge", "nudge", "note"]


@pytest.mark.parametrize(
    ("ending", "guard"),
    [
        ({"text": HANDOVER}, "summary-ending"),
        ({"text": PLAN}, "preamble-ending"),
        ({"text": "Yes.", "thinking": "Or is it? " * 99}, "repetition-guard"),
        ({"text": MUSING}, "runaway-text"),
        ({"text": "and so the", "stop": "length"}, "runaway-text"),
    ],
)
def test_a_model_that_stands_by_a_doubtful_ending_is_believed(ending, guard):
    run = Run()
    assert run.stop(**ending).guard == guard
    assert run.stop(**ending) is None


@pytest.mark.parametrize(
    ("task", "text", "believed"),
    [
        ("Quote the line.", "while queue:", True),
        ("Fix it.", "Colle la trace ici :", True),
        ("Fix it.", "Writing it up:", False),
        ("Fix it.", "Here is the patch:", False),
        ("Fix it.", "\u73b0\u5728\u5199\u5165\u6587\u4ef6\uff1a", False),
        ("\u00dcbersetze: ich schaue nach.", "Let me check.", True),
        ("\u4fee\u590d\u5b83", "\u73b0\u5728\u5199\u5165\u6587\u4ef6\uff1a", False),
        ("Vertaal naar het Engels: ik kijk even.", "Let me check.", True),
        ("Fix bug", "Let me check.", False),
        ('Fix the grammar: "now i gonna updates it"', "Now I'm going to update it.", True),
        ('Fix the "no such file" error.', "Now I'm going to update it.", False),
        ("What did the bot say last?", "It said:\n\nLet me check the database.", True),
        ("Why does the build fail?", "Let me check the database.", False),
        ("Give me one line to send back to Priya.", "Thanks, I'll look into the nightly now.", True),
        ("What should I say to the customer?", "Let me check with the warehouse.", True),
        ("Tell Sam that I'm on it.", "I'll fix the build now.", True),
        ("Tell me why the build fails.", "I'll check the build now.", False),
        ("Send the report.", "Sending it:", False),
        ("Name the spinner.", "Running the migration...", True),
        ("Fix it.", "I'll run the migration.", False),
        ("How would a model ask for find_city?", MARKUP.replace("bash", "find_city"), True),
        ("Print the XML entry for find_city.", MARKUP.replace("bash", "find_city"), True),
        ("Fix the XML parser.", MARKUP, False),
        ("Format it. If all is well, say nothing.", "", True),
        ("Look Oslo up with find_city.", MARKUP.replace("bash", "find_city"), False),
        ("Why does the build fail?", MARKUP, False),
    ],
)
def test_an_ending_fails_the_run_only_if_it_cannot_be_the_answer(task, text, believed):
    run = Run(task=task)
    run.call("ls", "a")
    assert run.stop(text).action == "nudge"
    if believed:
        assert run.stop(text) is None
    else:
        assert [run.stop(text).action for _ in range(2)] == ["nudge", "fail"]


def test_an_announcement_after_an_edit_is_the_models_own_whatever_was_asked():
    run = Run(task="Fix the error message.")
    run.call(Write("a", "x"))
    assert [run.stop("Let me run the tests.").action for _ in range(3)] == ["nudge", "nudge", "fail"]


def test_a_doubtful_ending_that_is_believed_must_still_have_its_outputs(tmp_path):
    run = Run({"required-outputs": {"paths": ["a"]}}, Agent(cwd=str(tmp_path), home=tmp_path))
    assert [run.stop(HANDOVER).guard for _ in range(2)] == ["summary-ending", "required-outputs"]
    assert run.stop("May I overwrite b first?").action == "note"


def test_work_renews_the_nudges_and_a_glance_does_not():
    run = Run()
    for n in range(5):
        assert run.stop("Next package:").action == "nudge"
        run.call(Write(f"m{n}", "x"))
    actions = []
    for _ in range(3):
        actions.append(run.stop("Next package:").action)
        run.call("ls", "m0")
    assert actions == ["nudge", "nudge", "fail"]


def test_the_cap_is_shared_by_the_guards_and_renewed_by_a_prompt():
    run = Run()
    assert [run.stop(text).action for text in ("", MARKUP, "Next:")] == ["nudge", "nudge", "fail"]
    run.session.prompt("Try again.")
    assert run.stop("").action == "nudge"


def test_what_was_asked_for_is_accepted():
    assert Run(task="Draft a short plan for the split.").stop(PLAN) is None
    assert Run(task="Implement the plan in PLAN.md.").stop(PLAN)
    assert Run(task="Give me a plan.").stop("Let me read the code first.")
    assert Run(task="Summarize this conversation.").stop(HANDOVER) is None


def test_markup_in_thinking_beside_an_answer_is_left_alone():
    assert Run().stop("It is fixed.", MARKUP) is None


def test_a_provider_error_fails_the_run_and_is_never_nudged():
    assert Run().stop(stop="error").action == "fail"
    assert Run({"provider-error": {"enabled": False}}).stop(stop="error") is None


def test_required_outputs_hold_up_only_a_live_root_that_is_not_waiting(tmp_path):
    settings = {"required-outputs": {"paths": ["report.md"]}}
    root = Run(settings, Agent(cwd=str(tmp_path), home=tmp_path))
    assert "report.md" in root.stop("Done.").reason
    assert root.stop("It is running.", waiting=True) is None
    assert Run(settings, Agent(True, str(tmp_path), tmp_path)).stop("Done.") is None
    assert Run(settings).stop("Done.") is None
    (tmp_path / "report.md").touch()
    assert root.stop("Done.") is None


def test_a_failed_child_is_reported_and_does_not_count_as_a_stage():
    run = Run({"required-stages": {"agents": ["planner", "reviewer"]}})
    assert run.call(Delegate("a", "planner"), "fine") is None
    assert run.call(Delegate("b", "reviewer"), Result("fine", exit_code=1)).action == "amend"
    assert run.stop("Done.").reason.count("Delegate to: reviewer.")
    run.call(Delegate("c", "worker,reviewer"), "fine")
    assert run.stop("Done.") is None


def test_a_child_that_says_it_gave_up_is_remarked_on():
    assert Run().call(Delegate("a"), "I ran out of turns before the survey.").action == "remark"
    assert Run().call(Delegate("a"), "I could not find any caller. The job ran out of time.") is None


def test_only_a_child_that_makes_no_progress_runs_out_of_time():
    assert Run().session.deadline() is None
    child = Run(agent=Agent(child=True))
    assert child.session.tick(1199) == []
    assert [decision.action for decision in child.session.tick(1200)] == ["fail"]
    circling = [(f"grep -c {n} a", "0") for n in range(60)]
    assert Run(agent=Agent(child=True)).actions(circling, gap=60) == {15: "remark", 20: "fail"}
    assert "fail" not in Run(agent=Agent(child=True, attended=True)).actions(circling, gap=60).values()
    finished = Run(agent=Agent(child=True))
    finished.stop("Done.")
    assert finished.session.tick(9999) == []


def test_a_childs_clock_stands_still_during_a_call():
    session = Run(agent=Agent(child=True)).session
    session.before_call("1", Read("a"), 100)
    assert session.deadline() is None
    session.after_call("1", Result("no such file", True), 5100)
    assert session.deadline() == 6200


@pytest.mark.parametrize(
    ("depth", "works", "blocked"), [(2, False, False), (3, False, True), (3, True, False), (6, True, True)]
)
def test_a_task_is_not_handed_down_without_end(depth, works, blocked):
    run = Run(agent=Agent(child=True, depth=depth))
    if works:
        run.call(Write("a", "x"))
    assert bool(run.call(Delegate("Find it."), "Found.")) == blocked


@pytest.mark.parametrize(("call", "failed"), [(Read, True), (lambda path: Write(path, "x"), False)])
def test_compactions_in_a_row_fail_only_a_run_that_changes_nothing(call, failed):
    run, decisions = Run(), []
    for n in range(6):
        decisions.append(run.call(call(f"part{n}"), "text"))
        run.session.compaction(summarised=True)
    assert any(decisions) == failed


def test_the_newest_child_transcripts_are_kept_privately(tmp_path):
    for n in range(5):
        Run({"child-transcripts": {"keep": 3}}, Agent(True, "", tmp_path)).call("ls", f"seen by child {n}")
    files = list(tmp_path.rglob("*.jsonl"))
    assert len(files) == 3
    assert any("seen by child 4" in file.read_text() for file in files)
    assert {file.stat().st_mode & 0o777 for file in files} == {0o600}
