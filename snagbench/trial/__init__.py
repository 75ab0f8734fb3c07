"""Runs one trial, from its set-up in a folder to its result."""
