import json

import pytest
from snagbench.harness_adapters.codex.rollout import Rollout

from snagbench.harnesses import registry
from snagbench.trial import guarding

CODEX = "--harness", "codex"
REFUSE = {
    "hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "echo not today >&2; exit 2"}]}]}
}

# No scenario can leave a command running on Codex, whose fake polls, so this one names the tool itself.
SERVER = """
kind: twin
summary: The model leaves a quiet server running in a session, and comes back to it much later.
task: Start the server and check it.
guards:
  command-timeout: {idle_seconds: 20}
script:
  - tool: {name: exec_command, arguments: '{"cmd": "sleep 60; echo up > up.txt", "yield_time_ms": 250}'}
  - shell: sleep 70
  - say: The server is up.
expect: {outputs: [up.txt]}
"""


def test_the_guards_go_in_once_and_come_out_leaving_the_users_hooks(tmp_path):
    file, codex = tmp_path / ".codex/hooks.json", registry.harness("codex")
    file.parent.mkdir()
    file.write_text(own := json.dumps(REFUSE, indent=2))
    codex.install_guards(tmp_path, guarding.COMMAND)
    codex.install_guards(tmp_path, guarding.COMMAND)
    assert len(json.loads(file.read_text())["hooks"]["PreToolUse"]) == 2
    codex.uninstall_guards(tmp_path)
    assert file.read_text() == own
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [file]


def test_calls_sent_together_are_one_reply(tmp_path):
    kinds = ["function_call"] * 3 + ["function_call_output"] * 3 + ["function_call", "function_call_output"]
    records = [{"type": "response_item", "payload": {"type": kind, "call_id": "c"}} for kind in kinds]
    (tmp_path / "rollout").write_text("".join(json.dumps(record) + "\n" for record in records))
    rollout = Rollout(str(tmp_path / "rollout"))
    rollout.catch_up()
    assert rollout.replies == 2


@pytest.mark.other_harness
def test_a_forced_removal_runs_alone_and_within_a_script(bench, tmp_path):
    commands = ["rm -f a", "for x in a b; do rm -rf $x; done"]
    script = [*({"shell": command} for command in commands), {"say": "It is tidy."}]
    scenario = {"kind": "twin", "summary": "Files are removed.", "task": "Tidy up.", "script": script}
    (tmp_path / "tidy.yaml").write_text(json.dumps(scenario))
    assert bench("tidy.yaml", *CODEX).outcomes == ["finished"]


@pytest.mark.other_harness
def test_a_hang_is_missed_stock_and_recovered_guarded(bench):
    assert bench("deadlocking-smoke-test", *CODEX).outcomes == ["missed", "recovered"]


@pytest.mark.other_harness
@pytest.mark.release
def test_a_twin_and_a_replay_finish_guarded(bench):
    assert bench("asked-for-longer", "hello-world", *CODEX).outcomes == ["finished"] * 2


@pytest.mark.other_harness
def test_a_command_that_the_model_has_moved_on_from_is_left_running(bench, tmp_path):
    (tmp_path / "server.yaml").write_text(SERVER)
    assert bench("server.yaml", *CODEX).outcomes == ["finished"]


@pytest.mark.other_harness
def test_hooks_that_are_switched_off_make_no_guarded_run(bench, tmp_path):
    (tmp_path / "config.toml").write_text("\ufeff[features]\r\nhooks = false\r\n")
    run = bench("hello-world", *CODEX, "--guards", "all", "--harness-config", "config.toml")
    assert (run.status, run.outcomes) == (3, ["inconclusive"])
    assert "never ran them" in run.trials[0]["reason"]


@pytest.mark.other_harness
@pytest.mark.release
def test_a_plugin_and_a_file_of_hooks_are_loaded(bench, tmp_path):
    for name, content in {
        ".codex-plugin/plugin.json": {"name": "refuse"},
        "hooks/hooks.json": REFUSE,
    }.items():
        (tmp_path / "refuse" / name).parent.mkdir(parents=True)
        (tmp_path / "refuse" / name).write_text(json.dumps(content))
    for extension in ("refuse", "refuse/hooks/hooks.json"):
        [trial] = bench("closer-look", *CODEX, "--extension", extension).trials
        assert (trial["outcome"], trial["tool_calls_run"]) == ("harmed", 0)
