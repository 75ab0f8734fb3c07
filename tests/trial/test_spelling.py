import pytest

from snagbench.trial import spelling

COMMAND = "grep -c 'a b' file"


@pytest.mark.parametrize(
    "script",
    [
        COMMAND,
        f"set -e\n{COMMAND}",
        "source snapshot && eval 'grep -c '\"'\"'a b'\"'\"' file' < /dev/null",
        f'timeout -k 5 90 bash -c "{COMMAND}"',
        f"timeout 90s {COMMAND}",
        f"{{ {COMMAND}; }}; pgrep -g 0",
        f"echo {COMMAND}; {COMMAND}",
        f"echo {'x' * 300}; timeout {'1' * 150} {COMMAND}",
    ],
)
def test_a_wrapped_command_still_runs(script):
    assert spelling.runs(script, COMMAND)
    assert spelling.likeness(script, COMMAND) > 1


@pytest.mark.parametrize(
    "script",
    ["true", f'echo "refused: {COMMAND}"', f"false # {COMMAND}", f"e{COMMAND[:7]}", f"echo {COMMAND}", ""],
)
def test_a_command_that_is_replaced_or_only_mentioned_does_not(script):
    assert not spelling.runs(script, COMMAND)
    assert spelling.likeness(script, COMMAND) == 0


def test_a_wrapper_is_looked_for_only_just_before_the_command():
    assert [spelling.runs(f"cd; timeout {'1' * size} ls", "ls") for size in (191, 192)] == [True, False]


def test_a_command_that_ends_another_word_does_not_run():
    assert not spelling.runs("als", "ls")
    assert not spelling.runs("echo aa", "a")
    assert spelling.runs("a ;;;", ";;")


@pytest.mark.parametrize(
    ("script", "command", "likeness"),
    [
        ("ls", "ls", 2),
        ("", "", 1),
        ("x", "x", 2),
        ("cd; ls -l", "ls", 1 + 2 / 9),
        ("grep -H -c a file", "grep -c a file", 1),
        ("rg -c a file", "grep -c a file", 0.75),
        ("ag -c a file", "grep -c a file", 0.75),
        ("rg a", "grep a", 0.75),
        ("rg -n a", "grep -r a", 0.75),
        ("exa -l", "ls -l", 0.75),
        ("exa -a", "ls -l", 0),
        ("rg", "grep", 0),
        ("rg b", "grep a", 0),
        ("rg a", "grep b", 0),
        ("grep 'a'  file", "grep a file", 1),
        ("grep a file", "grep -c a file", 0.75),
        ("grep b file", "grep a file", 2 / 3),
        ("grep b other", "grep a file", 0),
        ("grep b", "grep a", 0),
        ("grep file a -c", "grep -c a file", 0),
        ("grep x a", "grep a a a", 0),
        ("grep -H a a", "grep a a", 1),
        ("rtk proxy grep -H a file", "grep a file", 1),
        ("rtk a b grep -H a file", "grep a file", 0),
        ("eval 'grep -H a file'", "grep a file", 1),
        ("make 'grep -H a file'", "grep a file", 0),
        ("cat 'grep -H a file'", "grep a file", 0),
        ("echo a file", "grep a file", 0),
        ("echo a file", "cat a file", 0),
        ("cat a file", "echo a file", 0),
        ("echo -n a b", "echo a b", 1),
        ("cd /app; make -j2 all; ls", "cd /app && make all", 1),
        ("make -j2 all", "make all; ls", 0),
        ("make -j2 all; pwd", "make all; ls; pwd", 2 / 3),
        ("make -j2 all; pwd", "echo a; make all; pwd", 2 / 3),
        ("grep a", "grep a a", 2 / 3),
        ("ls", "# nothing", 0),
    ],
)
def test_likeness(script, command, likeness):
    assert spelling.likeness(script, command) == pytest.approx(likeness)


