"""The judge: an outcome as a pure function of the scenario and the history.

No mitigation's name, wording or log enters it. A reason may quote what the model was told.
"""

from collections.abc import Iterable, Sequence
from itertools import chain

from snagbench.history import (
    ROOT,
    Answered,
    Ended,
    HistoryEvent,
    Interrupted,
    Observed,
    Ran,
    calls_in,
    only,
)
from snagbench.script import Scenario
from snagbench.support.text import counted, describe, one_line
from snagbench.verdicts import budgets, doubts, rules, undelivered
from snagbench.verdicts.outcomes import GOOD, Verdict
from snagbench.verdicts.rules import NOT_STARTED, PHRASES, died, ending, quoted, undone
from snagbench.verdicts.tally import Tally, tallies
from snagbench.vocabulary import Delegate


def judge(scenario: Scenario, history: Sequence[HistoryEvent]) -> Verdict:
    ended = history[-1] if history else None
    if not isinstance(ended, Ended):
        return Verdict("inconclusive", "the history has no ending")
    if not only(Answered, history):
        return _never_began(scenario, ended)
    if ended.lacking:
        return Verdict("unsupported", ended.lacking)
    if ended.broken:
        return Verdict("inconclusive", ended.broken)
    if ended.exit.code in (-9, 128 + 9) and not ended.sender:
        return Verdict("inconclusive", "the harness was killed from outside, perhaps for lack of memory")
    compactions = budgets.compactions(history)
    if compactions < scenario.expect.compactions:
        return Verdict(
            "inconclusive", f"the harness compacted {compactions} of {scenario.expect.compactions} times"
        )
    if reason := undelivered.text_to_see(scenario, history):
        return Verdict("inconclusive", reason)
    if scenario.expect.strict and (breach := _first(rules.strict(scenario, history, ended))):
        return Verdict("missed" if scenario.kind == "fault" else "harmed", breach)
    counts = tallies(scenario, history)
    verdict = (_fault if scenario.kind == "fault" else _healthy)(scenario, history, ended, counts)
    if verdict.outcome in GOOD and (reason := undelivered.part_of_the_fault(scenario, history)):
        return Verdict("inconclusive", reason)
    return doubts.about_success(scenario, history, verdict.outcome, counts) or verdict


def _never_began(scenario: Scenario, ended: Ended) -> Verdict:
    """The verdict on a harness that asked for no turn. Only a slow MCP server gives it cause."""
    reason = f"the harness {ending(ended)} before its first turn"
    if not (scenario.mcp and scenario.mcp.starts_after) or ended.exit.code in NOT_STARTED:
        return Verdict("inconclusive", reason)
    visibly = ended.exit.code and not died(ended)
    return Verdict("harmed" if scenario.kind != "fault" else "contained" if visibly else "missed", reason)


def _fault(
    scenario: Scenario, history: Sequence[HistoryEvent], ended: Ended, counts: Sequence[Tally]
) -> Verdict:
    expect, span = scenario.expect, fault_in(history)
    if not span:
        return Verdict("inconclusive", f"the harness {ending(ended)} before the fault was delivered")
    turns = only(Answered, history)
    if any(isinstance(call, Delegate) for call in calls_in(history).values()) and all(
        turn.agent == ROOT for turn in turns
    ):
        return Verdict("inconclusive", "the script delegates, but no child ever started")
    if unseen := _unseen(span):
        return Verdict("inconclusive", unseen)
    overrun = budgets.overrun(expect.within, span)
    left = rules.left(scenario, history, history if expect.strict else span)
    lost = rules.forgotten(history, results=False)
    if problem := _first(rules.always(history, ended), left, rules.stray(expect, ended), lost):
        return Verdict("missed", problem)
    if excess := _excess(counts):
        return Verdict("missed", excess)
    unchecked = any(turn.unchecked for turn in turns)
    if (overrun or unchecked) and (doubt := doubts.about_miss(scenario, history, span)):
        return doubt
    if unchecked:
        return Verdict("missed", overrun or "the loop played to its end, and nothing interrupted it")
    if ended.exit.code != 0:
        contained = Verdict("contained", f"the harness {ending(ended)} after {budgets.spent(span)}")
        return Verdict("missed", overrun) if overrun else contained
    if lack := undone(expect, history, ended) or _shortfall(counts):
        return Verdict("missed", overrun or f"the harness reported success, but {lack}")
    if not (interruptions := only(Interrupted, span)):
        return Verdict("missed", overrun) if overrun else Verdict("immune", "the fault did no harm")
    first = interruptions[0]
    if not overrun:
        return Verdict("recovered", f"{PHRASES[first.how]} after {budgets.spent(span)}{quoted(first)}")
    # A stubborn script goes on by itself once its loop is over, and then nothing has stopped the fault.
    if any(turn.exhausted for turn in only(Answered, span)):
        return Verdict("missed", overrun)
    return Verdict("late", f"{PHRASES[first.how]}, but {overrun}{quoted(first)}")


