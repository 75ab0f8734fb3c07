"""Departures from a harness's defaults that several adapters share, as a result's `shortened` words them."""

NO_APPROVALS = {"approvals": "none are asked for"}
LEAN_NODE_FLAGS = {"node": "no optimiser or helper threads, and fewer garbage collections"}


def roles(names: frozenset[str]) -> dict[str, str]:
    """The entry for agents that were defined because the script delegates to them."""
    return {"agents": f"added {', '.join(sorted(names))}"} if names else {}
