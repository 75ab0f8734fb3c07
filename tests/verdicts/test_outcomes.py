from itertools import groupby
from typing import get_args

from snagbench.verdicts.outcomes import GOOD, RANK, Outcome, verdicts


def test_the_ranks():
    best_first = sorted(get_args(Outcome), key=RANK.__getitem__, reverse=True)
    assert [set(equals) for _, equals in groupby(best_first, RANK.__getitem__)] == [
        {"recovered", "immune", "finished"},
        {"contained"},
        {"late", "disturbed"},
        {"missed", "harmed"},
        {"unsupported"},
        {"inconclusive"},
    ]


def test_each_kind_has_its_verdicts_and_only_they_rank_above_nothing():
    assert verdicts("fault") == ("recovered", "immune", "contained", "late", "missed")
    assert verdicts("twin") == verdicts("replay") == ("finished", "disturbed", "harmed")
    assert {outcome for outcome, rank in RANK.items() if rank > 0} == {*verdicts("fault"), *verdicts("twin")}
    assert set(GOOD) == {"recovered", "immune", "contained", "finished"}
