"""Reading a harness file, so that a mistake is found before any trial and is named by its table and key."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import Any

from msgspec.structs import asdict

from snagbench.errors import UsageError, unknown
from snagbench.harnesses.toml.placeholders import alone, names_in
from snagbench.harnesses.toml.spec import FORMAT, LAUNCH_NAMES, TOOL_NAMES, HarnessFile
from snagbench.support.yaml_document import Document, Place

MAX_SIZE = 256 << 10

_TASK_AS_A_WORD = re.compile(r"(--?[\w-]+=)?\{\{ *task *\}\}")
_ESSENTIAL = ("command", "path", "content", "old", "new", "task")
_SHELLS = ("sh", "bash")


class _Toml(Document):
    def error(self, place: Place, problem: str) -> UsageError:
        """An error that names the table.

        TOML's parser keeps no lines. The problem already names the last key.
        """
        table = ".".join([step for step in place if isinstance(step, str)][:-1])
        return UsageError(f"{self.path}: [{table}] {problem}" if table else f"{self.path}: {problem}")


def read(path: Path) -> HarnessFile:
    source = _Toml(path, _parse(path), {})
    # First, because a later format may differ in any other key.
    if (version := source.data.get("format")) != FORMAT:
        advice = "this one has no such key" if version is None else f"this one has `format = {version!r}`"
        raise UsageError(f"{path}: this snagbench reads harness files with `format = {FORMAT}`; {advice}")
    file = source.convert(HarnessFile)
    try:
        _check_install(file, path.parent)
        _check_launch(file)
        _check_files(file)
        _check_tools(file)
        _check_patterns(file)
    except UsageError as error:
        raise UsageError(f"{path}: {error}") from None
    return file


def _parse(path: Path) -> dict[str, Any]:
    try:
        with path.open(encoding="utf-8-sig") as stream:
            source = stream.read(MAX_SIZE + 1)
        if len(source) > MAX_SIZE:
            raise UsageError(f"{path}: larger than the limit of {MAX_SIZE >> 10} KB")
        return tomllib.loads(source)
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UsageError(f"{path}: not UTF-8 text; save it as UTF-8") from None
    except RecursionError:
        raise UsageError(f"{path}: nested too deeply") from None
    except ValueError as error:
        raise UsageError(f"{path}: not valid TOML: {error}") from None


def _check_install(file: HarnessFile, folder: Path) -> None:
    install = file.install
    if sum(map(bool, (install.npm, install.pip, install.folder))) != 1:
        raise UsageError("[install] needs one of `npm`, `pip` and `folder`")
    if not re.fullmatch(r"\d[\w.+!-]*", file.version, re.ASCII):
        raise UsageError(f'version: give one in full, such as "1.2.3", and not {file.version!r}')
    if install.folder and install.lock:
        raise UsageError("[install] lock: a folder is used as it is, so it has no lock")
    for where, name in (("[install] lock", install.lock), ("expected", file.expected)):
        if name and not (folder / name).is_file():
            raise UsageError(f"{where}: there is no file {folder / name}")


def _check_launch(file: HarnessFile) -> None:
    launch = file.launch
    words = [word for word in launch.argv if alone(word) != "extensions"]
    used = _used("[launch] argv", words, LAUNCH_NAMES) | _used("[launch] env", launch.env, LAUNCH_NAMES)
    used |= _used("[files]", file.files, LAUNCH_NAMES)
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
    for name, value in launch.env.items():
        if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII) or not isinstance(value, str):
            raise UsageError(f"[launch] env: {name!r} must be a variable's name, with its value in quotes")
    if any("\0" in text for text in (*launch.argv, *launch.env.values(), *launch.extension)):
        raise UsageError("[launch] can't hold a NUL character")
    takes_one = "extension" in _used("[launch] extension", launch.extension, ("extension",))
    if takes_one != (len(words) < len(launch.argv)):
        raise UsageError(
            '[launch] extension = ["--flag", "{{extension}}"] and the word "{{extensions}}" in argv go together'
        )


def _check_files(file: HarnessFile) -> None:
    for name in (*file.files, *filter(None, [file.launch.config])):
        path = PurePosixPath(name)
        if not path.parts or path.is_absolute() or {"..", "~"} & set(path.parts) or "\0" in name:
            raise UsageError(f"{name!r} must be a path from the home folder, such as .config/agent.json")
    for name, content in file.files.items():
        if isinstance(content, str):
            if "task" in names_in(content) and not alone(content.strip()):
                raise UsageError(
                    f"[files] {name!r}: {{{{task}}}} would not stay text in there. Give it a file of its own, "
                    "or give the content as a table, which is written as JSON"
                )
        elif not isinstance(content, dict) or not name.endswith((".json", ".jsonc", ".yaml", ".yml")):
            raise UsageError(
                f"[files] {name!r}: give text, or a table for a JSON or YAML file. A name with a dot needs quotes"
            )


def _check_tools(file: HarnessFile) -> None:
    for kind, tool in asdict(file.tools).items():
        if tool is None:
            continue
        used = _used(f"[tools.{kind}] arguments", tool.arguments, TOOL_NAMES[kind])
        used |= {"path"} if "absolute_path" in used else set()
        for needed in TOOL_NAMES[kind]:
            if needed in _ESSENTIAL and needed not in used:
                raise UsageError(f"[tools.{kind}] arguments: {{{{{needed}}}}} is missing")
        if kind == "read" and not ("limit" in used and used & {"offset", "offset_from_0"}):
            raise UsageError(
                "[tools.read] arguments: {{offset}} and {{limit}} are needed. If the tool has neither, "
                "leave the table out, and files are read through the shell"
            )


def _check_patterns(file: HarnessFile) -> None:
    for where, patterns in (
        ("[results] framing", file.results.framing),
        ("[results] truncated", file.results.truncated),
        ("[requests] routine", file.requests.routine),
        ("[requests] compaction", file.requests.compaction),
    ):
        for pattern in patterns:
            try:
                re.compile(pattern)
            except (re.error, RecursionError, OverflowError) as error:
                raise UsageError(f"{where}: {pattern[:80]!r} is not a regular expression: {error}") from None


def _used(where: str, template: Any, valid: Sequence[str]) -> set[str]:
    try:
        used = set(names_in(template))
    except ValueError as error:
        raise UsageError(f"{where}: {error}") from None
    if strangers := sorted(used - set(valid)):
        raise UsageError(f"{where}: {unknown('placeholder', strangers[0], list(valid))}")
    return used
