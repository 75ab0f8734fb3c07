"""A reply that announces the next piece of work, and stops."""

import re

from snagbench.guards.analysis import requests
from snagbench.guards.analysis.ending_forms import announcement_in
from snagbench.guards.base import Attempt, Decision, Ending, Guard
from snagbench.vocabulary import Edit, Write

_SHORTEST_PLAN = 120


class PreambleEnding(Guard):
    name = "preamble-ending"
    _called = _edited = False

    def prompt(self, text: str, at: float) -> None:
        self._called = self._edited = False

    def admitted(self, attempt: Attempt) -> None:
        self._called = True
        self._edited |= isinstance(attempt.call, Write | Edit)

    def stop(self, ending: Ending) -> Decision | None:
        if ending.form != "preamble" or ending.waiting:
            return None
        text = ending.turn.text.strip()
        kind = announcement_in(text)
        if self._was_asked_for(ending, plain=kind != "promise"):
            return None
        # A promise with nothing else in the reply can't be the answer, unless it has no "I", as a label hasn't.
        alone = not re.search(r"[.!:]\s+\S|\n", text)
        bare = kind == "promise" and self._called and alone and bool(re.search(r"(?i)\b(?:I|let)\b", text))
        borrowed = not self._edited and _may_be_anothers_words(text, ending.request)
        return self.nudge(
            "dangling-preamble",
            "Your last reply announced a next step and stopped without a tool call. "
            "If the step is yours to take, make the call.",
            doubtful=borrowed or not (kind == "plain" or bare),
        )

    def _was_asked_for(self, ending: Ending, *, plain: bool) -> bool:
        if not plain and re.search(requests.CONSENT, ending.request):
            return True
        if self._edited:
            return False  # Whatever was asked for, the model has gone beyond words.
        if re.search(requests.PLAN, ending.request):
            return not plain or len(ending.turn.text) >= _SHORTEST_PLAN
        if re.search(requests.WORDS_OF_THEIR_OWN, ending.request):
            return not plain or not (self._called or ending.turn.text.rstrip().endswith(":"))
        return not plain and not self._called and bool(re.search(requests.RULE, ending.request))


def _may_be_anothers_words(text: str, request: str) -> bool:
    """Whether an announcement may be a translation, a draft or a quotation, and so not the model's own."""
    # Requests are read in English only, so one in another language may have asked for this English.
    translated = requests.is_foreign(request) and not requests.has_foreign_letters(text)
    introduced = re.search(r":\s*\n[^\n]*[^\n:]$", text[-1000:])
    # A draft is whole as it stands, so it doesn't end in a colon.
    drafted = re.search(requests.WORDING, request) and not text.endswith((":", "\uff1a"))
    return translated or bool(drafted) or requests.supplies_words(request) or bool(introduced)
