"""Drafts a scenario from the shape of a transcript's failure."""
