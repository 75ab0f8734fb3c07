"""The guards' shim for mini-swe-agent.

Copied to the user's home, and imported by mini's own Python, which has nothing of snagbench.
"""
