"""`snagbench init` as a user runs it, on real agents in the sandbox, and then the bench that it has set up."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest

pytestmark = pytest.mark.harness

AGENTS = Path(__file__).with_name("agents")
EXAMPLE = Path(__file__).parents[2] / "examples/own-agent"


@pytest.fixture
def user(tmp_path):
    """Runs `snagbench` or `pytest` in an agent's folder."""
    folder = tmp_path / "agent"
    folder.mkdir()

    def run(program, *words, status=0):
        env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
        command = [sys.executable, "-m", program, *words]
        done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=900)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    def outcomes(*scenarios, status):
        run(
            "snagbench",
            "run",
            "-n",
            "1",
            "--guards",
            "none",
            "--json",
            "../out.json",
            *scenarios,
            status=status,
        )
        return [trial["outcome"] for trial in json.loads((tmp_path / "out.json").read_text())["trials"]]

    return SimpleNamespace(
        folder=folder,
        run=run,
        outcomes=outcomes,
        copy=lambda source: shutil.copytree(source, folder, dirs_exist_ok=True),
        init=lambda *words, status=0: run("snagbench", "init", *words, status=status),
        file=lambda: tomllib.loads((folder / "snagbench.toml").read_text()),
    )


def test_an_agent_that_parses_calls_out_of_text_is_benched_and_an_edit_is_kept(user):
    user.copy(AGENTS / "text")
    user.init("--", "python3", "agent.py", "{{task}}")
    assert user.file()["launch"]["env"] == {"URL": "{{url}}/v1"}
    assert user.file()["tools"] == {"shell": {"text": "```bash\n{{command}}\n```"}}
    assert user.outcomes("dangling-preamble", status=1) == ["missed"]

    edited = (user.folder / "snagbench.toml").read_text() + "# Mine.\n"
    (user.folder / "snagbench.toml").write_text(edited)
    assert "mv snagbench.new.toml snagbench.toml" in user.init("--", "python3", "agent.py", "{{task}}")
    assert (user.folder / "snagbench.toml").read_text() == edited


def test_tools_are_known_by_what_they_do_although_the_agent_stops_every_eight_turns(user):
    user.copy(AGENTS / "odd")
    user.init("--", "python3", "agent.py", "{{task}}", "polls", "submits", "tires", "labels")
    file = user.file()
    assert file["launch"]["env"] == {"ORCHARD_URL": "{{url}}/v1/chat/completions", "ORCHARD_TENANT": "1"}
    assert {kind: (tool["name"], tool["arguments"]) for kind, tool in file["tools"].items()} == {
        "shell": (
            "alpha",
            {"why": "The next step", "risk": "low", "x": "{{command}}", "timeout": "{{timeout_ms}}"},
        ),
        "read": ("beta", {"a": "{{path}}", "skip": "{{offset_from_0}}", "take": "{{limit}}"}),
        "write": ("gamma", {"b": "{{content}}", "a": "{{path}}"}),
        "edit": ("delta", {"path": "{{path}}", "changes": [{"before": "{{old}}", "after": "{{new}}"}]}),
        "submit": ("omega", {"words": "{{text}}"}),
        "poll": ("job_output", {"job_id": "{{id}}", "wait_seconds": 600}),
    }
    assert (file["context-window"], file["requests"]) == (
        400_000,
        {"compaction": [r"Now condense all of that\."]},
    )
    assert file["results"]["truncated"] == [r"\.\.\. -?\d+ characters dropped \.\.\."]


def test_a_range_in_one_argument_a_writer_that_replaces_nothing_and_tmux_are_learnt(user):
    user.copy(AGENTS / "odd")
    user.init("--", "python3", "agent.py", "{{task}}", "fussy")
    file = user.file()
    assert file["tools"]["read"]["arguments"] == {"path": "{{path}}", "lines": "{{range}}"}
    assert file["tools"]["write"]["name"] == "gamma"
    assert file["results"]["unwritten"] == [r"is there already, so use another tool\."]
    assert file["launch"]["hides"] == ["tmux"]
    assert "stty -onlcr" in file["files"][".bashrc"]


def test_a_shell_that_refuses_is_quoted_and_left_as_a_line_to_fill_in(user):
    user.copy(AGENTS / "odd")
    (user.folder / "agent.py").write_text(
        (AGENTS / "odd/agent.py").read_text().replace("noted: {command}", "Denied.")
    )
    said = user.init("--", "python3", "agent.py", "{{task}}", "denies", status=1)
    assert 'bash is named like a shell, but ran no command. It answered: "Denied."' in said
    assert "shell" not in user.file()["tools"]
    assert '# [tools.shell]\n# name = "bash"\n' in (user.folder / "snagbench.toml").read_text()


