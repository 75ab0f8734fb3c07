"""Taking the framing off a file tool's output."""

import re

from snagbench.vocabulary import Call, Read, Result

_LONG_LINE = re.compile(r"\.\.\. \[truncated\]$", re.MULTILINE)


def file_result(call: Call, text: str, heading: re.Pattern[str], *, failed: bool) -> Result:
    """A file tool's result, less its heading and marks.

    `heading` opens a part of a file, and captures its first and last lines and the file's length.
    """
    if not isinstance(call, Read) or not (page := heading.match(text)):
        return Result(text, failed)
    first, last, length = map(int, page.groups())
    wanted = min(length, first + call.limit - 1) if call.limit else length
    text, long_lines = _LONG_LINE.subn("", text[page.end() :])
    return Result(text, failed, truncated=last < wanted or long_lines > 0)
