"""The agent class that carries events to snagbench's guard process and applies its decisions.

It decides nothing itself. `snagbench guards install mini-swe-agent` writes it, and `uninstall` removes it.
"""

import argparse
import itertools
import os
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from .link import Link, tell

Json = dict[str, Any]

_mini: Any = import_module("minisweagent.run.mini")
_local: Any = import_module("minisweagent.environments.local")
_flow: Any = import_module("minisweagent.exceptions")

_STOPPED = "StoppedByGuard"
# Submitting is deliberate, so the words beside it, often none or an announcement, aren't the ending's.
_SUBMITTED = {"text": "The work is submitted."}


def guarded(model: Any, env: Any, **config: Any) -> Any:
    """Make an agent with the guards on.

    mini calls this as it would an agent class. The guards go on top of the class that the user chose.
    """
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--agent-class", action="append", default=[])
    parser.add_argument("-c", "--config", action="append")
    given = parser.parse_known_args()[0]
    settings = _mini.recursive_merge(
        *map(_mini.get_config_from_spec, given.config or [_mini.DEFAULT_CONFIG_FILE])
    )
    chosen = ["interactive", settings.get("agent", {}).get("agent_class"), *given.agent_class[:-1]]
    agent = _mini.get_agent(model, env, config | {"agent_class": [*filter(None, chosen)][-1]})
    shim = _Shim(agent, env)
    agent.run = partial(shim.run, agent.run)
    agent.query = partial(shim.query, agent.query)
    env.execute = partial(shim.execute, env.execute)
    return agent


class _Shim:
    def __init__(self, agent: Any, env: Any) -> None:
        self._agent = agent
        self._heard = 0
        """How many of the agent's messages have been searched for the user's."""
        self._link = Link()
        self._cwd = getattr(env.config, "cwd", "") or str(Path.cwd())
        # In a container or on another machine, a command that works would look idle from here.
        self._pid = os.getpid() if isinstance(env, _local.LocalEnvironment) else None
        limit = getattr(env.config, "timeout", 0)
        # A user who has raised mini's limit has asked for the time on every command's behalf.
        self._timeout = limit if limit > _local.LocalEnvironmentConfig().timeout else None
        self._ids = map(str, itertools.count(1))

    def run(self, run: Callable[..., Json], task: str = "", **variables: Any) -> Json:
        # The note for the system prompt is left out: it offers a timeout, which mini's tool doesn't take.
        config = self._agent.config
        asks = getattr(config, "mode", "yolo") != "yolo" or getattr(config, "confirm_exit", False)
        self._ask("open", cwd=self._cwd, pid=self._pid, attended=asks and sys.stdin.isatty())
        self._ask("prompt", text=task)
        try:
            ending = run(task, **variables)
        finally:
            self._link.close()
        if ending.get("exit_status") == _STOPPED:
            raise SystemExit(1)  # mini exits 0 however the run ended.
        return ending

    def query(self, query: Callable[[], Json]) -> Json:
        news, self._heard = self._agent.messages[self._heard :], len(self._agent.messages)
        for each in news:
            if str(each.get("extra", {}).get("interrupt_type")).startswith("User"):
                self._ask("prompt", text=str(each.get("content")))
        try:
            message = query()
        except _flow.FormatError as refusal:
            self._refused(refusal.messages[0])
            raise
        self._ask("reply", turn=_reply_in(message)[0])
        return message

    def execute(self, execute: Callable[..., Json], action: Json, *args: Any, **options: Any) -> Json:
        call_id, command = str(action.get("tool_call_id") or next(self._ids)), str(action.get("command", ""))
        call = {"tool": "shell", "command": command, "timeout": self._timeout}
        decision = self._ask("before", id=call_id, call=call)
        if decision.get("action") == "block":
            return _failure(decision["reason"])
        os.environ["SNAGBENCH_CALL"] = call_id  # By this the guards find the command's process.
        try:
            output = execute(action, *args, **options)
        except _flow.Submitted:
            if nudge := self._ask("stop", turn=_SUBMITTED).get("reason"):
                return _failure(nudge)
            raise
        code, trouble = output.get("returncode"), output.get("exception_info")
        result = {
            "output": output.get("output", ""),
            "failed": bool(code),
            "exit_code": None if trouble else code,
        }
        decision = self._ask("after", id=call_id, result=result)
        if decision.get("action") == "amend":
            return output | {"exception_info": f"{trouble or ''}\n{decision['reason']}".strip()}
        if decision.get("action") == "remark":
            return output | {"output": f"{result['output']}\n\n{decision['reason']}"}
        return output

    def _refused(self, complaint: Json) -> None:
        """Tell the guards of a reply that mini rejected.

        mini has found no call that it can run. It will say so, and a guard's reason is added to that.
        """
        turn, calls = _reply_in(complaint)
        self._ask("reply", turn=turn)
        decisions = [] if calls else [self._ask("stop", turn=turn)]
        for call in calls:
            call_id = next(self._ids)
            garbled = {
                "tool": "other",
                "name": call.get("name") or "",
                "arguments": call.get("arguments") or "",
            }
            decisions.append(self._ask("before", id=call_id, call=garbled))
            decisions.append(self._ask("after", id=call_id, result={"output": "", "failed": True}))
        if isinstance(complaint.get("content"), str):
            complaint["content"] += "".join(f"\n\n{decision['reason']}" for decision in decisions if decision)

    def _ask(self, event: str, **fields: Any) -> Json:
        decision = self._link.ask(event, **fields)
        if decision.get("action") == "note":
            tell(decision["reason"])
            return {}
        if decision.get("action") != "fail":
            return decision
        text = f"The run failed, and {decision['guard']} stopped it. {decision['reason']}"
        tell(text)
        extra = {"exit_status": _STOPPED, "submission": ""}
        raise _flow.InterruptAgentFlow({"role": "exit", "content": text, "extra": extra})


def _failure(reason: str) -> Json:
    return {"output": "", "returncode": -1, "exception_info": reason}


def _reply_in(message: Json) -> tuple[Json, list[Json]]:
    """The neutral turn and the native calls of the response that mini keeps with a message."""
    response = message.get("extra", {}).get("response")
    if not isinstance(response, dict) or not response.get("choices"):
        return {"text": "The reply is not a chat completion."}, []
    choice = response["choices"][0]
    reply = choice["message"]
    turn = {
        "thinking": reply.get("reasoning_content") or "",
        "text": reply.get("content") or "",
        "stop": "length" if choice.get("finish_reason") == "length" else "end",
    }
    return turn, [call["function"] for call in reply.get("tool_calls") or []]
