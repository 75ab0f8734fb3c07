"""Skeletons against the original transcripts, where those are present."""

import re
from collections import Counter

import pytest
from replays.replay_kit import THRESHOLDS, decisions, through_a_file
from transcripts.transcript_kit import needs_trials, originals

from snagbench import replays
from snagbench.catalogue import selection
from snagbench.replays import public_words, skeleton
from snagbench.replays.importing import played
from snagbench.replays.to_skeleton import skeleton_of
from snagbench.replays.words import PLACEHOLDER
from snagbench.transcripts import read
from snagbench.transcripts.discovery import find

pytestmark = needs_trials

FEWEST_DECISIONS = {"default": 40, "tightest": 800, "results matter": 60, "re-reads alone": 50}
KEYWORDS = "if then else elif fi for in do done while until case esac function export local declare unset"
SYNTAX = (
    "app dev null zero stdin stdout stderr tty random urandom tcp fd NR FNR print args cmd comm etime ppid"
)


@pytest.fixture(scope="module")
def transcripts():
    return {each.name: read(each.path) for each in find([row["path"] for row in originals("")])}


@pytest.mark.parametrize("name", THRESHOLDS)
def test_the_guards_decide_the_same_on_skeleton_and_original(transcripts, name):
    made = Counter()
    for trial, original in transcripts.items():
        expected = decisions(original.root, THRESHOLDS[name], original.cwd)
        assert decisions(through_a_file(original, name).root, THRESHOLDS[name]) == expected, trial
        made.update(each[1] for moment in expected for each in moment if each)
    print(name, made.total(), made)
    assert made.total() >= FEWEST_DECISIONS[name]
    assert made["reread-guard" if name == "re-reads alone" else "loop-guard"] >= 5


def test_the_committed_replays_are_a_fresh_import_and_are_played_with_the_same_decisions(transcripts):
    entries = selection.select(["passing"])
    assert [entry.name for entry in entries if entry.name in transcripts] == [entry.name for entry in entries]
    for entry in entries:
        original = transcripts[entry.name]
        assert entry.path.read_text() == skeleton.encode(skeleton_of(original)), entry.name
        recorded = decisions(original.root, THRESHOLDS["default"], original.cwd)
        replayed = decisions(played(replays.load(entry.path, 0)), THRESHOLDS["default"])
        assert [*filter(any, replayed)] == [*filter(any, recorded)], entry.name


def test_a_skeleton_has_no_word_or_number_but_public_ones(transcripts):
    """The schema leaves free text only in commands and paths, and the table of lines is checked on load."""
    vocabulary = (
        public_words.PROGRAMS | public_words.SUBCOMMANDS | public_words.OPTIONS | public_words.EXTENSIONS
    )
    public = set(re.findall(r"\w+", " ".join([*vocabulary, KEYWORDS, SYNTAX])))
    for trial, original in transcripts.items():
        for step in skeleton.decode(skeleton.encode(skeleton_of(original))).steps:
            for call in getattr(step, "calls", ()):
                text = PLACEHOLDER.sub(" ", getattr(call, "command", None) or call.path)
                assert text.isascii(), trial
                text = re.sub(r"\\[nrtbsw]", " ", text)
                text = re.sub(
                    r"-[A-Za-z]{1,4}\d*\b|\[[a-z]\]\w+|\bps \w+|\$p\b|\b\d{1,6}[pqdsmh]?\b", " ", text
                )
                assert set(re.findall(r"\w+", text)) <= public, trial
