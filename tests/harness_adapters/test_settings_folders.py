"""The guards go where the harness will read them, wherever a variable has moved its settings."""

import pytest

from snagbench.errors import UsageError
from snagbench.harnesses import registry
from snagbench.trial import guarding

MOVES = {
    "pi": ("PI_CODING_AGENT_DIR", ["extensions/snagbench-guards/index.js"]),
    "claude-code": ("CLAUDE_CONFIG_DIR", ["settings.json", ".claude.json"]),
    "codex": ("CODEX_HOME", ["hooks.json"]),
    "gemini-cli": ("GEMINI_CLI_HOME", [".gemini/settings.json"]),
    "qwen-code": ("QWEN_HOME", ["settings.json"]),
    "opencode": ("XDG_CONFIG_HOME", ["opencode/plugins/snagbench-guards.js"]),
}


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    for variable, _ in MOVES.values():
        monkeypatch.delenv(variable, raising=False)
    return tmp_path / "home"


@pytest.mark.parametrize("name", MOVES)
def test_an_install_follows_the_variable_and_a_trial_does_not(name, home, tmp_path, monkeypatch):
    (variable, files), harness = MOVES[name], registry.harness(name)
    monkeypatch.setenv(variable, str(tmp_path / "moved"))
    harness.install_guards(tmp_path / "trial", guarding.COMMAND)
    assert not (tmp_path / "moved").exists()
    harness.install_guards(home, guarding.COMMAND)
    assert all("snagbench" in (tmp_path / "moved" / file).read_text() for file in files)
    assert [path.name for path in home.iterdir()] == [".local"]


@pytest.mark.parametrize("name", MOVES)
def test_uninstalling_clears_every_folder_that_was_installed_into(name, home, tmp_path, monkeypatch):
    variable, harness = MOVES[name][0], registry.harness(name)
    for folder in ("", tmp_path / "work", tmp_path / "play"):
        monkeypatch.setenv(variable, str(folder))
        harness.install_guards(home, guarding.COMMAND)
    monkeypatch.delenv(variable)
    harness.uninstall_guards(home)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


def test_a_tilde_is_expanded_only_for_a_harness_that_does_so(home, monkeypatch):
    monkeypatch.setenv("QWEN_HOME", "~/moved")
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", "~/moved")
    with pytest.raises(UsageError, match="CLAUDE_CONFIG_DIR"):
        registry.harness("claude-code").install_guards(home, guarding.COMMAND)
    assert not home.exists()
    registry.harness("qwen-code").install_guards(home, guarding.COMMAND)
    assert (home / "moved/settings.json").exists()


def test_claude_codes_older_file_of_servers_is_used_where_it_exists(home):
    (home / ".claude").mkdir(parents=True)
    (home / ".claude/.config.json").write_text("{}")
    registry.harness("claude-code").install_guards(home, guarding.COMMAND)
    assert "snagbench-guards" in (home / ".claude/.config.json").read_text()
    assert not (home / ".claude.json").exists()
