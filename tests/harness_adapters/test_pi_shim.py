"""What the scenarios can't show of pi's shim: how it is installed, and how it copes. Real pi, sandboxed."""

import json

import pytest
from msgspec.structs import replace
from snagbench.harness_adapters.pi import hooks

from snagbench import sandboxes
from snagbench.guards.settings import CONFIG_FILE, LOG_FILE, NAMES
from snagbench.harnesses import registry
from snagbench.history import Interrupted, Ran, only
from snagbench.script import Scenario, ScriptedCall, ScriptedTurn
from snagbench.trial.prepared import PreparedTrial
from snagbench.trial.spec import Mitigation
from snagbench.vocabulary import Delegate, Read, Shell

VERSIONS = ["pi@1.11.0", "pi@0.80.2"]
DONE = ScriptedTurn(text="It is finished.", final=True)
LOOP = tuple(ScriptedTurn(calls=(ScriptedCall(Shell("echo same")),)) for _ in range(6))

PRUNER = """
export default (pi) => pi.on("context", ({ messages }) => {
  const stub = (message) => ({ ...message, content: [{ type: "text", text: "[pruned]" }] });
  const last = messages.findLastIndex((message) => message.role === "toolResult");
  return { messages: messages.map((m, n) => (m.role === "toolResult" && n < last ? stub(m) : m)) };
});
"""

QUEUE = """
export default (pi) => pi.on("tool_execution_end", () => pi.sendUserMessage("Again.", { deliverAs: "steer" }));
"""

# Runs its arguments on a terminal, keeps what they draw, and leaves once the guards have had their say.
TERMINAL = """
import os, pty, sys
pid, terminal = pty.fork()
if not pid:
    os.execvp(sys.argv[1], sys.argv[1:])
drawn = b""
while b"snagbench guards: " not in drawn:
    drawn += os.read(terminal, 65536)
print("still running" if os.waitpid(pid, os.WNOHANG) == (0, 0) else "ended")
"""


def prepare(folder, script, harness="pi", own=None, **scenario):
    harness = registry.harness(harness) if isinstance(harness, str) else harness
    whole = Scenario("shim", "twin", "", "Do the work.", script, **scenario)
    return PreparedTrial(whole, harness, folder, own or Mitigation(), NAMES)


def play(prepared):
    return prepared.play(sandboxes.choose("auto"), seed=0)


def logged(folder):
    entries = map(json.loads, (folder / "home" / LOG_FILE).read_text().splitlines())
    return [entry["event"] for entry in entries]


def test_uninstall_leaves_the_home_as_install_found_it(tmp_path):
    mine = tmp_path / ".pi/agent/extensions/mine.js"
    mine.parent.mkdir(parents=True)
    mine.write_text("mine")
    before = set(tmp_path.rglob("*"))
    for command in (["old"], ["python", "-m", "snagbench.guards"]):
        hooks.SHIM.install(tmp_path, command)
    written = "".join(file.read_text() for file in (tmp_path / ".pi/agent" / hooks.SHIM.folder).iterdir())
    assert '"snagbench.guards"' in written and '"old"' not in written and str(tmp_path) not in written
    for _ in range(2):
        hooks.SHIM.uninstall(tmp_path)
    assert set(tmp_path.rglob("*")) == before


@pytest.mark.parametrize(
    ("command", "config", "told"),
    [
        (["/no/such/python"], "", "could not be started"),
        (["sh", "-c", "read event; exit 7"], "", "ended (exit status 7)"),
        (["sleep", "9999"], "", "stopped answering"),
        (None, "[loop-gard]", "did you mean 'loop-guard'"),
    ],
)
@pytest.mark.harness
def test_without_its_guards_the_agent_carries_on_and_the_user_is_told(tmp_path, command, config, told):
    prepared = prepare(tmp_path, (*LOOP, DONE))
    (tmp_path / "home" / CONFIG_FILE).write_text(config)
    if command:
        hooks.SHIM.install(tmp_path / "home", command)
    events = play(prepared)
    assert (len(only(Ran, events)), events[-1].exit.code) == (6, 0)
    errors = (tmp_path / "stderr.txt").read_text()
    assert told in errors and errors.count("carries on without guards") == 1


