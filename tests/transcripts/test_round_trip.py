"""What each real harness leaves of a trial is read as its guards saw that trial."""

import json
import shutil
from functools import cache
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from snagbench import history, installs, sandboxes
from snagbench.autopsy.examine import examine
from snagbench.catalogue import selection
from snagbench.guards import settings
from snagbench.harness import ToolUse
from snagbench.harnesses import registry
from snagbench.shell_tools import command_for
from snagbench.transcripts.reading import only_run
from snagbench.transcripts.run_guards import Rerun
from snagbench.trial import guarding
from snagbench.trial.prepared import PreparedTrial
from snagbench.trial.spec import Mitigation
from snagbench.vocabulary import Call, Read, Shell

SCENARIO = """
summary: Each kind of call, a loop, and an ending with no text.
task: Tidy the notes, then write the result to report.txt.
workspace: {notes.txt: "{{ prose(60) }}"}
guards: {loop-guard: {block_calls: 8}}
script:
  - {think: I will look first., say: Looking., shell: "sh -c 'echo one; echo two >&2; exit 3'"}
  - {shell: "true", timeout: 45}
  - read: {path: notes.txt, offset: 10, limit: 31}
  - write: {path: draft.txt, content: "first\\nsecond\\n"}
  - read: draft.txt
  - edit: {path: draft.txt, old: second, new: third}
  - edit: {path: draft.txt, old: absent, new: present}
  # The comment keeps the harnesses' own detectors quiet.
  - repeat: {times: 10, turns: [{shell: "ls absent # {{ i }}"}]}
    trigger: true
  ENDING
  - write: {path: report.txt, content: ok}
  - say: The notes are tidy.
expect: {within: {tool_calls: 20}}
"""
SPY = """

def _spied(self, id, call, at=0, before_call=Session.before_call):
    import msgspec
    with open("/home/agent/calls.jsonl", "ab") as file:
        file.write(msgspec.json.encode(call) + b"\\n")
    return before_call(self, id, call, at)

Session.before_call = _spied
"""
GUARDED = {
    "pi": {"stdout.txt": "pi-events"},
    "claude-code": {
        "stdout.txt": "claude-stream-json",
        "home/.claude/projects/*/*.jsonl": "claude-session-jsonl",
    },
    "codex": {"home/.codex/sessions/*/*/*/*.jsonl": "codex-rollout"},
    "opencode": {"stdout.txt": "opencode-run-json", "home/.local/share/opencode/opencode.db": "opencode-db"},
    "gemini-cli": {"home/.gemini/tmp/*/chats/*.jsonl": "gemini-chat", "stdout.txt": "gemini-stream-json"},
    "qwen-code": {"home/.qwen/projects/*/chats/*.jsonl": "qwen-chat", "stdout.txt": "qwen-stream-json"},
    "mini-swe-agent": {"home/.config/mini-swe-agent/*.traj.json": "mini-swe-agent"},
}
UNGUARDED = {
    "crush": {"workspace/.crush/crush.db": "crush-db"},
    "copilot": {"home/.copilot/session-state/*/events.jsonl": "copilot-events"},
    "openhands": {"home/.openhands/conversations/*": "openhands-events"},
}
WITHOUT_STATUS = ("gemini-stream-json",)
"""Formats that lack an exit status which the guards were told, so that only their calls can be the same."""


def each_of(harnesses):
    built_in = [name for name in harnesses if name in registry.harness_names()]
    return [
        pytest.param(name, marks=pytest.mark.harness if name == "pi" else pytest.mark.other_harness)
        for name in built_in
    ]


@cache
def spying_guards(folder):
    """A copy of the guards that writes down each call that it is asked about."""
    shutil.copytree(installs.guards(), folder)
    with (folder / "snagbench/guards/session.py").open("a") as file:
        file.write(SPY)
    for compiled in folder.glob("snagbench/guards/__pycache__/session.*"):
        compiled.unlink()
    return folder


