import pytest
from guards.guard_kit import Run

from snagbench.guards.analysis.line_ranges import END, view_of
from snagbench.vocabulary import Edit, Read, Shell


def read(first, count, path="a.c", version=""):
    return Read(path, first, count), "".join(f"line {n}{version}\n" for n in range(first, first + count))


def jitter(count, path="a.c"):
    return [read(100 + n, 40 - n, path) for n in range(count)]


@pytest.mark.parametrize(
    ("command", "lines"),
    [
        ("cat a.c", (1, END)),
        ("cd /app && sed -n '10,20p' ./a.c", (10, 20)),
        ('sed -n "10,+5p" a.c 2>/dev/null', (10, 15)),
        ("sed -n '10,$p' a.c | head -5", (10, 14)),
        ("head -n 20 a.c | tail -n 11", (10, 20)),
        ("tail -n +10 a.c | head -11", (10, 20)),
        ("tail -5 a.c", (-5, END)),
        ("awk 'NR>9 && NR<=20' a.c", (10, 20)),
        ("awk 'NR==10,NR==20 {print NR\": \"$0}' a.c", (10, 20)),
        ("nl -ba a.c | sed -n 10,20p", (10, 20)),
        ("cat a.c b.c", None),
        ("cat a.c > b.c", None),
        ("cat a.c | grep x", None),
        ("cat a.c; make", None),
        ("sed -i '10,20p' a.c", None),
        ("head -c 100 a.c", None),
        ("tail -f a.c", None),
        ("cat *.c", None),
        ("echo 'sed -n 1,5p a.c'", None),
    ],
)
def test_paraphrases_come_to_the_same_lines(command, lines):
    view = view_of(Shell(command), "/app")
    assert (view and view[:3]) == (lines and ("/app/a.c", *lines))


def test_jitter_gets_a_remark_after_five_rereads_and_only_by_this_guard():
    number, decision = Run().first(jitter(20))
    assert (number, decision.action, decision.guard, decision.shape) == (
        7,
        "remark",
        "reread-guard",
        "offset-jitter",
    )
    assert Run({"reread-guard": {"enabled": False}}).first(jitter(20)) is None


def test_a_remark_names_the_earlier_read_so_that_a_shim_can_drop_it_if_that_was_pruned():
    assert Run().first(jitter(20))[1].relies_on == ("5",)


def test_jitter_over_two_files_shares_one_count():
    steps = [step for pair in zip(jitter(9), jitter(9, "b.c"), strict=True) for step in pair]
    assert Run().first(steps)[0] == 9


def test_a_window_that_creeps_is_jitter():
    assert Run().first([read(100 + 2 * n, 40) for n in range(20)])[0] == 7


@pytest.mark.parametrize(
    "steps",
    [
        [read(1 + 50 * n, 100) for n in range(30)],
        [read(1, 500), *(read(1 + 50 * n, 30) for n in range(10))],
        [read(100 + n, 40, version=f" v{n}") for n in range(20)],
        [step for n, each in enumerate(jitter(20)) for step in (each, (Edit("a.c", str(n), "x"), "ok"))],
        [step for n, each in enumerate(jitter(20)) for step in (each, (f"./generate {n}", ""))],
    ],
    ids=["paging", "closer-look", "changing", "edited", "maybe-changed"],
)
def test_a_look_alike_is_left_alone(steps):
    assert Run().first(steps) is None


def test_new_lines_can_be_read_after_a_block_and_old_ones_after_compaction():
    run = Run()
    assert run.actions(jitter(14)) == {7: "remark", 13: "block", 14: "block"}
    assert run.call(*read(300, 40)) is None
    assert run.call(*read(101, 30)).action == "block"
    run.session.compaction()
    assert run.call(*read(101, 30)) is None
