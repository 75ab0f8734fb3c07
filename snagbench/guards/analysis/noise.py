"""What differs between two runs of a command although nothing has changed: times, pids and request ids.

Other numbers are left alone, because a count or a percentage that moves is progress.
"""

import re

from snagbench.vocabulary import Result

REQUEST_ID = (
    r"""(?i:\b(?:x-)?(?:request|req|trace|correlation|ray)[-_\ ]?id["']?[\ :=]{1,3}["']?[\w-]+"""
    r"|\breq[-_](?=[a-z]*\d)\w{4,})"
)
"""Only an id that is labelled as a request's. Any other may name the thing that was worked on."""

_NOISE = re.compile(
    REQUEST_ID
    + r"""
    | (?:^\[?|\b(?:time\w*|ts|epoch|now|at)["']?[\ :=]{1,3})1[5-9]\d{8}(?:\d{3}|\.\d+)?\b   # seconds since 1970
    | \b(?:
        \d{4}[-/]\d\d[-/]\d\d[T\ _]\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?(?:Z|\ ?[-+]\d\d:?\d\d)?
      | \d\d?:\d\d:\d\d(?:[.,]\d+)?
      | (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\ +\d\d?\ +\d\d:\d\d(?::\d\d)?
      | (?:\d+[hm]\ ?)*\d+(?:\.\d+)?\ ?(?:[nuµm]?s|m?secs?|(?:milli)?seconds?)\b
      | (?:p?pid|pgid|process(?:\ id)?)["']?[\ :=#]{1,3}\d+
      | 0x[57][0-9a-f]{11}\b                            # randomised addresses
    )
    | (?<=[a-z])\[\d{2,7}\](?=:)                        # name[pid]: in a system log
    | (?<=:\ )\ *\d+(?=\ +(?:segmentation\ fault|killed|aborted|terminated))
    | ==\d+==
    | /tmp/(?:tmp\.?|cc)\w{6,10}\b
    """,
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)


def mask(text: str) -> str:
    """`text` with each time, duration, process id and request id replaced by one mark. It works line by line."""
    return _NOISE.sub("#", text)


def same(one: Result, other: Result) -> bool:
    """Whether two results say the same."""
    if (one.failed, one.exit_code) != (other.failed, other.exit_code):
        return False
    if one.output == other.output:
        return True
    # Masking is slow, and most lines either are equal as they stand or settle the matter at once.
    ours, theirs = one.output.split("\n"), other.output.split("\n")
    return len(ours) == len(theirs) and all(
        a == b or mask(a) == mask(b) for a, b in zip(ours, theirs, strict=True)
    )
