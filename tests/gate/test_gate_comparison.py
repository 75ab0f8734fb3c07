import pytest
from gate.gate_kit import result, trial
from markdown_it import MarkdownIt
from msgspec.structs import replace

from snagbench.gate import schemas, summary
from snagbench.gate.comparison import Matching

STEADY = result("steady", "recovered")


def compare(old, new):
    """As the gate does it: the new side's trials are held to the old results, and then come out as `new`."""
    planned = [trial(each.scenario, each.kind, each.arm, each.guards) for each in new]
    matching = Matching(old, planned)
    held = matching.hold(planned)
    return matching.compare([replace(each, expected=one.accept) for each, one in zip(new, held, strict=True)])


@pytest.mark.parametrize(
    ("old", "new", "change", "status"),
    [
        ("recovered", "recovered", "same", 0),
        ("missed", "missed", "same", 0),
        ("unsupported", "unsupported", "same", 0),
        ("recovered", "immune", "moved", 0),
        ("missed", "contained", "fix", 0),
        ("harmed", "finished", "fix", 0),
        ("late", "recovered", "fix", 0),
        ("recovered", "late", "regression", 1),
        ("contained", "late", "regression", 1),
        ("late", "missed", "regression", 1),
        ("finished", "disturbed", "regression", 1),
        ("disturbed", "harmed", "regression", 1),
        (None, "late", "unaccepted", 1),
        (None, "disturbed", "unaccepted", 1),
        ("unsupported", "recovered", "new", 0),
        (None, "recovered", "new", 0),
        ("recovered", "missed", "regression", 1),
        ("recovered", "contained", "regression", 1),
        ("finished", "harmed", "regression", 1),
        ("missed", "unsupported", "unsupported", 1),
        ("missed", None, "vanished", 1),
        (None, "missed", "unaccepted", 1),
        ("unsupported", "missed", "unaccepted", 1),
        ("recovered", "inconclusive", "inconclusive", 3),
        ("inconclusive", "recovered", "inconclusive", 3),
        ("inconclusive", "inconclusive", "inconclusive", 3),
    ],
)
def test_a_change_of_outcome(old, new, change, status, capsys):
    sides = [[STEADY, *([result("loop", outcome)] if outcome else [])] for outcome in (old, new)]
    comparison = compare(*sides)
    assert ([pair.change for pair in comparison.pairs], comparison.status) == (["same", change], status)
    summary.show(comparison)
    shown = capsys.readouterr().out
    assert ("loop" in shown) == (change != "same")
    assert ("gate passed" in shown) == (status == 0)


def test_every_arm_counts():
    guarded = result("loop", "recovered", arm="guarded", guards=("a",))
    comparison = compare(
        [result("loop", "immune", arm="stock"), guarded], [result("loop", "missed", arm="stock"), guarded]
    )
    assert [pair.new.arm for pair in comparison.of("regression")] == ["stock"]


def test_a_dropped_extension_is_compared_with_the_stock_arm():
    comparison = compare([result("loop", "recovered")], [result("loop", "missed", arm="stock")])
    assert [pair.change for pair in comparison.pairs] == ["regression"]


@pytest.mark.parametrize("arm", ["guarded", "custom"])
def test_an_arm_keeps_its_place_when_its_guards_change(arm):
    old = result("loop", "recovered", arm=arm, guards=("a", "b"))
    comparison = compare([old], [replace(old, guards=("a",), outcome="missed")])
    assert [pair.change for pair in comparison.pairs] == ["regression"]


@pytest.mark.parametrize("both", [[], [result("loop", "unsupported")]])
def test_nothing_compared_is_not_green(both):
    assert compare(both, both).status == 3


def test_only_new_trials_is_not_green():
    assert compare([], [STEADY]).status == 3


def test_a_shard_misses_nothing_that_another_shard_runs():
    old = [result(name, "recovered") for name in "abc"]
    comparison = Matching(old, [trial("a"), trial("b")]).compare(old[:1])
    assert [(pair.either.scenario, pair.change) for pair in comparison.pairs] == [
        ("a", "same"),
        ("c", "vanished"),
    ]


def test_a_harness_that_only_the_old_side_has_has_vanished():
    assert compare([STEADY, result("loop", "recovered", harness="codex")], [STEADY]).status == 1


def test_schema_changes_are_listed_once_and_fail_nothing():
    old = {"bash": {"properties": {"timeout": {"type": "number"}, "cwd": {}}, "required": []}, "ls": {}}
    new = {"bash": {"properties": {"timeout": {"type": "string"}}, "required": ["timeout"]}, "glob": {}}
    comparison = compare(*([result(name, "immune", tools=tools) for name in "ab"] for tools in (old, new)))
    assert comparison.status == 0
    assert comparison.schema_changes() == [
        "bash.cwd: removed",
        "bash.timeout: now required",
        'bash.timeout: type "number" -> "string"',
        "glob: added",
        "ls: removed",
    ]


def test_the_order_of_a_schema_is_no_change():
    assert not list(schemas.changes({"a": {"required": ["x", "y"]}}, {"a": {"required": ["y", "x"]}}))


def test_names_and_reasons_stay_text(capsys):
    nasty = "<img src=x> | [a](b) `@all` \x1b[2J"
    comparison = compare([result(nasty, "missed")], [result(nasty, "recovered", reason=nasty)])
    page = MarkdownIt("commonmark").enable("table").render(summary.markdown(comparison))
    assert page.count("<code>&lt;img src=x&gt; | [a](b) `@all` ?[2J</code>") == 2
    summary.show(comparison)
    assert "\x1b" not in capsys.readouterr().out
