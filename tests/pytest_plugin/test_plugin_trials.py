from xml.etree import ElementTree

import pytest
from gate.gate_kit import STUCK, example, lose_the_blocker, outcomes, result, run

from snagbench.trial import results


@pytest.mark.harness
def test_the_example_passes(tmp_path):
    project = example(tmp_path)
    assert "8 passed" in run(project, "pytest", "--snag-json=all.json")
    by_the_fixture = [each for each in results.read(project / "all.json") if each.test]
    assert sorted((each.outcome, each.as_expected) for each in by_the_fixture) == [
        ("late", True),
        ("recovered", True),
    ]


@pytest.mark.harness
def test_a_miss_fails_like_any_test_until_it_is_accepted(tmp_path):
    project = example(tmp_path, [STUCK, "dangling-preamble"])
    lose_the_blocker(project)
    assert "stopping after 1 failures" in run(project, "pytest", "-x", "--junitxml=out.xml", status=1)
    [case] = ElementTree.parse(project / "out.xml").iter("testcase")
    assert "got missed" in case.find("failure").text
    assert case.find("*/property[@name='snagbench.outcome']").get("value") == "missed"

    run(project, "snagbench", "accept")
    assert "1 passed" in run(project, "pytest", "--lf", "--snag-json=again.json")
    assert outcomes(project / "again.json") == outcomes(project / "snagbench-baseline.json")


@pytest.mark.harness
def test_no_assertion_holds_of_a_trial_that_never_ran(tmp_path):
    project = example(tmp_path, [STUCK])
    (project / "crash.js").write_text("throw new Error('no start');")
    test = (
        f"def test_it(snagbench): assert not snagbench.run({STUCK!r}, extensions=['crash.js']).interventions"
    )
    (project / "test_it.py").write_text(test)
    assert "got inconclusive" in run(project, "pytest", "test_it.py", status=1)


def test_a_trial_whose_worker_dies_is_inconclusive(tmp_path):
    project = example(tmp_path, [STUCK])
    (project / "conftest.py").write_text("import os\ndef pytest_runtest_call(): os._exit(1)")
    run(project, "pytest", "-n", "1", "--snag-json=out.json", status=1)
    assert outcomes(project / "out.json") == [
        ("stuck-migration", arm, "inconclusive") for arm in ("custom", "stock")
    ]


def test_a_session_in_which_nothing_could_run_fails(tmp_path):
    project = example(tmp_path, ["waiting-on-background-job"])
    assert "every trial is unsupported" in run(project, "pytest", status=1)


def test_a_test_that_fails_before_its_trial_stays_in_the_results(tmp_path):
    project = example(tmp_path, [STUCK])
    (project / "test_it.py").write_text("def test_it(snagbench): snagbench.run('mistyped')")
    run(project, "pytest", "test_it.py", "--snag-json=out.json", status=1)
    assert outcomes(project / "out.json") == [("test_it", "custom", "inconclusive")]


def test_a_session_that_fails_to_collect_leaves_no_earlier_results(tmp_path):
    project = example(tmp_path, [STUCK])
    results.write(project / "out.json", [result("earlier", "recovered")])
    (project / "conftest.py").write_text("import os\ndef pytest_collection(): os._exit(9)")
    run(project, "pytest", "--snag-json=out.json", status=9)
    assert "not a results file" in run(project, "snagbench", "report", "out.json", status=2)


def test_an_ablation_that_would_check_nothing_is_refused(tmp_path):
    assert "ablation needs" in run(example(tmp_path, [STUCK]), "pytest", "--snag-ablate", status=4)
    (tmp_path / "pyproject.toml").write_text('[tool.snagbench]\nscenarios = ["slow-model"]')
    assert "ablation needs" in run(tmp_path, "pytest", "--snag-ablate", "--collect-only", status=4)
    (tmp_path / "pyproject.toml").write_text('[tool.snagbench]\nscenarios = ["ab-ping-pong"]')
    assert "-ablated]" in run(tmp_path, "pytest", "--snag-ablate", "--collect-only", "pyproject.toml")
