import time
from concurrent.futures import Future
from pathlib import Path

import pytest
import yaml
from explore.search_kit import MITIGATED, bug, search, wire
from msgspec.structs import replace

from snagbench.catalogue import selection
from snagbench.errors import BenchError
from snagbench.explore.workers import Job, OutOfTime, Workers
from snagbench.runs.findings import exit_status


def breaks(step):
    return "cut" in wire(step) or "error" in wire(step)


EAGER = bug("twice", lambda step, _: breaks(step) and wire(step).get("at") == "end")
BRITTLE = bug("crash", lambda step, _: breaks(step))


def test_a_sound_harness_has_no_finding_and_no_trial_is_spent_on_it(tmp_path):
    done = search(tmp_path)
    assert (done.findings, done.state.drawn, done.state.trials) == ([], 25, 26)
    assert exit_status([done.state]) == 0
    assert not (tmp_path / "found").exists()


def test_a_failure_is_shrunk_to_one_file_however_many_routes_lead_to_it(tmp_path):
    done = search(tmp_path, EAGER, trials=60)
    [finding] = done.findings
    assert (finding.status, finding.turns, finding.failed, finding.reruns) == ("new", 2, 3, 3)
    assert finding.times_seen > 1
    assert done.state.trials < 60 + 25
    [entry] = selection.select([str(tmp_path / "found")])
    assert entry.name == "pi-twice-cut-close-at-end"
    assert yaml.safe_load(entry.path.read_text())["script"][0]["wire"] == {
        "cut": "close",
        "times": 1,
        "at": "end",
    }
    assert f"# Again: snagbench run {finding.file} " in entry.path.read_text()
    assert exit_status([done.state]) == 1


def test_two_bugs_that_look_alike_are_kept_apart(tmp_path):
    parallel = bug("crash", lambda step, _: "calls" in step)
    names = {finding.name for finding in search(tmp_path, BRITTLE, parallel).findings}
    assert names == {"pi-crash-cut-close", "pi-crash-parallel"}


def test_a_seed_gives_one_search_whatever_the_workers(tmp_path):
    def course(name, **settings):
        done = search(tmp_path / name, EAGER, BRITTLE, trials=15, **settings)
        asked = {(job.path.relative_to(tmp_path / name), job.attempt) for job in done.asked}
        return asked, [(each.name, each.first_seen, each.times_seen) for each in done.findings]

    alone = course("one")
    assert alone[1]
    assert course("five", workers=5) == alone
    assert course("other", seed=2) != alone


def test_a_failure_that_comes_and_goes_is_flaky_and_fails_no_run(tmp_path):
    done = search(tmp_path, bug("hang", lambda step, job: breaks(step) and job.attempt % 2 == 0), trials=10)
    [finding] = done.findings
    assert (finding.status, finding.failed, finding.reruns) == ("flaky", 5, 10)
    assert [path.suffix for path in (tmp_path / "found").iterdir()] == [".flaky"]
    assert exit_status([done.state]) == 0


def test_a_failure_is_known_only_if_a_scenario_shows_it_on_this_set_up(tmp_path):
    own = tmp_path / "mine.yaml"
    own.write_text("summary: s\ntask: t\nscript: [{shell: ls, wire: {cut: reset, at: text}}, {say: Done.}]")
    shelf = selection.select([str(own)])
    done = search(tmp_path / "a", BRITTLE, shelf=shelf, trials=10)
    assert [(each.status, each.known_as) for each in done.findings] == [("known", "mine")]
    assert exit_status([done.state]) == 0
    assert [each.status for each in search(tmp_path / "b", EAGER, shelf=shelf, trials=40).findings] == ["new"]


def test_an_edited_finding_is_not_overwritten_and_an_equal_one_is_not_doubled(tmp_path):
    files = [Path(search(tmp_path, BRITTLE, trials=8).findings[0].file) for _ in range(2)]
    assert files[0] == files[1]
    files[0].write_text("mine")
    assert search(tmp_path, BRITTLE, trials=8).findings[0].name == "pi-crash-cut-close-2"
    assert files[0].read_text() == "mine"


def test_a_search_that_is_stopped_keeps_the_failure_in_hand(tmp_path):
    def stops(step, job):
        if job.attempt:
            raise OutOfTime

    done = search(tmp_path, bug("", stops), BRITTLE, stops=OutOfTime)
    assert [Path(each.file).name for each in done.findings] == ["pi-crash-cut-close.unconfirmed"]
    assert Path(done.findings[0].file).exists()
    assert exit_status([done.state]) == 3
    assert exit_status([replace(done.state, findings=[])]) == 0
    assert exit_status([replace(done.state, findings=[], ended="interrupted")]) == 3


def test_no_job_is_waited_for_past_the_deadline():
    with pytest.raises(OutOfTime):
        Workers(lambda _: Future(), 1, time.monotonic() + 0.01).play(Job(Path("a.yaml"), "fault"))


def test_a_mitigation_that_speaks_up_in_a_healthy_run_is_worse_than_stock(tmp_path):
    nags = bug("", lambda step, job: "think" in step and job.kind == "twin" and not job.stock, "disturbed")
    [finding] = search(tmp_path, nags, set_up=MITIGATED).findings
    assert (finding.rule, finding.blame, finding.stock.outcome) == ("worse", "mitigation", "finished")
    assert yaml.safe_load(finding.scenario)["expect"]["outcome"] == ["finished"]


def test_what_stock_does_too_is_not_put_down_to_the_mitigation(tmp_path):
    [finding] = search(tmp_path, BRITTLE, set_up=MITIGATED, trials=10).findings
    assert (finding.blame, finding.stock.outcome) == ("harness", "missed")


def test_only_a_mitigation_that_stops_a_plain_loop_is_held_to_its_variations(tmp_path):
    def loops(step):
        return "until" in step.get("repeat", {})

    exact = bug("loop", lambda step, job: loops(step) and (job.stock or len(step["repeat"]["turns"]) > 1))
    gaps = search(tmp_path / "a", exact, set_up=MITIGATED, trials=60).findings
    assert gaps
    assert {each.blame for each in gaps} == {"gap"}
    assert not search(tmp_path / "b", bug("loop", lambda step, _: loops(step)), set_up=MITIGATED).findings


def test_a_search_with_no_verdicts_is_not_green(tmp_path):
    with pytest.raises(BenchError, match="a healthy run on pi is inconclusive"):
        search(tmp_path, bug("", lambda *_: True, "inconclusive"))
    done = search(tmp_path, bug("", lambda _, job: job.kind == "fault", "inconclusive"), trials=10)
    assert exit_status([done.state]) == 3
