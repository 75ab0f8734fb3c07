"""Events in, answers out, for any number of agents. It knows nothing of how they travel."""

import os
from pathlib import Path

from snagbench.guards import protocol
from snagbench.guards.base import Agent, Decision
from snagbench.guards.log import Log
from snagbench.guards.protocol import Answer
from snagbench.guards.session import Session
from snagbench.guards.settings import FORMAT, LOG_FILE, NAMES, Settings

_MOST_AGENTS = 64


class Service:
    def __init__(self, settings: Settings, home: Path) -> None:
        self.settings = settings
        self._home = home
        self._log = Log(home / LOG_FILE)
        self._sessions: dict[str, Session] = {}
        self._started = False

    def handle(self, event: protocol.ShimEvent, now: float) -> Answer:
        if not self._started:
            self._started = True
            guards = [name for name in NAMES if self.settings.of(name).enabled]
            self._log.write("started", format=FORMAT, pid=os.getpid(), guards=guards)
        session = self._session(event)
        answer = Answer(event.seq, event.agent)
        match event:
            case protocol.Open():
                answer.note = session.system_note
            case protocol.Prompt():
                session.prompt(event.text, now)
            case protocol.Replied():
                session.reply(event.turn, event.unparsed)
            case protocol.Before():
                answer.check = session.relies_on(event.call, now) if event.can_check else ()
                if not answer.check:
                    answer.decision = session.before_call(event.id, event.call, now)
            case protocol.Running() if attempt := session.running.get(event.id):
                attempt.pid = event.pid or attempt.pid
            case protocol.After():
                answer.decision = session.after_call(event.id, event.result, now)
            case protocol.Stop():
                answer.decision = session.stop(event.turn, waiting=event.waiting)
            case protocol.Compaction():
                session.compaction(summarised=event.summarised)
            case protocol.Streaming():
                session.streaming(None if event.over else now)
            case protocol.Close():
                del self._sessions[event.agent]
        self._record(event.agent, answer.decision)
        return answer

    def deadline(self) -> float | None:
        deadlines = (session.deadline() for session in self._sessions.values())
        return min((due for due in deadlines if due is not None), default=None)

    def tick(self, now: float) -> list[Answer]:
        answers = [
            Answer(None, agent, decision)
            for agent, session in self._sessions.items()
            for decision in session.tick(now)
        ]
        for answer in answers:
            self._record(answer.agent, answer.decision)
        return answers

    def _session(self, event: protocol.ShimEvent) -> Session:
        """The agent that was heard from longest ago makes room, since not every harness says goodbye."""
        session = self._sessions.pop(event.agent, None)
        if session is None:
            opening = event if isinstance(event, protocol.Open) else protocol.Open()
            agent = Agent(
                opening.child,
                opening.cwd or str(Path.cwd()),
                self._home,
                opening.pid,
                attended=opening.attended,
                depth=max(opening.depth, int(opening.child)),
                hides_commands=opening.hides_commands,
            )
            session = Session(self.settings, agent)
        self._sessions[event.agent] = session
        if len(self._sessions) > _MOST_AGENTS:
            del self._sessions[next(iter(self._sessions))]
        return session

    def _record(self, agent: str, decision: Decision | None) -> None:
        if decision:
            self._log.write(
                decision.action,
                agent=agent,
                guard=decision.guard,
                shape=decision.shape,
                reason=decision.reason,
            )
