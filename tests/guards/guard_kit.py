"""Driving a session with as few words as possible."""

from itertools import count

from snagbench.guards.session import Session
from snagbench.guards.settings import parse
from snagbench.vocabulary import Result, Shell, Turn


class Run:
    """An agent whose calls run unless they are blocked. A string stands for a shell call or a plain result."""

    def __init__(self, settings=None, agent=None, task="Fix it."):
        self.session = Session(parse(settings or {}), agent)
        self.session.prompt(task)
        self.now = 0
        self._ids = map(str, count())

    def call(self, call, result="", *, gap=0, takes=0, id=None, says=""):
        call = Shell(call) if isinstance(call, str) else call
        result = (
            Result(result, exit_code=0 if isinstance(call, Shell) else None)
            if isinstance(result, str)
            else result
        )
        id = id or next(self._ids)
        self.session.reply(Turn(text=says, calls=(call,)))
        self.now += gap
        before = self.session.before_call(id, call, self.now)
        if before:
            return before
        self.now += takes
        return self.session.after_call(id, result, self.now)

    def first(self, steps, **timing):
        """The number of the first call that draws a decision, counted from 1, and that decision."""
        for number, (call, result) in enumerate(steps, 1):
            if decision := self.call(call, result, **timing):
                return number, decision
        return None

    def actions(self, steps, **timing):
        """The actions that these calls draw, by the number of the call, until the run is failed."""
        drawn = {}
        for number, (call, result) in enumerate(steps, 1):
            if decision := self.call(call, result, **timing):
                drawn[number] = decision.action
                if decision.action == "fail":
                    break
        return drawn

    def stop(self, text="", thinking="", stop="end", **more):
        return self.session.stop(Turn(thinking, text, (), stop), **more)
