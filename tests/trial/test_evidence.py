from snagbench.trial import evidence


def test_old_runs_go_but_never_a_live_one_or_a_strangers_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("SNAGBENCH_EVIDENCE", raising=False)
    monkeypatch.setattr(evidence, "KEPT_RUNS", 2)
    runs = evidence.runs_folder(tmp_path)
    (runs / "0-mine").mkdir(parents=True)
    with evidence.new_run(tmp_path) as live:
        for _ in range(5):
            with evidence.new_run(tmp_path) as run:
                evidence.trial_folder(run, "trial")
        assert live.exists()
    assert (runs / "0-mine").exists()
    assert 1 <= len(list(runs.glob("*/trial"))) <= 3


def test_a_run_with_no_trial_leaves_nothing_and_removes_nothing(tmp_path, monkeypatch):
    monkeypatch.delenv("SNAGBENCH_EVIDENCE", raising=False)
    with evidence.new_run(tmp_path) as kept:
        evidence.trial_folder(kept, "trial")
    for _ in range(evidence.KEPT_RUNS + 1):
        with evidence.new_run(tmp_path):
            pass
    assert list(kept.parent.glob("2*")) == [kept]
