"""The guards that watch tool calls."""
