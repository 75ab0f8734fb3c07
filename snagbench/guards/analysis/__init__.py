"""Reads commands, replies and processes for the guards. Nothing here decides anything."""
