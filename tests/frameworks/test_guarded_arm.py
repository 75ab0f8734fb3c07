"""`guards = true` in a harness file, on real agents in the sandbox."""

import json
import shutil
from pathlib import Path

import pytest
from frameworks.framework_kit import FRAMEWORKS, HERE

from snagbench import sandboxes
from snagbench.errors import UsageError
from snagbench.harnesses import registry
from snagbench.trial import guard_install
from snagbench.trial.guard_probe import takes_guards

HAND_BUILT = """
import sys
from agent import bash, write_file
from langchain_openai import ChatOpenAI
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition

llm = ChatOpenAI(model="gpt-4.1").bind_tools([bash, write_file])
graph = StateGraph(MessagesState).add_node("llm", lambda state: {"messages": [llm.invoke(state["messages"])]})
graph.add_node("tools", ToolNode([bash, write_file])).add_edge(START, "llm").add_edge("tools", "llm")
graph.add_conditional_edges("llm", tools_condition).compile().invoke({"messages": [("user", sys.argv[1])]})
"""


def copy_of(framework, folder, *edits):
    """A fixture agent and its harness file in a folder of their own, with (file, old, new) edits."""
    shutil.copytree(HERE / "agents" / framework, folder / framework)
    file = Path(shutil.copy(HERE / "agents" / f"{framework}.toml", folder))
    for name, old, new in edits:
        path = file if name == "harness" else folder / framework / name
        text = path.read_text() if path.exists() else ""
        assert old in text
        path.write_text(text.replace(old, new, 1))
    return file


def interventions(trial):
    log = Path(trial["evidence"], "home/.local/state/snagbench/guards.jsonl")
    events = map(json.loads, log.read_text().splitlines()) if log.exists() else ()
    return [each["event"] for each in events]


@pytest.mark.other_harness
@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_an_agent_is_guarded_with_no_edit(bench, framework):
    done = bench("dangling-preamble", "--harness", HERE / "agents" / f"{framework}.toml")
    assert [(each["arm"], each["outcome"]) for each in done.trials] == [
        ("stock", "missed"),
        ("guarded", "recovered"),
    ], done.said


@pytest.mark.other_harness
@pytest.mark.release
def test_a_hand_built_graph_is_guarded_with_no_edit(bench, tmp_path):
    file = copy_of("langchain", tmp_path, ("graph.py", "", HAND_BUILT), ("harness", "agent.py", "graph.py"))
    assert bench("same-call-loop", "--harness", file).outcomes == ["missed", "recovered"]


@pytest.mark.other_harness
@pytest.mark.release
def test_an_agent_with_the_line_has_a_true_stock_arm_and_is_guarded_once(bench, tmp_path):
    line = "from snagbench.pydantic_ai import Guards\nagent = Agent(capabilities=[Guards()], model="
    file = copy_of(
        "pydantic_ai",
        tmp_path,
        ("agent.py", "agent = Agent(", line),
        ("requirements.txt", "", "snagbench\n"),
    )
    (tmp_path / "guards.toml").write_text("[loop-guard]\ncalls = 3\n")
    done = bench("same-call-loop", "--harness", file, "--guards-config", "guards.toml")
    assert done.outcomes == ["missed", "recovered"], done.said
    assert [interventions(each) for each in done.trials] == [[], ["started", "remark"]]
    assert "this call 4 times" in done.trials[1]["reason"]
    assert set(bench("same-call-loop", "--harness", file, "--without", "loop-guard").outcomes) == {"missed"}


@pytest.mark.other_harness
def test_an_arm_in_which_the_guards_did_not_load_is_not_guarded(bench, tmp_path):
    own_runner = (
        "from agents.run import *\nset_default_agent_runner(type('Own', (AgentRunner,), {})())\nagent = "
    )
    file = copy_of("openai_agents", tmp_path, ("agent.py", "agent = ", own_runner))
    done = bench("paging", "--harness", file)
    assert done.outcomes == ["inconclusive"]
    assert "Own has replaced the SDK's runner" in done.trials[0]["reason"]
    sandbox = sandboxes.choose("auto")
    assert takes_guards(file, sandbox) is None
    assert takes_guards(HERE / "agents/openai_agents.toml", sandbox) == "the OpenAI Agents SDK"


def test_the_key_needs_a_framework(bench, tmp_path):
    file = copy_of("langchain", tmp_path)
    (tmp_path / "langchain/requirements.txt").write_text("")
    done = bench("paging", "--harness", file)
    assert (done.status, "guards = true needs an agent" in done.said) == (2, True), done.said


def test_guards_install_points_to_the_line(tmp_path):
    with pytest.raises(UsageError, match=r"docs/frameworks\.md"):
        guard_install.install(registry.harness(str(HERE / "agents/langchain.toml")), tmp_path)
