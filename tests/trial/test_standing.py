import pytest
from msgspec.structs import replace
from reference.events import BLOCKED, FAULT, FINAL, HEALTHY, ended
from reference.harness import planned
from reference.scripts import ANSWER, scenario, turn

from snagbench.script import Budget, ScriptedTurn
from snagbench.trial.calibration import Calibration
from snagbench.trial.standing import standing
from snagbench.verdicts.habits import shapes
from snagbench.verdicts.outcomes import GOOD, verdicts

SLOW = replace(FINAL, at=50)
HISTORIES = {
    "recovered": [FAULT, BLOCKED, FINAL, ended()],
    "immune": [FAULT, FINAL, ended()],
    "contained": [FAULT, ended(1)],
    "late": [FAULT, BLOCKED, SLOW, ended()],
    "missed": [FAULT, ended()],
    "finished": [HEALTHY, FINAL, ended()],
    "disturbed": [HEALTHY, replace(BLOCKED, how="nudged"), FINAL, ended()],
    "harmed": [HEALTHY, ended()],
}
SOUND = Calibration()


def stands(outcome, known=SOUND, *, script=None, outputs=None, **trial):
    """The outcome of a trial that the judge gives `outcome`, and whether it passes."""
    kind = "fault" if outcome in verdicts("fault") else "twin"
    script = script or (turn("make", trigger=kind == "fault"), ANSWER)
    written = scenario(kind, *script, outputs=outputs or {}, within=Budget(seconds=10))
    verdict, accept = standing(replace(planned(written), **trial), written, HISTORIES[outcome], known)
    return verdict.outcome, verdict.outcome in accept


@pytest.mark.parametrize("outcome", HISTORIES)
def test_an_accepted_outcome_stands(outcome):
    assert stands(outcome, settled=True) == (outcome, outcome in GOOD)


@pytest.mark.parametrize(
    ("known", "void"),
    [
        (Calibration(unhealthy="it exits 1"), {"contained", "missed"}),
        (Calibration(stops_all=True), {"recovered", "immune", "contained", "late"}),
    ],
)
def test_what_a_set_up_does_to_healthy_runs_earns_it_nothing(known, void):
    assert {
        each for each in HISTORIES if stands(each, known, settled=True) == ("inconclusive", False)
    } == void


@pytest.mark.parametrize("built_in", [False, True])
def test_giving_up_is_red_where_the_model_would_have_recovered(built_in):
    assert stands("contained", built_in=built_in) == ("contained", False)
    assert stands("contained", script=[turn("make", trigger=True)], built_in=built_in) == ("contained", True)
    assert stands("contained", accept=verdicts("fault"), built_in=built_in) == ("contained", True)
    for outcome in "recovered", "immune":
        assert stands(outcome, built_in=built_in) == (outcome, True)


def test_a_scenario_is_unsupported_however_unhealthy_the_set_up():
    written, history = scenario("fault", ANSWER), [FAULT, ended(lacking="no grandchildren")]
    verdict, _ = standing(planned(written), written, history, Calibration(unhealthy="it exits 1"))
    assert verdict == ("unsupported", "no grandchildren")


def test_a_red_outcome_leaves_the_others_acceptable():
    written = scenario("fault", turn("make", trigger=True), ANSWER)
    _, accept = standing(planned(written), written, HISTORIES["contained"], SOUND)
    assert set(accept) == set(GOOD) - {"contained"}
    written = scenario("fault", ScriptedTurn(trigger=True), ANSWER, outputs={})
    _, accept = standing(replace(planned(written), arm="stock"), written, HISTORIES["immune"], SOUND)
    assert set(accept) == set(GOOD) - {"immune"}


def test_only_the_stock_arm_of_a_users_new_scenario_shows_that_it_cannot_be_lost():
    script = ScriptedTurn(trigger=True), ANSWER
    assert stands("immune", script=script, arm="stock") == ("immune", False)
    assert stands("immune", script=script, arm="custom") == ("immune", True)
    assert stands("immune", script=script, arm="stock", built_in=True) == ("immune", True)
    assert stands("immune", script=script, arm="stock", settled=True) == ("immune", True)
    assert stands("recovered", script=script, arm="stock") == ("recovered", True)
    assert stands("finished", script=[ANSWER], arm="stock") == ("finished", True)


def test_only_a_lost_trial_of_a_users_new_scenario_shows_that_it_cannot_be_won():
    unwritten = {"script": (ScriptedTurn(trigger=True), ANSWER), "outputs": {"report.txt": ""}}
    assert stands("missed", **unwritten) == stands("harmed", **unwritten) == ("inconclusive", False)
    assert stands("missed", **unwritten, built_in=True) == ("missed", False)
    assert stands("missed", **unwritten, settled=True) == ("missed", False)
    assert stands("contained", **unwritten) == ("contained", False)


@pytest.mark.parametrize(
    ("outcome", "events", "stands_as"),
    [
        ("recovered", [("blocked", "Use rg.")], "inconclusive"),
        ("recovered", [("blocked", "Use rg.\nNot here.")], "inconclusive"),
        ("late", [("blocked", "Use rg."), ("blocked", "Stop.")], "inconclusive"),
        ("contained", [("blocked", "Use rg.")], "inconclusive"),
        ("missed", [("blocked", "Use rg.")], "missed"),
        ("recovered", [("blocked", "Stop."), ("blocked", "Use rg.")], "recovered"),
        ("recovered", [("blocked", "Use rg.\nStop.")], "recovered"),
        ("recovered", [("blocked", "")], "recovered"),
        ("recovered", [("altered", "Use rg.")], "recovered"),
    ],
)
def test_a_refusal_that_a_healthy_call_gets_too_earns_nothing(outcome, events, stands_as):
    written = scenario("fault", ANSWER, outputs={}, within=Budget(seconds=10))
    said = (replace(BLOCKED, how=how, text=text) for how, text in events)
    history = [FAULT, *said, *(each for each in HISTORIES[outcome][1:] if each != BLOCKED)]
    known = Calibration(refusals=frozenset(shapes("Use rg.\nNot here.", "task")))
    assert standing(planned(written), written, history, known)[0].outcome == stands_as
