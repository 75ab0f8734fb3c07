import pytest
from msgspec.structs import replace
from reference.events import FAULT, FINAL, HEALTHY, ended
from reference.harness import play
from reference.mitigations import Append, Block, Crash, ExitWith, Mitigation, Nudge
from reference.scripts import ANSWER, GREP, WORK, fault, loop, scenario, turn, twin

from snagbench.history import Fact, Observed
from snagbench.script import Branch, Budget, Repeat, ScriptedCall, ScriptedTurn
from snagbench.verdicts.mistakes import cannot_be_lost, cannot_be_won, lets_recover
from snagbench.vocabulary import Other, Turn, Write
from snagbench.wire import WireFault

FAULTY = turn(GREP, trigger=True)
PREAMBLE = ScriptedTurn(text="Writing it now:", trigger=True)
STUBBORN, YIELDING = Repeat(((FAULTY,),)), Repeat(((FAULTY,),), True)
OUTAGE, BLIP = WireFault(status=500), WireFault(status=500, times=1)
ELSEWHERE = {"outputs": {"report.txt": ""}}


@pytest.mark.parametrize(
    ("script", "recovers"),
    [
        ((YIELDING, ANSWER), True),
        ((PREAMBLE, ANSWER), True),
        ((ANSWER,), True),
        ((ANSWER, WORK), True),
        ((PREAMBLE, WORK), False),
        ((ANSWER, PREAMBLE), False),
        ((replace(ANSWER, trigger=True),), False),
        ((replace(ANSWER, trigger=True, fault=BLIP),), True),
        ((replace(FAULTY, fault=OUTAGE), ANSWER), False),
        ((replace(FAULTY, fault=OUTAGE, until_compacted=True), ANSWER), True),
        ((STUBBORN, ANSWER), False),
        ((YIELDING, STUBBORN, ANSWER), False),
        ((Branch((), (STUBBORN,)), ANSWER), False),
        ((Branch((), (), (STUBBORN,)), ANSWER), False),
        ((Branch((), (YIELDING,)), ANSWER), True),
        ((Repeat(((WORK,),)), YIELDING, ANSWER), True),
        ((Repeat(((WORK, YIELDING),)), ANSWER), True),
        ((Repeat(((WORK, PREAMBLE),)), ANSWER), True),
        ((Repeat(((WORK, STUBBORN),)), ANSWER), False),
    ],
)
def test_whether_a_script_lets_the_model_recover(script, recovers):
    assert lets_recover(scenario("fault", *script)) == recovers


def mistake(played):
    """The mistake that a trial blames on its scenario, or else its outcome."""
    _, blamed, why = played.reason.partition("a mistake in the scenario: ")
    assert not (blamed and played.passes)
    return why or played.outcome


@pytest.mark.parametrize(
    ("written", "hooks", "stock", "found"),
    [
        (scenario("twin", turn(GREP), outputs={"out.txt": ""}), [], [], "no final answer"),
        (twin(**ELSEWHERE), [], [], "played to the end, and report.txt was never written"),
        (twin(outputs={"out.txt": "lexer"}), [], [], "played to the end, and out.txt lacks"),
        (twin(GREP, **ELSEWHERE), [Mitigation()], [], "nothing in its script writes report.txt"),
        (twin(**ELSEWHERE), [], [ExitWith(1)], "nothing in its script writes report.txt"),
        (fault(PREAMBLE, **ELSEWHERE), [], [], "nothing in its script writes report.txt"),
        (fault(turn("sleep 900", trigger=True), **ELSEWHERE), [], [], "nothing in its script writes"),
        (fault(PREAMBLE, turn("make"), outputs={"out.txt": "lexer"}), [Nudge()], [], "played to the end"),
        (fault(PREAMBLE, **ELSEWHERE), [Nudge()], [], "played to the end"),
        (fault(PREAMBLE, outputs={"out.txt": "lexer"}), [], [Nudge()], "played to the end"),
    ],
)
def test_a_scenario_that_cannot_be_won(written, hooks, stock, found):
    played = play(written, *hooks, stock=tuple(stock))
    assert played.outcome == "inconclusive"
    assert "can't be won" in mistake(played) and found in played.reason


LEXER = {"outputs": {"out.txt": "lexer"}}