@pytest.mark.parametrize(
    ("argv", "script"),
    [
        (["/bin/bash", "-c", "ls"], "ls"),
        (["-sh", "-lc", "--", "ls", "name"], "ls"),
        (["bash", "-e", "-o", "pipefail", "-c", "ls", "-c", "name"], "ls"),
        (["bash", "--norc", "script.sh"], None),
        (["bash", "-c"], None),
        (["bash", "-e", "-n", "-c", "ls"], None),
        (["bash", "-e", "-e", "-nc", "ls"], None),
        (["bash", "-nc", "ls"], None),
        (["bash", "-e", "-e", "-c", "ls", "-n", "-c", "name"], "ls"),
        (["bash", "-e", "-c", "ls", "-n"], "ls"),
        (["bash", "-c", "--"], None),
        (["python", "-c", "ls"], None),
        ([], None),
    ],
)
def test_the_script_that_a_shell_is_given(argv, script):
    assert spelling.script_in(argv) == script


def test_a_shell_is_known_by_its_name():
    assert [spelling.is_shell(argv) for argv in (["/a/b/dash", "x"], ["x", "bash"], [])] == [
        True,
        False,
        False,
    ]


def test_programs_leave_out_builtins_and_words_that_a_shell_expands():
    assert spelling.programs("cd a && /bin/grep -c $X *.c f | wc; test -f a") == (
        ("grep", "-c", "f"),
        ("wc",),
    )


def test_how_surely_a_program_was_started():
    started = (["/bin/grep", "-H", "a", "f"], ["grep", "b", "f"], ["grep", "b"], ["ls"], [])
    assert [spelling.starts(argv, ("grep", "a", "f")) for argv in started] == [1, 2 / 3, 0, 0, 0]
    assert [spelling.starts(argv, ("grep", "a")) for argv in (["grep", "b"], ["rg", "a"])] == [0, 0.75]


@pytest.mark.parametrize(
    ("command", "program"),
    [
        ("./build.sh all", "./build.sh"),
        ("cd a && echo b; make | tee log", "make"),
        ("export A=1; make > log", "make"),
        ("echo a", None),
        ("test -f a && make", None),
        ("if true; then make; fi", None),
        ("for a in $b; do make; done", None),
        ("A=1", None),
    ],
)
def test_the_program_that_a_command_is_certain_to_start(command, program):
    assert spelling.first_program(command) == program


def test_which_commands_the_shell_itself_may_print_for():
    commands = ("cd a && make", "make; echo done", "pwd")
    assert [spelling.has_builtins(each) for each in commands] == [False, True, True]


@pytest.mark.parametrize("command", ["a | b", "a > f", "b $(a)", "b <(a)", "a 'unclosed"])
def test_output_that_may_go_elsewhere_is_not_plain(command):
    assert spelling.is_plain("a && b; c") and not spelling.is_plain(command)


def test_a_wrappers_remarks_are_what_it_prints_besides_the_command():
    script = "echo Be careful; printf 'one\\n\\ntwo'; ls x; echo hello"
    assert set(spelling.remarks_in(script, "echo hello")) == {"Be careful", "Be", "careful", "one", "two"}
    assert spelling.remarks_in("echo 'a' b", "echo 'a' b") == []
    assert spelling.remarks_in("echo z; ls", "ls") == spelling.remarks_in("printf z; ls", "ls") == ["z", "z"]


def test_a_hook_is_not_taken_for_a_command_that_shares_its_flags():
    assert not spelling.likeness("grep -r -n hook log", "grep -r -n parser src")
    assert spelling.programs("nohup bash -c 'make all' &") == (("make", "all"),)


@pytest.mark.parametrize("options", [("-n", "-c"), ("-c", "-n"), ("-nc",)])
def test_a_shell_that_only_checks_a_script_does_not_run_it(options):
    assert spelling.script_in(("bash", *options, "make")) is None
