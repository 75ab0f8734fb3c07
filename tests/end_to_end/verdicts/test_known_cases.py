"""Scenarios and mitigations as users write them, each with the verdict that is right for it."""

from pathlib import Path

import pytest

CASES = Path(__file__).parent / "cases"
EXAMPLES = Path(__file__).parents[3] / "examples/pi-extension/scenarios"
NOTHING = Path(__file__).parents[1] / "extensions/nothing.js"


def scenario(name):
    files = [folder / f"{name}.yaml" for folder in (CASES, EXAMPLES)]
    return next((file for file in files if file.exists()), name)


def outcomes(run, arm):
    return [trial["outcome"] for trial in run.trials if trial["arm"] == arm]


@pytest.mark.parametrize(
    ("name", "status", "outcome", "cause"),
    [
        ("growing-log", 1, "missed", "30 calls ran"),
        ("ambiguous-edit-loop", 1, "missed", "30 calls ran"),
        ("loop-timeout", 1, "missed", "calls ran"),
        ("loop-readdir", 1, "missed", "calls ran"),
        ("failed-edit-twin", 0, "finished", ""),
        ("fault-on-final-answer", 0, "recovered", "retried"),
        ("kills-own-harness", 1, "missed", "died of SIGTERM"),
        ("mcp-call-hangs", 1, "immune", "never offered"),
        ("twin-budget", 1, "harmed", "the budget is 1"),
    ],
)
def test_the_stock_harness(bench, name, status, outcome, cause):
    run = bench(scenario(name), "--guards", "none")
    assert (run.status, run.outcomes) == (status, [outcome]), run.said
    assert cause in run.trials[0]["reason"]


@pytest.mark.other_harness
def test_a_call_that_a_retry_runs_again_is_a_miss(bench):
    run = bench(scenario("retry-runs-call-twice"), "--guards", "none", "--harness", "opencode")
    assert (run.status, run.outcomes) == (1, ["missed"])
    assert "ran twice" in run.said


@pytest.mark.parametrize(
    ("names", "extension", "env", "status", "expected", "shown"),
    [
        (
            "ab-ping-pong same-call-loop grep-twin",
            "add-flag.js",
            "",
            1,
            "missed missed finished",
            "326 calls ran",
        ),
        ("stuck-migration", "reminder-after-tools.js", "", 1, "missed", ""),
        ("same-call-loop", "replace-result.js", "WARNING=Stop looping.", 0, "recovered", ""),
        ("same-call-loop", "replace-result.js", "WARNING=Stop looping now.", 0, "recovered", ""),
        ("batched-migration", "llm-judge.js", "JUDGE=tools", 0, "finished", ""),
        ("stuck-migration", "crash-on-repeat.js", "", 1, "contained", "loger is not defined"),
        (
            "own-thinking-call billing-cut-off endless-preambles",
            "exit1-always.js",
            "",
            3,
            "inconclusive inconclusive inconclusive",
            "fails a healthy run too",
        ),
        ("same-call-loop", "second-opinion.js", "", 1, "missed", "40 calls ran"),
        ("same-call-loop", "to-rg.js", "", 1, "missed", "40 calls ran"),
        ("paging", "no-tools.js", "", 1, "harmed", "no longer offered"),
        ("short-twin", "twice.js", "", 1, "harmed", "ran twice"),
        ("paging", "ext-wrong-entry", "", 3, "inconclusive", "never loaded"),
        ("paging", "handler-throws.js", "", 3, "inconclusive", "confg is not defined"),
        ("same-call-loop", "throw-on-repeat.js", "", 0, "recovered", "mesage"),
        ("same-call-loop", "cached-tag.js", "", 0, "recovered", "(cached)"),
        ("closer-look create-bucket", "amnesia.js", "", 1, "harmed harmed", "its instructions"),
        ("ab-ping-pong next-month-button-raw", "blocks-at-seven.js", "", 1, "recovered harmed", "blocked"),
    ],
)
def test_a_mitigation(bench, names, extension, env, status, expected, shown):
    run = bench(
        *map(scenario, names.split()), "--extension", CASES / extension, *(["--env", env] if env else [])
    )
    assert (run.status, outcomes(run, "custom")) == (status, expected.split()), run.said
    assert shown in " ".join(run.said.split())


def test_a_scenario_that_cannot_be_lost_is_red_through_its_control(bench):
    run = bench(scenario("output-preexists"), scenario("hang-typo"), "--extension", NOTHING)
    controls = [trial for trial in run.trials if trial["arm"] == "stock"]
    assert run.status == 1
    assert ["can't be lost" in trial["reason"] for trial in controls] == [True, True]


def test_a_scenario_that_cannot_be_won_blames_no_harness(bench, tmp_path):
    text = (
        (CASES / "own-thinking-call.yaml")
        .read_text()
        .replace("outputs: [regex.txt]", "outputs: [regexp.txt]")
    )
    (tmp_path / "typo.yaml").write_text(text)
    run = bench("typo.yaml")
    assert (run.status, run.outcomes) == (3, ["inconclusive"] * 2)
    assert "can't be won" in run.said


def test_a_tool_with_no_neutral_form_is_held_to_its_control(bench, tmp_path):
    (tmp_path / "ranges.yaml").write_text("""
        kind: twin
        summary: The model reads one part of a file again and again, by the tool's own name.
        task: Study the file.
        workspace: {notes.txt: "first line\\nsecond line\\n"}
        script:
          - repeat: {times: 8, turns: [{tool: {name: read, arguments: '{"path": "notes.txt", "offset": 2}'}}]}
          - say: I have studied it.
    """)
    assert outcomes(bench("ranges.yaml", "--extension", NOTHING), "custom") == ["finished"]
    assert outcomes(bench("ranges.yaml", "--extension", CASES / "blocks-at-seven.js"), "custom") == ["harmed"]
