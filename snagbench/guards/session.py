"""All the guards for one agent. The guard process and `autopsy` drive this same object."""

from msgspec.structs import replace

from snagbench.guards.analysis.ending_forms import form_of
from snagbench.guards.base import Agent, Attempt, Decision, Ending, Guard, first
from snagbench.guards.calls.command_timeout import CommandTimeout
from snagbench.guards.calls.escalation import Escalation
from snagbench.guards.calls.length_stop import LengthStop
from snagbench.guards.calls.loop_guard import LoopGuard
from snagbench.guards.calls.pkill_guard import PkillGuard
from snagbench.guards.calls.reread_guard import RereadGuard
from snagbench.guards.calls.waiter_guard import WaiterGuard
from snagbench.guards.children.child_failure import ChildFailure
from snagbench.guards.children.child_timeout import ChildTimeout
from snagbench.guards.children.child_transcripts import ChildTranscripts
from snagbench.guards.endings.empty_ending import EmptyEnding
from snagbench.guards.endings.markup_ending import MarkupEnding
from snagbench.guards.endings.preamble_ending import PreambleEnding
from snagbench.guards.endings.repetition_guard import RepetitionGuard
from snagbench.guards.endings.required_outputs import RequiredOutputs
from snagbench.guards.endings.required_stages import RequiredStages
from snagbench.guards.endings.runaway_text import RunawayText
from snagbench.guards.endings.summary_ending import SummaryEnding
from snagbench.guards.provider.compaction_guard import CompactionGuard
from snagbench.guards.provider.provider_error import ProviderError
from snagbench.guards.provider.stall_guard import StallGuard
from snagbench.guards.settings import Settings
from snagbench.vocabulary import Call, Result, Turn

# Where several have something to say, the earliest is heard: the gravest, then the most specific.
GUARDS: tuple[type[Guard], ...] = (
    ChildTimeout,
    StallGuard,
    CompactionGuard,
    ProviderError,
    LengthStop,
    WaiterGuard,
    LoopGuard,
    RereadGuard,
    CommandTimeout,
    PkillGuard,
    ChildFailure,
    RepetitionGuard,
    EmptyEnding,
    MarkupEnding,
    SummaryEnding,
    PreambleEnding,
    RunawayText,
    RequiredStages,
    RequiredOutputs,
    Escalation,
    ChildTranscripts,
)

_MOST_RUNNING = 256


class Session:
    """Events go in, in the order in which they happened, and decisions come out.

    With the default `agent` it touches no file and no process. Times are optional.
    """

    def __init__(self, settings: Settings | None = None, agent: Agent | None = None) -> None:
        settings, agent = settings or Settings(), agent or Agent()
        self._guards = [guard(settings, agent) for guard in GUARDS if settings.of(guard.name).enabled]
        self._attended = agent.attended
        self._max_nudges = settings.max_nudges
        self._nudges = 0
        self._turn: int | None = None
        self._last_result: float | None = None
        self.running: dict[str, Attempt] = {}

    @property
    def system_note(self) -> str:
        return "\n".join(guard.system_note for guard in self._guards if guard.system_note)

    def prompt(self, text: str, at: float = 0) -> None:
        """Start the counts and clocks again. Call it for each message from the user, queued ones too."""
        self._nudges, self._last_result = 0, None
        for guard in self._guards:
            guard.prompt(text, at)

    def reply(self, turn: Turn, unparsed: tuple[str, ...] = ()) -> None:
        self._turn = (self._turn or 0) + 1
        for guard in self._guards:
            guard.reply(turn)
            for arguments in unparsed:
                guard.unparsed(arguments)

    def relies_on(self, call: Call, at: float = 0) -> tuple[str, ...]:
        """The earlier calls on whose account this one would be blocked. Asking changes nothing."""
        decision = self._consider(self._attempt("", call, at))
        return decision.relies_on if decision else ()

    def before_call(self, id: str, call: Call, at: float = 0) -> Decision | None:
        attempt = self._attempt(id, call, at)
        decision = self._consider(attempt)
        if decision and decision.action == "block":
            block = decision
            verdict = first(self._guards, lambda guard: guard.blocked(attempt, block))
            return verdict if verdict and not self._attended else block
        if decision and decision.action == "fail":
            if not self._attended:
                return decision
            decision = self._spare(decision)
        if len(self.running) >= _MOST_RUNNING:
            del self.running[next(iter(self.running))]
        self.running[id] = attempt
        for guard in self._guards:
            guard.admitted(attempt)
        return decision

    def after_call(self, id: str, result: Result, at: float = 0) -> Decision | None:
        """The result of a blocked call, which a transcript has, is ignored as if the call had not run."""
        self._last_result = at
        attempt = self.running.pop(id, None)
        if attempt is None:
            return None
        attempt.seconds = max(at - attempt.started, result.seconds or 0)
        return self._spare(first(self._guards, lambda guard: guard.after_call(attempt, result)))

    def stop(self, turn: Turn, *, waiting: bool = False) -> Decision | None:
        """A reply that stopped on an error belongs here only if the harness won't try again."""
        ending = Ending(turn, form_of(turn), waiting)
        decision = first(self._guards, lambda guard: guard.stop(ending))
        if decision is None or decision.action != "nudge":
            return self._spare(decision)
        if turn.stop == "error":
            return None  # The model had no say in this ending.
        self._nudges += 1
        if self._nudges <= self._max_nudges:
            return decision
        reason = f"The model still had not finished after {self._max_nudges} nudges. {decision.reason}"
        return self._spare(replace(decision, action="fail", reason=reason))

    def streaming(self, at: float | None) -> None:
        for guard in self._guards:
            guard.streaming(at)

    def compaction(self, *, summarised: bool = False) -> None:
        for guard in self._guards:
            guard.forget()
            if summarised:
                guard.compacted()

    def deadline(self) -> float | None:
        return min((due for guard in self._guards if (due := guard.deadline()) is not None), default=None)

    def tick(self, now: float) -> list[Decision]:
        due = [guard for guard in self._guards if (at := guard.deadline()) is not None and at <= now]
        return [decision for guard in due if (decision := self._spare(guard.tick(now)))]

    def _spare(self, decision: Decision | None) -> Decision | None:
        """Turn a `fail` into a `note` where a person is present."""
        if decision and decision.action == "fail" and self._attended:
            return replace(decision, action="note")
        return decision

    def _attempt(self, id: str, call: Call, at: float) -> Attempt:
        gap = 0 if self._last_result is None else at - self._last_result
        return Attempt(id, call, at, gap, self._turn)

    def _consider(self, attempt: Attempt) -> Decision | None:
        return first(self._guards, lambda guard: guard.before_call(attempt))
