"""The report for a pull request or a job summary."""

import re
from collections.abc import Iterator, Sequence

from snagbench.report.matrix import ARMS, Matrix, Row, harness_of
from snagbench.support.text import one_line

MOST_ROWS = 80
MOST_CHARACTERS = 20_000
"""In one table. GitHub refuses a comment past 65,536."""


def render(matrix: Matrix, missing: Sequence[str] = ()) -> str:
    return "\n\n".join(_blocks(matrix, missing)) + "\n"


def code(text: str) -> str:
    """Text as a code span.

    Other people's text. Only in a code span is it safe from markup, links and @mentions.
    """
    if not (flat := one_line(text, 200)):
        return ""
    fence = "`" * (1 + max(map(len, re.findall(r"`+", flat)), default=0))
    return f"{fence} {flat} {fence}" if len(fence) > 1 else f"`{flat}`"


def table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    def line(cells: Sequence[str]) -> str:
        return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"

    lines, size = [line(heads), line(["---"] * len(heads))], 0
    for shown, row in enumerate(rows):
        size += len(line(row))
        if shown == MOST_ROWS or size > MOST_CHARACTERS:
            return "\n".join([*lines, "", f"and {len(rows) - shown} more"])
        lines.append(line(row))
    return "\n".join(lines)


def _blocks(matrix: Matrix, missing: Sequence[str]) -> Iterator[str]:
    yield f"## snagbench: {'incomplete' if missing else matrix.verdict}"
    if missing:
        yield f"**Missing:** {', '.join(map(code, missing[:20]))}. Of the rest, {matrix.verdict}."
    if matrix.surprises:
        rows = [
            [
                *(code(result.test or result.scenario), code(harness_of(result)), ARMS[result.arm]),
                *(" or ".join(result.expected), f"**{result.outcome}**", code(result.account)),
            ]
            for result in matrix.surprises
        ]
        yield table(["Scenario", "Harness", "Arm", "Expected", "Got", "How"], rows)
    tallies = matrix.tallies()
    counts = [
        [code(harness), group, arm, row[harness].words]
        for harness in matrix.arms
        for (group, arm), row in tallies.items()
        if harness in row
    ]
    if counts:
        yield table(["Harness", "Scenarios", "Arm", "Outcomes"], counts)
    if faults := matrix.groups.get("Faults"):
        heads = [
            f"{code(harness)} {' / '.join(ARMS[arm] for arm in arms)}"
            for harness, arms in matrix.arms.items()
        ]
        yield "<details><summary>Every fault</summary>"
        yield table(["Fault", *heads], [[code(row.name), *_cells(row, matrix)] for row in faults])
        yield "</details>"


def _cells(row: Row, matrix: Matrix) -> Iterator[str]:
    for harness, arms in matrix.arms.items():
        words: dict[str, list[str]] = {arm: [] for arm in arms}
        for result in row.cells.get(harness, []):
            words[result.arm].append(result.outcome if result.as_expected else f"**{result.outcome} (!)**")
        yield " / ".join(", ".join(outcomes) or "-" for outcomes in words.values())
