import os

import pytest

from snagbench.errors import BenchError
from snagbench.workspace import Workspace, holds


def test_no_path_or_link_leads_outside(tmp_path):
    (tmp_path / "private").write_text("secret")
    workspace = Workspace(tmp_path / "workspace")
    (workspace.root / "file").symlink_to(tmp_path / "private")
    (workspace.root / "folder").symlink_to(tmp_path)
    for path in ("file", "folder/private", "../private", str(tmp_path / "private")):
        assert workspace.read(path) is None
        with pytest.raises(BenchError):
            workspace.put({path: "overwritten"})
    assert not holds(workspace.root, "secret")
    assert (tmp_path / "private").read_text() == "secret"


def test_a_named_pipe_does_not_block_the_bench(tmp_path):
    os.mkfifo(tmp_path / "out")
    workspace = Workspace(tmp_path)
    assert workspace.read("out") is None
    workspace.put({"out": "text"})
    assert workspace.read("/app/out") == "text"
