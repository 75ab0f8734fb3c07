"""The guards that watch how a turn ends."""