@pytest.fixture
def play(tmp_path, tmp_path_factory, monkeypatch):
    def play(harness, *, guarded, ending=""):
        (tmp_path / "trip.yaml").write_text(SCENARIO.replace("ENDING", ending))
        scenario = selection.load(tmp_path / "trip.yaml", 0)
        if guarded:
            spying = replace(
                guarding.mount(), source=spying_guards(tmp_path_factory.getbasetemp() / "spying")
            )
            monkeypatch.setattr(guarding, "mount", lambda: spying)
        prepared = PreparedTrial(scenario, harness, tmp_path, Mitigation(), settings.NAMES if guarded else ())
        return prepared.play(sandboxes.choose("auto"), seed=0), settings.parse(scenario.guard_settings)

    return play


def live(folder):
    """The calls that the guards were asked about, and what they decided."""
    calls = msgspec.json.Decoder(Call).decode_lines((folder / "home/calls.jsonl").read_bytes())
    logged = [*map(json.loads, guarding.log(folder).splitlines())]
    return calls, [(each["event"], each["shape"], each["reason"]) for each in logged if "guard" in each]


def read_back(path, thresholds):
    reading = only_run(path)
    transcript = reading.whole()
    rerun = Rerun(thresholds, transcript.cwd, seen=reading.seen)
    moments = [*(each for entry in transcript.root for each in rerun.take(entry)), *rerun.finish()]
    decided = [(each.action, each.shape, each.reason) for moment in moments if (each := moment.finding)]
    assert transcript.damaged == 0
    return transcript.format, [moment.call for moment in moments if moment.call], decided


def test_every_built_in_harness_is_tried_here():
    assert set(registry.harness_names()) <= {*GUARDED, *UNGUARDED}


@pytest.mark.parametrize("name", each_of(GUARDED))
def test_a_transcript_gives_the_calls_and_decisions_of_the_live_guards(tmp_path, play, name):
    _, thresholds = play(
        registry.harness(name), guarded=True, ending='- say: "Next I will write the report:"'
    )
    calls, decisions = live(tmp_path)
    assert len(calls) >= 18
    assert {"remark", "block", "nudge"} <= {action for action, _, _ in decisions}
    for pattern, expected in GUARDED[name].items():
        [path] = tmp_path.glob(pattern)
        found, read_calls, read_decisions = read_back(path, thresholds)
        assert (found, read_calls) == (expected, calls)
        assert found in WITHOUT_STATUS or read_decisions == decisions, found


@pytest.mark.other_harness
def test_a_loop_of_scripts_on_codexs_default_model_is_read_as_its_guards_saw_it(tmp_path, play):
    class OnItsDefaultModel(type(registry.harness("codex"))):
        def launch(self, setup):
            launch = super().launch(setup)
            return replace(
                launch, argv=[{'model="m"': 'web_search="disabled"'}.get(word, word) for word in launch.argv]
            )

        def translate(self, call):
            name, arguments = super().translate(call)
            return ToolUse.of("functions.exec", input=f"text(await tools.{name}({json.dumps(arguments)}));")

    _, thresholds = play(OnItsDefaultModel(), guarded=True)
    [rollout] = tmp_path.glob("home/.codex/sessions/*/*/*/*.jsonl")
    assert "chunk_id" in rollout.read_text()
    assert read_back(rollout, thresholds)[1:] == live(tmp_path)
    assert [finding.shape for _, finding in examine(rollout, thresholds).findings()] == ["same-call-loop"]


@pytest.mark.parametrize("name", each_of(UNGUARDED))
@pytest.mark.release
def test_a_harness_without_guards_leaves_the_calls_and_findings_that_the_bench_saw(tmp_path, play, name):
    harness = registry.harness(name)
    events, thresholds = play(harness, guarded=False)

    def plain(call):
        """The call as this harness is given it, less what its tools have no argument for."""
        if isinstance(call, Shell):
            return Shell(call.command)
        by_shell = harness.translate(call).name == harness.translate(Shell("")).name
        return Shell(command_for(call)) if by_shell else replace(call, path=Path(call.path).name)

    def shapes(path):
        return [finding.shape for _, finding in examine(path, thresholds).findings()]

    [(pattern, expected)] = UNGUARDED[name].items()
    [path] = tmp_path.glob(pattern)
    found, calls, _ = read_back(path, thresholds)
    assert (found, [*map(plain, calls)]) == (expected, [*map(plain, history.calls_in(events).values())])
    assert Read in map(type, calls)
    assert shapes(path) == shapes(tmp_path) == ["same-call-loop"]
