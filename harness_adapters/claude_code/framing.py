"""What Claude Code puts round a result, and what it says to the model in any run."""

import re

from snagbench.vocabulary import Call, Read, Result, Shell

from .neutral import EXIT, SHORTENED

MOVED = re.compile(r"was moved to the background \(ID: \w+\)\. Output is being written to: (\S+\.output)")
UNREAD = re.compile(r"File has not been read yet|File has been modified since read")
JOB_END = r"^\[(exited with code (-?[0-9]+)|killed)\]$"
"""The last line of a background job's output, as an expression for grep -E too."""

_PREVIEW = re.compile(
    r"\A<persisted-output>\n.*?\nPreview \(first [^)]*\):\n|(?:\n\.\.\.)?\n</persisted-output>", re.S
)
_REMARK = re.compile(
    r"\A\(Bash completed with no output\)|^Shell cwd was reset to \S+$|^\[This command modified .*\]$", re.M
)
_NOTHING_TO_READ = re.compile(r"\A<system-reminder>Warning: the file exists but [^<]*</system-reminder>")
_NUMBER = re.compile(r"^ *\d+(?:[→\t]|$)", re.M)
_ROUTINE = re.compile(
    "|".join(
        (
            r"</?system-reminder>",
            r"<total_tokens>[^<]*</total_tokens>",
            r"(?s:\[SYSTEM NOTIFICATION - NOT USER INPUT\].*?</task-notification>)",
            r"Note: \S.* (?:changed on disk since|was modified, either by).*(?:\n(?: *\d+[→\t].*|\.\.\..*|))*",
            r"The user hasn't heard from you in a while.*",
            r"One of your commands was slow.*",
            r"The task tools haven't been used recently.*",
            r"The TodoWrite tool hasn't been used recently.*",
            r"The date has changed.*",
            r"Available agent types for the Agent tool:(?:\n- .*)*",
            r"# MCP Server Instructions\s+The following MCP servers .*(?:\s+## .*(?:\n.+)+)*",
            r"When you launch multiple agents.*",
            r"While bypass permissions mode is active:\s+.*",
        )
    )
)


def result_in(call: Call, text: str, failed: bool) -> Result:
    if isinstance(call, Read) and not failed:
        return Result(_NUMBER.sub("", _NOTHING_TO_READ.sub("", text)))
    if not isinstance(call, Shell):
        return Result(text, failed)
    if MOVED.search(text):
        return Result("")  # The wait for it brings back all of its output.
    code = None if failed else 0
    if failed and (status := EXIT.match(text)):
        code, text = int(status[1]), text[status.end() :]
    elif end := re.search(JOB_END + r"\Z", text, re.M):
        code, text = int(end[2]) if end[2] else None, text[: end.start()]
    text, previewed = _PREVIEW.subn("", _REMARK.sub("", text))
    text, shortened = SHORTENED.subn("\n", text)
    return Result(text, code != 0, code, truncated=bool(previewed or shortened))


def is_routine(text: str) -> bool:
    """Whether the text has nothing but reminders that healthy runs also get.

    Several reminders may share one message, with a hook's words among them.
    """
    return not _ROUTINE.sub("", text).strip()
