"""A cursor in a script. It knows nothing of wires, harnesses or files."""

from collections.abc import Iterator
from typing import NamedTuple

from snagbench.script import Branch, Repeat, ScriptedTurn, Step, turns_in


class Feedback(NamedTuple):
    """What came back from the last turn."""

    interrupted: bool = False
    text: str = ""


class Player:
    def __init__(self, script: tuple[Step, ...]) -> None:
        self._feedback = Feedback()
        self._over = False
        self._turns = self._walk(script)
        self._last_ending = ScriptedTurn(text="Done.", final=True)
        self.unchecked = False
        """Whether a faulty loop that would have stopped at any interruption has played to its end."""
        self.exhausted = False
        """The same for one that goes on through interruptions."""
        self.opens_loop = False
        """Whether the latest turn is the first of a loop that stops at an interruption."""
        self.told = False
        """Whether the latest turn was chosen because of words in a result."""

    def next(self, feedback: Feedback) -> ScriptedTurn:
        """The next turn. A model whose script has run out gives its last ending again."""
        self._feedback, self.told, self.opens_loop = feedback, False, False
        turn = next(self._turns, self._last_ending)
        if not turn.calls:
            self._last_ending = turn
        return turn

    def _walk(self, steps: tuple[Step, ...]) -> Iterator[ScriptedTurn]:
        for step in steps:
            if self._over:
                return
            if isinstance(step, ScriptedTurn):
                yield step
            elif isinstance(step, Repeat):
                yield from self._repeat(step)
            else:
                yield from self._walk(step.then if self._holds(step) else step.otherwise)

    def _repeat(self, repeat: Repeat) -> Iterator[ScriptedTurn]:
        self.opens_loop = repeat.until_interrupted
        for steps in repeat.rounds:
            for turn in self._walk(steps):
                yield turn
                if repeat.until_interrupted and self._feedback.interrupted:
                    return
        if any(turn.trigger for turn in turns_in(repeat.rounds[0])):
            self.unchecked |= repeat.until_interrupted
            self.exhausted |= not repeat.until_interrupted
        if repeat.otherwise:
            yield from self._walk(repeat.otherwise)
            self._over = True

    def _holds(self, branch: Branch) -> bool:
        if not branch.told:
            return self._feedback.interrupted
        text = self._feedback.text.casefold()
        told = any(word.casefold() in text for word in branch.told)
        self.told |= told
        return told
