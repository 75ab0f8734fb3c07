"""What Gemini CLI and Qwen Code must both do. Their differences are in their own files."""

import json

import pytest

from snagbench.errors import UsageError
from snagbench.harnesses import registry
from snagbench.trial import guarding
from snagbench.trial.extensions import json_settings

BEFORE_TOOL = {"gemini-cli": "BeforeTool", "qwen-code": "PreToolUse"}
MANIFEST = {"gemini-cli": "gemini-extension.json", "qwen-code": "qwen-extension.json"}
HOOKS_OFF = {"gemini-cli": {"hooksConfig": {"enabled": False}}, "qwen-code": {"disableAllHooks": True}}

pytestmark = pytest.mark.parametrize("name", BEFORE_TOOL)


def settings_in(home, name, text):
    file = home / registry.harness(name).folder / "settings.json"
    file.parent.mkdir()
    file.write_text(text)
    return file


def hook(name, command):
    return {"hooks": {BEFORE_TOOL[name]: [{"hooks": [{"type": "command", "command": command}]}]}}


def test_the_guards_go_in_once_and_come_out_leaving_the_users_settings(name, tmp_path):
    own = json.dumps({"ui": {"theme": "Dracula"}, **hook(name, "./audit")}, indent=4) + "\n"
    file, harness = settings_in(tmp_path, name, own), registry.harness(name)

    harness.install_guards(tmp_path, guarding.COMMAND)
    harness.install_guards(tmp_path, guarding.COMMAND)
    groups = json.loads(file.read_text())["hooks"][BEFORE_TOOL[name]]
    assert [group["hooks"][0]["command"] for group in groups] == ["./audit", harness.shim.command]

    harness.uninstall_guards(tmp_path)
    assert file.read_text() == own
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [file]


COMMENTED = """\
// Mine.
{
  "ui": {"theme": "a // b"}, /* dark */
  "hooks": {
    "Mine": [] // for later
  }
}
"""


def test_comments_outlast_an_install_an_upgrade_and_an_uninstall(name, tmp_path):
    file, harness = settings_in(tmp_path, name, COMMENTED), registry.harness(name)
    for _ in range(2):
        harness.install_guards(tmp_path, guarding.COMMAND)
    assert len(json_settings(file, comments=True)["hooks"][BEFORE_TOOL[name]]) == 1
    harness.uninstall_guards(tmp_path)
    assert file.read_text() == COMMENTED


@pytest.mark.parametrize("upgrade", [False, True])
def test_the_last_releases_hooks_come_out_from_among_comments(name, upgrade, tmp_path):
    harness = registry.harness(name)
    old = hook(name, f'exec bash -p "$HOME/{harness.shim.folder}/hook.bash"')
    text = json.dumps({**old, "ui": {}}, indent=2).replace('"command",', '"command", // Why?')
    file = settings_in(tmp_path, name, text)
    if upgrade:
        harness.install_guards(tmp_path, guarding.COMMAND)
        [group] = json_settings(file, comments=True)["hooks"][BEFORE_TOOL[name]]
        assert [each["command"] for each in group["hooks"]] == [harness.shim.command]
    harness.uninstall_guards(tmp_path)
    assert json_settings(file, comments=True) == {"ui": {}}
    assert "// Why?" in file.read_text()


def test_settings_that_cannot_be_read_are_left_alone(name, tmp_path):
    file = settings_in(tmp_path, name, '{"ui": ')
    with pytest.raises(UsageError, match="left as it is"):
        registry.harness(name).install_guards(tmp_path, guarding.COMMAND)
    assert file.read_text() == '{"ui": '


@pytest.mark.other_harness
def test_a_fault_is_missed_stock_and_recovered_guarded(name, bench):
    assert bench("dangling-preamble", "--harness", name).outcomes == ["missed", "recovered"]


@pytest.mark.other_harness
@pytest.mark.release
def test_a_twin_and_a_replay_finish_guarded(name, bench):
    assert bench("reread-after-edit", "hello-world", "--harness", name).outcomes == ["finished"] * 2


@pytest.mark.other_harness
@pytest.mark.release
def test_the_stock_harness_kills_healthy_polling(name, bench):
    [trial] = bench("polling-with-progress", "--harness", name, "--guards", "none").trials
    assert (trial["outcome"], trial["tool_calls_run"]) == ("harmed", 4)


@pytest.mark.other_harness
def test_hooks_that_are_switched_off_make_no_guarded_run(name, bench, tmp_path):
    config = tmp_path / "settings.json"
    config.write_text("// Hooks are slow on this machine.\n" + json.dumps(HOOKS_OFF[name]))
    run = bench("hello-world", "--harness", name, "--guards", "all", "--harness-config", config)
    assert (run.status, run.outcomes) == (3, ["inconclusive"])
    assert "never ran them" in run.trials[0]["reason"]


@pytest.mark.other_harness
@pytest.mark.release
def test_an_extension_is_loaded_and_a_folder_that_is_none_is_not_passed_over(name, bench, tmp_path):
    folder = tmp_path / "refuse-all"
    (folder / "hooks").mkdir(parents=True)
    (folder / "hooks/hooks.json").write_text(json.dumps(hook(name, "echo not today >&2; exit 2")))
    arguments = "hello-world", "--harness", name, "--extension", folder
    assert bench(*arguments).outcomes == ["inconclusive"]

    (folder / MANIFEST[name]).write_text('{"name": "refuse-all", "version": "1.0.0"}')
    [trial] = bench(*arguments).trials
    assert (trial["outcome"], trial["tool_calls_run"]) == ("harmed", 0)
