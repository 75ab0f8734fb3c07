"""Installing one release of a harness from npm."""

from pathlib import Path

from snagbench import installs


def npm_release(name: str, package: str, version: str, lock: Path, *, peers: bool = True) -> Path:
    """Install one release, and return its folder.

    `lock` is where this release's lock would be. Only the releases with committed outcomes have one.
    """
    return installs.npm(name, {package: version}, lock if lock.is_file() else None, peers=peers)