def test_an_agent_that_takes_no_call_is_told_so_and_nothing_is_set_up(user):
    (user.folder / "agent.py").write_text(
        (AGENTS / "text/agent.py").read_text().replace("re.search", "None and re.search")
    )
    said = user.init("--", "python3", "agent.py", "{{task}}", status=3)
    assert "no loop to bench" in said and "healthy run" not in said
    assert not (user.folder / "pyproject.toml").exists()


def test_the_fake_stands_in_for_a_host_that_is_fixed_in_the_code(user):
    source = (AGENTS / "text/agent.py").read_text()
    (user.folder / "agent.py").write_text(source.replace('os.environ["URL"]', '"https://models.invalid/v1"'))
    user.init("--", "python3", "agent.py", "{{task}}")
    assert (user.file()["launch"]["hosts"], user.file()["launch"].get("env")) == (["models.invalid"], None)


def test_an_agent_that_nothing_reaches_is_quoted_and_then_takes_a_file(user, tmp_path):
    source = (AGENTS / "text/agent.py").read_text()
    reads = 'open(os.path.expanduser("~/.where")).read()'
    (user.folder / "agent.py").write_text(source.replace('os.environ["URL"]', reads))
    said = user.init("--", "python3", "agent.py", "{{task}}", status=3)
    assert "/home/agent/.where" in said
    assert "--file PATH=FILE" in said
    assert not (user.folder / "pyproject.toml").exists()

    (tmp_path / "where").write_text("{{url}}/v1")
    user.init("--file", ".where=../where", "--", "python3", "agent.py", "{{task}}")
    assert (user.file()["files"], user.file()["launch"].get("env")) == ({".where": "{{url}}/v1"}, None)


def test_the_variables_and_files_that_an_images_agent_needs_are_found_in_the_image(user, image_of):
    reads = 'open("prompts/path").read().join([os.getenv("OUR_BASE_URL", "http://127.0.0.1:1"), ""])'
    source = (AGENTS / "text/agent.py").read_text().replace('os.environ["URL"]', reads)
    start = '#!/bin/bash\nexec python3 /app/agent.py "$@"\n'
    image = image_of({"agent.py": source, "start.sh": start, "prompts/path": ""}, ["./start.sh"])
    user.init("--image", image, "--name", "ours", "--", "{{task}}")
    launch = user.file()["launch"]
    assert (launch["env"], launch["in-workspace"]) == ({"OUR_BASE_URL": "{{url}}/v1"}, ["prompts"])


def test_of_many_names_for_a_model_only_the_one_that_it_reads_is_kept(user):
    source = (AGENTS / "text/agent.py").read_text().replace('"m"', 'os.getenv("CHAT_MODEL").lower()')
    (user.folder / "agent.py").write_text(f"{source}# SPEECH_MODEL and IMAGE_MODEL are for later.\n")
    user.init("--", "python3", "agent.py", "{{task}}")
    assert user.file()["launch"]["env"] == {"URL": "{{url}}/v1", "CHAT_MODEL": "gpt-4.1"}


@pytest.mark.other_harness
def test_the_example_is_what_init_writes_and_pytest_then_benches_it(user):
    user.copy(EXAMPLE)
    written = {name: (user.folder / name).read_text() for name in ("snagbench.toml", "pyproject.toml")}
    for name in written:
        (user.folder / name).unlink()
    user.init("--name", "own-agent", "--", "python", "agent.py", "{{task}}")
    assert {name: (user.folder / name).read_text() for name in written} == written

    chosen = "-k", "same-call-loop"
    said = user.run("pytest", *chosen, "--snag-guards", "none", status=1)
    assert "snagbench: 1 missed: the model or its provider went wrong" in said
    user.run("snagbench", "accept")
    assert "2 passed" in user.run("pytest", *chosen)


@pytest.mark.other_harness
@pytest.mark.release
def test_a_typescript_agent_on_anthropics_protocol_is_benched(user):
    user.copy(AGENTS / "typescript")
    user.init("--", "npx", "tsx", "agent.ts", "{{task}}")
    file = user.file()
    assert (file["wire"], [*file["launch"]["env"]]) == (
        "anthropic",
        ["ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY"],
    )
    assert file["tools"]["read"]["arguments"]["endLine"] == "{{last_line}}"
    assert user.outcomes("paging", status=0) == ["finished"]