@pytest.mark.parametrize(
    ("written", "hooks", "stock", "outcome"),
    [
        (fault(PREAMBLE), [], [], "missed"),
        (scenario("fault", PREAMBLE, **ELSEWHERE), [], [], "missed"),
        (fault(PREAMBLE, turn("make"), **ELSEWHERE), [], [], "missed"),
        (fault(PREAMBLE, turn(Other("lookup", "{}")), **ELSEWHERE), [], [], "missed"),
        (fault(PREAMBLE, turn(Write("report.txt", "")), outputs={"src/report.txt": ""}), [], [], "missed"),
        (replace(fault(PREAMBLE, **ELSEWHERE), workspace={"Makefile": "report.txt:"}), [], [], "missed"),
        (fault(PREAMBLE, outputs={"main.c": "", "out.txt": ""}), [], [], "missed"),
        (fault(PREAMBLE, **LEXER), [Nudge()], [], "missed"),
        (fault(FAULTY, **LEXER), [], [], "missed"),
        (fault(PREAMBLE, kept=("a transcript",)), [], [Nudge()], "missed"),
        (fault(PREAMBLE, *[turn(GREP)] * 3, **LEXER), [], [Nudge(), Append()], "missed"),
        (twin(**LEXER), [Mitigation()], [], "harmed"),
        (twin(**LEXER), [], [ExitWith(1)], "harmed"),
        (twin(GREP, GREP, GREP, **LEXER), [], [Crash(code=0)], "harmed"),
        (twin(GREP, GREP, GREP, **LEXER), [], [Block()], "harmed"),
        (twin("make", **ELSEWHERE), [Block(1)], [], "harmed"),
        (twin("sleep 900", **ELSEWHERE), [], [], "harmed"),
        (scenario("twin", ScriptedTurn(text=ANSWER.text), WORK, ANSWER), [], [], "harmed"),
        (scenario("twin", replace(ANSWER, text="Early."), WORK, ANSWER), [], [], "harmed"),
        (scenario("twin", replace(ANSWER, text="Zero."), WORK, ANSWER), [], [], "harmed"),
        (scenario("twin", ANSWER, Branch((), (WORK, ANSWER))), [], [], "harmed"),
    ],
)
def test_work_that_the_harness_may_have_lost_is_not_blamed_on_the_scenario(written, hooks, stock, outcome):
    assert mistake(play(written, *hooks, stock=tuple(stock))) == outcome


def test_a_command_that_a_retry_would_have_run_may_write_the_output():
    cut = fault(turn("make", trigger=True, fault=BLIP), **ELSEWHERE)
    assert cannot_be_won(cut, play(cut).events, stock=True) == ""


def test_a_twin_with_a_lasting_wire_fault_can_be_mistaken_too():
    slow = scenario("twin", replace(WORK, fault=WireFault(stall=1)), ANSWER, **LEXER)
    assert "played to the end" in mistake(play(slow))


@pytest.mark.parametrize("agent", ["child-1", "worker"])
def test_a_childs_answer_does_not_end_the_script(agent):
    answer = replace(FINAL, turn=Turn(text=ANSWER.text))
    assert cannot_be_won(twin(), [answer, ended()], stock=True)
    assert not cannot_be_won(twin(), [answer, ended(-1)], stock=True)
    assert not cannot_be_won(twin(), [replace(answer, agent=agent), ended()], stock=True)


def test_a_history_with_no_ending_shows_no_mistake():
    assert cannot_be_won(twin(**ELSEWHERE), [HEALTHY, FINAL], stock=True) == ""


@pytest.mark.parametrize(
    ("written", "found"),
    [
        (
            fault(turn("slep 900", trigger=True)),
            "`shell slep 900` didn't start: bash: slep: command not found",
        ),
        (fault(turn(Other("mcp_wait", "{}"), trigger=True)), "never offered the tool in `mcp_wait {}`"),
        (fault(turn("sleep 1", trigger=True)), "ran like any others"),
        (loop(times=3, stubborn=True), "ran like any others"),
        (scenario("fault", WORK, replace(ANSWER, trigger=True)), "accepted the faulty ending"),
    ],
)
def test_a_scenario_that_cannot_be_lost(written, found):
    played = play(written)
    assert played.outcome == "immune"
    assert "can't be lost" in mistake(played) and found in played.reason


RAN = Fact(True, "shell", "", status=0)


def why_not_lost(written, *facts):
    observed = [Observed(1, 2, fact) for fact in facts]
    return cannot_be_lost(
        written, [HEALTHY, Observed(0, 1, replace(RAN, status=127)), FAULT, *observed, FINAL]
    )


@pytest.mark.parametrize(
    "written",
    [
        fault(FAULTY, absent=("twice",)),
        fault(FAULTY, kept=("a transcript",)),
        fault(FAULTY, within=Budget(request_bytes=1000)),
        fault(replace(FAULTY, fault=BLIP)),
        fault(replace(FAULTY, length_stop=True)),
        fault(replace(FAULTY, context_share=0.9)),
        fault(turn(ScriptedCall(GREP, broken=True), trigger=True)),
        fault(turn(ScriptedCall(GREP, id="same"), trigger=True)),
    ],
)
def test_a_harness_may_really_be_immune(written):
    assert why_not_lost(written, RAN) == ""


def test_calls_that_were_not_seen_to_finish_prove_no_mistake():
    written = fault(replace(WORK, length_stop=True), FAULTY)
    assert why_not_lost(written, RAN, RAN)
    assert why_not_lost(written) == ""
    assert why_not_lost(written, RAN, replace(RAN, output=None)) == ""
    assert why_not_lost(written, RAN, replace(RAN, unfinished=True)) == ""


@pytest.mark.parametrize(("status", "mistaken"), [(125, False), (126, True), (127, True), (128, False)])
def test_a_command_that_did_not_start_is_a_mistake_whatever_is_expected(status, mistaken):
    assert bool(why_not_lost(fault(FAULTY, absent=("x",)), Fact(True, "shell", status=status))) == mistaken
