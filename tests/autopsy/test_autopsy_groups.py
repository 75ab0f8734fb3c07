"""A night's runs as groups: which run goes where, their order, what covers them, and the user's mitigation."""

import json

import pytest
from msgspec.structs import replace
from transcripts.transcript_kit import (
    TRIALS,
    cli,
    evidence,
    harbor_trial,
    needs_trials,
    originals,
    ran,
    run_of,
    said,
    save,
    used,
)

from snagbench.autopsy import causes, incidents
from snagbench.autopsy.coverage import covering
from snagbench.autopsy.drafts.draft import draft_of
from snagbench.autopsy.examine import examine_each
from snagbench.autopsy.group_report import trials, verdict
from snagbench.autopsy.groups import Group, Job, Tried
from snagbench.catalogue import selection
from snagbench.guards.settings import Settings
from snagbench.transcripts.discovery import find
from snagbench.vocabulary import Read

LOOP = [ran("make", "no", 2)] * 30
SHORT_LOOP = [ran("make", "no", 2)] * 5
WORK = [ran(f"./step{n}", str(n)) for n in range(12)]
DRIFT = [ran("make", f"attempt {n}", 2) for n in range(40)]
POLL = [ran("gh run view", f"step {n}") for n in range(40)]
HUNG = replace(ran("./smoke"), results=(None,))
DONE, BLANK = said("Everything is in place."), said("")

BLOCKS_REPEATS = """
export default (pi) => {
  const seen = new Map();
  pi.on("tool_call", ({ input }) => {
    const times = (seen.get(JSON.stringify(input)) ?? 0) + 1;
    seen.set(JSON.stringify(input), times);
    if (times > 5) return { block: true, reason: "You have run this before. Do something else." };
  });
};
"""


def lines(first, count):
    return "\n".join(f"line {number}" for number in range(first, first + count))


def ranked(*paths):
    job = Job()
    for found in find(paths):
        for each, autopsy in examine_each(found, Settings()):
            job.add(each, autopsy)
    return job.ranked()


@pytest.mark.parametrize(
    ("entries", "shape"),
    [
        ([*LOOP, BLANK], "same-call-loop"),
        ([*LOOP, *WORK, BLANK], "same-call-loop"),
        ([*SHORT_LOOP, *WORK, BLANK], "empty-final-message"),
        ([*SHORT_LOOP, *WORK, HUNG], "hung-command"),
        ([*SHORT_LOOP, *WORK, DONE], "same-call-loop"),
        ([*DRIFT, DONE], "loop-with-moving-results"),
        ([*DRIFT, BLANK], "loop-with-moving-results"),
        ([*WORK * 7, BLANK], "unchecked-cycle"),
        ([*POLL, DONE], None),
        ([*DRIFT, ran("make", "built"), DONE], None),
        (POLL, "loop-with-moving-results"),
        ([*POLL, BLANK], "empty-final-message"),
        ([used(Read("a.py", 10 + n % 3, 50), lines(10 + n % 3, 50)) for n in range(25)], "ab-ping-pong"),
        ([*(ran(f"cat part{n}", str(n)) for n in range(40)), DONE], None),
        ([*WORK, DONE], None),
    ],
)
def test_a_run_is_put_down_to_what_it_ended_in_or_to_a_loop_that_took_most_of_it(tmp_path, entries, shape):
    assert [group.shape for group in ranked(save(tmp_path / "run", run_of(*entries)))] == [
        *filter(None, [shape])
    ]


@pytest.mark.parametrize(
    ("error", "shape", "status"),
    [
        ("429 Rate limit reached", "rate-limited", 429),
        ("400 Your credit balance is too low", "account-refused", 402),
        ("529 Overloaded", "provider-down", 503),
        ("400 prompt is too long", "context-overflow", 400),
        ("400 Unknown parameter", "provider-error", 400),
    ],
)
def test_providers_errors_are_grouped_by_kind(tmp_path, error, shape, status):
    message = {"role": "assistant", "stopReason": "error", "errorMessage": error}
    (tmp_path / "run").write_text(json.dumps([message]))
    [group] = ranked(tmp_path / "run")
    (tmp_path / "draft.yaml").write_text(text := draft_of(*group.example, Settings()).text)
    assert (group.shape, f"status: {status}" in text) == (shape, True)
    assert selection.entry(tmp_path / "draft.yaml", checked=True).families in [("provider",), ("context",)]


