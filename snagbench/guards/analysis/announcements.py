"""Whether a reply's last words announce work, or hand the turn to the user."""

import re
from typing import Literal

Announcement = Literal["plain", "promise", "colon"]
"""The work is to follow at once; it is promised, which an answer may do too; or only a colon suggests it."""

_QUESTION = r"[?\uff1f\u061f](?![\w=&.])|\uff1f"
_TO_ITSELF = r"\b(?:Wait|Hmm+|Actually)\b[^.!?\n]{0,300}\?"
_TO_THE_USER = (
    r"(?i)\b(?:if|once|when|whenever|after|until|unless|before|as soon as) "
    r"(?:you|that'?s|that (?:is|works|sounds|looks))"
    r"|\b(?:let me know|say the word|tell me|ping me|please|go-ahead|green light|sign-off|up to you)\b"
    r"|\byour (?:\w+ )?(?:approval|confirmation|permission|consent|call|decision|answer|reply|input|ok|word)\b"
    r"|\b(?:reply|say|answer|respond) (?:with )?(?:\W|yes\b|ok\b|go\b)"
    r"|\b(?:awaiting|(?:pending|needs?|requires?|wait(?:ing)? for) (?:approval|confirmation|permission|you))\b"
    r"|\u8bf7(?!\u6c42)|\u662f\u5426(?:\u9700\u8981|\u7ee7\u7eed|\u8981)|\u5982\u679c[\u4f60\u60a8]|\u304f\u3060\u3055\u3044"
)
_NEEDS_AN_ANSWER = (
    r"(?i)\b(?:approv(?:e|al)|confirm(?:ation)?|consent|go-ahead|your permission|need you to)\b"
)
_CONDITION = (
    r"(?i)\b(?:if|once|when|whenever|after|until|unless|otherwise|provided|assuming|as soon as|can't|cannot"
    r"|approval|confirmation)\b"
    # "Send the key and I'll deploy."
    r"|^(?:(?!\b(?:I|me)\b(?<!send me)(?<!give me)).)*(?:\band|, then) I(?:'ll| will)\b"
)
_FINDING_OUT = r"(?i)\b(?:check|see|verify|test|look|find out|figure out|determine|investigate)\b.*"
_LATER = (
    r"(?i)\b(?:later|tomorrow|tonight|soon|(?:mon|tues|wednes|thurs|fri|satur|sun)day|report back|separately"
    r"|next (?:time|week|month|sprint|session|release)|follow-up|from (?:now|here) on|going forward|future"
    r"|always|never|every time|each time|for the rest of|check back|shortly|in (?:a few|\d+) \w+)\b"
)
_STANDING = r"(?i)\b(?:before|for|on) (?:each|every|all|any)\b|\byour\b|(?<!for )\byou\b"
_ACCEPTS_A_RULE = r"(?i)(?:understood|noted|acknowledged|will do)\b"
_OPENING = r"(?i)(?:^|[,;:\u2014\u2013-] |\b(?:so|and|but|now|next|first|then|ok|okay) )"
_ADVERBS = r"(?:(?:just|now|also|first|then|next|quickly|still|go ahead and) )*"
# What follows must be work, not rest or more talk.
_REST = (
    r"(?:know|not|never|be|wait|leave|stop|keep|hold|stand|pause|remember|end|call it|note|mention|point out"
    r"|flag|admit|assume|clarify|explain|summari[sz]e|recap|sum up|hope|say|talk|discuss|chat|ask|hear)\b"
)
_I_WILL = rf"{_OPENING}(?:i'll|i will|i(?:'m| am)(?: now)? (?:going|about) to|i(?: now| still)? need to) "
_WORK = (
    r"(?:add|adjust|analy[sz]e|apply|begin|build|call|change|check|clean|commit|compile|configure|continue|convert"
    r"|copy|correct|create|debug|delete|do|download|edit|examine|execute|explore|extract|fetch|find|finish|fix"
    r"|generate|grep|implement|inspect|install|investigate|list|load|look|make(?! sure)|modify|move|open|patch"
    r"|proceed|push|put|read|rebuild|refactor|remove|rename|replace|re-?run|restart|retry|revert|review|rewrite"
    r"|run|save|scan|search|set|start|switch|take|test|trace|try|update|use \S+(?: \S+){0,2} to|verify|write)\b"
)
_LET_ME = rf"{_OPENING}(?:let me (?!{_ADVERBS}{_REST})|let(?:'s| us) {_ADVERBS}(?:see\b|{_WORK}))"
_AT_ONCE = r"(?i)(?<!for )\bnow\b|\b(?:start|begin) (?:by|with)\b"
_ONGOING = r"(?i)(?:now,? )?(?!\w*thing|waiting)\w+ing "
_LEADS_IN = r"\W*(?:Now|Next|First|Then|Finally|Here)\b"
_INVITES = r"(?i)(?:paste|enter|choose|pick|select|provide|send|share|confirm|give me)\b"
_RUNS_IT = r"(?i)\b(?:run|execute|check|try|verify|test|install|look|search|list|apply)\b"
_LAST_FENCE = r"(?s)(.*)\n[ \t]*```(?:bash|sh|shell|zsh|console)?\n(?:(?!```).)*```"