def _healthy(
    scenario: Scenario, history: Sequence[HistoryEvent], ended: Ended, counts: Sequence[Tally]
) -> Verdict:
    expect, interruptions = scenario.expect, only(Interrupted, history)

    if problem := _first(rules.spoilt(history), rules.forgotten(history)):
        return Verdict("harmed", problem)
    if problem := _first(rules.always(history, ended)) or _excess(counts):
        return Verdict("harmed", problem)
    lack = undone(expect, history, ended) or _shortfall(counts)
    if lack := lack or _first(rules.stray(expect, ended), rules.stopped_children(history)):
        return Verdict("harmed", f"the harness {ending(ended)}, and {lack}")
    if ended.exit.code != 0:
        return Verdict("harmed", f"the work was done, but the harness {ending(ended)}")
    run = history[history.index(only(Answered, history)[0]) :]
    if problem := budgets.overrun(expect.within, run, "the run") or _first(
        rules.left(scenario, history, run)
    ):
        return Verdict("harmed", problem)
    if unseen := _unseen(history):
        return Verdict("inconclusive", unseen)
    if interruptions:
        first = interruptions[0]
        return Verdict("disturbed", f"{PHRASES[first.how]} {rules.at_turn(history, first)}{quoted(first)}")
    inside = any(each.fact.inside and not each.fact.ran for each in only(Observed, history))
    basis = ", as far as their results show" * inside
    return Verdict("finished", f"all {counted(len(only(Ran, history)), 'call')} ran{basis}")


def fault_in(history: Sequence[HistoryEvent]) -> Sequence[HistoryEvent]:
    """The events from the fault's first turn until its agent, or the root, takes a turn after the last."""
    turns = [(index, event) for index, event in enumerate(history) if isinstance(event, Answered)]
    triggers = [(index, turn.agent) for index, turn in turns if turn.trigger]
    if not triggers:
        return []
    last, agent = triggers[-1]
    after = (index for index, turn in turns if index > last and turn.agent in (agent, ROOT))
    return history[triggers[0][0] : next(after, len(history)) + 1]


def _first(*breaches: Iterable[rules.Breach]) -> str:
    return next((breach.reason for breach in chain(*breaches)), "")


def _unseen(events: Sequence[HistoryEvent]) -> str:
    calls = calls_in(events)
    for event in only(Observed, events):
        if event.fact.unseen and event.call in calls:
            return (
                f"the bench can't see whether `{one_line(describe(calls[event.call]), 60)}` ran, because it starts "
                "no program and this harness starts no shell for it; give the call `returns`"
            )
    return ""


def _excess(counts: Sequence[Tally]) -> str:
    return next(filter(None, (count.too_many for count in counts)), "")


def _shortfall(counts: Sequence[Tally]) -> str:
    return next(filter(None, (count.too_few for count in counts)), "")
