"""Taking Qwen Code's framing off a tool's output. Whatever follows the frame, a hook's words say, stays."""

import re

from snagbench.vocabulary import Call, Result, Shell

from ..shared.gemini_family.framing import file_result

_SHELL = re.compile(
    r"Command: .*?\nDirectory: [^\n]*\nOutput: (?P<output>.*)\nError: \(none\)\nExit Code: (?P<code>\d+|\(none\))"
    r"\nSignal: [^\n]*\nProcess Group PGID: \S+(?:\n\nNote: this foreground command ran for [^\n]*)?(?P<rest>.*)",
    re.DOTALL,
)
_TOO_LARGE = re.compile(r"\ATool output was too large.*\n.*\n.*\n.*\n\nTruncated part of the output:\n")
_OMITTED = re.compile(r"(?:\.\.\.)?\n\n---\n\.\.\. \[CONTENT TRUNCATED\] \.\.\.\n---\n\n(?:\.\.\.)?")
_PAGE = re.compile(r"Showing lines (\d+)-(\d+) of (?:at least )?(\d+) total lines\.\n\n---\n\n")


def result(call: Call, text: str, *, failed: bool) -> Result:
    text, shortened = _TOO_LARGE.subn("", text)
    if shortened:
        text = _OMITTED.sub("\n", text)
    if isinstance(call, Shell):
        if not (frame := _SHELL.fullmatch(text)):
            return Result(text, failed=True)
        output = "" if frame["output"] == "(empty)" else frame["output"]
        code = int(frame["code"]) if frame["code"].isdigit() else None
        return Result(output + frame["rest"], failed or code != 0, code, truncated=bool(shortened))
    return (
        Result(text, failed, truncated=True) if shortened else file_result(call, text, _PAGE, failed=failed)
    )
