import pytest
from guards.guard_kit import Run

from snagbench.guards.analysis.ending_forms import form_of
from snagbench.guards.base import Agent
from snagbench.vocabulary import Delegate, Result, Turn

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
    ],
    "repetition": ["sed -n '" + "1p;" * 300, "I should check the flag once more. " * 30],
    "musing": [MUSING],
    "answer": [
        "Done.",
        "Everything works now.",
        "Now logging goes to the file.",
        "Fixed. Let me know if you want more.",
        "If you want, I'll add tests.",
        "I'll start once you approve.",
        "I'll wait for the build.",
        "Let me summarize: all tests pass.",
        "Which branch should I use?",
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
        ({"text": HANDOVER}, "summary-ending", "summary-imitation"),
        ({"text": PLAN}, "preamble-ending", "dangling-preamble"),
        ({"text": "Yes.", "thinking": "Or is it? " * 99}, "repetition-guard", "repetition-in-reply"),
        ({"text": MUSING}, "runaway-text", "runaway-text"),
        ({"text": "and so the", "stop": "length"}, "runaway-text", "runaway-text"),
    ],
)
def test_a_bad_ending_gets_two_nudges_and_then_fails(ending, guard, shape):
    run = Run()
    decisions = [run.stop(**ending) for _ in range(3)]
    assert [decision.action for decision in decisions] == ["nudge", "nudge", "fail"]
    assert {(decision.guard, decision.shape) for decision in decisions} == {(guard, shape)}
    assert Run({guard: {"enabled": False}}).stop(**ending) is None


def test_the_cap_is_shared_by_the_guards_and_renewed_by_a_prompt():
    run = Run()
    assert [run.stop(text).action for text in ("", MARKUP, HANDOVER)] == ["nudge", "nudge", "fail"]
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
    assert run.stop("Done.").reason.endswith("Delegate to: reviewer.")
    run.call(Delegate("c", "worker,reviewer"), "fine")
    assert run.stop("Done.") is None


def test_only_a_child_that_is_still_working_runs_out_of_time():
    assert Run().session.deadline() is None
    child = Run(agent=Agent(child=True))
    assert child.session.tick(1199) == []
    assert [decision.action for decision in child.session.tick(1200)] == ["fail"]
    assert child.call("ls", gap=1201).action == "fail"
    finished = Run(agent=Agent(child=True))
    finished.stop("Done.")
    assert finished.session.tick(9999) == []


def test_the_newest_child_transcripts_are_kept_privately(tmp_path):
    for n in range(5):
        Run({"child-transcripts": {"keep": 3}}, Agent(True, "", tmp_path)).call("ls", f"seen by child {n}")
    files = list(tmp_path.rglob("*.jsonl"))
    assert len(files) == 3
    assert any("seen by child 4" in file.read_text() for file in files)
    assert {file.stat().st_mode & 0o777 for file in files} == {0o600}
