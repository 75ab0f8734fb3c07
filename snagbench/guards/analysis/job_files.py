"""Whether a poll waits on a file of the agent's own jobs, or on one that something unseen may write."""

import os
import re
from contextlib import suppress
from pathlib import Path

from snagbench.guards.analysis.shell import Script, descendants, parse, source
from snagbench.guards.analysis.waits import loop_of
from snagbench.vocabulary import Shell

_WORD = r"[\w./-]{1,200}"
_MOST_WORDS = 100
_LONGEST_SCRIPT = 1 << 16


def named_by_jobs(call: Shell, cwd: str) -> set[str]:
    """The names in what a call plainly leaves running in the background, and in the scripts that it runs."""
    if call.background or "setsid" in call.command:
        jobs = [call.command]
    else:
        nodes = descendants(parse(call.command).root) if "&" in call.command else ()
        jobs = [source(node) for node in nodes if node.next_sibling and node.next_sibling.type == "&"]
    words = re.findall(_WORD, " ".join(jobs))[:_MOST_WORDS]
    inside = [word for each in words for word in re.findall(_WORD, script_text(Path(cwd, each)))]
    return {Path(word).name for word in words + inside}


def polled(script: Script, cwd: str) -> set[str]:
    """The names of the files that a script's sleeping loops look at."""
    loops = {loop for each in script.commands if each.program == "sleep" and (loop := loop_of(each.node))}
    words = re.findall(rf"(-[defs] +[\"'$]*)?({_WORD})", " ".join(map(source, loops)))[:_MOST_WORDS]
    return {
        Path(word).name
        for tested, word in words
        if not word.startswith("/dev/")
        and (tested or re.search(r"\w\.[a-zA-Z]", word) or os.path.isfile(Path(cwd, word)))  # noqa: PTH113
    }


def script_text(file: Path) -> str:
    """The text of a file that is small enough to be a script, or else nothing."""
    with suppress(OSError):
        if file.is_file() and file.stat().st_size < _LONGEST_SCRIPT:
            return file.read_text(errors="replace")
    return ""
