import json
import shutil

import pytest
from gate.gate_kit import STUCK, example, lose_the_blocker, outcomes, result, run

from snagbench import installs
from snagbench.harnesses import versions
from snagbench.trial import results

PACKAGE = "@earendil-works/pi-coding-agent"
# A small package stands in, since the latest pi is a large download that no lock pins.
TINY = """
from snagbench import installs
from snagbench.harness_adapters.pi.adapter import Pi
from snagbench.sandboxes.job import Mount


class Tiny(Pi):
    def install(self, needs=frozenset()):
        return [Mount(installs.npm("tiny", {"is-number": self.version}), "/opt/tiny")]
"""


@pytest.mark.harness
def test_a_lost_blocker_fails_against_results_until_it_is_accepted(tmp_path):
    project = example(tmp_path, [STUCK])
    run(project, "snagbench", "run", "--json", "old.json")
    shutil.rmtree(project / ".snagbench")
    assert "gate passed" in run(project, "snagbench", "gate", "--against", "old.json")
    assert "bash" in results.read(project / "old.json")[0].tools

    lose_the_blocker(project)
    output = run(project, "snagbench", "gate", "--against", "old.json", "--markdown", "gate.md", status=1)
    assert "stuck-migration  custom  recovered -> missed" in output
    assert "| `stuck-migration` | custom | recovered -> missed |" in (project / "gate.md").read_text()

    run(project, "snagbench", "run", status=1)
    run(project, "snagbench", "accept")
    run(project, "snagbench", "run")
    assert "2 of 2 trials unchanged: 2 missed" in run(project, "snagbench", "gate")


@pytest.mark.harness
def test_a_harness_dropped_from_the_settings_vanishes_unless_one_is_named(tmp_path):
    project = example(tmp_path, [STUCK])
    both = [result("stuck-migration", "recovered", harness=name) for name in ("pi", "codex")]
    results.write(project / "snagbench-baseline.json", both)
    assert "1 vanished" in run(project, "snagbench", "gate", status=1)
    assert "gate passed" in run(project, "snagbench", "gate", "--harness", "pi")


@pytest.mark.harness
@pytest.mark.release
def test_the_old_side_can_have_its_own_version_and_extension(tmp_path):
    project = example(tmp_path, [STUCK])
    shutil.copy(project / "extension/loop-blocker.js", project / "old.js")
    lose_the_blocker(project)
    sides = ["--against", "pi@0.80.2", "--against-extension", "old.js", "--against-json", "old.json"]
    output = run(project, "snagbench", "gate", "--harness", "pi@1.11.0", *sides, status=1)
    assert "pi 1.11.0 against pi 0.80.2" in output
    assert outcomes(project / "old.json") == [
        ("stuck-migration", "custom", "recovered"),
        ("stuck-migration", "stock", "missed"),
    ]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "no baseline yet"),
        (["--against", "absent.json"], "absent.json"),
        (["--against", "empty.json"], "holds no trial of pi"),
        (["--against", "codex@1.0.0"], "the same harness"),
        (["--against", "./no/build"], "no such file"),
        (["--against", "old.json", "--json", "./old.json"], "would be overwritten"),
        (["--against", "old.json", "--against-extension", "old.json"], "needs a version"),
        (["--against", "old.json", "--harness", "pi@1.0.0", "--harness", "pi@2.0.0"], "two versions"),
        (["--against", "old.json", "--guards", "none", "--ablate"], "ablation needs"),
        (["--against", "old.json", "--sandbox", "dokcer"], "did you mean 'docker'"),
        (["--against", "old.json", "--guards-config", "old.json"], "old.json"),
        (["--against", "old.json", "nothing"], "holds no scenario"),
    ],
)
def test_bad_usage_is_refused_before_any_trial(tmp_path, words, message):
    results.write(tmp_path / "empty.json", [])
    results.write(tmp_path / "old.json", [result("a", "missed")])
    (tmp_path / "nothing").mkdir()
    earlier = [tmp_path / "earlier.json", tmp_path / "earlier.md"]
    for file in earlier:
        file.write_text("kept")
    outputs = ["--json", earlier[0], "--markdown", earlier[1]]
    assert message in run(tmp_path, "snagbench", "gate", "dangling-preamble", *outputs, *words, status=2)
    assert [file.read_text() for file in earlier] == ["kept", "kept"]
    assert not (tmp_path / ".snagbench").exists()


@pytest.mark.harness
def test_latest_is_pinned_to_what_the_registry_calls_so(tmp_path):
    (tmp_path / "tiny.py").write_text(TINY)
    pinned = versions.pin(f"{tmp_path}/tiny.py@latest", tmp_path)
    assert pinned == f"{tmp_path}/tiny.py@{installs.npm_latest('is-number')}"


@pytest.mark.harness
def test_a_local_build_is_recorded_by_its_version_and_content(tmp_path):
    def build(name, code):
        (tmp_path / name).mkdir()
        (tmp_path / name / "package.json").write_text(json.dumps({"name": PACKAGE, "version": "9.9.9"}))
        (tmp_path / name / "index.js").write_text(code)
        return versions.recorded(versions.pin(f"pi@./{name}", tmp_path))

    first, moved, edited = build("a", "1"), build("b", "1"), build("c", "2")
    assert first.startswith("9.9.9+local.")
    assert first == moved != edited
