"""Native tool calls in neutral form, known by the tool's name and the shape of its arguments."""

import json
import re
import shlex
from typing import Any

from snagbench.transcripts.records import Record, object_in
from snagbench.vocabulary import Call, Delegate, Edit, Other, Read, Shell, Write

_RANGE = re.compile(r"(.*?)(?::L(\d{1,9})-L(\d{1,9})|:expand)?", re.DOTALL)
_PATCHED = re.compile(r"^\*\*\* (Add|Update|Delete) File: (.+)$", re.MULTILINE)


def neutral(name: str, arguments: object, cwd: str | None = None) -> Call:
    """The neutral form of a native call.

    `arguments` is an object or its JSON text. A call that fits no neutral tool is kept as `Other`.
    """
    given = object_in(arguments) if isinstance(arguments, str) else arguments
    if not isinstance(given, dict):
        return Other(name, arguments if isinstance(arguments, str) else json.dumps(arguments))
    # MCP servers put their own name in front of a tool's.
    tool = name.rpartition("__")[2]
    call: Call | None = None
    match tool.lower():
        case "bash" | "shell" | "shell_command" | "exec_command" | "execute_bash" | "run_shell_command":
            call = _shell(tool, given, cwd)
        case "bash_command":
            call = _shell(tool, {"command": given.get("keystrokes")}, cwd)
        case "read" | "read_file":
            call = _read(given)
        case "write" | "write_file":
            path, content = _path(given), _text(given, "content")
            call = Write(path, content) if path and content is not None else None
        case "edit" | "multiedit" | "replace":
            call = _edit(given)
        case "apply_patch":
            call = _patch(_text(given, "input", "patch") or "")
        case "task" | "agent" | "subagent" | "spawn_agent":
            task = _text(given, "prompt", "task", "message")
            call = Delegate(task, _text(given, "subagent_type", "agent", "agent_type")) if task else None
    return call or Other(name, json.dumps(given, sort_keys=True, ensure_ascii=False))


def unwrapped(argv: list[str]) -> str:
    """The command that an argument list runs, without the `sh -c` around it."""
    if len(argv) == 3 and argv[0].endswith("sh") and argv[1] in ("-c", "-lc"):
        return argv[2]
    return shlex.join(argv)


def _text(given: Record, *keys: str) -> str | None:
    return next((given[key] for key in keys if isinstance(given.get(key), str)), None)


def _path(given: Record) -> str | None:
    return _text(given, "file_path", "path", "filePath", "absolute_path")


def _number(value: Any) -> float | None:
    return value if type(value) in (int, float) and 0 < value < 1e12 else None


def _shell(tool: str, given: Record, cwd: str | None) -> Shell | None:
    command = given.get("command", given.get("cmd"))
    if isinstance(command, list) and all(isinstance(word, str) for word in command):
        command = unwrapped(command)
    # With `action`, the call polls or cancels an earlier one.
    if not isinstance(command, str) or not command.strip() or "action" in given:
        return None
    if (folder := _text(given, "workdir", "cwd")) and folder != cwd:
        command = f"cd {shlex.quote(folder)} && {command}"
    timeout = _number(given.get("timeout_ms", given.get("timeout")))
    if timeout and ("timeout_ms" in given or tool in ("Bash", "run_shell_command")):
        timeout /= 1000
    background = any(given.get(key) is True for key in ("run_in_background", "background", "is_background"))
    return Shell(command, timeout, background)


def _read(given: Record) -> Read | None:
    match given.get("files"):
        case [str(spec)]:
            return _ranged(spec)
        case [{"path": str(path), "range": str(lines)}]:
            return _ranged(f"{path}:{lines}")
    if not (found := _path(given)):
        return None
    offset, limit = (int(_number(given.get(key)) or 0) or None for key in ("offset", "limit"))
    return Read(found, offset, limit)


def _ranged(spec: str) -> Read:
    parts = _RANGE.fullmatch(spec)
    assert parts
    if parts[2] is None or not 0 < int(parts[2]) <= int(parts[3]):
        return Read(parts[1])
    return Read(parts[1], int(parts[2]), int(parts[3]) - int(parts[2]) + 1)


def _edit(given: Record) -> Edit | Write | None:
    """The neutral form of an edit. Several replacements in one call become one, on the first file."""
    edits = given.get("edits", [given])
    if not isinstance(edits, list) or not edits or not all(isinstance(edit, dict) for edit in edits):
        return None
    spec = _path(given) or _path(edits[0]) or ""
    path = _ranged(spec).path
    olds = [_text(edit, "old_string", "oldText", "oldString", "old") for edit in edits]
    news = [_text(edit, "new_string", "newText", "newString", "new") for edit in edits]
    if not path or None in news:
        return None
    new = "\n".join(text or "" for text in news)
    if olds == [None] and spec == path:
        return Write(path, new)
    # An edit by line range doesn't quote what it replaces, so the range stands for that.
    old = "\n".join(text or _path(edit) or "" for text, edit in zip(olds, edits, strict=True) if text != "")
    return Edit(path, old, new)


def _patch(patch: str) -> Edit | Write | None:
    if not (files := _PATCHED.findall(patch)):
        return None
    old, new = ("".join(f"{line[1:]}\n" for line in patch.split("\n") if line[:1] == sign) for sign in "-+")
    action, path = files[0]
    return Write(path, new) if action == "Add" and len(files) == 1 else Edit(path, old, new)
