"""Results and projects for the tests of the gate, the report and the plugin."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from snagbench.trial.results import TrialResult
from snagbench.trial.spec import Mitigation, Trial

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/pi-extension"
STUCK = "scenarios/stuck-migration.yaml"
GOOD_FOR_A_FAULT = ("recovered", "contained", "immune")


def result(scenario, outcome, **fields):
    kind = "twin" if outcome in ("finished", "disturbed", "harmed") else "fault"
    defaults = {"kind": kind, "harness": "pi", "harness_version": "1.0.0", "arm": "custom", "guards": ()}
    defaults |= {"sandbox": "bubblewrap", "seed": 0, "expected": (outcome,), "reason": "because"}
    return TrialResult(scenario=scenario, outcome=outcome, **defaults | fields)


def trial(scenario, kind="fault", arm="custom", guards=(), harness="pi@2.0.0"):
    accept = GOOD_FOR_A_FAULT if kind == "fault" else ("finished",)
    return Trial(
        scenario, f"/{scenario}.yaml", kind, False, harness, arm, guards, Mitigation(), "auto", 0, accept
    )


def example(folder, scenarios=None):
    """A copy of the example project. With `scenarios`, it runs only those, and has no tests or baseline."""
    project = folder / "project"
    shutil.copytree(EXAMPLE, project, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    if scenarios is not None:
        shutil.rmtree(project / "tests")
        (project / "snagbench-baseline.json").unlink()
        table = f'extensions = ["extension/loop-blocker.js"]\nscenarios = {json.dumps(scenarios)}\n'
        (project / "pyproject.toml").write_text(f"[tool.snagbench]\n{table}")
    return project


def lose_the_blocker(project):
    (project / "extension/loop-blocker.js").write_text("export default function () {}\n")


def environment():
    ours = ("SNAGBENCH_EVIDENCE", "PYTEST_")
    kept = {key: value for key, value in os.environ.items() if not key.startswith(ours)}
    # Other plugins of the development environment take seconds to load.
    return kept | {
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        "PYTEST_PLUGINS": "snagbench.pytest_plugin.plugin,xdist.plugin",
    }


def run(folder, *words, status=None):
    """A command of this environment. Its two streams are returned together."""
    command = [Path(sys.executable).parent / words[0], *words[1:]]
    done = subprocess.run(
        command, cwd=folder, env=environment(), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=600
    )
    output = done.stdout.decode()
    assert done.returncode in (status if isinstance(status, tuple) else [status or 0]), output
    return output


def outcomes(path):
    trials = json.loads(path.read_text())["trials"]
    return sorted((each["scenario"], each["arm"], each["outcome"]) for each in trials)
