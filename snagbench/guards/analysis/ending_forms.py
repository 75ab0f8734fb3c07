"""The form of a reply that has no call."""

import re
from typing import Literal

from snagbench.vocabulary import Turn

Form = Literal["thinking-call", "text-call", "repetition", "empty", "summary", "preamble", "musing", "answer"]

# Patterns are kept as text and compiled on first use, which is after start-up.
_BAR = "[|\uff5c]"
_MARKUP = (
    r"</?(?:\w+:)?(?:tool_calls?|tool_use|function_calls?|invoke)\b[^<>\n]{0,200}>"
    r"|<(?:function|parameter)=[^<>\n]{1,200}>|</function>"
    rf"|<{_BAR}(?:tool|python_tag|call\b)[^<>\n]{{0,40}}>|\[TOOL_CALLS\]|\bto=functions\.\w+"
)
_BARE_CALL = (
    r'\s*(?:```\w*\s*)?\[?\s*\{\s*"(?:name|tool)"\s*:\s*"[\w.-]+"\s*,\s*"(?:arguments|parameters)"\s*:'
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

_INTENT = (
    r"(?i)(?:^|[,;:\u2014\u2013-] |\b(?:so|and|but|now|next|first|then|ok|okay) )"
    r"(?:let me|let's|let us|i'll|i will|i(?:'m| am)(?: now)? (?:going|about) to|i(?: now| still)? need to) "
    # What follows must be work, not rest or more talk.
    r"(?!(?:just |now |also )?(?:know|not|never|be|wait|leave|stop|keep|hold|stand|pause|remember|end|call it"
    r"|note|mention|point out|flag|admit|assume|clarify|explain|summari[sz]e|recap|sum up)\b)"
)
_ONGOING = r"(?i)(?:now,? )?(?!\w*thing|waiting)\w+ing (?:(?:it|that|this|them) now\.?|.*(?:\.\.\.|\u2026))$"
_DEFERRED = (
    r"(?i)\?|\b(?:if|once|when|whenever|after|until|unless|as soon as) "
    r"(?:you|it|that|the \w+ (?:is|has|\w+es))\b"
    r"|\b(?:your|let me know|say the word|tell me|approv\w+|confirmed|report back|from now on|in future)\b"
)
_SECOND_THOUGHT = r"(?i)\b(?:wait,|hmm+\b|actually,|let me (?!know)|on second thought|but then again)"

_FEWEST_REPEATS = 8
_SHORTEST_REPETITION = 600
_LONGEST_UNIT = 2000


def form_of(turn: Turn) -> Form:
    """Guards of endings read nothing of a reply but this, its size, and why it stopped."""
    text = turn.text.replace("\u2019", "'").strip()
    if not is_visible(text):
        if re.search(_MARKUP, turn.thinking[-4000:]):
            return "thinking-call"
        return "repetition" if _repeats(turn.thinking) else "empty"
    prose = re.sub(_FENCED, "```", text)
    if _is_call(text, re.sub(_QUOTED, "``", prose)):
        return "text-call"
    if _repeats(re.sub(_TABLE_ROW, "", prose)) or _repeats(re.sub(_FENCED, "", turn.thinking)):
        return "repetition"
    if _is_summary(prose):
        return "summary"
    if _announces(prose):
        return "preamble"
    # Deliberation that ends in a block of code has arrived somewhere.
    undecided = not prose.endswith("```") and len(re.findall(_SECOND_THOUGHT, prose)) >= 5
    return "musing" if undecided else "answer"


def is_visible(text: str) -> bool:
    """Some harnesses put a placeholder where the model said nothing, and some servers leak thinking."""
    text = text.strip()
    if text.startswith("<think>"):
        text = text.partition("</think>")[2]
    return text.strip(" \t\r\n.\u2026\u200b").removeprefix("</think>") not in _PLACEHOLDERS


def _is_call(text: str, unquoted: str) -> bool:
    """Markup that the reply ends in. Where a sentence follows it, it is being talked about."""
    if re.match(_BARE_CALL, text) and text.endswith(("}", "]", "```")):
        return True
    marks = list(re.finditer(_MARKUP, unquoted))
    if not marks:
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
        times = max(_FEWEST_REPEATS, _SHORTEST_REPETITION // len(unit))
        if unit.strip(" \t\n-=_*\u2500") and text.startswith(unit * times, start):
            return True
    return False


def _is_summary(prose: str) -> bool:
    if re.match(_SUMMARY_VOICE, prose, re.DOTALL):
        return True
    headings = {line.strip("#*:.0123456789 \t\r").lower() for line in prose.split("\n") if len(line) < 50}
    handover = len(headings & _HANDOVER_HEADINGS)
    return handover >= 2 and handover + len(headings & _OTHER_HEADINGS) >= 4


def _announces(prose: str) -> bool:
    """Whether the last sentence promises something that should have come next."""
    line = prose.rpartition("\n")[2].strip().rstrip("*_")
    sentence = re.split(r"(?<=[.!?])\s+(?=[A-Z])", line[-600:])[-1]
    if re.search(_DEFERRED, sentence) and not sentence.endswith(":"):
        return False
    if sentence.endswith(":"):
        return not re.match(r"(?i)please\b", sentence)
    if re.match(r"(?:[-*+|>]|\d+[.)]) ", line):
        return False
    return bool(re.search(_INTENT, re.sub(r'`[^`]*`|"[^"]*"', "", sentence)) or re.match(_ONGOING, sentence))
