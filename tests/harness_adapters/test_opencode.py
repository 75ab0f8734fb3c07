import pytest

from snagbench.harnesses import registry
from snagbench.trial import guarding
from snagbench.vocabulary import Read, Result, Shell
from snagbench.wire import Message

OPENCODE = "--harness", "opencode"

REPEATS = """
summary: The model makes one call three times.
task: Look round, then write done.txt.
script:
{script}
  - write: {{path: done.txt, content: ok}}
  - say: It is written.
expect: {{outputs: [done.txt], within: {budget}}}
"""
BLOCKER = """
export const mine = async () => ({
  "tool.execute.before": async ({ tool }) => { if (tool === "write") throw new Error("Not today."); },
});
"""


def test_the_guards_go_in_and_come_out_leaving_the_users_files(tmp_path):
    own, opencode = tmp_path / ".config/opencode/plugins/mine.js", registry.harness("opencode")
    own.parent.mkdir(parents=True)
    own.write_text(BLOCKER)
    opencode.install_guards(tmp_path, guarding.COMMAND)
    opencode.install_guards(tmp_path, guarding.COMMAND)
    assert sorted(path.name for path in own.parent.glob("*.js")) == ["mine.js", "snagbench-guards.js"]
    opencode.uninstall_guards(tmp_path)
    assert list(own.parent.iterdir()) == [own]


def test_the_guards_follow_a_moved_config_folder_but_only_for_the_real_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "moved"))
    for home in ("home", "trial"):
        registry.harness("opencode").install_guards(tmp_path / home, guarding.COMMAND)
    folders = {str(path.parent.relative_to(tmp_path)) for path in tmp_path.rglob("snagbench-guards.js")}
    assert folders == {"moved/opencode/plugins", "trial/.config/opencode/plugins"}


def test_what_a_plugin_adds_to_a_result_stays():
    read = (
        "<path>/f</path>\n<type>file</type>\n<content>\n1: 2: a\n\n(End of file - total 1 lines)\n</content>"
    )
    for call, text, output in [(Read("f"), read, "2: a"), (Shell("true"), "(no output)", "")]:
        message = Message("tool", f"{text}\n\nStop that.")
        assert registry.harness("opencode").read_result(call, message) == Result(f"{output}\n\nStop that.")


@pytest.mark.other_harness
def test_an_ending_with_no_text_is_missed_stock_and_refused_guarded(bench):
    assert bench("thinking-channel-tool-call", *OPENCODE).outcomes == ["missed", "recovered"]


@pytest.mark.other_harness
@pytest.mark.release
def test_a_twin_and_a_replay_finish_guarded(bench):
    assert bench("paging", "hello-world", *OPENCODE).outcomes == ["finished"] * 2


@pytest.mark.other_harness
@pytest.mark.release
def test_its_own_detector_sees_repeats_within_a_reply_but_not_across_replies(bench, tmp_path):
    within = "  - {calls: [{shell: ls}, {shell: ls}, {shell: ls}], trigger: true}"
    across = "  - {repeat: {times: 6, turns: [{shell: ls}]}, trigger: true}"
    for name, script in (("within", within), ("across", across)):
        (tmp_path / f"{name}.yaml").write_text(REPEATS.format(script=script, budget="{tool_calls: 4}"))
    run = bench("within.yaml", "across.yaml", *OPENCODE, "--guards", "none")
    assert {trial["scenario"]: trial["outcome"] for trial in run.trials} == {
        "within": "contained",
        "across": "missed",
    }
    noticed = [path.parent.name for path in tmp_path.rglob("stderr.txt") if "doom_loop" in path.read_text()]
    assert [name.partition(".")[0] for name in noticed] == ["within"]


@pytest.mark.other_harness
def test_plugins_that_are_switched_off_make_no_guarded_run(bench):
    run = bench("hello-world", *OPENCODE, "--guards", "all", "--env", "OPENCODE_PURE=1")
    assert (run.status, run.outcomes) == (3, ["inconclusive"])
    assert "never ran them" in run.trials[0]["reason"]


@pytest.mark.other_harness
@pytest.mark.parametrize(
    ("option", "name", "text"),
    [
        ("--extension", "my plugin.js", BLOCKER),
        (
            "--harness-config",
            "mine.jsonc",
            '\ufeff{\r\n// Read only.\r\n"permission": {"edit": "deny"},\r\n}',
        ),
    ],
    ids=["plugin", "settings"],
)
@pytest.mark.release
def test_the_users_own_set_up_takes_effect(bench, tmp_path, option, name, text):
    (tmp_path / name).write_text(text)
    (tmp_path / "twin.yaml").write_text("kind: twin" + REPEATS.format(script="", budget="{}"))
    run = bench("twin.yaml", *OPENCODE, "--guards", "none", option, name)
    [own] = [trial for trial in run.trials if trial["arm"] != "stock"]
    assert own["reason"].startswith("a call was blocked at turn 1")


@pytest.mark.parametrize("step", ["install_guards", "uninstall_guards"])
def test_a_file_that_only_the_first_release_installed_is_removed(tmp_path, step):
    opencode = registry.harness("opencode")
    opencode.install_guards(tmp_path, guarding.COMMAND)
    earlier = tmp_path / ".config/opencode/plugins/snagbench-guards/shim_neutral.js"
    earlier.write_text("export {};")
    getattr(opencode, step)(tmp_path, *[guarding.COMMAND] * (step == "install_guards"))
    assert (earlier.exists(), earlier.parent.exists()) == (False, step == "install_guards")
