"""The time that the guards add to a call, early and late in a long run.

    python benchmarks/guard_cost.py [guards] [pi] [claude-code] [--calls 5000] [--sample 150]

`guards` times the guards alone, on varied calls with no compaction, so anything that grows in them shows.

On a harness, one run for each arm is alive at once. They take turns call by call, so a change in the machine's
speed falls on all of them, and the figure is the median difference between equal calls. A call lasts from the
fake's reply to the next request. Between the early and the late sample come quick calls, many to a reply, and
compactions as in any long run. Without those, the harness's cost of a long conversation would bury the guards'.
"""

import argparse
import random
import statistics
import tempfile
import threading
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from msgspec.structs import replace

from snagbench import sandboxes
from snagbench.guards import protocol
from snagbench.guards.service import Service
from snagbench.guards.settings import NAMES, Settings
from snagbench.harness import ToolUse
from snagbench.harnesses import registry
from snagbench.history import Ended, SideRequest, only
from snagbench.script import Scenario, ScriptedCall, ScriptedTurn, turns_in
from snagbench.trial.prepared import PreparedTrial
from snagbench.trial.spec import Mitigation
from snagbench.verdicts.judge import judge
from snagbench.vocabulary import Call, Edit, Read, Result, Shell, Turn, Write
from snagbench.wire import Message

BATCH = 50
BATCHES_TO_A_COMPACTION = 10
WARM_UP = 20

# Claude Code's hooks as they are installed, with a server that answers without looking.
IDLE_SERVER = """
import json, sys
about = {"name": "idle", "version": "1"}
results = {
    "initialize": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": about},
    "tools/list": {"tools": []},
    "tools/call": {"content": [{"type": "text", "text": "{}"}]},
}
for request in map(json.loads, sys.stdin):
    if "id" in request:
        known = request["method"] in results
        reply = {"result": results[request["method"]]} if known else {"error": {"code": -32601, "message": ""}}
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}), flush=True)
"""
IDLE_HOOKS = {"claude-code": {".local/share/snagbench/hooks/claude_code/start.py": IDLE_SERVER}}


def varied(count: int) -> Iterator[tuple[Call, Result]]:
    chance = random.Random(0)
    for number in range(count):
        path, first = f"src/part{chance.randrange(200)}.py", chance.randrange(1, 900)
        code = "".join(f"value_{line} = compute({line}, {path!r})\n" for line in range(first, first + 80))
        yield chance.choice(
            [
                (Read(path, first, 80), Result(code)),
                (Shell(f"sed -n '{first},{first + 79}p' {path}"), Result(code)),
                (Shell(f"cd /app && grep -rn 'value_{number}' src | head -80"), Result(code)),
                (
                    Shell("python -m pytest -q 2>&1 | tail -80"),
                    Result(f"{code}{number} passed in 1.5s", True, 1),
                ),
                (Edit(path, f"value_{first}", f"value_{number}"), Result("Edited.")),
                (Write(f"notes/{number}.md", code), Result("Written.")),
            ]
        )


def guards_alone(scratch: Path, calls: int, sample: int) -> None:
    """An old and a new session take turns over the same last calls."""
    old, new = Service(Settings(), scratch), Service(Settings(), scratch)

    def seconds(service: Service, id: str, call: Call, result: Result) -> float:
        started = time.perf_counter()
        for event in (protocol.Replied(Turn()), protocol.Before(id, call), protocol.After(id, result)):
            assert not service.handle(event, started).decision
            service.deadline()
        return time.perf_counter() - started

    steps = [(str(number), *step) for number, step in enumerate(varied(calls))]
    for step in steps[:-sample]:
        seconds(old, *step)
    taken: dict[Service, list[float]] = {old: [], new: []}
    for number, step in enumerate(steps[-sample:]):
        # The second to be asked finds the command already parsed.
        for service in (old, new) if number % 2 else (new, old):
            taken[service].append(seconds(service, *step))
    early, late = (statistics.median(taken[service]) * 1000 for service in (new, old))
    print(
        f"the guards alone: {early:.2f} ms a call early, {late:.2f} ms by call {calls}: {late / early:.2f} x"
    )


class Turns:
    """Lets one arm work at a time."""

    def __init__(self, arms: list[str]) -> None:
        self._order = deque(arms)
        self._changed = threading.Condition()

    def give_way(self, arm: str) -> None:
        with self._changed:
            if self._order[0] == arm:
                self._order.rotate(-1)
            self._changed.notify_all()

    def wait(self, arm: str) -> None:
        with self._changed:
            self.give_way(arm)
            self._changed.wait_for(lambda: self._order[0] == arm)

    def leave(self, arm: str) -> None:
        with self._changed:
            self._order.remove(arm)
            self._changed.notify_all()


