"""No command here is run. The scenarios show, in a sandbox, that the self-matches are real."""

import pytest
from guards.guard_kit import Run
from hypothesis import given, settings
from hypothesis import strategies as st

from snagbench.guards.base import Agent
from snagbench.guards.session import Session
from snagbench.vocabulary import Result, Shell


@pytest.mark.parametrize(
    "command",
    [
        'until ! pgrep -f "gate.py --all" >/dev/null; do sleep 5; done',
        "while pgrep -f gate || [ -e busy ]; do sleep 5; done",
        "until [ -e log ] && ! pgrep -f gate; do sleep 5; done",
        "while (( $(pgrep -fc gate) > 0 )); do sleep 5; done",
        'while [[ -n "$(pgrep -f gate 2>/dev/null)" ]]; do echo waiting; sleep 5; done',
        "while [ $(ps aux | grep gate | wc -l) -ne 0 ]; do sleep 5; done",
        "while sleep 5; do if pgrep -f gate; then echo on; else break; fi; done",
        "while pgrep -af gate.py; do sleep 5; done &",
        "while [ $(pgrep -c -f 'rustc --crate') -gt 0 ]; do sleep 1; done",
        'until [ "$(pgrep -fc gate)" -eq 0 ]; do sleep 1; done',
        "while true; do pgrep -f gate || break; sleep 5; done",
        'while :; do n=$(pgrep -f gate); if [ -z "$n" ]; then break; fi; sleep 5; done',
        'job=gate.py; while pgrep -f "$job"; do sleep 5; done',
        "nohup bash -c 'while pgrep -f \"gate.*all\"; do sleep 5; done' &",
        "while ps aux | grep -q gate; do sleep 5; done",
        "until ! ps -ef | grep gate > /dev/null; do sleep 5; done",
        "cargo build & while pgrep -f '[c]argo build'; do sleep 5; done",
    ],
)
def test_a_waiter_that_finds_itself_is_blocked(command):
    for call in (Shell(command), Shell(command, timeout=600), Shell(command, background=True)):
        assert Run().call(call).shape == "self-matching-waiter"


@pytest.mark.parametrize(
    "command",
    [
        "while pgrep -x rustc; do sleep 5; done",
        "while pgrep rustc; do sleep 5; done",
        "while pgrep -f '^cargo '; do sleep 5; done",
        "while pgrep -f '[c]argo build'; do sleep 5; done",
        "while pgrep -A -f cargo; do sleep 5; done",
        "while pgrep -f cargo | grep -v $$; do sleep 5; done",
        "while [ $(pgrep -cf cargo) -gt 1 ]; do sleep 5; done",
        "while ps aux | grep cargo | grep -v grep; do sleep 5; done",
        "while ps aux | grep '[c]argo'; do sleep 5; done",
        "while ps -e | grep cargo; do sleep 5; done",
        "while ps -p 41 | grep 41; do sleep 5; done",
        "until pgrep -f server; do sleep 1; done",
        "until [ -f done ]; do pgrep -f cargo; sleep 5; done",
        "while true; do pgrep -f cargo; [ -f done ] && break; sleep 5; done",
        "for n in 1 2 3; do pgrep -f cargo; sleep 5; done",
        "pgrep -f cargo",
        "until grep -q ready log || ! pgrep -f server > /dev/null; do sleep 1; done",
        "while pgrep -f server && [ ! -e ready ]; do sleep 1; done",
        "while pgrep -f server; do grep -q ready log && break; sleep 1; done",
        "while pgrep -f server; do (( ++n > 30 )) && exit 1; sleep 1; done",
        "while pgrep -f server && (( n++ < 30 )); do sleep 1; done",
        "check() { [ -e ready ] && exit; }; while pgrep -f server; do check; sleep 1; done",
        "set -e; while pgrep -f server; do curl -f localhost; sleep 1; done",
        "while true; do pgrep -f server && break; sleep 1; done",
        "while true; do if ! pgrep -f server || [ -e ready ]; then break; fi; sleep 1; done",
        'until [ -n "$(pgrep -f server)" ]; do sleep 1; done',
        'while [ "$(pgrep -fc worker)" -ge "$limit" ]; do sleep 1; done',
        "while pgrep -u postgres -f vacuum; do sleep 1; done",
        "while ps aux | grep cargo | awk '$3 > 50' | grep -q .; do sleep 1; done",
        "pgrep -f worker | while read pid; do echo $pid; done",
        "for pid in $(pgrep -f worker); do echo $pid; sleep 1; done",
        "while read pid; do echo $pid; done < <(pgrep -f worker)",
        "cat > wait.sh <<'EOF'\nwhile pgrep -f cargo; do sleep 5; done\nEOF",
        "while pgrep -f '(a+)+b'; do sleep 5; done # " + "a" * 80,
    ],
)
def test_a_sound_waiter_passes(command):
    assert Run().call(command) is None


