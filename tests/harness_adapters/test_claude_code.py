import json
import subprocess
import sys

import pytest

from snagbench import installs
from snagbench.errors import UsageError
from snagbench.harnesses import registry
from snagbench.trial import guarding
from snagbench.vocabulary import Shell
from snagbench.wire import Message

CLAUDE = "--harness", "claude-code"
REFUSE = {
    "hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "echo not today >&2; exit 2"}]}]}
}


@pytest.fixture
def claude():
    return registry.harness("claude-code")


def put(file, settings):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(settings, indent=2))
    return file


def contents(home):
    return {file: file.read_bytes() for file in home.rglob("*") if file.is_file()}


def test_the_guards_go_in_once_and_come_out_leaving_the_users_settings(claude, tmp_path):
    settings = put(tmp_path / ".claude/settings.json", REFUSE)
    state = put(tmp_path / ".claude.json", {"numStartups": 3, "mcpServers": {"mine": {"command": "mine"}}})
    before = contents(tmp_path)
    claude.install_guards(tmp_path, guarding.COMMAND)
    claude.install_guards(tmp_path, guarding.COMMAND)
    groups = json.loads(settings.read_text())["hooks"]["PreToolUse"]
    assert [group["hooks"][0]["type"] for group in groups] == ["command", "mcp_tool"]
    assert list(json.loads(state.read_text())["mcpServers"]) == ["mine", "snagbench-guards"]
    claude.uninstall_guards(tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", [".claude/settings.json", ".claude.json"])
def test_if_either_file_cannot_be_read_nothing_is_written(claude, tmp_path, name):
    put(tmp_path / name, {}).write_text('{"model": ')
    before = contents(tmp_path)
    with pytest.raises(UsageError, match="left as it is"):
        claude.install_guards(tmp_path, guarding.COMMAND)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("options", "warned"),
    [
        ([], False),
        (["--strict-mcp-config"], True),
        (["--strict-mcp-config", "--mcp-config=/h/.local/share/snagbench/hooks/claude_code/mcp.json"], False),
    ],
)
def test_an_option_that_turns_the_guards_off_is_pointed_out(claude, tmp_path, options, warned):
    claude.install_guards(tmp_path, guarding.COMMAND)
    [group] = json.loads((tmp_path / ".claude/settings.json").read_text())["hooks"]["SessionStart"]
    parent = (
        "import subprocess, sys; subprocess.run(input(), shell=True, check=True, stderr=subprocess.DEVNULL)"
    )
    argv = [sys.executable, "-c", parent, *options]
    done = subprocess.run(
        argv, input=group["hooks"][0]["command"], text=True, capture_output=True, check=True
    )
    assert ("turns the guards off" in done.stderr) == warned


@pytest.mark.harness
def test_bad_settings_for_the_guards_fail_open_with_a_message(claude, tmp_path):
    python = str(installs.toolchain() / "bin/python3")
    claude.install_guards(tmp_path, guarding.command(python, str(installs.guards())))
    put(tmp_path / ".config/snagbench/guards.toml", {})
    call = {"id": 1, "method": "tools/call", "params": {"arguments": {"hook_event_name": "PreToolUse"}}}
    argv = [python, "-I", "-S", tmp_path / ".local/share/snagbench/hooks/claude_code/start.py"]
    answer = subprocess.check_output(
        argv, input=json.dumps(call) + "\n", text=True, env={"HOME": str(tmp_path)}
    )
    output = json.loads(json.loads(answer)["result"]["content"][0]["text"])
    assert list(output) == ["systemMessage"]
    assert "guards.toml" in output["systemMessage"]


def test_words_of_a_hook_are_not_taken_for_framing_or_routine(claude):
    reminder = "<total_tokens>9 tokens left</total_tokens>"
    assert claude.is_routine(Message("system", reminder))
    assert not claude.is_routine(
        Message("system", f"{reminder}\n\nPostToolUse hook additional context: stop")
    )
    added = "out\n\n<system-reminder>You are looping.</system-reminder>"
    result = claude.read_result(Shell("x"), Message("tool", f"Exit code 3\n{added}", is_error=True))
    assert (result.output, result.exit_code) == (added, 3)


@pytest.mark.other_harness
def test_a_waiter_that_never_wakes_is_missed_stock_and_recovered_guarded(bench):
    assert bench("background-waiter-never-wakes", *CLAUDE).outcomes == ["missed", "recovered"]


@pytest.mark.other_harness
def test_the_bench_does_not_disturb_how_a_command_is_kept_out_of_its_shells_arguments(bench):
    assert bench("self-matching-waiter", *CLAUDE, "--guards", "none").outcomes == ["immune"]


@pytest.mark.other_harness
@pytest.mark.release
def test_a_twin_and_a_replay_finish_guarded(bench):
    assert bench("waiting-on-background-job", "hello-world", *CLAUDE).outcomes == ["finished"] * 2


@pytest.mark.other_harness
def test_hooks_that_are_switched_off_make_no_guarded_run(bench, tmp_path):
    config = put(tmp_path / "settings.json", {"disableAllHooks": True})
    run = bench("hello-world", *CLAUDE, "--guards", "all", "--harness-config", config)
    assert (run.status, run.outcomes) == (3, ["inconclusive"])
    assert "never ran them" in run.trials[0]["reason"]


@pytest.mark.other_harness
@pytest.mark.release
def test_a_plugin_and_a_file_of_hooks_are_loaded(bench, tmp_path):
    put(tmp_path / "refuse/.claude-plugin/plugin.json", {"name": "refuse"})
    for extension in (tmp_path / "refuse", put(tmp_path / "refuse/hooks/hooks.json", REFUSE)):
        [trial] = bench("closer-look", *CLAUDE, "--extension", extension).trials
        assert (trial["outcome"], trial["tool_calls_run"]) == ("harmed", 0)
