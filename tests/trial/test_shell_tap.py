import asyncio

import pytest

from snagbench.support.clock import Clock
from snagbench.trial.shell_tap import ShellTap
from snagbench.trial.shells import TAP_MARK, Awaited, Shells
from snagbench.vocabulary import Result


@pytest.fixture
def report(tmp_path, monkeypatch):
    """Report a script to a tap, as a shell does, and return the answer."""
    monkeypatch.chdir(tmp_path)

    async def send(script, recorded, command_in):
        shells = Shells(command_in, by_script=True)
        shells.awaited.append(Awaited("make all", recorded, lambda: None))
        async with ShellTap(Clock(), shells).listening("tap"):
            reader, writer = await asyncio.open_unix_connection("tap")
            writer.write(TAP_MARK + b"7 %s\0" % script.encode())
            answer = await reader.read()
            writer.close()
        return answer

    return lambda script, recorded=None, command_in=str: asyncio.run(send(script, recorded, command_in))


def test_only_the_models_command_is_claimed(report):
    assert [report("make all"), report("git status")] == [b"run\n", b"pass\n"]


def test_a_replayed_command_is_given_its_recorded_result(report):
    assert report("make all", Result("é\n", exit_code=2)) == "replay 2 3 0\né\n".encode()


def test_what_a_mitigation_put_round_a_replayed_command_still_runs(report):
    assert report("make all | head -1", Result("ok")) == b"replay 0 2 28\nokbash $_recording 0 | head -1"


def test_an_adapters_mistake_is_raised_and_not_taken_for_a_blocked_call(report):
    with pytest.raises(KeyError):
        report("make all", command_in={}.__getitem__)
