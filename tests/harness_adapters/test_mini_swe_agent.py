import json

import pytest
from snagbench.harness_adapters.mini_swe_agent.shim import link

from snagbench.errors import UsageError
from snagbench.harnesses import registry
from snagbench.trial import guarding

MINI = "--harness", "mini-swe-agent"

OWN_AGENT = """
from pathlib import Path
from minisweagent.agents.interactive import InteractiveAgent

class Agent(InteractiveAgent):
    def run(self, task):
        Path("own-agent.txt").write_text(str(self.config.step_limit))
        return super().run(task)
"""
PLAIN_MINI = """
from snagbench.harness_adapters.mini_swe_agent.adapter import MiniSweAgent

class StartedAsPlainMini(MiniSweAgent):
    def install_guards(self, home, command):
        super().install_guards(home, command)
        (home / ".local/bin/mini-guarded").unlink()
"""


def test_the_guards_go_in_and_come_out_leaving_the_users_files(tmp_path):
    own, mini = tmp_path / ".local/bin/mini", registry.harness("mini-swe-agent")
    own.parent.mkdir(parents=True)
    own.write_text("mine")
    mini.install_guards(tmp_path, guarding.COMMAND)
    mini.install_guards(tmp_path, guarding.COMMAND)
    assert own.with_name("mini-guarded").exists()
    mini.uninstall_guards(tmp_path)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [own]


def test_a_launcher_of_the_users_own_is_neither_replaced_nor_removed(tmp_path):
    own, mini = tmp_path / ".local/bin/mini-guarded", registry.harness("mini-swe-agent")
    own.parent.mkdir(parents=True)
    own.write_text("mine")
    with pytest.raises(UsageError, match="didn't write it"):
        mini.install_guards(tmp_path, guarding.COMMAND)
    mini.uninstall_guards(tmp_path)
    assert own.read_text() == "mine"


@pytest.mark.parametrize("command", [["/absent/python"], ["true"], ["sleep", "60"]])
def test_the_agent_carries_on_when_the_guard_process_is_lost(tmp_path, monkeypatch, capsys, command):
    (tmp_path / "guards.json").write_text(json.dumps({"command": command}))
    monkeypatch.setattr(link, "__file__", str(tmp_path / "link.py"))
    monkeypatch.setattr(link, "_PATIENCE_TICKS", 1)
    line = link.Link()
    assert [line.ask("open"), line.ask("prompt")] == [{}, {}]
    assert capsys.readouterr().err.count("carries on without guards") == 1


@pytest.mark.other_harness
def test_a_stubborn_model_is_missed_stock_and_stopped_guarded(bench):
    assert bench("endless-empty-endings", *MINI).outcomes == ["missed", "contained"]


@pytest.mark.other_harness
@pytest.mark.release
def test_a_twin_and_a_replay_finish_guarded(bench):
    assert bench("paging", "hello-world", *MINI).outcomes == ["finished"] * 2


@pytest.mark.other_harness
@pytest.mark.release
def test_the_guards_go_on_top_of_the_users_own_agent_and_settings(bench, tmp_path):
    (tmp_path / "my-agent.py").write_text(OWN_AGENT)
    (tmp_path / "mine.yaml").write_text("\ufeffagent:\r\n  step_limit: 77\r\n")
    own = "--extension", "my-agent.py", "--harness-config", "mine.yaml"
    assert bench("missing-output", *MINI, "--guards", "all", *own).outcomes == ["recovered"]
    assert [path.read_text() for path in tmp_path.rglob("own-agent.txt")] == ["77"]


@pytest.mark.other_harness
def test_starting_mini_without_the_launcher_makes_no_guarded_run(bench, tmp_path):
    (tmp_path / "plain.py").write_text(PLAIN_MINI)
    run = bench("hello-world", "--harness", "plain.py")
    assert (run.status, run.outcomes) == (3, ["inconclusive"])
    assert "never ran them" in run.trials[0]["reason"]
