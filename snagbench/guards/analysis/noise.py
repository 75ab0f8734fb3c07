"""What differs between two runs of a command although nothing has changed: times and process ids.

Other numbers are left alone, because a count or a percentage that moves is progress.
"""

import re

from snagbench.vocabulary import Result

_NOISE = re.compile(
    r"""
    \b(?:
        \d{4}[-/]\d\d[-/]\d\d(?:[T\ _]\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?(?:Z|\ ?[-+]\d\d:?\d\d)?)?
      | \d\d?:\d\d:\d\d(?:[.,]\d+)?
      | (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\ +\d\d?\ +\d\d:\d\d(?::\d\d)?
      | (?:\d+[hm]\ ?)*\d+(?:\.\d+)?\ ?(?:[nuµm]?s|m?secs?|(?:milli)?seconds?)\b
      | 1\d{9}(?:\d{3}|\.\d+)?\b                        # seconds since 1970
      | (?:p?pid|pgid|process(?:\ id)?)["']?[\ :=#]{1,3}\d+
      | 0x[57][0-9a-f]{11}\b                            # randomised addresses
    )
    | (?<=[a-z])\[\d{2,7}\](?=:)                        # name[pid]: in a system log
    | (?<=:\ )\ *\d+(?=\ +(?:segmentation\ fault|killed|aborted|terminated))
    | ==\d+==
    | /tmp/(?:tmp\.?|cc)\w{6,10}\b
    """,
    re.VERBOSE | re.IGNORECASE,
)


def mask(text: str) -> str:
    """`text` with each time, duration and process id replaced by one mark. It works line by line."""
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
