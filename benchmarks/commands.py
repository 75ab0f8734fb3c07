"""CPU time of each command but `run`, on an input and on one ten times as large, beside an empty Python.

    python benchmarks/commands.py [WORD ...]

With words, only the rows that hold one of them are timed. The inputs are made from the built-in scenarios.
`guards` and `clean` get a home and a cache of their own, and no command is shown a Docker engine.
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from autopsy import write_replays, write_turns

from snagbench import history
from snagbench.catalogue import selection
from snagbench.replays.importing import played
from snagbench.transcripts import Exchange
from snagbench.trial import results

FILL_CACHE = """
import sys
from snagbench.installs import cache
for number in range(int(sys.argv[1])):
    cache.cached(f"made{number}", 0, lambda folder, _: [(folder / str(n)).touch() for n in range(200)])
"""


class Row(NamedTuple):
    command: str
    """`{}` stands for the input."""
    make: Callable[[Path, int], object] | None = None
    size: int = 0
    unit: str = ""
    status: int = 0
    private: bool = False
    """Whether it changes the home or the cache."""


def scenarios(folder, count):
    folder.mkdir()
    (folder / "pyproject.toml").write_text('[tool.snagbench]\nscenarios = "."\n')
    sources = selection.select(["faults"])
    for number in range(count):
        (folder / f"s{number}.yaml").write_bytes(sources[number % len(sources)].path.read_bytes())


def looping_run(path, turns):
    """Half of it is work, and the rest goes round two calls."""
    work = [(f"./check part{number}", f"part {number}: ok\n" * 50) for number in range(turns // 2)]
    loop = [("make all", "no rule"), ("grep -c flag help", "1")] * (turns // 4)
    write_turns(path, [("Next.", [("bash", {"command": call}, output)]) for call, output in work + loop])


def transcripts(folder, count):
    """Ten different runs, so that ten times the files are ten times the work."""
    write_replays(folder, selection.select(["passing"])[:100:10] * (count // 10))


@cache
def evidence(folder):
    for entry in selection.select(["passing"])[:100:10]:
        (folder / entry.name).mkdir(parents=True)
        entries = played(selection.load(entry.path, 0))
        with history.recording(folder / entry.name) as recorder:
            for at, each in enumerate(each for each in entries if isinstance(each, Exchange)):
                recorder.add(history.Answered(at, history.ROOT, each.turn))
                for result in each.results:
                    recorder.add(history.Returned(at, history.ROOT, 0, result))
    return sorted(folder.iterdir())


def results_file(path, count):
    folders = evidence(path.parent / "evidence")
    same = {"kind": "replay", "harness": "pi", "harness_version": "1.0.0", "arm": "guarded", "guards": ()}
    same |= {"sandbox": "bubblewrap", "seed": 0, "outcome": "finished", "expected": ("finished",)}
    trials = [
        results.TrialResult(scenario=f"s{n}", reason="", evidence=str(folders[n % len(folders)]), **same)
        for n in range(count)
    ]
    results.write(path, trials)


def installs(path, count):
    cpu_seconds(["-c", FILL_CACHE, str(count)], path.parent, private=True)


ROWS = [
    Row("snagbench --help"),
    Row("snagbench list"),
    Row("snagbench list {}", scenarios, 100, "scenarios"),
    Row("pytest --collect-only -q {}", scenarios, 100, "scenarios"),
    Row("snagbench autopsy {}", looping_run, 400, "turns"),
    Row("snagbench autopsy {} --scenario {}.yaml", looping_run, 400, "turns"),
    Row("snagbench autopsy {} --set loop-guard.calls=3", looping_run, 400, "turns"),
    Row("snagbench autopsy {}", transcripts, 10, "transcripts"),
    Row("snagbench import {} --into {}.replays", transcripts, 10, "transcripts"),
    Row("snagbench report {}", results_file, 200, "trials"),
    Row("snagbench report {} --markdown {}.md", results_file, 200, "trials"),
    Row("snagbench accept {} --baseline {}.baseline", results_file, 200, "trials"),
    # pi doesn't support this twin, so no trial's cost is counted. Every old trial is listed, as vanished.
    Row("snagbench gate waiting-on-background-job --against {}", results_file, 200, "trials", status=1),
    Row("snagbench schema"),
    Row("snagbench doctor"),
    Row("snagbench guards install pi", private=True),
    Row("snagbench guards uninstall pi", private=True),
    Row("snagbench clean", installs, 3, "installs", private=True),
]


def cpu_seconds(arguments, scratch, status=0, private=False):
    """Of one Python process and its children."""
    ours = {"PATH": os.environ["PATH"], "HOME": scratch / "home", "SNAGBENCH_CACHE": scratch / "cache"}
    env = (ours if private else os.environ) | {"SNAGBENCH_EVIDENCE": scratch / "runs"}
    env |= {"SNAGBENCH_SANDBOX": "bubblewrap", "DOCKER_HOST": f"unix://{scratch}/no-engine"}
    # An installed snagbench has its bytecode, whatever this environment says about writing any.
    env |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": scratch.parent / "bytecode"}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run([sys.executable, *arguments], cwd=scratch, env=env, capture_output=True, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode != status:
        sys.exit(f"{' '.join(arguments)} exited {done.returncode}\n{done.stdout[-2000:]}{done.stderr}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def time_row(row, size, scratch):
    path = scratch / f"{row.unit}-{size}"
    if row.make and not path.exists():
        row.make(path, size)
    return cpu_seconds(
        ["-m", *row.command.replace("{}", path.name).split()], scratch, row.status, row.private
    )


def main(words):
    rows = [row for row in ROWS if not words or any(word in row.command for word in words)]
    with tempfile.TemporaryDirectory() as folder:
        warm_up, scratch = Path(folder, "warm-up"), Path(folder, "timed")
        warm_up.mkdir()
        scratch.mkdir()
        for row in rows:
            time_row(row, min(row.size, 10), warm_up)
        python = statistics.median(cpu_seconds(["-c", "pass"], scratch) for _ in range(9))
        print(f"an empty Python: {python:.3f} s")
        for row in rows:
            cells = []
            for size in (row.size, row.size * 10) if row.make else (0,):
                took = time_row(row, size, scratch)
                cells.append(f"{size:,} {row.unit}: " * bool(size) + f"{took / python:.0f} x ({took:.2f} s)")
            print(f"{row.command.replace('{}', 'IN'):58}{'; '.join(cells)}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
