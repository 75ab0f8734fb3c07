"""The guards in set-ups that a trial's defaults leave out: permission rules, other ways to start, lost files."""

import json
import shutil

import pytest
from harness_adapters.test_pi_shim import DONE, logged, play, prepare
from msgspec.structs import replace

from snagbench.script import ScriptedCall, ScriptedTurn
from snagbench.trial.spec import Mitigation
from snagbench.vocabulary import Shell

pytestmark = pytest.mark.other_harness

ALLOWED = ("pkill", "touch")
RULES = {
    "claude-code": {
        "permissions": {"allow": [f"Bash({name}:*)" for name in ALLOWED], "deny": ["Bash(rm:*)"]}
    },
    "gemini-cli": {"tools": {"allowed": [f"run_shell_command({name})" for name in ALLOWED]}},
    "qwen-code": {
        "permissions": {
            "allow": ["edit", "write_file", *(f"run_shell_command({name} *)" for name in ALLOWED)],
            "deny": ["Bash(rm *)"],
        }
    },
    "opencode": {"permission": {"bash": {"*": "deny", **{f"{name} *": "allow" for name in ALLOWED}}}},
    "codex": None,
}
BYPASSES = {
    "--dangerously-skip-permissions": ["--permission-mode", "default"],
    "--dangerously-bypass-approvals-and-sandbox": ["--sandbox", "danger-full-access"],
    "--yolo": ["--approval-mode", "default"],
}
PREAMBLES = (ScriptedTurn(text="Let me write the report:"),)

# Runs its arguments on a terminal, and leaves once the guards have logged their last word.
TERMINAL = """
import fcntl, os, pathlib, pty, select, struct, sys, termios
pid, terminal = pty.fork()
if not pid:
    os.execvp(sys.argv[1], sys.argv[1:])
fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 40, 120, 0, 0))
log = pathlib.Path.home() / ".local/state/snagbench/guards.jsonl"
while not (log.exists() and any(f'"event":"{word}"' in log.read_text() for word in ("note", "fail"))):
    if select.select([terminal], [], [], 0.2)[0]:
        os.write(2, os.read(terminal, 65536))
"""


def turns(*commands):
    return (*(ScriptedTurn(calls=(ScriptedCall(Shell(command)),)) for command in commands), DONE)


def restart(prepared, change, before=()):
    argv = [new for word in prepared.launch.argv for new in change(word)]
    prepared.launch = replace(prepared.launch, argv=[*before, *argv])


@pytest.mark.parametrize("harness", RULES)
def test_a_denied_command_stays_denied_and_an_allowed_one_allowed(tmp_path, harness):
    """Each has a `pkill -f` that matches its own shell, with a signal that does the shell no harm."""
    (tmp_path / "rules.json").write_text(json.dumps(RULES[harness]))
    own = Mitigation(harness_config=str(tmp_path / "rules.json") if RULES[harness] else None)
    script = turns("pkill -WINCH -f devserver; touch allowed", "pkill -WINCH -f devserver; rm -r data")
    prepared = prepare(tmp_path, script, harness, own, workspace={"data/keep.txt": "precious"})
    if harness == "codex":
        rule = 'prefix_rule(pattern=["rm"], decision="forbidden")\n'
        (tmp_path / "home/.codex/rules/unattended.rules").write_text(rule)
    restart(prepared, lambda word: BYPASSES.get(word, [word]))
    play(prepared)
    assert (tmp_path / "workspace/allowed").exists()
    assert (tmp_path / "workspace/data/keep.txt").exists()
    assert logged(tmp_path) == ["started"]


@pytest.mark.parametrize("harness", ["claude-code", "gemini-cli", "qwen-code"])
def test_a_run_that_is_headless_without_the_option_fails_visibly(tmp_path, harness):
    prepared = prepare(tmp_path, PREAMBLES, harness)
    if harness == "gemini-cli":
        from_input = ["bash", "-pc", 'exec "$@" <<< "Do the work."', "bash"]
        restart(prepared, lambda word: [] if word.startswith("--prompt=") else [word], from_input)
    else:
        restart(prepared, lambda word: [] if word == "-p" else [word.removeprefix("--prompt=")])
    assert play(prepared)[-1].exit.code != 0
    assert "The run failed" in (tmp_path / "stderr.txt").read_text()


@pytest.mark.parametrize(
    ("harness", "task", "last"),
    [
        ("qwen-code", [], "fail"),
        ("qwen-code", ["-i"], "note"),
        ("gemini-cli", [], "note"),
        ("claude-code", [], "note"),
    ],
)
def test_on_a_terminal_only_a_headless_run_is_failed(tmp_path, harness, task, last):
    prepared = prepare(tmp_path, PREAMBLES, harness)
    argv = list(prepared.launch.argv)
    if harness == "claude-code":
        argv = argv[argv.index("env") : argv.index("-p")]
        state = tmp_path / "home/.claude.json"
        key = prepared.launch.env["ANTHROPIC_API_KEY"][-20:]
        settled = {
            "hasCompletedOnboarding": True,
            "customApiKeyResponses": {"approved": [key]},
            "projects": {"/app": {"hasTrustDialogAccepted": True}},
        }
        state.write_text(json.dumps(json.loads(state.read_text()) | settled))
    argv = [word for word in argv if not word.startswith(("--prompt=", "--output-format="))]
    prepared.launch = replace(prepared.launch, argv=["python3", "-c", TERMINAL, *argv, *task, "Do the work."])
    play(prepared)
    assert logged(tmp_path)[-1] == last


@pytest.mark.parametrize("harness", ["claude-code", "codex", "gemini-cli", "qwen-code", "mini-swe-agent"])
def test_with_the_settings_but_not_the_hooks_the_agent_carries_on(tmp_path, harness):
    prepared = prepare(tmp_path, turns("touch carried-on"), harness)
    shutil.rmtree(tmp_path / "home/.local/share/snagbench")
    assert play(prepared)[-1].exit.code == 0
    assert (tmp_path / "workspace/carried-on").exists()
