"""The guards that watch child agents."""
