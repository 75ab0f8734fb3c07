"""The run may not end until work has been delegated to each role that the user named."""

from snagbench.guards.base import Agent, Attempt, Decision, Ending, Guard
from snagbench.guards.settings import Settings
from snagbench.vocabulary import Delegate, Result


class RequiredStages(Guard):
    name = "required-stages"

    def __init__(self, settings: Settings, agent: Agent) -> None:
        super().__init__(settings, agent)
        self._left = [] if agent.child else list(settings.required_stages.agents)

    def after_call(self, attempt: Attempt, result: Result) -> None:
        if isinstance(attempt.call, Delegate) and not (result.failed or result.exit_code):
            # A call that starts several children names their roles with commas between.
            done = (attempt.call.agent or "").split(",")
            self._left = [role for role in self._left if role not in done]

    def stop(self, ending: Ending) -> Decision | None:
        if not self._left or ending.waiting:
            return None
        return self.decide(
            "note" if ending.form == "question" else "nudge",
            "skipped-stages",
            f"This run has required stages that were skipped. Delegate to: {', '.join(self._left)}.",
        )
