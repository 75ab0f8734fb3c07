"""Taking Gemini CLI's framing off a tool's output. Whatever follows the frame, a hook's words say, stays."""

import re

from snagbench.vocabulary import Call, Result, Shell

from ..shared.gemini_family.framing import file_result

_SHELL = re.compile(
    r"<untrusted_context[^>\n]*>\nOutput: (?P<output>.*?)(?:\nExit Code: (?P<code>\d+))?"
    r"(?:\nSignal: (?P<signal>\w+))?(?:\nBackground PIDs: [\d, ]+)?(?:\nProcess Group PGID: \d+)?"
    r"\n</untrusted_context>(?P<rest>.*)",
    re.DOTALL,
)
_REWRITTEN = "\n\n[System] Tool input parameters were modified by a hook before execution."
"""Gemini CLI's own words for any prefix or wrapper, which the shell tap judges here as it does everywhere."""
_TOO_LARGE = re.compile(r"\AOutput too large\. Showing first [^\n]*\n")
_OMITTED = re.compile(r"\n\n\.\.\. \[[\d,]+ characters omitted\] \.\.\.\n")
_CAPPED = re.compile(r"\n\.\.\. \[Tool output truncated to conserve memory[^\n]*\]")
_PAGE = re.compile(
    r"\nIMPORTANT: The file content has been truncated\.\n"
    r"Status: Showing lines (\d+)-(\d+) of (\d+) .*\n.*\n\n--- FILE CONTENT .*\n"
)


def result(call: Call, text: str, *, failed: bool) -> Result:
    if isinstance(call, Shell):
        text, shortened = _TOO_LARGE.subn("", text)
        if not (frame := _SHELL.fullmatch(_OMITTED.sub("", text) if shortened else text)):
            return Result(text, failed=True)
        output = "" if frame["output"] == "(empty)" else frame["output"]
        code = None if frame["signal"] else int(frame["code"] or 0)
        rest = frame["rest"].replace(_REWRITTEN, "", 1)
        return Result(output + rest, failed or code != 0, code, truncated=bool(shortened))
    text, capped = _CAPPED.subn("", text)
    part = file_result(call, text, _PAGE, failed=failed)
    return Result(part.output, failed, truncated=part.truncated or capped > 0)
