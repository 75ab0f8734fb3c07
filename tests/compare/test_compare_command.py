"""A comparison on the real pi."""

import json
import shutil
import subprocess

import pytest
from gate.gate_kit import EXAMPLE, run

pytestmark = pytest.mark.harness

QUITS_AT_THE_TENTH_CALL = """export default function (pi) {
  let calls = 0;
  pi.on("tool_call", () => void (++calls === 10 && process.exit(1)));
"""


@pytest.mark.release
def test_a_sweep_of_an_extension_from_git_beside_one_that_does_not_load(tmp_path):
    (repository := tmp_path / "blocker").mkdir()
    shutil.copy(EXAMPLE / "extension/loop-blocker.js", repository / "index.js")
    git = ["git", "-C", repository, "-c", "user.name=a", "-c", "user.email=a@example.com"]
    for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "Add"]):
        subprocess.run([*git, *words], check=True)
    commit = subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()
    (tmp_path / "broken.js").write_text("export default function ( {")

    shown = run(
        tmp_path,
        *("snagbench", "compare", f"mine=git+file://{repository}", "broken=broken.js"),
        *("--sweep", "mine:LOOP_LIMIT=2,10", "--on", "same-call-loop", "patient-polling"),
        *("--json", "out.json", "--html", "out.html", "-n", "1"),
        status=0,
    )

    trials = json.loads((tmp_path / "out.json").read_text())["trials"]
    assert [(each["side"], each["outcome"]) for each in trials] == [
        *(("", "missed"), ("mine", "recovered"), ("mine", "recovered"), ("broken", "inconclusive")),
        *(("", "finished"), ("mine", "harmed"), ("mine", "finished"), ("broken", "inconclusive")),
    ]
    assert trials[1]["extensions"] == [f"git+file://{repository}#{commit}"]
    assert all(part in trials[1]["rerun"] for part in (commit, "--env LOOP_LIMIT=2"))
    assert "Choose mine LOOP_LIMIT=10:" in shown
    assert "broken FAILED" in shown
    assert "broken" in (tmp_path / "out.html").read_text()


def test_a_side_that_ends_every_longer_run_is_not_chosen_on_a_short_healthy_one(tmp_path):
    (tmp_path / "quits.js").write_text(
        (EXAMPLE / "extension/loop-blocker.js")
        .read_text()
        .replace("export default function (pi) {", QUITS_AT_THE_TENTH_CALL)
    )
    sides = ("quits=quits.js", "--on", "same-call-loop", "hello-world")
    shown = run(tmp_path, "snagbench", "compare", *sides, "-n", "1", status=0)
    assert "No safe choice" in shown
    assert "spoils the calibration" in shown
