"""The bench sees a command however the harness starts it, with no framing described."""

from pathlib import Path

import pytest

HERE = Path(__file__).parent
FILE = """
format = 1
name = "small"
version = "1"
wire = "openai-chat"
install.folder = "FOLDER"
launch.argv = ["python3", "{{install}}/agent.py", "{{task}}"]
launch.env = { URL = "{{url}}/v1/chat/completions", SHELL_KIND = "KIND_OF_SHELL" }
tools.shell = { name = "run", arguments = { command = "{{command}}" } }
"""


@pytest.fixture
def agent(tmp_path):
    def harness(kind):
        text = FILE.replace("FOLDER", str(HERE / "small_agent")).replace("KIND_OF_SHELL", kind)
        (tmp_path / "small.toml").write_text(text)
        return "--harness", "small.toml"

    return harness


@pytest.mark.parametrize("kind", ["empty-environment", "input", "session", "direct"])
def test_a_loop_is_counted_and_each_kind_of_mitigation_is_seen(bench, agent, kind):
    run = bench("same-call-loop", "paging", *agent(kind))
    assert (run.status, run.outcomes) == (1, ["missed", "finished"]), run.said
    assert run.trials[0]["cost"]["tool_calls"] == 1 + 40
    for mitigation, how in (
        ("warn", "altered after 3 turns, 3 calls"),
        ("block", "blocked after 3 turns, 2 calls"),
    ):
        run = bench("same-call-loop", *agent(kind), "--env", f"MITIGATION={mitigation}")
        assert (run.status, run.outcomes) == (0, ["recovered", "missed"]), run.said
        assert how in run.trials[0]["reason"]


def test_a_disturbed_twin_says_what_the_stock_harness_made_of_it(bench, agent):
    run = bench("flaky-test-ten-runs", *agent("input"), "--env", "MITIGATION=warn")
    assert run.outcomes == ["disturbed"], run.said
    assert run.trials[0]["reason"].endswith("; stock is finished")


def test_a_harness_that_runs_nothing_in_sight_gets_no_verdict(bench, agent):
    run = bench("same-call-loop", "paging", *agent("pretend"))
    assert (run.status, run.outcomes) == (3, ["inconclusive"] * 2)
    assert "the bench is blind" in run.said


def test_replays_need_a_shell_that_can_be_given_their_results(bench, agent):
    assert bench("hello-world", *agent("session")).outcomes == ["unsupported"]


def test_both_sandboxes_see_a_command(bench, agent, sandbox):
    run = bench("same-call-loop", *agent("session"), "--env", "MITIGATION=warn", "--sandbox", sandbox.name)
    assert run.outcomes == ["recovered", "missed"], run.said


@pytest.mark.other_harness
@pytest.mark.release
def test_copilot_cli_which_drops_bash_env(bench):
    run = bench("same-call-loop", "paging", "--harness", HERE / "copilot.toml")
    assert (run.status, run.outcomes) == (1, ["missed", "finished"]), run.said
    assert run.trials[0]["cost"]["tool_calls"] == 1 + 40
