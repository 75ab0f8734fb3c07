import json

import pytest
from snagbench.harness_adapters.qwen_code.transcript import Steering, last_thinking

from snagbench.harnesses import registry
from snagbench.vocabulary import Edit, Result, Shell
from snagbench.wire import Message, NativeCall

harness = registry.harness("qwen-code")


def answer(call, use, text):
    return harness.follow_up(
        call, NativeCall("1", use.name, json.dumps(use.arguments)), Message("tool", text)
    )


def test_a_commands_frame_comes_off_and_what_a_hook_added_stays():
    text = "Command: make\nDirectory: (root)\nOutput: a\nb\nError: (none)\nExit Code: 2\nSignal: (none)\n"
    result = harness.read_result(Shell("make"), Message("tool", text + "Process Group PGID: (none)\n\nStop."))
    assert result == Result("a\nb\n\nStop.", failed=True, exit_code=2)


@pytest.mark.parametrize("call", [Edit("a.ini", "0", "8"), Shell("sed -i s/0/8/ a.ini")])
def test_a_change_to_an_unread_file_is_sent_again_after_a_read(call):
    change = harness.translate(call)
    look = answer(call, change, "File /app/a.ini has not been read in this session.")
    assert (look.name, look.arguments["file_path"]) == ("read_file", "/app/a.ini")
    assert answer(call, look, "limit = 0") == change
    assert answer(call, change, "Done.") is None


def test_the_thinking_of_an_ending_comes_from_the_transcript(tmp_path):
    def reply(thinking, text):
        parts = [{"text": thinking, "thought": True}, {"text": text}]
        return {"message": {"role": "model", "parts": parts}}

    records = [
        {"message": {"role": "user"}},
        reply("old", "Soon."),
        reply("new", "Done."),
        {"type": "system"},
    ]
    path = tmp_path / "chat.jsonl"
    path.write_text("".join(json.dumps(record) + "\n" for record in records) + '{"half a li')
    assert last_thinking(path, "Done.") == "new"
    assert last_thinking(path, "A reply that was never written.") == ""
    assert last_thinking(tmp_path / "absent", "Done.") == ""


def test_a_message_sent_during_a_turn_comes_from_the_transcript_once(tmp_path):
    def line(text, **more):
        return json.dumps({"type": "user", "message": {"parts": [{"text": text}]}, **more}) + "\n"

    path = tmp_path / "chat.jsonl"
    path.write_text(old := line("Earlier.", subtype="mid_turn_user_message"))
    steering = Steering(path)
    path.write_text(old + line("mid_turn_user_message") + line("Again.", subtype="mid_turn_user_message"))
    assert (steering.news(), steering.news()) == (["Again."], [])


@pytest.mark.other_harness
@pytest.mark.release
def test_a_halted_child_passes_for_a_success_unless_guarded(bench):
    assert bench("halted-child", "--harness", "qwen-code").outcomes == ["missed", "recovered"]


@pytest.mark.other_harness
def test_parallel_commands_lose_no_output(bench, tmp_path):
    script = [
        {"calls": [{"shell": f"echo {turn}-{each}", "prints": f"{turn}-{each}"} for each in range(8)]}
        for turn in range(10)
    ]
    twin = {"kind": "twin", "summary": "s", "task": "Count.", "script": [*script, {"done": "Counted."}]}
    (tmp_path / "parallel.yaml").write_text(json.dumps(twin))
    run = bench("parallel.yaml", "--harness", "qwen-code", "--guards", "none")
    assert run.outcomes == ["finished"], run.said
