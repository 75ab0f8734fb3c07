"""The guards that watch the provider and the context."""
