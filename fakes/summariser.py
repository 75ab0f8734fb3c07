"""One agent's replies to requests for a compaction summary, where the script spoils them."""

import math
from collections import Counter

from msgspec.structs import replace

from snagbench.script import ScriptedSummary, ScriptedTurn
from snagbench.wire import Answer, Message, Request


class Summariser:
    def __init__(self) -> None:
        self._scripted: ScriptedSummary | None = None
        self._attempts: Counter[Message] = Counter()
        """By each request's last message, since one compaction may ask for several summaries."""
        self._cut_short = ""
        """The summary that last ended at the output limit. A turn may come before the harness asks for the rest."""

    def note_turn(self, turn: ScriptedTurn) -> None:
        """A scripted summary holds from its turn to the end of the next compaction."""
        if turn.summary or self._attempts:
            self._scripted, self._attempts = turn.summary, Counter()

    def is_retry(self, request: Request) -> bool:
        """Whether it asks again for a summary that was spoilt, or for the rest of one that was cut short."""
        said = [each.text for each in request.messages[-2:-1] if each.role == "assistant" and each.text]
        return request.messages[-1] in self._attempts or said == [self._cut_short]

    def answer(self, request: Request, sound: Answer) -> Answer:
        if (scripted := self._scripted) is None:
            return sound
        self._attempts[request.messages[-1]] += 1
        if self._attempts[request.messages[-1]] > (
            scripted.times or (scripted.fault and scripted.fault.times) or math.inf
        ):
            return sound
        text = sound.reply.text if scripted.text is None else scripted.text
        self._cut_short = text if scripted.length_stop else ""
        reply = replace(sound.reply, thinking=scripted.thinking, text=text, length_stop=scripted.length_stop)
        return Answer(reply, scripted.fault)
