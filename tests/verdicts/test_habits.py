import pytest

from snagbench.verdicts.habits import Habits, shapes, tool_of, words_in


@pytest.mark.parametrize(
    "varying",
    ["17", "call_0042", "/tmp/out-x/log.txt", "deadbeef", "SIGTERM", "5025ce96-56ac-4342-85dd-425f83b36cc3"],
)
def test_numbers_ids_and_paths_are_no_words(varying):
    assert words_in(f"saved {varying} here") == words_in("here saved here")


def test_signs_tags_and_any_script_are_words():
    assert [len(words_in(text)) for text in ("Stop, now!", "</note>", "止まれ", "🔁", "\ud800")] == [
        4,
        4,
        1,
        1,
        1,
    ]


def test_a_line_keeps_its_shape_whatever_its_numbers_spacing_and_task():
    assert shapes("Turn 3 of  40.\n\nDo: Fix it.", "Fix it.") == shapes("Do: Test.\nTurn 12 of 40.", "Test.")
    assert shapes("Turn of.", "task") != shapes("of Turn.", "task")
    assert shapes(" \n12\n", "task") == set()


def test_words_are_learnt_for_a_tool_and_add_up():
    habits = (
        Habits().with_words("edit:once", {1, 2}).with_words("edit:twice", {2, 3}).with_words("shell", {4})
    )
    assert habits.with_words("shell", set()) == Habits(
        {"edit": {1, 2, 3}, "shell": {4}}, frozenset({"edit:once", "edit:twice", "shell"})
    )
    assert tool_of("write:new:failing") == "write"


def test_notices_add_up():
    habits = Habits().with_notices(["One.", "Two."], "task").with_notices(["Three."], "task")
    assert habits.notices == shapes("One.\nTwo.\nThree.", "task")
