import shutil

import pytest
from gate.gate_kit import result, run
from markdown_it import MarkdownIt
from report.report_kit import calls, exited, with_history

from snagbench.history import Ended, Interrupted
from snagbench.report import markdown, page, timeline
from snagbench.report.gather import gather, has_history
from snagbench.report.matrix import Matrix
from snagbench.sandboxes.job import Exit
from snagbench.trial import results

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
    assert [step.number for step in steps if step.intervened] == [50]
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
    assert [len(line.text) for line in steps[0].lines] == [240, 120]


@pytest.mark.parametrize("option", ["--json", "--markdown", "--html"])
def test_a_report_is_not_written_over_the_baseline(tmp_path, option):
    results.write(tmp_path / "a.json", [result("loop", "missed")])
    (tmp_path / "snagbench-baseline.json").write_text("accepted")
    run(tmp_path, "snagbench", "report", "a.json", option, "snagbench-baseline.json", status=2)
    assert (tmp_path / "snagbench-baseline.json").read_text() == "accepted"