def long_run(calls: int, sample: int) -> Scenario:
    def singles(name: str) -> list[ScriptedTurn]:
        commands = [f"echo warm {name} {number}" for number in range(WARM_UP)]
        commands += [f"echo {name} {number}" for number in range(sample)]
        return [ScriptedTurn(calls=(ScriptedCall(Shell(command)),)) for command in commands]

    batches = max(calls - 2 * (WARM_UP + sample), 0) // BATCH
    filler = [
        ScriptedTurn(
            calls=tuple(ScriptedCall(Read("lines", batch * BATCH + each + 1, 1)) for each in range(BATCH)),
            context=0.99 if (batches - 1 - batch) % BATCHES_TO_A_COMPACTION == 0 else None,
        )
        for batch in range(batches)
    ]
    script = (*singles("early"), *filler, *singles("late"), ScriptedTurn(text="It is counted.", final=True))
    text = "".join(f"line {number}\n" for number in range(calls))
    return Scenario("long-run", "replay", "", "Count.", script, {"lines": text})


def play(name: str, arm: str, scenario: Scenario, folder: Path, turns: Turns) -> dict[str, float]:
    """Seconds for each shell command."""
    harness, taken = registry.harness(name), {}
    translate, read_result = harness.translate, harness.read_result

    def sending(call: Call) -> ToolUse:
        if isinstance(call, Shell):
            turns.wait(arm)
            taken[call.command] = -time.perf_counter()
        elif call == Read("lines", 1, 1):
            turns.give_way(arm)  # The calls between the samples aren't timed, so the arms make them at once.
        return translate(call)

    def hearing(call: Call, message: Message) -> Result:
        if isinstance(call, Shell) and taken[call.command] < 0:
            taken[call.command] += time.perf_counter()
        return read_result(call, message)

    try:
        folder.mkdir()
        prepared = PreparedTrial(scenario, harness, folder, Mitigation(), () if arm == "stock" else NAMES)
        sandbox = sandboxes.choose("bubblewrap")
        prepared.job(sandbox, folder)  # It may have to fill the start-up cache, with calls of its own.
        for path, text in IDLE_HOOKS[name].items() if arm == "idle hooks" else ():
            (folder / "home" / path).write_text(text)
        harness.translate, harness.read_result = sending, hearing  # type: ignore[method-assign]
        events = prepared.play(sandbox, seed=0)
    finally:
        turns.leave(arm)
    if arm == "idle hooks":  # The bench rightly complains that no guard ran.
        events[-1] = replace(only(Ended, events)[-1], broken="")
    verdict = judge(scenario, events)
    assert verdict.outcome == "finished", f"{name}, {arm}: {verdict.reason}"
    compacted = any(aside.purpose == "compaction" for aside in only(SideRequest, events))
    assert compacted or not any(line.context for line in turns_in(scenario.script)), f"{name} never compacted"
    return taken


def on_harness(name: str, scratch: Path, calls: int, sample: int) -> None:
    arms = ["stock", "guards", *(["idle hooks"] if name in IDLE_HOOKS else [])]
    scenario, turns = long_run(calls, sample), Turns(arms)
    with ThreadPoolExecutor(len(arms)) as pool:
        stock, *others = pool.map(lambda arm: play(name, arm, scenario, scratch / arm, turns), arms)
    for window in ("early", "late"):
        commands = [f"echo {window} {number}" for number in range(sample)]
        base = statistics.median(stock[command] for command in commands) * 1000
        for arm, taken in zip(arms[1:], others, strict=True):
            more = sorted((taken[command] - stock[command]) * 1000 for command in commands)
            # The ranks that hold the true median 19 times in 20.
            added, reach = statistics.median(more), min(round(sample**0.5), (sample - 1) // 2)
            print(
                f"{name}, {window}, {arm}: {added:+.1f} ms on {base:.1f} ms, {1 + added / base:.2f} x "
                f"({more[sample // 2 - reach]:+.1f} to {more[sample // 2 + reach]:+.1f} ms)"
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", default=["guards", "pi", "claude-code"])
    parser.add_argument("--calls", type=int, default=5000, help="the length of the run; 500 for a short one")
    parser.add_argument("--sample", type=int, default=150, help="calls timed at each end")
    given = parser.parse_args()
    for part in given.parts:
        with tempfile.TemporaryDirectory(dir="/tmp") as temporary:
            if part == "guards":
                guards_alone(Path(temporary), given.calls, given.sample)
            else:
                on_harness(part, Path(temporary), given.calls, given.sample)
