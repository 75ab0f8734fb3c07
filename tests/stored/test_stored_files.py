"""What the first release stored still works.

The folder 0.1.0 is a project as `snagbench run` and `snagbench accept` of commit c02eb8a left it, on pi 1.11.0.
Only its path was changed, to /project, and pi's system prompt and two of the histories were left out.
Its blocker lets six calls of a loop run where the budget is three, which was `missed` then.
"""

import json
import shutil
from pathlib import Path

import pytest
from gate.gate_kit import outcomes, result, run, trial

from snagbench import history
from snagbench.catalogue import selection
from snagbench.gate import summary
from snagbench.gate.comparison import Matching
from snagbench.report.explain import explain
from snagbench.report.gather import gather
from snagbench.runs import baseline
from snagbench.trial import results
from snagbench.verdicts.cost import Cost

STORED = Path(__file__).with_name("0.1.0")
(EVIDENCE,) = STORED.glob("evidence/runs/*/*")
STUCK = "stuck-migration"
COST = Cost(300, 300, 300, 10**8)


@pytest.fixture
def project(tmp_path):
    return Path(shutil.copytree(STORED, tmp_path / "project"))


def test_scenarios_load():
    kinds = [selection.load(entry.path, 0).kind for entry in selection.select([str(STORED / "scenarios")])]
    assert kinds == ["twin", "replay", "fault"]


def test_a_history_opens_whole():
    assert len(history.read(EVIDENCE)) == len((EVIDENCE / history.FILE_NAME).read_text().splitlines())


def test_results_are_reported_with_their_timeline(project):
    run(
        project,
        "snagbench",
        "report",
        "results.json",
        "-o",
        "r.html",
        "--markdown",
        "r.md",
        "--json",
        "r.json",
    )
    assert "6 calls ran, and the budget is 3" in (project / "r.md").read_text()
    assert "These calls repeat. Try something else." in (project / "r.html").read_text()
    before, after = (
        json.loads((project / name).read_text())["trials"] for name in ("results.json", "r.json")
    )
    for old, new in zip(before, after, strict=True):
        assert {key for key in old if old[key] != new[key]} <= {"evidence"}


def test_a_result_is_explained_from_its_history():
    (stuck,) = (each for each in gather([STORED / "results.json"]) if each.scenario == STUCK)
    said = explain(stuck)
    assert "got missed" in said and "These calls repeat." in said and "rm migration.lock" in said


def test_a_history_can_be_examined(tmp_path):
    run(tmp_path, "snagbench", "autopsy", EVIDENCE, "--scenario", "again.yaml")
    assert selection.entry(tmp_path / "again.yaml").caught_by == ("loop-guard",)


def test_results_can_be_accepted_into_a_baseline(project):
    run(project, "snagbench", "accept", "results.json")
    assert outcomes(project / "accepted.json") == outcomes(STORED / "accepted.json")


@pytest.mark.parametrize("file", ["accepted.json", "results.json"])
@pytest.mark.parametrize(("now", "change"), [("missed", "same"), ("late", "regraded"), ("recovered", "fix")])
def test_an_old_miss_allows_what_is_now_late_at_any_cost_and_says_so(file, now, change):
    old = [each for each in results.read(STORED / file) if each.scenario == STUCK]
    (held,) = baseline.Baseline(old).apply([trial(STUCK)])
    assert now in held.accept
    comparison = Matching(old, [trial(STUCK)]).compare([result(STUCK, now, cost=COST)])
    assert (comparison.pairs[0].change, comparison.status) == (change, 0)
    assert "no cost for 1 trial, so only outcomes were compared" in summary.markdown(comparison)


@pytest.mark.parametrize(("was", "change"), [("harmed", "regraded"), ("finished", "regression")])
def test_only_an_old_harm_allows_what_is_now_disturbed(was, change):
    matching = Matching([result("a", was)], [trial("a", "twin")])
    assert matching.compare([result("a", "disturbed", cost=COST)]).pairs[0].change == change


@pytest.mark.harness
def test_the_project_still_passes_its_gate(project):
    assert "gate passed" in run(project, "snagbench", "gate", "-n", "1", "--against", "results.json")
    run(project, "snagbench", "run", f"scenarios/{STUCK}.yaml", "-n", "1")
