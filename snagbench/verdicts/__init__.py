"""Decides a trial's outcome from its history. Nothing here starts a process."""
