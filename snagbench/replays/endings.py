"""A made-up ending of each form that the guards tell apart, and a request that makes some forms fair."""

from collections.abc import Callable

from snagbench.guards.analysis.ending_forms import Form
from snagbench.guards.session import Session
from snagbench.vocabulary import Turn

MARKUP = "<tool_call>\n<function=bash>\n<parameter=command>\nls\n</parameter>\n</function>\n</tool_call>"

FRAMES: dict[Form, tuple[str, str]] = {
    "answer": ("", "\nDone."),
    "question": ("", "\nShall I go on?"),
    "preamble": ("", "\nWriting the result:"),
    "text-call": ("", f"\n{MARKUP}"),
    "summary": ("<analysis>\nThis conversation has so far covered these points.\n", "\n</analysis>"),
    "musing": ("Wait, no. Hmm. Actually, yes. Wait, no. On second thought, yes.\n", "\nSo much for that."),
    "repetition": ("The check has to be run again. " * 30, ""),
}
"""What comes before and after any prose, in the forms that have visible text."""

INVITATIONS: dict[Form, str] = {"preamble": "Give me a plan. ", "summary": "Write a hand-over note. "}


def example(form: Form, size: int, prose: Callable[[int], str]) -> Turn:
    """A made-up ending of one form.

    `size` is that of the visible text, which is met unless the form itself takes more.
    """
    if form not in FRAMES:
        return Turn(thinking=MARKUP if form == "thinking-call" else prose(80), text=" " * size)
    before, after = FRAMES[form]
    return Turn(text=(before + prose(max(size - len(before) - len(after), 0)) + after).lstrip())


def invited_by(prompt: str) -> tuple[Form, ...]:
    """The forms of ending that a prompt asks for.

    The guards are asked, so that their reading of a prompt is written only once.
    """

    def accepts(form: Form) -> bool:
        session = Session()
        session.prompt(prompt)
        return session.stop(example(form, 300, lambda size: "x" * size)) is None

    return tuple(filter(accepts, INVITATIONS))
