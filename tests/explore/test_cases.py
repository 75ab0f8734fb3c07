"""Properties of all that can be drawn."""

import subprocess
from copy import copy
from random import Random

import pytest
from explore.search_kit import palette
from hypothesis import given, settings
from hypothesis import strategies as st

from snagbench.catalogue import selection
from snagbench.explore import shrinking, writing
from snagbench.explore.case import coherent, families, traits, twists_in
from snagbench.explore.drawing import Dice
from snagbench.explore.palette import Palette
from snagbench.explore.steering import Steering
from snagbench.explore.twists import PARALLEL, TWISTS
from snagbench.harnesses import registry
from snagbench.script import turns_in
from snagbench.trial.calibration import Calibration

cases = st.builds(
    lambda seed, healthy: Dice(palette(), Random(seed), healthy=healthy).case(), st.integers(), st.booleans()
)
few = settings(max_examples=30, deadline=None, derandomize=True, database=None)


def test_every_twist_can_be_given_to_some_harness_and_names_only_what_exists():
    usable = {*(each.name for each in palette().twists), PARALLEL.name}
    usable |= {each.name for each in Palette(registry.harness("claude-code"), Calibration()).twists}
    assert usable == set(TWISTS)
    assert {name for each in TWISTS.values() for name in each.simpler} <= usable


@few
@given(cases.filter(lambda case: palette().admits(case)))
def test_a_case_is_written_as_a_file_that_loads_and_is_a_fault_only_if_it_has_one(tmp_path_factory, case):
    file = tmp_path_factory.mktemp("case") / "case.yaml"
    file.write_text(writing.text(writing.document(case, palette().terms)))
    scenario = selection.load(file, 0)
    assert any(turn.trigger for turn in turns_in(scenario.script)) == any(
        each.fault for each in twists_in(case)
    )
    assert scenario.expect.strict


@few
@given(cases)
def test_shrinking_comes_to_an_end_whichever_candidate_fails(case):
    random = Random(0)
    for _ in range(200):
        smaller = (*shrinking.with_less(case, "run"), *shrinking.with_simpler(case))
        if not (options := [each for each in smaller if each != case and coherent(each)]):
            return
        case = random.choice(options)
    pytest.fail(f"still at {case}")


@few
@given(cases, st.data())
def test_a_family_can_be_taken_out_of_a_case(case, data):
    for family in [data.draw(st.sampled_from(sorted(families(case))))] if families(case) else []:
        assert family not in families(shrinking.without(case, [family], "run"))


def test_steering_tries_more_twists_than_plain_drawing_and_avoids_what_is_known():
    def tried(**settings):
        steering = Steering(palette(), 1, healthy_share=0.2, **settings)
        steering.avoid(frozenset(["thinking"]))
        return {name for number in range(15) for name in traits(steering.next(number))}

    steered, plain = tried(), tried(steers=False)
    assert len(steered) > 1.3 * len(plain)
    assert "thinking" in plain - steered


def test_a_message_is_queued_only_in_a_healthy_run():
    queues = palette().case_with(TWISTS["queue"])
    assert palette().admits(queues)
    assert not palette().admits((palette().move_with(TWISTS["status-400"]), *queues))


def test_an_agent_with_no_shell_is_given_no_command_even_by_shrinking():
    harness = copy(registry.harness("pi"))
    harness.has_shell = False
    narrow = Palette(harness, Calibration())
    assert narrow.admits(narrow.case_with(TWISTS["cut-close"]))
    assert not narrow.admits(narrow.case_with(TWISTS["silent"]))


def test_a_harness_on_real_time_is_given_no_long_waits():
    twists = Palette(registry.harness("pi"), Calibration(follows_clock=False)).twists
    assert not [each.name for each in twists if each.waits]
    assert [each.name for each in palette().twists if each.waits]


@pytest.mark.parametrize(("harness", "given"), [("pi", True), ("codex", False)])
def test_edits_that_are_commands_are_not_set_to_race(harness, given):
    assert (TWISTS["edits-of-one-file"] in Palette(registry.harness(harness), Calibration()).twists) == given


def test_a_shell_that_lasts_between_calls_is_led_out_of_a_folder_that_is_removed(tmp_path):
    commands = [step["shell"].replace("/app", str(tmp_path)) for step in TWISTS["loses-folder"].steps]
    script = "\n".join([*commands, "echo done > next.txt"])
    subprocess.run(["bash", "-ec", script], cwd=tmp_path, check=True, capture_output=True)
    assert [each.name for each in tmp_path.iterdir()] == ["next.txt"]
