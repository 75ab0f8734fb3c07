"""The names by which a run's folder is known. They stand alone, so that the plugin loads nothing for them."""

RUN_MARK = ".snagbench-run"
PLAN_FILE = "plan.snagbench.json"
"""It holds the values of --env, and so must not outlive the run."""
