"""What `snagbench run` makes of bad usage and of edge cases."""

import json

import pytest


def test_expected_text_is_found_late_in_a_long_output(bench, tmp_path):
    script = [{"shell": "seq 100000 > count.txt"}, {"done": "Counted."}]
    twin = {"kind": "twin", "summary": "s", "task": "t", "script": script}
    for name, text in {"found": "99999", "lacking": "100001"}.items():
        (tmp_path / f"{name}.yaml").write_text(
            json.dumps(twin | {"expect": {"outputs": {"count.txt": text}}})
        )
    assert bench("found.yaml", "lacking.yaml", "--guards", "none").outcomes == ["finished", "inconclusive"]


def test_a_run_in_which_nothing_could_run_is_not_green(bench):
    run = bench("waiting-on-background-job")
    assert (run.status, run.outcomes) == (3, ["unsupported"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["ab-pingpong"], "did you mean 'ab-ping-pong'"),
        (["--guards", "lop-guard"], "did you mean 'loop-guard'"),
        (["--harness", "py"], "unknown harness"),
        (["--extension", "absent.js"], "no such file"),
        (["--env", "KNOB"], "KEY=VALUE"),
        (["--guards", "none", "--ablate"], "ablation needs"),
        (["."], "holds no scenario"),
    ],
)
def test_bad_usage_exits_2_with_the_cause(bench, arguments, message):
    run = bench(*arguments)
    assert run.status == 2
    assert message in run.said
