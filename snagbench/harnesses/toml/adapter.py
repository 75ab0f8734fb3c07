"""The adapter that a harness file stands for."""

import json
import math
import re
import shutil
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import Any

from msgspec.structs import asdict

from snagbench import installs
from snagbench.errors import UsageError
from snagbench.harness import DUMMY_KEY, Harness, Launch, Purpose, Setup, ToolUse
from snagbench.harnesses.toml import validation
from snagbench.harnesses.toml.placeholders import alone, fill, fill_text
from snagbench.harnesses.toml.spec import Tool
from snagbench.installs.pypi import pip_package, pip_versions
from snagbench.sandboxes.job import HOME, Mount
from snagbench.script import WORKSPACE, Ability
from snagbench.shell_tools import command_for, is_file_tool
from snagbench.vocabulary import Call, Edit, Read, Result, Shell, Write
from snagbench.wire import Message, Request
from snagbench.workspace import Workspace

INSTALL = "/opt/harness"


class ConfiguredHarness(Harness):
    def __init__(self, path: Path, version: str | None = None) -> None:
        self._path = path
        self._file = file = validation.read(path)
        self.name, self.default_version, self.wire = file.name, file.version, file.wire
        self.context_window, self.skips_time = file.context_window, file.skips_time
        self.expected = path.parent / file.expected if file.expected else None
        offered: dict[Ability, object] = {
            "delegate": file.tools.delegate,
            "background": file.tools.background,
            "compaction": file.requests.compaction,
        }
        self.abilities = frozenset(ability for ability, given in offered.items() if given)
        super().__init__(version)

    def install(self, needs: frozenset[Ability] = frozenset()) -> Sequence[Mount]:
        source = self._file.install
        lock = (
            self._path.parent / source.lock if source.lock and self.version == self.default_version else None
        )
        if source.npm:
            return [Mount(installs.npm(self.name, {source.npm: self.version}, lock), INSTALL)]
        if source.pip:
            return [Mount(pip_package(self.name, source.pip, self.version, lock), INSTALL)]
        folder = (self._path.parent / Path(source.folder or "").expanduser()).resolve()
        if self.version != self.default_version:
            raise UsageError(f"{self._path}: its folder holds {self.default_version}, and no other version")
        if not folder.is_dir():
            raise UsageError(f"{self._path}: [install] folder: there is no folder {folder}")
        if Path.home().resolve().is_relative_to(folder):
            raise UsageError(f"{self._path}: [install] folder: {folder} would show your home to the sandbox")
        return [Mount(folder, INSTALL)]

    def releases(self) -> Sequence[str]:
        source = self._file.install
        if source.npm:
            return installs.npm_versions(source.npm)
        return pip_versions(source.pip) if source.pip else super().releases()

    def launch(self, setup: Setup) -> Launch:
        start = self._file.launch
        for option, given, key in (
            ("--extension", setup.extensions, "extension"),
            ("--harness-config", setup.config, "config"),
        ):
            if given and not getattr(start, key):
                raise UsageError(f"{self._path}: {option} needs `{key}` under [launch]")
        values = {
            "task": setup.task,
            "url": setup.url,
            "key": DUMMY_KEY,
            "context_window": self.context_window,
        }
        values |= {"install": INSTALL, "home": HOME, "workspace": WORKSPACE}
        Workspace(setup.home).put(
            {
                name: fill_text(content, values)
                if isinstance(content, str)
                else json.dumps(fill(content, values), ensure_ascii=False)
                for name, content in self._file.files.items()
            }
        )
        if setup.config and start.config:
            (setup.home / start.config).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(setup.config, setup.home / start.config)
        argv: list[str] = []
        for word in start.argv:
            if alone(word) == "extensions":
                argv += [
                    fill_text(part, {"extension": path})
                    for path in setup.extensions
                    for part in start.extension
                ]
            elif alone(word) == "task" and setup.task.startswith(("-", "@")):
                argv.append(f" {setup.task}")  # Or it would be read as an option, or as a file of them.
            else:
                argv.append(fill_text(word, values))
        env = {name: fill_text(value, values) for name, value in start.env.items()}
        return Launch(argv, env, warm_cache="NODE_COMPILE_CACHE" if self._file.install.npm else None)

    def translate(self, call: Call) -> ToolUse:
        kind = "background" if isinstance(call, Shell) and call.background else type(call).__name__.lower()
        tool: Tool | None = getattr(self._file.tools, kind)
        if tool is None:
            assert isinstance(call, Read | Write | Edit), "a scenario that needs more is unsupported"
            return self.translate(Shell(command_for(call)))
        return ToolUse(tool.name, fill(tool.arguments, _values(call)))

    def submit(self, text: str) -> ToolUse | None:
        tool = self._file.tools.submit
        return ToolUse(tool.name, fill(tool.arguments, {"text": text})) if tool else None

    def read_result(self, call: Call, message: Message) -> Result:
        results = self._file.results
        text = _fields(message.text, results.fields) if results.fields else message.text
        for pattern in (*results.framing, *results.truncated):
            text = re.sub(pattern, "", text)
        return Result(text, message.is_error, truncated=_matches(results.truncated, message.text))

    def purpose(self, request: Request) -> Purpose:
        ends = (*request.messages[:1], *request.messages[-1:])
        if any(each.role != "tool" and _matches(self._file.requests.compaction, each.text) for each in ends):
            return "compaction"
        return super().purpose(request)

    def is_routine(self, message: Message) -> bool:
        return _matches(self._file.requests.routine, message.text)

    def command_in(self, script: str) -> str | None:
        return None if is_file_tool(script) else script


def _values(call: Call) -> dict[str, Any]:
    values = asdict(call)
    if isinstance(call, Shell):
        # Whole numbers, which a schema accepts whether it asks for an integer or any number.
        values["timeout"] = math.ceil(call.timeout) if call.timeout else None
        values["timeout_ms"] = math.ceil(call.timeout * 1000) if call.timeout else None
    if isinstance(call, Read | Write | Edit):
        values["absolute_path"] = str(PurePosixPath(WORKSPACE, call.path))
    if isinstance(call, Read):
        values["offset_from_0"] = call.offset - 1 if call.offset else None
    return values


def _fields(text: str, names: Sequence[str]) -> str:
    """The text of these fields of a JSON result.

    A result that isn't such an object, as a mitigation's refusal may not be, stays whole.
    """
    try:
        table = json.loads(text)
    except ValueError:
        return text
    found = [str(table[name]) for name in names if name in table] if isinstance(table, dict) else []
    return "\n".join(found) if found else text


def _matches(patterns: Sequence[str], text: str) -> bool:
    return any(re.search(pattern, text) for pattern in patterns)
