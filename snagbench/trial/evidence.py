"""Where a run's evidence goes, and how long it stays."""

import os
import re
import shutil
import stat
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from snagbench.errors import BenchError
from snagbench.support.run_files import PLAN_FILE, RUN_MARK, UNMASKED_MARK

KEPT_RUNS = 10


def runs_folder(base: Path) -> Path:
    return Path(os.environ.get("SNAGBENCH_EVIDENCE") or base / ".snagbench").absolute() / "runs"


@contextmanager
def new_run(base: Path) -> Iterator[Path]:
    """A fresh folder for one run, which no other run will prune while this one goes on."""
    runs = runs_folder(base)
    try:
        runs.mkdir(parents=True, exist_ok=True)
        if not (runs / ".gitignore").exists():
            (runs / ".gitignore").write_text("*\n")
        prune(runs, KEPT_RUNS)  # A run that was killed never got to.
        folder = Path(tempfile.mkdtemp(prefix=time.strftime("%Y%m%d-%H%M%S-"), dir=runs))
        lock = FileLock(folder / f"{RUN_MARK}.lock")
        lock.acquire()
        (folder / RUN_MARK).touch()
    except OSError as error:
        raise BenchError(f"can't keep evidence in {runs}: {error.strerror}; set SNAGBENCH_EVIDENCE") from None
    try:
        yield folder
    finally:
        with suppress(OSError):
            _remove_unmasked(folder)
        # A pytest run that selected no trial must not push out the evidence of those that did.
        if all(path.name.startswith(RUN_MARK) for path in folder.glob("*")):
            shutil.rmtree(folder, ignore_errors=True)
        else:
            prune(runs, KEPT_RUNS)
        lock.release()


def last_results(base: Path) -> Path | None:
    files = runs_folder(base).glob("*/results.json")
    return max(files, key=lambda path: path.stat().st_mtime_ns, default=None)


def prune(runs: Path, keep: int) -> None:
    """Remove all but the newest runs. And remove any secrets that a killed run left behind.

    A folder without our mark isn't ours, and a locked one is in use.
    """
    marks = []
    for mark in runs.glob(f"*/{RUN_MARK}"):
        with suppress(OSError):  # Another run may be pruning too.
            if not mark.parent.is_symlink():
                marks.append((mark.stat().st_mtime_ns, mark))
    for age, (_, mark) in enumerate(sorted(marks, reverse=True)):
        with suppress(Timeout, OSError):
            run = mark.parent
            if age >= keep or (run / PLAN_FILE).exists() or any(run.glob(f"*/{UNMASKED_MARK}")):
                with FileLock(f"{mark}.lock", timeout=0):
                    _remove_unmasked(run)
                    if age >= keep:
                        remove(run)


def _remove_unmasked(run: Path) -> None:
    """Remove the folder of each trial that was killed before it could be masked, and the plan."""
    (run / PLAN_FILE).unlink(missing_ok=True)
    for mark in run.glob(f"*/{UNMASKED_MARK}"):
        remove(mark.parent)


def remove(run: Path) -> None:
    """Remove a run's or a trial's folder. Its mark goes last, so that a removal that is cut short is taken up again."""
    for parent, folders, _ in os.walk(run):
        for folder in (Path(parent, name) for name in folders):
            if not folder.is_symlink() and not os.access(folder, os.R_OK | os.W_OK | os.X_OK):
                folder.chmod(stat.S_IRWXU)  # A scenario may have closed it.
    for path in run.iterdir():
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
    shutil.rmtree(run)


def trial_folder(run: Path, label: str) -> Path:
    name = re.sub(r"[^\w.@-]+", ".", label).strip(".")[:200]
    for attempt in range(1, 10_000):
        folder = run / (name if attempt == 1 else f"{name}.{attempt}")
        with suppress(FileExistsError):
            folder.mkdir(parents=True)
            return folder
    raise BenchError(f"too many trials named {label} in {run}")
