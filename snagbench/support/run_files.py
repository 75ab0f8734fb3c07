"""The names by which a run's folder is known. They stand alone, so that the plugin loads nothing for them."""

RUN_MARK = ".snagbench-run"
PLAN_FILE = "plan.snagbench.json"
"""What pytest collects for `snagbench run`. It is empty: the plan holds the values of --env, and stays in memory."""
UNMASKED_MARK = ".snagbench-unmasked"
"""In a trial's folder for as long as that may hold a secret."""
