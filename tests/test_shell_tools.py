import subprocess

import pytest

from snagbench.guards.analysis.effects import effect_of
from snagbench.guards.analysis.line_ranges import view_of
from snagbench.shell_tools import command_for, is_file_tool
from snagbench.vocabulary import Edit, Read, Shell, Write

AWKWARD = 'it\'s "$HOME" `id` \\n & * [a] %s é\nEOF\n\n'


def run(call, folder):
    return subprocess.run(["bash", "-c", command_for(call)], cwd=folder, capture_output=True, text=True)


@pytest.mark.parametrize("content", [AWKWARD, "no newline", ""])
def test_a_write_keeps_every_byte(tmp_path, content):
    assert run(Write("-new folder/a b", content), tmp_path).returncode == 0
    assert (tmp_path / "-new folder/a b").read_text() == content


def test_an_edit_replaces_literal_text_once(tmp_path):
    (tmp_path / "f").write_text(f"a{AWKWARD}b{AWKWARD}")
    assert run(Edit("f", AWKWARD, "& \\1 $x"), tmp_path).returncode == 0
    assert (tmp_path / "f").read_text() == f"a& \\1 $xb{AWKWARD}"


def test_an_edit_that_cannot_apply_fails_and_changes_nothing(tmp_path):
    (tmp_path / "f").write_text("abc")
    assert run(Edit("f", "a*", "x"), tmp_path).returncode == 1
    assert run(Edit("absent", "a", "x"), tmp_path).returncode == 1
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"f": "abc"}


@pytest.mark.parametrize(
    ("call", "shown"),
    [(Read("f"), "1234"), (Read("f", 3), "34"), (Read("f", 2, 2), "23"), (Read("f", None, 1), "1")],
)
def test_a_read_shows_its_lines_and_the_guards_know_which(tmp_path, call, shown):
    (tmp_path / "f").write_text("1\n2\n3\n4\n")
    assert run(call, tmp_path).stdout.split() == list(shown)
    assert view_of(Shell(command_for(call)), "/app") == view_of(call, "/app")


@pytest.mark.parametrize("call", [Read("f"), Read("f", 2), Write("d/f", AWKWARD), Edit("f", AWKWARD, "b")])
def test_the_commands_are_recognised(call):
    assert is_file_tool(command_for(call))
    assert effect_of(Shell(command_for(call))) == effect_of(call)


@pytest.mark.parametrize("command", ["cat f", "sed -n '1,5p' f", "mkdir -p d && printf %s a > d/f"])
def test_a_models_own_commands_are_not(command):
    assert not is_file_tool(command)