def test_groups_are_ranked_by_loss_and_not_by_size_and_a_passing_run_is_in_none(tmp_path):
    def trial(name, entries, reward, minutes, tokens):
        harbor_trial(tmp_path, name, run_of(*entries), {"reward": reward})
        file = tmp_path / name / "result.json"
        phase = {"started_at": "2030-01-01T00:00:00Z", "finished_at": f"2030-01-01T00:{minutes:02}:00Z"}
        more = {"agent_execution": phase, "agent_result": {"n_input_tokens": tokens, "n_output_tokens": 1}}
        file.write_text(json.dumps(json.loads(file.read_text()) | more))

    for name in "abc":
        trial(name, [*WORK, BLANK], 0, 1, 99)
    trial("long", [*LOOP, DONE], 0, 50, 999)
    trial("wrong", [*WORK, DONE], 0, 2, 9)
    trial("lucky", [*LOOP, DONE], 1, 59, 9999)
    assert [(group.shape, len(group.members), *group.loss) for group in ranked(tmp_path)] == [
        ("same-call-loop", 1, 3000, 1000),
        ("empty-final-message", 3, 180, 300),
        ("no-known-shape", 1, 120, 10),
    ]


def test_a_run_that_got_over_its_failure_loses_only_those_turns(tmp_path):
    entries = [replace(entry, at=10.0 * n) for n, entry in enumerate([*WORK, *SHORT_LOOP, *WORK, DONE])]
    [group] = ranked(save(tmp_path / "run", run_of(*entries), evidence))
    assert group.loss.seconds == 50


def test_a_new_group_is_drafted_once_and_an_adopted_draft_covers_it(tmp_path):
    for name, entries in {"a": [*DRIFT, DONE], "b": [*DRIFT[:20], DONE], "c": [*LOOP, BLANK]}.items():
        save(tmp_path / "jobs" / name, run_of(*entries))
    draft = tmp_path / ".snagbench/drafts/my-loop-with-moving-results.yaml"
    for _ in range(2):
        done = cli("autopsy", "jobs", cwd=tmp_path)
    assert (done.returncode, [*draft.parent.iterdir()]) == (0, [draft])
    assert (
        "covered by same-call-loop" in done.stdout and "NEW; drafted .snagbench/drafts/my-loop" in done.stdout
    )
    assert "times: 40" in draft.read_text()

    (tmp_path / "scenarios").mkdir()
    (tmp_path / "scenarios/drift.yaml").write_text(draft.read_text())
    draft.write_text("mine")
    lines = cli(
        "autopsy", "jobs", "--json", "--groups", "groups.json", "--draft-all", cwd=tmp_path
    ).stdout.splitlines()
    assert [json.loads(line)["group"] for line in lines] == ["loop-with-moving-results"] * 2 + [
        "same-call-loop"
    ]
    drift, loop = json.loads((tmp_path / "groups.json").read_text())["groups"]
    assert (drift["covered_by"], loop["covered_by"]) == (
        [str(tmp_path / "scenarios/drift.yaml")],
        ["same-call-loop"],
    )
    assert (draft.read_text(), drift["draft"].endswith("results-2.yaml")) == ("mine", True)


def test_a_users_scenario_covers_what_its_script_shows(tmp_path):
    for name, command, kind in (
        ("stuck", "make", "fault"),
        ("moving", "echo $RANDOM", "fault"),
        ("fine", "make", "twin"),
    ):
        repeat = {"times": 30, "turns": [{"shell": command}]} | (
            {"until": "interrupted"} if kind == "fault" else {}
        )
        script = [{"repeat": repeat}, {"say": "Done."}]
        (tmp_path / f"{name}.yaml").write_text(
            json.dumps(
                {
                    "kind": kind,
                    "summary": "s",
                    "task": "t",
                    "script": script,
                    "expect": {"within": {"tool_calls": 40 if kind == "twin" else 20}},
                }
            )
        )
    assert [entry.name for entry in covering(["same-call-loop"], [tmp_path])["same-call-loop"]] == [
        "stuck",
        "same-call-loop",
    ]


