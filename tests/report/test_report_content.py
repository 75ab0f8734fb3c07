import shutil

import pytest
from compare.compare_kit import column
from gate.gate_kit import result, run, trial
from markdown_it import MarkdownIt
from msgspec.structs import replace
from report.report_kit import calls, compared, exited, finding, search, with_history

from snagbench.compare.scores import comparisons
from snagbench.errors import UsageError
from snagbench.history import Answered, Ended, Fact, Interrupted, Observed, Ran, Returned
from snagbench.report import detail, markdown, page, timeline
from snagbench.report.gather import gather, has_history
from snagbench.report.headline import headline
from snagbench.report.matrix import Matrix
from snagbench.report.plot import plot
from snagbench.runs import findings
from snagbench.sandboxes.job import Exit
from snagbench.trial import results
from snagbench.trial.run import run_trial
from snagbench.vocabulary import Other, Read, Result, Shell, Turn

WORDS = [first + second for first in "abcdefghij" for second in "abcdefghij"]


def test_a_loop_is_folded_although_its_numbers_vary():
    loop = [command for number in range(163) for command in (f"head -{number} log", "make")]
    steps = timeline.steps([*calls(["ls"]), *calls(loop, start=1, trigger=True), exited(327)])
    assert [step.kind for step in steps] == ["turn", "loop", "end"]
    assert steps[1].title == "163 rounds like this, 326 turns"
    assert [turn.lines[0].text for turn in steps[1].round] == ["head -0 log", "make"]


@pytest.mark.parametrize("commands", [["make"] * 100, WORDS], ids=["in a loop", "in a long run"])
def test_an_intervention_is_never_folded_away(commands):
    block = Interrupted(50, "root", "blocked", "Stop that.", 50)
    steps = timeline.steps([*calls(commands[:50]), block, *calls(commands[50:], start=50), exited(100)])
    assert [step.number for step in steps if step.notable] == [50]
    assert len(steps) < 20
    assert sum(step.turns for step in steps) == 100


def test_a_hang_shows_as_idle_time():
    steps = timeline.steps([*calls(["sleep inf"]), Ended(180, Exit("hung"))])
    assert [step.title for step in steps[1:]] == ["idle for 180 s", "hung, and was stopped"]


@pytest.mark.parametrize("results_file", ["job/a.json", "job/out/a.json", "job/out/runs/run-1/a.json"])
def test_evidence_is_found_after_a_move(tmp_path, results_file):
    trial = with_history(tmp_path / "job/out/runs/run-1/loop", [exited(1)], "loop", "missed")
    results.write(tmp_path / results_file, [trial])
    shutil.move(tmp_path / "job", tmp_path / "moved")
    assert has_history(gather([tmp_path / results_file.replace("job", "moved")])[0])


def test_a_file_given_twice_counts_once_and_a_second_opinion_is_kept(tmp_path):
    results.write(tmp_path / "a.json", [result("loop", "recovered")])
    results.write(tmp_path / "b.json", [result("loop", "missed")])
    merged = gather([tmp_path / name for name in ("a.json", "a.json", "b.json")])
    assert [each.outcome for each in merged] == ["recovered", "missed"]


@pytest.mark.parametrize("text", ["<img src=x>", "a | b", "a \\| b", "`a` ``b``", "[a](b) @all", "a\n# b"])
def test_markdown_keeps_text_as_text(text):
    surprise = result(text, "missed", expected=("recovered",), reason=text)
    tokens = MarkdownIt("commonmark").enable("table").parse(markdown.render(Matrix([surprise])))
    inline = [child for token in tokens for child in token.children or ()]
    assert [token.content for token in inline if token.type == "code_inline"].count(
        " ".join(text.split())
    ) == 3


def test_markdown_of_a_large_run_fits_in_a_comment():
    trials = [
        result(f"{'long' * 20}-{number}", "missed", harness=harness, expected=(), reason="why " * 100)
        for number in range(300)
        for harness in "abcdefg"
    ]
    text = markdown.render(Matrix(trials))
    assert "2100 of 2100 trials not as expected" in text
    assert len(text) < 65_536


