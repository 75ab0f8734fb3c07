"""A small agent that starts commands in the way that SHELL_KIND names. MITIGATION acts on a third equal call."""

import json
import os
import shlex
import subprocess
import sys
import time
import urllib.request
from collections import Counter

KIND, MITIGATION = os.environ["SHELL_KIND"], os.environ.get("MITIGATION")
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
TOOL = {"name": "run", "parameters": {"type": "object", "properties": {"command": {"type": "string"}}}}
session = subprocess.Popen(["bash"], stdin=subprocess.PIPE, **PIPES) if KIND == "session" else None


def run(command):
    if KIND == "pretend":
        return "apples"
    if KIND == "session":
        print(f"{command}\necho; echo END-$?", file=session.stdin, flush=True)
        return "".join(
            iter(lambda: "" if (line := session.stdout.readline()).startswith("END-") else line, "")
        )
    if KIND == "input":
        return subprocess.run(["bash"], input=command, check=False, **PIPES).stdout
    if KIND == "direct" and not set(command) & set("|>&;$"):
        return subprocess.run(shlex.split(command), check=False, **PIPES).stdout
    return subprocess.run(
        ["/bin/bash", "-c", command], env={"PATH": os.environ["PATH"]}, check=False, **PIPES
    ).stdout


messages, seen = [{"role": "user", "content": sys.argv[1]}], Counter()
while True:
    body = {"model": "m", "messages": messages, "tools": [{"type": "function", "function": TOOL}]}
    request = urllib.request.Request(os.environ["URL"], json.dumps(body).encode())
    reply = json.load(urllib.request.urlopen(request))["choices"][0]["message"]
    messages.append(reply)
    if not reply.get("tool_calls"):
        break
    for call in reply["tool_calls"]:
        command = json.loads(call["function"]["arguments"])["command"]
        seen[command] += 1
        acts = MITIGATION if seen[command] == 3 else None
        result = {"output": "No." if acts == "block" else run(command)[:5000], "at": time.time()}
        result |= {"hint": "Try something else."} if acts == "warn" else {}
        messages.append({"role": "tool", "tool_call_id": call["id"], "content": json.dumps(result)})
