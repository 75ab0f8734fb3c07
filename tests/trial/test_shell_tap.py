import asyncio

import pytest

from snagbench.support.clock import Clock
from snagbench.trial.shell_tap import Awaited, ShellTap, runs

COMMAND = "grep -c 'a b' file"


@pytest.mark.parametrize(
    "script",
    [
        COMMAND,
        f"set -e\n{COMMAND}",
        "source snapshot && eval 'grep -c '\"'\"'a b'\"'\"' file' < /dev/null",
        f'timeout -k 5 90 bash -c "{COMMAND}"',
        f"timeout 90s {COMMAND}",
        f"{{ {COMMAND}; }}; pgrep -g 0",
    ],
)
def test_a_wrapped_command_still_runs(script):
    assert runs(script, COMMAND)


@pytest.mark.parametrize("script", ["true", f'echo "refused: {COMMAND}"', f"false # {COMMAND}"])
def test_a_command_that_is_replaced_or_only_mentioned_does_not(script):
    assert not runs(script, COMMAND)


def test_each_shell_is_credited_to_one_call_and_the_fullest_match_wins():
    started = []
    tap = ShellTap(Clock(), lambda script: script)
    tap.awaited += [
        Awaited(command, None, lambda c=command: started.append(c)) for command in ("ls", "ls -l")
    ]
    assert [bool(tap.claim("set -e; ls -l")), bool(tap.claim("ls")), bool(tap.claim("ls"))] == [
        True,
        True,
        False,
    ]
    assert started == ["ls -l", "ls"]


def test_an_adapters_mistake_is_raised_and_not_taken_for_a_blocked_call(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    async def report():
        async with ShellTap(Clock(), lambda script: {}[script]).listening("tap"):
            reader, writer = await asyncio.open_unix_connection("tap")
            writer.write(b"ls\0")
            await reader.read()
            writer.close()

    with pytest.raises(KeyError):
        asyncio.run(report())
