"""Time and memory of `snagbench autopsy`, beside a program that only parses the same JSON.

    python benchmarks/autopsy.py [--transcripts FOLDER] [--megabytes N]

The many transcripts are those in FOLDER, repeated to make 1,000. By default they are the built-in replays,
written out as pi's event stream. The large stream has a different 40 KB result in every turn, and ends as
pi's do, on one line that repeats the whole conversation.
"""

import argparse
import itertools
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import msgspec

from snagbench.catalogue import selection
from snagbench.script import turns_in

COUNT = 1000
PARSE_ONLY = """
import gzip, json, pathlib, sys
for path in pathlib.Path(sys.argv[1]).iterdir():
    with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
        document = ".json." in path.name
        for text in [file.read()] if document else iter(lambda: file.readline(1 << 24), b""):
            try:
                json.loads(text)
            except ValueError:
                pass
"""


def turn_events(number, text, calls):
    """pi's events for one turn. `calls` holds each call's name, arguments and output."""
    blocks = [{"type": "text", "text": text}]
    results = []
    for index, (name, arguments, output) in enumerate(calls):
        call_id = f"call_{number}_{index}"
        blocks.append({"type": "toolCall", "id": call_id, "name": name, "arguments": arguments})
        results.append({"role": "toolResult", "toolCallId": call_id, "content": [{"text": output}]})
    reply = {"role": "assistant", "content": blocks, "stopReason": "stop"}
    for kind in ("message_start", "message_update", "message_end"):
        yield {"type": kind, "message": reply}
    for result in results:
        yield {"type": "tool_execution_end", "result": result}
        yield {"type": "message_start", "message": result}
        yield {"type": "message_end", "message": result}
    yield {"type": "turn_end", "message": reply, "toolResults": results}


def write_turns(path, turns):
    with path.open("w") as file:
        for number, (text, calls) in enumerate(turns):
            file.writelines(json.dumps(event) + "\n" for event in turn_events(number, text, calls))


def write_replays(folder, entries):
    def call(scripted):
        arguments = msgspec.to_builtins(scripted.call)
        return arguments.pop("tool"), arguments, scripted.recorded.output

    folder.mkdir()
    for seed, entry in enumerate(entries):
        script = turns_in(selection.load(entry.path, seed).script)
        write_turns(
            folder / f"{entry.name}-{seed}.jsonl", ((line.text, map(call, line.calls)) for line in script)
        )


def write_large(path, size):
    def output(number):
        return "".join(f"{number} {line:070}\n" for line in range(520))

    with path.open("w") as file:
        turns = 0
        while file.tell() < size * 0.8:
            calls = [("bash", {"command": f"./check part{turns}"}, output(turns))]
            file.writelines(json.dumps(event) + "\n" for event in turn_events(turns, "Next.", calls))
            turns += 1
        file.write('{"type": "agent_end", "messages": [')
        file.writelines(json.dumps(output(number)) + "," for number in range(turns))
        file.write("null]}\n")


def measure(*arguments):
    """Wall seconds, CPU seconds and peak megabytes of one Python process."""
    start = time.monotonic()
    process = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments} failed")
    return time.monotonic() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def compare(label, folder):
    wall, cpu, peak = measure("-m", "snagbench", "autopsy", "--json", folder)
    floor = measure("-c", PARSE_ONLY, folder)[1]
    print(f"{label}: {wall:.1f} s, {cpu:.1f} s of CPU ({cpu / floor:.1f} x parsing alone), {peak:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--transcripts", type=Path)
    parser.add_argument("--megabytes", type=int, default=1024)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        made, many, large = (Path(scratch, name) for name in ("made", "many", "large"))
        for folder in (many, large):
            folder.mkdir()
        if not options.transcripts:
            write_replays(made, selection.select(["passing"]))
        sources = itertools.cycle(sorted((options.transcripts or made).resolve().iterdir()))
        for number, source in zip(range(COUNT), sources, strict=False):
            (many / f"{number}-{source.name}").symlink_to(source)
        compare(f"{COUNT} transcripts", many)
        write_large(large / "run.jsonl", options.megabytes << 20)
        compare(f"one stream of {(large / 'run.jsonl').stat().st_size >> 20} MB", large)


if __name__ == "__main__":
    main()