def test_lost_evidence_is_said_and_costs_only_the_timeline(tmp_path):
    results.write(tmp_path / "a.json", [result("loop", "missed", evidence="/gone/run/loop", digest="1")])
    assert "1 trials have no timeline" in run(tmp_path, "snagbench", "report", "a.json")
    assert "No timeline" in (tmp_path / "snagbench-report.html").read_text()


@pytest.mark.parametrize(
    ("words", "message"),
    [([], "no run has left"), (["a.json"], "no trial"), (["a.json", "-o", "a.json"], "would be overwritten")],
)
def test_there_is_no_report_on_nothing(tmp_path, words, message):
    results.write(tmp_path / "a.json", [])
    assert message in run(tmp_path, "snagbench", "report", *words, status=2)


def test_a_report_in_which_nothing_ran_is_not_green():
    matrix = Matrix([result("loop", "unsupported")])
    assert "nothing ran" in markdown.render(matrix)
    assert 'class="verdict bad">nothing ran' in page.render(matrix)


def test_calls_that_differ_only_past_what_is_shown_are_no_loop():
    steps = timeline.steps([*calls([f"cd {'deep/' * 60} && {word}" for word in WORDS[:4]], output="x" * 999)])
    assert [step.kind for step in steps] == ["turn"] * 4
    assert [len(timeline.shortened(line[:4])[2]) for line in steps[0].lines] == [240, 120]


@pytest.mark.parametrize("option", ["--json", "--markdown", "--html"])
def test_a_report_is_not_written_over_the_baseline(tmp_path, option):
    results.write(tmp_path / "a.json", [result("loop", "missed")])
    (tmp_path / "snagbench-baseline.json").write_text("accepted")
    run(tmp_path, "snagbench", "report", "a.json", option, "snagbench-baseline.json", status=2)
    assert (tmp_path / "snagbench-baseline.json").read_text() == "accepted"


def unfolded(steps):
    return [turn for step in steps for turn in unfolded([*step.round, *step.folded]) or [step]]


@pytest.mark.parametrize("commands", [["make", "ls"] * 50, WORDS], ids=["a loop", "a long run"])
def test_every_turn_is_in_the_timeline_once(commands):
    steps = timeline.steps([*calls(commands), exited(100)])
    assert [step.number for step in unfolded(steps)] == [*range(1, 101), 0]


@pytest.mark.parametrize("commands", [["make"] * 100, WORDS], ids=["in a loop", "in a long run"])
def test_a_call_that_ran_twice_is_never_folded_away(commands):
    twice = Observed(50, 50, Fact(True, "shell", twice=True))
    steps = timeline.steps([*calls(commands[:50]), twice, *calls(commands[50:], start=50), exited(100)])
    assert [step.number for step in steps if step.lines and step.lines[0].fate == "ran twice"] == [50]


def test_a_call_to_a_tool_that_is_not_offered_has_not_run():
    asked = Answered(0, "root", Turn(calls=(Other("browse", "{}"),)), (1,))
    (step,) = timeline.steps([asked, Observed(0, 1, Fact(None, "unoffered", ""))])
    assert [line.fate for line in step.lines] == ["not run"]


def test_each_call_of_a_turn_has_its_own_result_and_fate():
    turn = Turn(calls=(*map(Shell, "abcd"), Read("e")))
    events = [
        Answered(0, "root", turn, (1, 2, 3, 4, 5)),
        Ran(0, 1),
        *(Observed(0, number, Fact(None, "shell")) for number in (2, 3)),
        *(Returned(0, "root", number, Result(f"from {number}")) for number in (3, 1, 2)),
        Interrupted(0, "root", "blocked", "No.", 3),
        Interrupted(0, "root", "altered", "A remark.", 1, whole=True),
    ]
    assert [(line.text, line.fate) for line in timeline.steps(events)[0].lines] == [
        *[("a", "ran"), ("from 1", ""), ("A remark.", ""), ("b", "unseen"), ("from 2", "")],
        *[("c", "not run"), ("No.", ""), ("d", "not run"), ("e", "unseen")],
    ]


def ran_with(options, scenario="loop", **fields):
    return result(
        scenario, "missed", rerun=f"snagbench run {scenario} --harness pi@1.0.0 {options}", **fields
    )


