"""Reading a harness file, so that a mistake is found before any trial and is named by its table and key."""

import re
from pathlib import Path, PurePosixPath
from typing import Any

from snagbench.errors import UsageError
from snagbench.guards.toml_file import read_toml
from snagbench.harnesses.toml import fixed_hosts, home_files, install, queue, tool_checks
from snagbench.harnesses.toml.placeholders import alone, checked_names, names_in
from snagbench.harnesses.toml.spec import FORMAT, LAUNCH_NAMES, HarnessFile
from snagbench.support.toml_document import TomlDocument

MAX_SIZE = 256 << 10

_TASK_AS_A_WORD = re.compile(r"(--?[\w-]+=)?\{\{ *task *\}\}")
_SHELLS = ("sh", "bash")


def read(path: Path) -> HarnessFile:
    source = TomlDocument(path, read_toml(path, MAX_SIZE), {})
    # First, because a later format may differ in any other key.
    if (version := source.data.get("format")) != FORMAT:
        advice = "this one has no such key" if version is None else f"this one has `format = {version!r}`"
        raise UsageError(f"{path}: this snagbench reads harness files with `format = {FORMAT}`; {advice}")
    file = source.convert(HarnessFile)
    try:
        _check_install(file, path.parent)
        _check_launch(file)
        home_files.check(file)
        if file.launch.queue:
            home_files.check(queue.applied(file))
        tool_checks.check(file)
    except UsageError as error:
        raise UsageError(f"{path}: {error}") from None
    return file


def _check_install(file: HarnessFile, folder: Path) -> None:
    install.check(file)
    if not re.fullmatch(r"\d[\w.+!-]*", file.version, re.ASCII):
        raise UsageError(f'version: give one in full, such as "1.2.3", and not {file.version!r}')
    for where, name in (("[install] lock", file.install.lock), ("expected", file.expected)):
        if name and not (folder / name).is_file():
            raise UsageError(f"{where}: there is no file {folder / name}")


def _check_launch(file: HarnessFile) -> None:
    launch = file.launch
    words = [word for word in launch.argv if alone(word) != "extensions"]
    env = {name: value for name, value in launch.env.items() if alone(str(value)) != "cache"}
    if len(launch.env) - len(env) > 1:
        raise UsageError("[launch] env: only one variable can be {{cache}}")
    used = checked_names("[launch] argv", words, LAUNCH_NAMES) | checked_names(
        "[launch] env", env, LAUNCH_NAMES
    )
    used |= checked_names("[files]", file.files, LAUNCH_NAMES)
    fixed_hosts.check(launch.hosts)
    used |= {"url"} if launch.hosts else set()
    for needed, why in (("task", "be given the task"), ("url", "find the fake model")):
        if needed not in used:
            raise UsageError(f"the harness can't {why}: put {{{{{needed}}}}} in argv, env or a file")
    for before, word in zip(["", *words], words, strict=False):
        is_script = before == "-c" and any(PurePosixPath(each).name in _SHELLS for each in words)
        if "task" in names_in(word) and (is_script or not _TASK_AS_A_WORD.fullmatch(word)):
            raise UsageError(
                "[launch] argv: {{task}} must be a word of its own, or follow `--option=`, so that it stays "
                'text. For a shell, put it after the script and write "$0" there'
            )
    _check_command("[launch]", [*launch.argv, *launch.extension], launch.env)
    if launch.queue:
        _check_command("[launch.queue]", launch.queue.argv, launch.queue.env)
        queue.check(launch.queue)
    takes_one = "extension" in checked_names("[launch] extension", launch.extension, ("extension",))
    if takes_one != (len(words) < len(launch.argv)):
        raise UsageError(
            '[launch] extension = ["--flag", "{{extension}}"] and the word "{{extensions}}" in argv go together'
        )


def _check_command(where: str, words: list[str], env: dict[str, Any]) -> None:
    for name, value in env.items():
        if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII) or not isinstance(value, str):
            raise UsageError(f"{where} env: {name!r} must be a variable's name, with its value in quotes")
    if any("\0" in text for text in (*words, *env.values())):
        raise UsageError(f"{where} can't hold a NUL character")
