"""`command-timeout` over real processes that these tests start, on a clock that the tests move."""

import os
import shlex
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from snagbench.guards.analysis import platforms, procfs, progress
from snagbench.guards.analysis.processes import Table
from snagbench.guards.analysis.waits import declared
from snagbench.guards.base import Agent
from snagbench.guards.session import Session
from snagbench.guards.settings import parse
from snagbench.vocabulary import Result, Shell

IDLE, UNSEEN, CEILING = 15, 40, 70
LIMITS = {"idle_seconds": IDLE, "unseen_seconds": UNSEEN, "ceiling_seconds": CEILING}


def python(code):
    """A command that runs `code`, in which `ready()` tells the test that it has got as far as it will."""
    start = "import os, socket, threading, time; ready = lambda: open('ready', 'w').close(); "
    return shlex.join([sys.executable, "-S", "-c", start + code])


BLOCK = "ready(); threading.Event().wait()"
SPIN = "ready(); exec('while True: pass')"
NAP = "ready(); time.sleep(9999)"
DEADLOCK = python("import asyncio; ready(); asyncio.run(asyncio.Event().wait())")
SOCKETS = {
    "unix": (
        "s = socket.socket(socket.AF_UNIX); s.bind('door'); s.listen(); ready(); c = s.accept(); ",
        "s = socket.socket(socket.AF_UNIX); s.connect('door'); ready(); s.recv(1)",
    ),
    "tcp": (
        "s = socket.create_server(('127.0.0.1', 0)); open('port', 'w').write(str(s.getsockname()[1])); "
        "ready(); c = s.accept(); ",
        "s = socket.create_connection(('127.0.0.1', int(open('port').read()))); ready(); s.recv(1)",
    ),
    "lock": (
        "import fcntl; f = open('lock', 'w'); fcntl.flock(f, fcntl.LOCK_EX); ",
        "import fcntl; f = open('lock', 'w'); ready(); fcntl.flock(f, fcntl.LOCK_EX)",
    ),
    "pipe": (
        "os.mkfifo('pipe'); ready(); f = open('pipe', 'w'); ",
        "f = open('pipe'); ready(); f.read()",
    ),
}


pytestmark = pytest.mark.skipif(platforms.hides_timers(), reason="kernel.yama.ptrace_scope hides timers")


class Machine:
    def __init__(self, folder):
        self.folder, self.now, self.processes = folder, 0, []
        self.open()

    def open(self, **agent):
        agent = Agent(cwd=str(self.folder), home=self.folder, pid=os.getpid(), **agent)
        self.session = Session(parse({"command-timeout": LIMITS}), agent)

    def start(self, command):
        """Start a process, and wait until it has got going."""
        if "ready" not in command:
            command = f": > ready; {command}"
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = subprocess.Popen(["bash", "-c", command], cwd=self.folder, start_new_session=True, **pipes)
        self.processes.append(process)
        eventually((self.folder / "ready").exists)
        (self.folder / "ready").unlink()
        return process

    def call(self, command, *, started=True, **more):
        assert self.session.before_call("call", Shell(command, **more), self.now) is None
        return self.launch(command) if started else None

    def launch(self, command):
        self.shell = self.start(command)
        self.session.running["call"].pid = self.shell.pid
        return self.shell

    def run(self, seconds=200, each=lambda: None):
        """Move the clock on until the command is cut, and say which limit that was."""
        end = self.now + seconds
        while (due := self.session.deadline()) is not None and due <= end:
            self.settle()
            each()
            self.now = due
            if cuts := self.session.tick(due):
                return {"in sight": "idle", "no sign": "unseen", "still running": "ceiling"}[
                    next(
                        words for words in ("in sight", "no sign", "still running") if words in cuts[0].reason
                    )
                ]
        return None

    def settle(self):
        """Let the processes get to their next wait, unless one is there to spin."""

        def is_settled():
            with suppress(psutil.Error, OSError):
                every = Table(None).of_shells([each.pid for each in self.processes])
                calm = [each for each in every if "while True" not in " ".join(each.cmdline())]
                return not any(thread.running for each in calm for thread in procfs.threads(each.pid))

        time.sleep(0.02)
        eventually(is_settled)

    def finish(self):
        """See a cut through, and return what the model is told."""
        while self.shell.poll() is None and (due := self.session.deadline()) is not None:
            self.settle()
            self.session.tick(due)
        self.shell.wait(30)
        return self.session.after_call("call", Result("", failed=True), self.now)