@pytest.mark.parametrize(
    ("options", "names"),
    [
        (["--extension /a/x.js", "--extension '/a/my y.js'"], ["x.js", "my y.js"]),
        (["--extension /p/old/x.js", "--extension /p/new/x.js"], ["old/x.js", "new/x.js"]),
        (["--extension /p/police/index.ts"], ["police/index.ts"]),
        (
            ["--extension npm:@a/b@1.2", f"--extension git+https://h/a/c#{'f' * 40}"],
            ["@a/b@1.2", "c#fffffff"],
        ),
        (["--env LIMIT=2", "--env LIMIT=3 --harness-config /s.json"], ["LIMIT=2", "LIMIT=3 + s.json"]),
        (["--guards all --without loop-guard --extension /x.js"], ["x.js + all guards but loop-guard"]),
        (["--extension /x.js", "--harness-config /x.js"], ["x.js (1)", "x.js (2)"]),
        (["--extension 'unclosed"], ["your set-up"]),
    ],
)
def test_each_set_up_has_a_column_that_is_named_for_it(tmp_path, options, names):
    results.write(tmp_path / "a.json", [ran_with(each) for each in options])
    assert [column.name for column in Matrix(gather([tmp_path / "a.json"])).columns] == names


def test_shards_from_machines_with_different_folders_share_a_column():
    shards = [ran_with(f"--extension /ci/{name}/x.js", name, shard=f"{name}/2") for name in "12"]
    assert [column.name for column in Matrix(shards).columns] == ["x.js"]


def test_two_set_ups_with_one_given_name_are_told_apart():
    trials = [ran_with(f"--extension /{name}.js", side="mine") for name in "ab"]
    assert [column.name for column in Matrix(trials).columns] == ["mine (a.js)", "mine (b.js)"]


def test_a_result_says_what_its_scenario_tests_even_if_it_is_unsupported(tmp_path):
    path = tmp_path / "own.yaml"
    path.write_text("format: 1\nkind: twin\nsummary: Mine.\ntask: Go.\nscript: [background: ls, done: Ok.]")
    played = run_trial(replace(trial("own", "twin", harness="mini-swe-agent"), path=str(path)), tmp_path)
    assert (played.outcome, played.summary) == ("unsupported", "Mine.")


def test_results_without_a_summary_take_it_from_the_scenario(tmp_path):
    (tmp_path / "own.yaml").write_text(
        "format: 1\nkind: twin\nsummary: Mine.\ntask: Go.\nscript: [done: Ok.]"
    )
    trials = [
        ran_with("", "ab-ping-pong"),
        result("own", "finished", rerun=f"snagbench run {tmp_path}/own.yaml"),
        result("same-call-loop", "missed", rerun="snagbench run /gone/same-call-loop.yaml"),
        ran_with("", "loops"),
    ]
    rows = [row for rows in Matrix(trials).groups.values() for row in rows]
    assert [detail.summary_of(row)[:20] for row in rows] == ["The model alternates", "", "", "Mine."]


def test_markdown_names_the_extension_and_the_expected_misses():
    trials = [ran_with("--extension /p/x.js", expected=("recovered",)), result("loop", "missed", arm="stock")]
    text = markdown.render(Matrix(trials))
    assert "| `loop` | `pi 1.0.0` | `x.js` | recovered | **missed**" in text
    assert "Expected, though not good: stock: 1 missed." in text


def test_markdown_of_many_comparisons_fits_in_a_comment():
    sides = [column(side, "rm F", seed=seed) for seed in range(400) for side in ("", "a", "b")]
    text = markdown.render(Matrix(compared(*sides)))
    assert "| `a` | 1 | 0 | 0 |" in text
    assert len(text) < 65_536


def test_a_choice_is_not_green_while_trials_have_no_verdict():
    assert headline(Matrix(compared(column("", "m FF"), column("a", "r FF")))).tone == "good"
    partial = headline(Matrix(compared(column("", "m F?"), column("a", "r F?"))))
    assert partial.text.startswith("Choose a")
    assert (partial.tone, partial.caveat) == ("poor", " (2 trials had no verdict)")


def test_named_runs_that_are_held_to_outcomes_are_headed_by_their_verdict():
    held = [replace(each, expected=("recovered", "finished")) for each in column("a", "rm F")]
    others = compared(column("", "mm F"), column("b", "rr F"))
    assert str(headline(Matrix(others))).startswith("Choose b")
    assert headline(Matrix([*others, *held]))[:2] == ("1 of 9 trials not as expected", "bad")


