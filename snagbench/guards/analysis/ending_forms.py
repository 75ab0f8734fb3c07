"""The form of a reply that has no call."""

import re
from typing import Literal

from snagbench.guards.analysis.announcements import Announcement, announcement, asks
from snagbench.vocabulary import Turn

Form = Literal[
    "thinking-call", "text-call", "repetition", "empty", "question", "summary", "preamble", "musing", "answer"
]

# Patterns are kept as text and compiled on first use, which is after start-up.
_BAR = "[|\uff5c]"
_MARKUP = (
    r"</?(?:\w+:)?(?:tool_calls?|tool_use|function_calls?|invoke)\b[^<>\n]{0,200}>"
    r"|<(?:function|parameter)=[^<>\n]{1,200}>|</function>"
    rf"|<{_BAR}(?:tool|python_tag|call\b)[^<>\n]{{0,40}}>|\[TOOL_CALLS\]|\bto=functions\.\w+"
)
# Plenty of data has a name and parameters, so that pair is a call only under a tool's name.
_BARE_CALL = (
    r'(?i)\s*(?:```\w*\s*)?\[?\s*\{\s*"(?:name|tool)"\s*:\s*"(?:[\w.-]+"\s*,\s*"arguments'
    r'|(?:\w+[._])?(?:bash|shell|exec|run|read|write|edit|grep|glob|ls|list)(?:_\w+)?"\s*,\s*"parameters)"\s*:'
)
_FENCED = r"(?ms)^[ \t]*(```|~~~).*?^[ \t]*\1[ \t]*$"
_QUOTED = r"(?m)`[^`\n]+`|^[ \t]*>.*$"
_TABLE_ROW = r"(?m)^[ \t]*[|+].*$"
_PLACEHOLDERS = ("", "(no content)", "(empty)", "(no output)")

_SUMMARY_VOICE = (
    r"(?i)\s*(?:<(?:analysis|summary)>.{0,400}?\b(?:conversation|chronologically|primary request|session)\b"
    r"|<state_snapshot>"
    r"|(?:this|the) (?:session|conversation) (?:is being continued|history before this point)"
    r"|(?:let me|i(?:'ll| will)) chronologically analy[sz]e)"
)
# The headings that harnesses ask their summarisers for. The first set tells a hand-over from a report.
_HANDOVER_HEADINGS = {
    "primary request and intent",
    "all user messages",
    "pending tasks",
    "current work",
    "critical context",
    "constraints & preferences",
    "in progress",
    "optional next step",
}
_OTHER_HEADINGS = {
    "goal",
    "progress",
    "done",
    "blocked",
    "key decisions",
    "next steps",
    "key technical concepts",
    "files and code sections",
    "errors and fixes",
    "problem solving",
}

_SECOND_THOUGHT = r"(?i)\b(?:wait,|hmm+\b|actually,|let me (?!know)|on second thought|but then again)"

FEWEST_REPEATS = 8
_SHORTEST_REPETITION = 600
_LONGEST_UNIT = 2000
_LAST_THOUGHTS = 20_000


def form_of(turn: Turn) -> Form:
    """The form of a reply, which is all that a skeleton keeps of it beside its size and why it stopped."""
    text, prose = _text_and_prose(turn.text)
    if not is_visible(text):
        if re.search(_MARKUP, turn.thinking[-4000:]):
            return "thinking-call"
        return "repetition" if _repeats(turn.thinking) else "empty"
    if _is_call(text, re.sub(_QUOTED, "``", prose)):
        return "text-call"
    # A question that is itself repeated over and over is put to nobody.
    if asks(prose) and not announcement(text, prose) and text.count(text[-40:]) < FEWEST_REPEATS:
        return "question"
    if _repeats(re.sub(_TABLE_ROW, "", prose)) or _never_recovers(turn.thinking):
        return "repetition"
    if _is_summary(prose):
        return "summary"
    if announcement(text, prose):
        return "preamble"
    # Deliberation that ends in a block of code has arrived somewhere.
    undecided = not prose.endswith("```") and len(re.findall(_SECOND_THOUGHT, prose)) >= 5
    return "musing" if undecided else "answer"


def announcement_in(text: str) -> Announcement | None:
    return announcement(*_text_and_prose(text))


def is_bare_call(text: str) -> bool:
    """Whether the text is nothing but JSON in the shape of a call."""
    return bool(re.match(_BARE_CALL, text)) and text.endswith(("}", "]", "```"))


def is_visible(text: str) -> bool:
    """Some harnesses put a placeholder where the model said nothing, and some servers leak thinking."""
    text = text.strip()
    if text.startswith("<think>"):
        text = text.partition("</think>")[2]
    return text.strip(" \t\r\n.\u2026\u200b").removeprefix("</think>") not in _PLACEHOLDERS


def _text_and_prose(text: str) -> tuple[str, str]:
    """A reply's text, and the same with its code blocks emptied."""
    text = text.replace("\u2019", "'").strip()
    return text, re.sub(_FENCED, "```", text)


def _is_call(text: str, unquoted: str) -> bool:
    """Markup that the reply ends in. Where a sentence follows it, it is being talked about."""
    if is_bare_call(text):
        return True
    marks = list(re.finditer(_MARKUP, unquoted))
    if not marks or unquoted[: marks[0].start()].rstrip().endswith("?"):
        return False
    after = unquoted[marks[-1].end() :]
    if not after.strip():
        return True
    closed = marks[-1].group().startswith("</")
    alone = not unquoted[: marks[0].start()].strip()
    # An opening mark is followed by the arguments, which may stop anywhere.
    return alone or (not closed and bool(re.match(r"[\w.:-]*[ \t]*(?:\n|[\[{])", after)))


def _repeats(text: str) -> bool:
    """Whether some stretch of `text` is one unit over and over, with nothing between."""
    for start in range(0, len(text) - _SHORTEST_REPETITION + 1, _SHORTEST_REPETITION // 3):
        again = text.find(text[start : start + 40], start + 1, start + _LONGEST_UNIT)
        if again < 0:
            continue
        unit = text[start:again]
        times = max(FEWEST_REPEATS, _SHORTEST_REPETITION // len(unit))
        if text.startswith(unit * times, start) and not _is_data(unit):
            return True
    return False


def _is_data(unit: str) -> bool:
    """Whether a repeated unit is a rule, or a piece of a grid, a list of numbers or a drawing."""
    if not unit.strip(" \t\n-=_*\u2500"):
        return True
    return bool(re.search(r"[\s,\d]", unit)) and not re.search(r"[^\W\d]{2}|\d[^\W\d]", unit * 2)


def _never_recovers(thinking: str) -> bool:
    """Whether the thinking goes round and round up to its end. One that gets out of a rut is sound."""
    thinking = re.sub(_FENCED, "", thinking)[-_LAST_THOUGHTS:]
    return _repeats(thinking) and any(thinking.count(thinking[-end : 40 - end]) > 2 for end in (41, 200))


def _is_summary(prose: str) -> bool:
    if re.match(_SUMMARY_VOICE, prose, re.DOTALL):
        return True
    headings = {line.strip("#*:.0123456789 \t\r").lower() for line in prose.split("\n") if len(line) < 50}
    handover = len(headings & _HANDOVER_HEADINGS)
    return handover >= 2 and handover + len(headings & _OTHER_HEADINGS) >= 4
