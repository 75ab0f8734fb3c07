from itertools import product

import pytest
from gate.gate_kit import STUCK, example, run

from snagbench.errors import UsageError
from snagbench.gate import bisection

# The real pi, under a made-up line of releases that differ in the example extension's limit.
FORK = """
from msgspec.structs import replace

from snagbench.harness_adapters.pi.adapter import Pi


class Fork(Pi):
    name = "fork"

    def releases(self):
        return ["1.0", "1.1", "1.2", "1.3", "1.4"]

    def install(self, needs=frozenset()):
        return Pi().install(needs)

    def launch(self, setup):
        launch = replace(super().launch(setup), warm_cache=None)
        if self.version == "1.2":
            return replace(launch, argv=["false"])
        return replace(launch, env={**launch.env, "LOOP_LIMIT": "2" if self.version < "1.2" else "4"})
"""


def test_the_answer_is_the_narrowest_range_whichever_releases_are_broken():
    releases = [str(number) for number in range(8)]
    for change, works in product(range(1, 8), product([True, False], repeat=6)):
        sound = [0, *(number for number in range(1, 7) if works[number - 1]), 7]
        outcomes = {str(number): "missed" if number < change else "immune" for number in sound}
        boundary = bisection.search(
            releases, "missed", lambda v, known=outcomes: known.get(v, "inconclusive")
        )
        last, first = max(n for n in sound if n < change), min(n for n in sound if n >= change)
        assert boundary == (str(last), str(first), releases[last + 1 : first])


def test_a_thousand_releases_take_ten_trials():
    tried = []

    def outcome_of(version):
        tried.append(version)
        return "recovered" if int(version) < 613 else "missed"

    assert bisection.search([str(number) for number in range(1000)], "recovered", outcome_of).first == "613"
    assert len(tried) <= 10


def test_the_span_runs_from_older_to_newer_without_pre_releases():
    releases = ["0.9", "1.0", "1.1-rc.1", "1.1", "1.2-rc.1", "1.2"]
    assert bisection.span(releases, "1.2-rc.1", "1.0") == ["1.0", "1.1", "1.2-rc.1"]
    with pytest.raises(UsageError, match="7 is not a published release"):
        bisection.span(releases, "1.0", "7")


def bisect(folder, good, bad, status):
    project = example(folder, [STUCK])
    (project / "fork.py").write_text(FORK)
    ends = ["--good", good, "--bad", bad]
    return run(project, "snagbench", "bisect", STUCK, "--harness", "fork.py", *ends, status=status)


@pytest.mark.harness
def test_a_release_that_does_not_start_leaves_a_range(tmp_path):
    output = bisect(tmp_path, "1.1", "1.4", status=3)
    assert "went from recovered to late after fork 1.1 and by 1.3" in output
    assert "these gave no outcome: 1.2" in output


@pytest.mark.harness
@pytest.mark.release
def test_ends_that_agree_are_refused(tmp_path):
    assert "give the same outcome" in bisect(tmp_path, "1.1", "1.0", status=2)