@pytest.mark.parametrize(
    "command",
    [
        "timeout 60 bash -c 'while pgrep -f cargo; do sleep 5; done'",
        "./train & (while pgrep -f train; do nvidia-smi >> gpu.log; sleep 60; done) &",
    ],
)
def test_an_endless_loop_that_holds_nothing_up_for_good_only_gets_a_remark(command):
    assert Run().call(command).action == "remark"


def test_where_the_harness_hides_the_command_only_what_still_matches_is_blocked():
    def blocked(command):
        return Run(agent=Agent(hides_commands=True)).call(command) is not None

    assert not blocked("while pgrep -f gate; do sleep 5; done")
    assert blocked("bash -c 'while pgrep -f gate; do sleep 5; done'")
    assert blocked("while ps aux | grep gate; do sleep 5; done")


@pytest.mark.parametrize(
    ("command", "explained"),
    [
        ("pkill -f server.py; ls", True),
        ("sudo pkill -9 -f server.py && ./start", True),
        ("kill -9 $(pgrep -f server.py); ls", True),
        ("pgrep -f server.py | xargs kill; ls", True),
        ("pkill -f server.py || true", False),
        ("ls; pgrep -f server.py | xargs kill", False),
        ("pkill -0 -f server.py; ./crashes", False),
        ("pkill server; ls", False),
        ("pkill -f '[s]erver.py'; ls", False),
        ("pgrep -f server.py; kill 41", False),
    ],
)
def test_a_kill_runs_as_written_and_is_explained_if_it_lost_the_rest(command, explained):
    assert Session().before_call("1", Shell(command)) is None
    decision = Run().call(command, Result("", True, 143))
    assert (decision and decision.action) == ("remark" if explained else None)


@pytest.mark.parametrize(
    ("status", "died"), [(0, False), (127, False), (144, True), (-15, True), (None, True)]
)
def test_pkill_is_explained_only_where_the_shell_died(tmp_path, status, died):
    run = Run(agent=Agent(home=tmp_path))
    assert (run.call("pkill -f server; ls", Result("", bool(status), status)) is not None) == died


def test_where_the_platform_hides_processes_the_guards_of_commands_do_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.platform", "darwin")
    run = Run(agent=Agent(home=tmp_path))
    assert run.call("while pgrep -f gate; do sleep 5; done") is None
    assert run.call("pkill -f server; ls") is None
    run.session.before_call("hangs", Shell("tail -f /dev/null"))
    assert (run.session.deadline(), run.session.system_note) == (None, "")


WORDS = """while until do done ! ; | && & $( ) ' " [ ] pgrep pkill ps grep -f -v -c x sleep 5 bash break true
cat sed -n 1,5p head tail -3 +0 awk NR>1 cd > <<E \\ = sudo timeout \ud800 \0"""


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*WORDS.split(), "\n"]), max_size=16))
def test_no_command_makes_a_guard_raise(words):
    decision = Run().call(" ".join(words), "a\nb\n")
    assert decision is None or decision.guard in ("waiter-guard", "pkill-guard")


def test_a_deeply_nested_command_is_let_through():
    assert Run().call("( " * 5000 + "pgrep -f x; sleep 1" + " )" * 5000) is None
