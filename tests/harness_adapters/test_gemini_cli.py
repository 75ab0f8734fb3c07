import pytest

from snagbench.harnesses import registry
from snagbench.vocabulary import Read, Result, Shell
from snagbench.wire import Message

harness = registry.harness("gemini-cli")


def read(call, text):
    return harness.read_result(call, Message("tool", text))


def test_a_commands_frame_comes_off_and_what_a_hook_added_stays():
    text = "<untrusted_context>\nOutput: a\nb\nExit Code: 2\nProcess Group PGID: 18\n</untrusted_context>\n\nStop."
    assert read(Shell("make"), text) == Result("a\nb\n\nStop.", failed=True, exit_code=2)


@pytest.mark.parametrize(("limit", "truncated"), [(2, False), (5, True), (None, True)])
def test_a_page_is_truncated_only_if_it_is_less_than_was_asked_for(limit, truncated):
    heading = (
        "\nIMPORTANT: The file content has been truncated.\nStatus: Showing lines 3-4 of 9 total lines.\n"
    )
    text = heading + "Action: Read on.\n\n--- FILE CONTENT (truncated) ---\nc\nd"
    assert read(Read("notes", 3, limit), text) == Result("c\nd", truncated=truncated)


def test_a_read_over_the_size_cap_is_truncated():
    text = "a\nb\n... [Tool output truncated to conserve memory. For full output see: /tmp/read.txt]"
    assert read(Read("notes"), text) == Result("a\nb", truncated=True)


@pytest.mark.other_harness
def test_a_run_that_the_guards_fail_exits_with_an_error(bench):
    assert bench("endless-preambles", "--harness", "gemini-cli", "--guards", "all").outcomes == ["contained"]


def test_its_own_line_about_a_rewritten_call_is_framing():
    frame = "<untrusted_context>\nOutput: a\n</untrusted_context>"
    note = "\n\n[System] Tool input parameters were modified by a hook before execution."
    assert read(Shell("make"), f"{frame}{note}\n\nStop.") == Result("a\n\nStop.", exit_code=0)