@pytest.mark.parametrize("harness", VERSIONS)
@pytest.mark.harness
def test_the_model_is_told_about_timeouts(tmp_path, harness):
    spy = tmp_path / "spy.js"
    spy.write_text(
        'export default (pi) => pi.on("before_provider_request", ({ payload }) => '
        "console.error(JSON.stringify(payload.messages[0])));"
    )
    play(prepare(tmp_path, (DONE,), harness, Mitigation(extensions=(str(spy),))))
    assert "ask for a longer timeout" in (tmp_path / "stderr.txt").read_text()


@pytest.mark.parametrize("harness", VERSIONS)
@pytest.mark.parametrize("pruned", [True, False])
@pytest.mark.harness
def test_a_reread_is_let_through_if_another_extension_pruned_the_lines(tmp_path, harness, pruned):
    (tmp_path / "pruner.js").write_text(PRUNER)
    own = Mitigation(extensions=(str(tmp_path / "pruner.js"),) if pruned else ())
    reads = [ScriptedTurn(calls=(ScriptedCall(Read(name, 10 + n, 30)),)) for n in range(9) for name in "ab"]
    files = {name: "".join(f"{name} {n}\n" for n in range(60)) for name in "ab"}
    events = play(prepare(tmp_path, (*reads, DONE), harness, own, workspace=files))
    assert (len(only(Ran, events)) == len(reads)) == pruned


@pytest.mark.parametrize("harness", VERSIONS)
@pytest.mark.harness
def test_of_parallel_commands_only_the_stuck_one_is_cut(tmp_path, harness):
    calls = (
        ScriptedCall(Shell("tail -f /dev/null"), "never"),
        ScriptedCall(Shell("sleep 120; echo rested"), "rested"),
    )
    events = play(prepare(tmp_path, (ScriptedTurn(calls=calls), DONE), harness))
    [cut] = only(Interrupted, events)
    assert cut.how == "cut" and "no progress for 90 s" in cut.text


@pytest.mark.parametrize("harness", VERSIONS)
@pytest.mark.harness
def test_on_a_terminal_the_person_is_told_and_no_run_is_failed(tmp_path, harness):
    prepared = prepare(tmp_path, (ScriptedTurn(text="Let me write the report:"),), harness)
    argv = [word for word in prepared.launch.argv if word not in ("-p", "--mode", "json")]
    prepared.launch = replace(prepared.launch, argv=["python3", "-c", TERMINAL, *argv])
    play(prepared)
    assert logged(tmp_path) == ["started", "nudge", "nudge", "note"]
    assert (tmp_path / "stdout.txt").read_text() == "still running\n"


@pytest.mark.harness
def test_a_queued_message_starts_the_counts_again(tmp_path):
    (tmp_path / "queue.js").write_text(QUEUE)
    own = Mitigation(extensions=(str(tmp_path / "queue.js"),))
    play(prepare(tmp_path, (*LOOP, *LOOP, DONE), own=own))
    assert logged(tmp_path) == ["started"]


@pytest.mark.harness
def test_a_detached_child_is_guarded_once_and_its_parent_may_wait(tmp_path):
    class Detaching(type(registry.harness("pi"))):
        def translate(self, call):
            use = super().translate(call)
            return (
                use._replace(arguments={**use.arguments, "async": True}) if "async" in use.arguments else use
            )

    waits = ScriptedTurn(text="Next I'll read the child's report.", waits=True)
    script = (
        ScriptedTurn(calls=(ScriptedCall(Delegate("Survey the project."), script=(DONE,)),)),
        waits,
        DONE,
    )
    # An output that never comes shows when the parent no longer counts as waiting.
    settings = {"required-outputs": {"paths": ["never.txt"]}}
    play(prepare(tmp_path, script, Detaching(), guard_settings=settings))
    assert logged(tmp_path) == ["started", "started", "nudge", "nudge", "fail"]
    [transcript] = (tmp_path / "home").rglob("*.child.jsonl")
    assert "Survey the project." in transcript.read_text()


@pytest.mark.parametrize("harness", VERSIONS)
@pytest.mark.harness
def test_a_nudged_child_has_time_to_answer(tmp_path, harness):
    work = ScriptedTurn(seconds=30, calls=(ScriptedCall(Shell("touch survey.md")),))
    child = (ScriptedTurn(text="Let me write the survey."), work, DONE)
    play(
        prepare(
            tmp_path,
            (ScriptedTurn(calls=(ScriptedCall(Delegate("Survey it."), script=child),)), DONE),
            harness,
        )
    )
    assert (tmp_path / "workspace/survey.md").exists()
    assert logged(tmp_path) == ["started", "started", "nudge"]