@pytest.mark.parametrize(
    ("statuses", "fields", "text", "tone"),
    [
        ([], {}, "no new finding in 40 drawn scenarios", "good"),
        ([], {"drawn": 0}, "the search judged no scenario", "bad"),
        (
            [],
            {"ended": "interrupted"},
            "no new finding in 40 drawn scenarios (the search was cut short)",
            "bad",
        ),
        (
            [],
            {"no_verdict": {"unseen": 30}},
            "no new finding in 40 drawn scenarios (no verdict on 30)",
            "bad",
        ),
        (["flaky"], {}, "no new finding in 40 drawn scenarios (1 flaky)", "poor"),
        (["new", "known"], {}, "1 new finding in 40 drawn scenarios (1 known)", "bad"),
    ],
)
def test_a_search_is_green_only_if_it_ran_and_found_nothing(statuses, fields, text, tone):
    found = [finding(status, result("drawn", "missed"), status=status) for status in statuses]
    alone = Matrix([], [search(*found, **fields)])
    assert (str(headline(alone)), headline(alone).tone) == (text, tone)
    assert headline(Matrix([result("loop", "recovered")], alone.searches)).tone == tone
    assert text in page.render(alone) and text in markdown.render(alone)


def test_findings_are_reported_with_their_evidence_after_a_move(tmp_path):
    trial = with_history(
        tmp_path / "job/runs/run-1/drawn", [*calls(["make it"]), exited(1)], "drawn", "missed"
    )
    (tmp_path / "job/f.json").write_bytes(findings.encoded([search(finding("stall", trial))]))
    shutil.move(tmp_path / "job", tmp_path / "moved")
    assert "1 new finding in 40" in run(tmp_path, "snagbench", "report", "moved/f.json", "moved/f.json")
    assert "make it" in (tmp_path / "snagbench-report.html").read_text()
    assert "holds findings" in run(
        tmp_path, "snagbench", "report", "moved/f.json", "--json", "m.json", status=2
    )


def test_values_of_a_knob_that_score_alike_share_a_point_and_a_failed_one_has_none():
    letters = {"2": "rr HD", "3": "rr FF", "5": "rr FF", "8": "?? ??"}
    sides = [column("a", each, knob=value) for value, each in letters.items()]
    (comparison,) = comparisons(compared(column("", "mm FF"), *sides))
    assert [point.label for point in plot(comparison, comparison.sides).points] == ["2", "3, 5", "stock"]


def test_extensions_of_two_checkouts_are_told_apart_although_their_commands_are_equal():
    trials = [ran_with("--extension ./x.js", extensions=(f"/{name}/x.js",)) for name in ("old", "new")]
    assert [column.name for column in Matrix(trials).columns] == ["old/x.js", "new/x.js"]


def test_merged_results_with_a_comparison_are_headed_by_its_choice():
    named = Matrix([*column("", "mm F"), *column("a", "rm F"), *column("b", "rr F")])
    assert str(headline(named)).startswith("Choose b:")
    assert markdown.render(named).startswith("## snagbench: comparison\n")
    plain = column("", "r F", arm="guarded")
    mixed = Matrix([*compared(column("", "m F"), column("a", "r H")), *plain])
    assert (headline(mixed).text[:14], headline(mixed).tone) == ("No safe choice", "poor")
    assert page.render(mixed).count("No safe choice") == 2  # The title and the heading.


def test_a_result_has_its_scenarios_families(tmp_path):
    path = tmp_path / "own.yaml"
    path.write_text(
        "kind: twin\nfamily: deploys\nsummary: Mine.\ntask: Go.\nscript: [background: ls, done: Ok.]"
    )
    played = run_trial(replace(trial("own", "twin", harness="mini-swe-agent"), path=str(path)), tmp_path)
    assert played.families == ("deploys",)


def test_a_damaged_results_file_is_no_traceback(tmp_path):
    (tmp_path / "deep.json").write_text('{"format": 1, "trials": [], "x": ' + "[" * 100_000)
    with pytest.raises(UsageError, match="not a results file"):
        gather([tmp_path / "deep.json"])
    assert "No timeline" in page.render(Matrix([result("loop", "missed", evidence="/a\0/b")]))
