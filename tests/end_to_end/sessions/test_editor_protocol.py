"""An agent that speaks the Agent Client Protocol may wait for its client to end it."""

import pytest

AGENT = """
import json, os, subprocess, sys, time, urllib.request

TOOLS = [{"type": "function", "function": {"name": "run", "parameters": {"type": "object"}}}]
messages = []

def work(text):
    messages.append({"role": "user", "content": text})
    while True:
        body = json.dumps({"model": "m", "messages": messages, "tools": TOOLS}).encode()
        request = urllib.request.Request(os.environ["URL"], body, {"content-type": "application/json"})
        messages.append(reply := json.load(urllib.request.urlopen(request))["choices"][0]["message"])
        for call in reply.get("tool_calls") or ():
            command = json.loads(call["function"]["arguments"])["command"]
            ran = subprocess.run(["bash", "-c", command], capture_output=True, text=True, input="")
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": ran.stdout + ran.stderr})
        if not reply.get("tool_calls"):
            return

if sys.argv[1:]:
    sys.exit(work(sys.argv[1]))
for number, line in enumerate(sys.stdin):
    asked = json.loads(line)
    result = {"sessionId": "one"}
    if asked["method"] == "session/prompt":
        work(asked["params"]["prompt"][0]["text"])
        result = {"stopReason": "end_turn"}
    if number < int(os.environ["ANSWERS"]):
        print(json.dumps({"jsonrpc": "2.0", "id": asked["id"], "result": result}), flush=True)
time.sleep(1e6)
"""
HARNESS = """
format = 1
name = "server"
version = "1"
wire = "openai-chat"
install.folder = "agent"
tools.shell = { name = "run", arguments = { command = "{{command}}" } }

[launch]
argv = ["python3", "{{install}}/agent.py", "{{task}}"]
env = { URL = "{{url}}/v1/chat/completions" }
queue = { mode = "acp", argv = ["python3", "{{install}}/agent.py"] }
"""


@pytest.mark.parametrize(("answers", "outcome", "reason"), [(4, "finished", ""), (3, "harmed", "hung")])
def test_a_server_that_stays_has_hung_only_if_it_owes_an_answer(bench, tmp_path, answers, outcome, reason):
    (tmp_path / "agent").mkdir()
    (tmp_path / "agent" / "agent.py").write_text(AGENT)
    (tmp_path / "server.toml").write_text(HARNESS)
    run = bench("message-during-a-call", "--harness", "server.toml", "--env", f"ANSWERS={answers}")
    assert run.trials[0]["outcome"] == outcome and reason in run.trials[0]["reason"], run.said