def eventually(condition):
    for _ in range(2000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


@pytest.fixture
def machine(tmp_path):
    yield (machine := Machine(tmp_path))
    for process in Table(None).of_shells([each.pid for each in machine.processes]):
        with suppress(psutil.Error):
            process.kill()
    for process in machine.processes:
        with process:
            process.kill()


@pytest.mark.parametrize(
    ("command", "limit"),
    [
        (DEADLOCK, "idle"),
        (python(BLOCK) + " | tail -5", "idle"),
        ("cat", "idle"),
        ("tail -f /dev/null", "idle"),
        ("sleep infinity", "idle"),
        ("until grep -q done a.log; do sleep 3; done", "idle"),
        ("echo 'until [ -e x ]; do sleep 3; done' > wait.sh; : > ready; bash wait.sh", "idle"),
        (
            python(
                "import http.server as h; s = h.HTTPServer(('127.0.0.1', 0), None); ready(); s.serve_forever()"
            ),
            "idle",
        ),
        (f"trap : EXIT; {DEADLOCK}; :", "idle"),
        (python(NAP), "unseen"),
        (
            python(f"import signal; signal.signal(signal.SIGALRM, print); signal.alarm(999); {BLOCK}"),
            "unseen",
        ),
        (python("import asyncio; ready(); asyncio.run(asyncio.sleep(9999))"), "unseen"),
        (python("ready(); threading.Event().wait(9999)"), "unseen"),
        ("tail --pid=$PPID -f /dev/null", "unseen"),
        ("touch cron.log; tail -f cron.log | grep -m1 tick", "unseen"),
        ("touch cron.log; tail -f cron.log", "idle"),
        ("touch a.log; tail -f a.log | grep -m1 done", "idle"),
        (f"timeout {IDLE} {DEADLOCK}", "unseen"),
        ('until [ "$dots" = ... ]; do dots+=.; sleep 20; done', "unseen"),
        ("while kill -0 $PPID; do sleep 3; done", "unseen"),
        ("until [ -e x ]; do sleep 2m; done", "unseen"),
        (": > ready; until true; do sleep 3; done; md5sum /dev/zero 'while True'", "ceiling"),
        ("until [ -e x ] || (( ++n > 99 )); do sleep 3; done", "unseen"),
        ("until [ -e x ]; do echo waiting; sleep 3; done", "unseen"),
        ("for n in {1..99}; do [ -e x ] && break; sleep 3; done", "ceiling"),
        (python(SPIN), "ceiling"),
        (python(SPIN) + " & until [ -e never ]; do sleep 3; done", "ceiling"),
        (
            python("ready(); [(print(n, flush=True), time.sleep(0.005)) for n in range(99999)]") + " | tail",
            "ceiling",
        ),
    ],
)
def test_the_limit_depends_on_what_could_still_end_the_wait(machine, command, limit):
    machine.session.before_call("earlier", Shell("./job x > a.log &", background=True))
    machine.call(command)
    assert machine.run() == limit


@pytest.mark.parametrize(
    "command",
    [
        "sleep $((10 * 60))",
        "echo 'sleep 10m' > nap.sh; : > ready; bash nap.sh",
        f"timeout -k 5 600 {DEADLOCK} | cat",
        f"{DEADLOCK} --timeout=10m",
        f"wrapper() {{ {DEADLOCK}; }}; wrapper --wait-timeout 600",
    ],
)
def test_a_declared_bound_outlasts_every_limit(machine, command):
    machine.call(command)
    assert machine.run(CEILING + IDLE) is None


@pytest.mark.parametrize(
    ("line", "seconds"),
    [
        ("sleep 1m 30", 90),
        ("timeout -s 9 -k 5s 2h make", 7200),
        ("go test -timeout 1h30m", 5400),
        ("curl --max-time 300 x", 300),
        ("mocha --timeout=500ms", 0.5),
        ("docker run --timeout never 5", 0),
    ],
)
def test_bounds_are_read(line, seconds):
    program, *arguments = line.split()
    assert declared(program, arguments) == seconds


@pytest.mark.parametrize("channel", SOCKETS)
@pytest.mark.parametrize(("then", "limit"), [(SPIN, "ceiling"), (NAP, "unseen"), (BLOCK, "idle")])
def test_a_client_is_as_alive_as_its_peer_which_is_never_stopped(machine, channel, then, limit):
    server, client = SOCKETS[channel]
    peer = machine.start(python(server + (then.removeprefix("ready(); ") if "ready" in server else then)))
    machine.call(python(client))
    assert machine.run() == limit
    machine.finish()
    assert peer.poll() is None


@pytest.mark.parametrize("channel", ["unix", "tcp"])
def test_a_peer_that_cannot_be_seen_gets_the_long_limit(machine, channel):
    server, client = SOCKETS[channel]
    machine.start(python(server.replace("c = s.accept()", "threading.Event().wait()")))
    machine.call(python(client))
    assert machine.run() == "unseen"


@pytest.mark.parametrize(
    ("command", "limit"), [("until [ -e x ]; do sleep 3; done", "ceiling"), (DEADLOCK, "idle")]
)
def test_a_busy_job_counts_only_for_a_command_that_may_be_waiting_for_it(machine, command, limit):
    machine.start(python(SPIN))
    machine.call(command)
    assert machine.run() == limit


@pytest.mark.parametrize(
    ("earlier", "look", "limit"),
    [
        ("ls", "[ -e x ]", "unseen"),
        ("./job > job.log &", "[ -e signed.txt ]", "unseen"),
        ("./job > /dev/null & touch status", "grep -q done status 2> /dev/null", "unseen"),
        ("./job > job.log &", "grep -q done ./job.log", "idle"),
        ("./job &", '[ -f "FINISHED" ]', "idle"),
    ],
)
def test_a_poll_is_stuck_only_on_a_file_of_a_job_that_has_ended(machine, earlier, look, limit):
    (machine.folder / "job").write_text("for n in 1 2; do make; done && touch FINISHED")
    (machine.folder / "status").touch()
    machine.session.before_call("earlier", Shell(earlier, timeout=5))
    machine.call(f"until {look}; do sleep 3; done")
    assert machine.run() == limit


def test_a_step_of_a_poll_that_is_caught_as_it_ends_is_no_sign_of_life(machine, monkeypatch):
    machine.session.before_call("earlier", Shell("./job > job.log &", timeout=5))
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as step:
        ended = psutil.Process(step.pid)
    of_shells = Table.of_shells
    machine.call("until grep -q done job.log; do sleep 3; done")
    machine.settle()
    monkeypatch.setattr(machine, "settle", lambda: None)
    monkeypatch.setattr(
        Table, "of_shells", lambda table, shells: of_shells(table, shells) | ({ended} if shells else set())
    )
    assert machine.run() == "idle"


def test_nor_is_one_that_ends_while_it_is_looked_at(machine, monkeypatch):
    machine.session.before_call("earlier", Shell("./job > job.log &", timeout=5))
    machine.call("until grep -q done job.log; do sleep 3; done")
    steps, of_shells, ties = [], Table.of_shells, progress.Ties

    def ends_meanwhile(process, *rest):
        found = ties(process, *rest)
        steps[-1].communicate()
        return found

    machine.settle()
    monkeypatch.setattr(machine, "settle", lambda: None)
    monkeypatch.setattr(progress, "Ties", ends_meanwhile)
    monkeypatch.setattr(
        Table, "of_shells", lambda table, shells: of_shells(table, [*shells, steps[-1].pid] if shells else [])
    )
    assert machine.run(each=lambda: steps.append(subprocess.Popen(["cat"], stdin=subprocess.PIPE))) == "idle"


@pytest.mark.parametrize(("alias", "limit"), [("ugrep", "idle"), ("grep", "idle"), ("make", "unseen")])
def test_a_polls_step_may_be_the_harnesss_own_program_under_another_name(machine, alias, limit):
    (machine.folder / "harness").symlink_to(shutil.which("sleep"))
    poll = "until grep -q done job.log; do sleep 3; done"
    machine.session.before_call("earlier", Shell("./job > job.log &", timeout=5))
    machine.call(poll, started=False)
    machine.launch(f"while :; do (exec -a {alias} ./harness 999); done & {poll}")

    def steps():
        under = psutil.Process(machine.shell.pid).children(recursive=True)
        with suppress(psutil.Error):
            return {each for each in under if each.cmdline()[:1] == [alias]}

    def next_step():
        eventually(steps)
        (old,) = steps()
        old.kill()
        eventually(lambda: (steps() or {old}) != {old})
        machine.settle()

    assert machine.run(each=next_step) == limit


def test_a_client_of_the_harness_itself_gets_the_long_limit(machine):
    with socket.create_server(("127.0.0.1", 0)) as server:
        (machine.folder / "port").write_text(str(server.getsockname()[1]))
        machine.call(python(SOCKETS["tcp"][1]))
        with server.accept()[0]:
            assert machine.run() == "unseen"


def test_a_servers_short_timer_counts_while_it_has_a_client(machine):
    server, client = SOCKETS["tcp"]
    machine.start(python(server + "import select; [select.poll().poll(900) for _ in range(999)]"))
    machine.call(python(client))
    assert machine.run() == "unseen"


def test_a_file_that_grows_while_it_is_awaited_is_progress(machine):
    machine.call("until grep -q done log; do sleep 3; done")
    assert machine.run(each=lambda: (machine.folder / "log").write_text("." * int(machine.now))) == "ceiling"


SERVER = "import http.server as h; s = h.HTTPServer(('127.0.0.1', 0), None); "


@pytest.mark.parametrize(
    ("command", "limit"),
    [
        (python(SOCKETS["tcp"][0]), "unseen"),
        (python(SOCKETS["unix"][0]), "unseen"),
        (
            python("s = socket.socket(type=socket.SOCK_DGRAM); s.bind(('127.0.0.1', 0)); ready(); s.recv(1)"),
            "unseen",
        ),
        (python(SERVER + "ready(); s.handle_request()"), "unseen"),
        (python(SERVER + "on_callback = s.shutdown; ready(); s.serve_forever()"), "unseen"),
        ("touch hooks.py; " + python(SERVER + "import hooks; ready(); s.serve_forever()"), "unseen"),
        (python(SERVER + "ready(); s.serve_forever()") + " | grep -m1 POST", "unseen"),
        (python(SERVER + "ready(); threading.Event().wait()"), "idle"),
    ],
    ids=["tcp", "unix", "udp", "one request", "shuts down", "imports", "is read", "never accepts"],
)
def test_a_listener_that_a_client_could_end_gets_the_long_limit(machine, command, limit):
    machine.call(command)
    assert machine.run() == limit


@pytest.mark.parametrize(("attended", "limit"), [(True, "unseen"), (False, "idle")])
@pytest.mark.parametrize(
    "code",
    ["keys, terminal = os.openpty(); ready(); os.read(terminal, 1)", SERVER + "ready(); s.serve_forever()"],
    ids=["terminal", "browser"],
)
def test_a_person_may_yet_answer(machine, code, attended, limit):
    machine.open(attended=attended)
    machine.call(python(code))
    assert machine.run() == limit


@pytest.mark.parametrize(
    ("command", "limit"), [("cat; :", "idle"), (DEADLOCK, "unseen"), (python(NAP), "unseen")]
)
def test_where_system_calls_cannot_be_read_a_wait_that_may_have_a_timer_gets_the_long_limit(
    machine, monkeypatch, command, limit
):
    monkeypatch.setattr(procfs, "_SLEEPS", set())
    machine.call(command)
    assert machine.run() == limit


def test_time_at_a_permission_prompt_does_not_count(machine):
    machine.call(DEADLOCK, started=False)
    assert machine.run(CEILING + IDLE) is None
    allowed = machine.now
    machine.launch(DEADLOCK)
    assert machine.run() == "idle"
    assert machine.now - allowed >= IDLE


def test_a_call_with_its_own_timeout_is_left_alone(machine):
    machine.call(DEADLOCK, timeout=600)
    assert machine.run() is None


def test_a_cut_lets_programs_and_shells_clean_up_and_none_run_on(machine):
    program = python(
        "import signal; f = open('index.lock', 'w'); "
        f"signal.signal(signal.SIGTERM, lambda *_: (os.remove('index.lock'), os._exit(1))); {BLOCK}"
    )
    machine.call(f"trap ': > tidied' EXIT; ({program}; : > ran-on); : > ran-on")
    machine.run()
    told = machine.finish()
    assert {file.name for file in machine.folder.iterdir()} == {"tidied"}
    assert told.action == "amend" and "were sent SIGTERM" in told.reason and "index.lock" in told.reason


@pytest.mark.parametrize("line", ["{}", "trap '' TERM; {}; : > ran-on"])
def test_what_ignores_the_request_is_killed_and_the_model_is_told(machine, line):
    machine.call(line.format(python(f"import signal; signal.signal(15, signal.SIG_IGN); {BLOCK}")))
    machine.run()
    assert "no clean-up" in machine.finish().reason
    assert not (machine.folder / "ran-on").exists()


def test_a_cut_ends_orphans_too(machine):
    machine.call("(sleep inf & echo $! > a.pid); setsid sleep inf & echo $! > b.pid; : > ready; wait")
    orphans = [psutil.Process(int((machine.folder / name).read_text())) for name in ("a.pid", "b.pid")]
    machine.run()
    machine.finish()
    for orphan in orphans:
        with suppress(psutil.NoSuchProcess):
            assert orphan.status() == psutil.STATUS_ZOMBIE