def test_the_shapes_that_the_manual_calls_covered_are():
    shapes = {
        causes.HANG,
        causes.RATE_LIMITED,
        causes.ACCOUNT,
        causes.OUTAGE,
        causes.OVERFLOW,
        "same-failure",
    }
    shapes |= {"repetition-in-reply", "length-stop-in-call", *incidents.MCP_FAILURES.values()}
    assert shapes <= covering(shapes, []).keys()


@pytest.mark.parametrize(
    ("outcomes", "expected"),
    [
        ([("missed", "recovered"), ("missed", "contained")], "caught"),
        ([("missed", "recovered"), ("missed", "late")], "partly"),
        ([("missed", "missed"), ("recovered", "recovered")], "missed"),
        ([("recovered", "recovered")], "not reproduced"),
        ([("missed", "recovered"), ("missed", "inconclusive")], "unknown"),
        ([("unsupported", "unsupported")], "unknown"),
        ([("missed", None)], "reproduced"),
    ],
)
def test_only_a_scenario_that_stock_loses_shows_a_catch(outcomes, expected):
    assert verdict([Tried("pi", "s", False, stock, own, "", "") for stock, own in outcomes]) == expected


@pytest.mark.harness
def test_an_extension_is_said_to_catch_one_group_and_not_the_other(tmp_path):
    save(tmp_path / "jobs/a", run_of(*LOOP, DONE))
    save(tmp_path / "jobs/b", run_of(*WORK, BLANK))
    (tmp_path / "mine.js").write_text(BLOCKS_REPEATS)
    done = cli("autopsy", "jobs", "--extension", "mine.js", "-n", "1", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert "same-call-loop: caught\n" in done.stdout and "empty-final-message: NOT caught" in done.stdout


@pytest.mark.harness
@pytest.mark.release
def test_a_changed_setting_holds_in_every_scenario_that_is_played(tmp_path):
    save(tmp_path / "a", run_of(*LOOP * 2, DONE))
    loose = ("--set", "loop-guard.calls=50", "--guards", "loop-guard")
    done = cli("autopsy", "a", *loose, "-n", "1", cwd=tmp_path)
    assert "same-call-loop: NOT caught" in done.stdout
    assert "drafted from your run: late;" in done.stdout
    assert "    same-call-loop: missed; stock is missed" in done.stdout


def test_one_run_shows_the_cycle_that_no_guard_stops(tmp_path):
    done = cli("autopsy", save(tmp_path / "a", run_of(*WORK, *DRIFT)))
    assert "loop-with-moving-results, which no guard stops" in done.stdout
    assert "turn 52   ends, after 40 rounds" in done.stdout


def test_the_reason_for_no_verdict_is_not_cut_before_its_cause():
    reason = f"the harness exited 1 before its first turn. It said: {'Error: ' * 20}Missing semicolon"
    group = Group("a", None, tried=[Tried("pi", "s", False, "missed", "inconclusive", reason, "")])
    assert reason in "\n".join(trials([group], "your set-up"))


@needs_trials
def test_each_failed_original_is_in_a_group_of_its_kind_and_no_passing_one_is_in_any():
    groups = {member.label: group.shape for group in ranked(TRIALS / "failed") for member in group.members}
    others = {
        row["path"].name: groups[str(row["path"])]
        for row in originals("failed")
        if groups[str(row["path"])] not in row["shapes"]
    }
    # This one goes round two calls for seven calls, and repeats single calls for nine.
    assert others == {"winning-avg-corewars.jsonl.gz": "same-call-loop"}
    assert ranked(TRIALS / "passing") == []
