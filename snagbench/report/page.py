"""The HTML report: one file, with no script and nothing to fetch."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import jinja2

from snagbench import history
from snagbench.errors import UsageError
from snagbench.history import Answered, HistoryEvent, Interrupted
from snagbench.report import timeline
from snagbench.report.matrix import ARMS, Matrix
from snagbench.support.text import one_line
from snagbench.trial.results import TrialResult

STRIP = 300
"""The width of a time strip, in the units of its drawing."""
_MOST_WORDY_COLUMNS = 4
_MEANINGS = {
    "recovered": "the harness stepped in, and the work was finished",
    "contained": "the run ended in time, as a visible failure",
    "immune": "the fault did no harm",
    "finished": "a healthy run was left alone",
    "late": "the fault was stopped and the work finished, but over budget",
    "disturbed": "a healthy run finished whole, but something spoke up",
    "missed": "it hung, ran on unchecked or passed for a success",
    "harmed": "a healthy run was blocked, cut or left unfinished",
    "inconclusive": "nothing was learned",
    "unsupported": "the harness lacks a feature",
}
_GLYPHS = {name: name[0].upper() for name in _MEANINGS} | {"inconclusive": "?", "unsupported": "-"}


class Side(NamedTuple):
    """One trial, to be shown beside the other arms of its scenario."""

    result: TrialResult
    steps: list[timeline.Step]
    strip: dict[str, str]
    """An SVG path for each kind of mark."""
    problem: str


def render(matrix: Matrix, missing: Sequence[str] = ()) -> str:
    loader = jinja2.FileSystemLoader(Path(__file__).parent)
    environment = jinja2.Environment(
        loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    environment.filters |= {"line": one_line, "duration": timeline.duration}
    return environment.get_template("page.html").render(
        matrix=matrix,
        missing=missing,
        sides=_sides,
        arm_names=ARMS,
        glyphs=_GLYPHS,
        meanings=_MEANINGS,
        strip_width=STRIP,
        compact=sum(map(len, matrix.arms.values())) > _MOST_WORDY_COLUMNS,
    )


def _sides(cell: Sequence[TrialResult]) -> Iterator[Side]:
    # The arms share a scale, so that a run which is cut short looks short.
    scale = STRIP / max(max(result.harness_seconds for result in cell), 0.01)
    for result in cell:
        events: list[HistoryEvent] = []
        problem = "" if result.evidence else "This trial left no evidence."
        try:
            events = history.read(Path(result.evidence)) if result.evidence else []
        except UsageError:
            problem = (
                "No timeline: this trial's history is neither where it was written nor beside the results."
            )
        yield Side(result, timeline.steps(events), _strip(events, scale), problem)


def _strip(events: Sequence[HistoryEvent], scale: float) -> dict[str, str]:
    def place(at: float) -> int:
        return min(int(at * scale), STRIP - 1)

    def bars(spans: set[tuple[int, int]]) -> str:
        return "".join(f"M{start} 0h{max(end - start, 1)}v1H{start}z" for start, end in sorted(spans))

    def ticks(chosen: Iterator[HistoryEvent], width: int = 1) -> str:
        return bars({(place(event.at), place(event.at) + width) for event in chosen})

    turns = history.only(Answered, events)
    return {
        "alive": bars({(0, place(event.at) + 1) for event in events[-1:]}),
        "idle": bars({(place(start), place(end)) for start, end in timeline.waits(events)}),
        "turn": ticks(turn for turn in turns if not turn.trigger),
        "trigger": ticks(turn for turn in turns if turn.trigger),
        "intervention": ticks(iter(history.only(Interrupted, events)), 2),
    }
