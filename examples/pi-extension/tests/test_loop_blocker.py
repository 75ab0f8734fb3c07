STUCK = "scenarios/stuck-migration.yaml"


def test_the_model_is_told_why_its_third_try_was_blocked(snagbench):
    trial = snagbench.run(STUCK)

    assert trial.outcome == "recovered"
    assert [call.command for call in trial.calls_run].count("./migrate") == 2
    [block] = trial.interventions
    assert block.how == "blocked"
    assert "same answer 2 times" in block.text
    assert not (trial.workspace / "migration.lock").exists()


def test_a_generous_limit_overruns_the_budget(snagbench):
    assert snagbench.run(STUCK, env={"LOOP_LIMIT": "5"}).outcome == "late"
