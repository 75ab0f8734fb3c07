"""Noticing a full disk. Programs fail on one in every way, and some don't say so."""

import os
from pathlib import Path

from snagbench.errors import BenchError

LEAST_BYTES = 16 << 20
LEAST_FILES = 16


def check_room(folder: Path, variable: str = "SNAGBENCH_EVIDENCE") -> None:
    disk = os.statvfs(folder)
    # A file system with no fixed number of inodes reports that it has none at all.
    if disk.f_bavail * disk.f_frsize < LEAST_BYTES or (disk.f_files and disk.f_favail < LEAST_FILES):
        raise BenchError(f"the disk that holds {folder} is full; free some space, or set {variable}")