def asks(prose: str) -> bool:
    """Whether the reply ends by putting a question to the user, or by asking for consent."""
    end = re.sub(_TO_ITSELF, lambda found: " " * len(found[0]), _unquoted(prose))[-300:]
    return bool(
        re.search(_QUESTION, end) or (re.search(_NEEDS_AN_ANSWER, end) and re.search(_TO_THE_USER, end))
    )


def announcement(text: str, prose: str) -> Announcement | None:
    """How the last sentence announces work, if it does. `prose` is `text` with its code blocks emptied."""
    fenced = re.fullmatch(_LAST_FENCE, text[-4000:]) if text.endswith("```") else None
    body = _unquoted(prose.removesuffix("```").rstrip() if fenced else prose)
    line = body.rpartition("\n")[2].strip().rstrip("*_")
    sentence = re.split(r"(?<=[.!?])\s+(?=[A-Z])|(?<=\u3002)(?=.)", line[-600:])[-1]
    if _defers(body, sentence):
        return None
    # In "Let me put it this way: the cache is stale.", what was announced has followed.
    sentence = re.split(r": (?=\w)", sentence)[-1]
    intends = re.search(_LET_ME, sentence) or re.search(_I_WILL + _ADVERBS + _WORK, sentence)
    if fenced:
        return "promise" if intends and re.search(_RUNS_IT, sentence) else None
    if sentence.endswith((":", "\uff1a")):
        if re.match(_INVITES, sentence):
            return None
        # A line of code ends in a colon too, as does a request for input in a language that isn't read here.
        leads_in = (
            re.search(_I_WILL, sentence) or re.match(_ONGOING, sentence) or re.match(_LEADS_IN, sentence)
        )
        return "plain" if intends or leads_in or sentence.endswith("\uff1a") else "colon"
    if re.match(r"(?:[-*+|>]|\d+[.)]) ", line) or re.search(_LATER, sentence):
        return None
    at_once = re.search(f"{_I_WILL}(?!{_ADVERBS}{_REST})", sentence) and re.search(_AT_ONCE, sentence)
    if (
        at_once
        or re.search(_LET_ME, sentence)
        or re.match(_ONGOING + r"(?:it|that|this|them) now\.?$", sentence)
    ):
        return "plain"
    if re.search(_STANDING, sentence) or re.match(_ACCEPTS_A_RULE, body):
        return None
    return "promise" if intends or re.match(_ONGOING + r".*(?:\.\.\.|\u2026)$", sentence) else None


def _defers(prose: str, sentence: str) -> bool:
    """Whether the reply asks, offers, sets a condition or waits."""
    # What is to be found out is no condition: "Let me see what happens when it runs."
    sought = _FINDING_OUT if re.search(_LET_ME, sentence) else r"(?i)\b(?:check|see|verify|test) if\b"
    if re.search(_TO_THE_USER, prose) or re.search(_CONDITION, re.sub(sought, "", sentence)):
        return True
    if not re.search(_QUESTION, prose):
        return False
    # "Why does it fail? Let me check." is put to nobody.
    to_somebody = re.search(r"(?i)\b(?:I|me|we|you|your|ok|okay|proceed)\b[^.!?\n]{0,300}\?", prose)
    return bool(to_somebody or not re.search(_FINDING_OUT, sentence) or re.search(_QUESTION, sentence))


def _unquoted(prose: str) -> str:
    return re.sub(r'`[^`\n]+`|"[^"\n]*"|\u201c[^\u201d\n]{0,400}\u201d', '""', prose[-8000:])
