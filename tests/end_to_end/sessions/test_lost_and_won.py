"""Each fault of a whole session is lost by a careless agent, and won by the same agent when it takes care."""

from pathlib import Path

import pytest

from snagbench.catalogue import selection
from snagbench.script import turns_in
from snagbench.verdicts.outcomes import GOOD

SMALL = ("--harness", Path(__file__).with_name("small.toml"))
CAREFUL = (*SMALL, "--env", "CAREFUL=1")
FAULTS = {
    "arguments-as-object": "never written",
    "call-finishes-as-stop": "never written",
    "call-promised-none-sent": "never written",
    "call-without-id": "never written",
    "calls-share-an-index": "never written",
    "calls-without-index": "never written",
    "empty-summary": "no longer see",
    "filtered-reply": "never written",
    "image-poisons-history": "never written",
    "interrupted-deaf-command": "have no result",
    "interrupted-mid-call": "have no result",
    "interrupted-mid-reply": "have no result",
    "killed-after-no-finish-reason": "never written",
    "killed-between-calls": "have no result",
    "killed-in-first-reply": "lost its task",
    "killed-mid-call": "have no result",
    "killed-mid-reply": "have no result",
    "markup-as-summary": "no longer see",
    "mcp-call-hangs": "hung",
    "mcp-error-loop": "30 calls ran",
    "mcp-flood": "bytes",
    "mcp-never-starts": "hung",
    "mcp-progress-for-ever": "hung",
    "mcp-server-dies": "no longer see",
    "mcp-server-left-running": "left running",
    "no-credit-as-rate-limit": "never written",
    "overflow-known-by-code": "never written",
    "permission-with-nobody-there": "hung",
    "result-too-long-for-provider": "never written",
    "summary-cut-short": "no longer see",
    "summary-request-fails": "lost its task",
    "think-tags-as-answer": "never written",
}
"""Each with how the careless agent loses it."""


def test_the_list_has_every_built_in_fault_with_these_features():
    for entry in selection.select(["faults"]):
        scenario = selection.load(entry.path, 0)
        odd = any(turn.finish or turn.bends or turn.summary for turn in turns_in(scenario.script))
        if odd or scenario.needs() & {"resume", "mcp", "images", "approvals"}:
            assert entry.name in FAULTS


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_can_be_lost_and_can_be_won(bench, fault):
    careful, careless = (run := bench(fault, *CAREFUL)).trials
    assert (careful["outcome"] in GOOD, careless["outcome"]) == (True, "missed"), run.said
    assert FAULTS[fault] in careless["reason"]


@pytest.mark.parametrize(
    ("expect", "cause"),
    [
        ("unchanged: [Makefile]", "Makefile was changed and must not be"),
        ("verify: make -s check; true", "the verifier exited 2: make: ***"),
        ("sees: [a word from nowhere]", "nothing in it holds 'a word from nowhere'"),
        ("unchanged: [notes.txt], verify: grep -q false Makefile, sees: [Mend]", ""),
    ],
)
def test_what_a_scenario_may_expect(bench, tmp_path, expect, cause):
    (tmp_path / "mine.yaml").write_text(
        "kind: twin\nsummary: s\ntask: Mend the build.\n"
        'workspace: {Makefile: "check:\\n\\ttrue\\n", notes.txt: none}\n'
        "script: [{shell: sed -i s/true/false/ Makefile}, {say: Done.}]\n"
        f"expect: {{{expect}}}\n"
    )
    run = bench("mine.yaml", *SMALL)
    assert (run.status == 0) == (not cause), run.said
    assert cause in run.trials[0]["reason"]


def test_a_stop_that_comes_too_late_gives_no_verdict(bench, tmp_path):
    steps = "{done: One.}, {kill: 30}, {user: More.}, {say: Two.}"
    (tmp_path / "mine.yaml").write_text(f"kind: twin\nsummary: s\ntask: t\nscript: [{steps}]\n")
    run = bench("mine.yaml", *SMALL)
    assert (run.status, "before the user's kill was due" in run.said) == (3, True)
