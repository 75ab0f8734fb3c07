"""The run may not end until the files that the user named exist."""

import os
from pathlib import Path

from snagbench.guards.base import Decision, Ending, Guard


class RequiredOutputs(Guard):
    name = "required-outputs"

    def stop(self, ending: Ending) -> Decision | None:
        if self.agent.home is None or self.agent.child or ending.waiting:
            return None
        missing = [path for path in self.settings.required_outputs.paths if not self._exists(path)]
        if not missing:
            return None
        return self.decide(
            "note" if ending.form == "question" else "nudge",
            "missing-output",
            f"This run has to produce files that don't exist yet: {', '.join(missing)}.",
        )

    def _exists(self, path: str) -> bool:
        return os.access(self.agent.cwd / Path(path).expanduser(), os.F_OK)
