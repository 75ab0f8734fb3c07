"""The tutorial, done as it is written: each file is saved, and each command must print what the page shows."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[2] / "docs/tutorial.md"
NEXT = "=== the next command ==="


def steps():
    """The lines of a shell script, each with what it should print."""
    for language, title, body in re.findall(
        r'(?ms)^```(\w*)(?: title="(.+?)")?\n(.*?)^```', PAGE.read_text()
    ):
        if title:
            yield f"cat >{title} <<'END'\n{body}END", ""
        else:
            assert language == "console", f"a block is neither a file nor commands: {body}"
            yield from re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", body)


def fits(shown, printed):
    """Whether this is the output. `...` stands for any text, and columns may have other widths."""
    pieces = (re.escape(" ".join(piece.split())) for piece in shown.split("..."))
    return bool(re.fullmatch(".*".join(pieces), " ".join(printed.split())))


def test_output_fits_only_if_all_that_is_shown_is_there_in_order():
    assert fits("...\n a  missed\n...\nb ...\n", "x\na missed\ny\nb c")
    assert not any(
        fits("...\na missed\n...\nb\n", printed) for printed in ("a late b", "b a missed", "a missed b c")
    )
    assert not fits("", "an error")


@pytest.mark.harness
def test_each_command_prints_what_the_tutorial_shows(tmp_path):
    (checkout := tmp_path / "checkout").mkdir()
    script = "".join(f'{command}\nstatus=$?; echo "{NEXT}"; (exit $status)\n' for command, _ in steps())
    env = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("SNAGBENCH_EVID", "PYTEST_"))
    }
    env["PATH"] = f"{Path(sys.executable).parent}:{env['PATH']}"
    said = subprocess.run(
        ["bash", "-c", script],
        cwd=checkout,
        env=env,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ).stdout
    for (command, shown), printed in zip(steps(), said.split(NEXT)[:-1], strict=True):
        assert fits(shown, printed), f"$ {command}\n{printed}"
