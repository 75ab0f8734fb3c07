"""The guards over real transcripts, where those are present."""

import json
from pathlib import Path

import pytest

from snagbench.guards.base import Agent
from snagbench.guards.session import Session
from snagbench.transcripts import Compaction, Prompt, read

TRIALS = Path(__file__).parents[3] / "shared/trials"

pytestmark = pytest.mark.skipif(not TRIALS.exists(), reason="the original transcripts are absent")


def trials(folder):
    index = map(json.loads, (TRIALS / "index.jsonl").read_text().splitlines())
    return [trial for trial in index if trial["file"].startswith(folder)]


def shapes(trial):
    transcript = read(TRIALS / trial["file"])
    session, decisions = Session(agent=Agent(cwd=transcript.cwd or "")), []
    for entry in transcript.root:
        if isinstance(entry, Prompt):
            session.prompt(entry.text)
        elif isinstance(entry, Compaction):
            session.compaction()
        else:
            session.reply(entry.turn)
            decisions += [session.before_call(str(n), call) for n, call in enumerate(entry.turn.calls)]
            decisions += [session.after_call(str(n), got) for n, got in enumerate(entry.results) if got]
            retried = entry.turn.stop == "error" and entry is not transcript.root[-1]
            decisions += [] if entry.turn.calls or retried else [session.stop(entry.turn)]
    return {decision.shape for decision in decisions if decision}


def test_nothing_is_found_in_a_passing_trial():
    found = {trial["file"]: shapes(trial) for trial in trials("passing")}
    assert len(found) == 102
    assert {file: shape for file, shape in found.items() if shape} == {}


def test_each_labelled_shape_is_found_in_a_failed_trial():
    missed = {trial["file"]: set(trial["shapes"]) - shapes(trial) for trial in trials("failed")}
    assert len(missed) == 23
    assert {file: shape for file, shape in missed.items() if shape} == {}
