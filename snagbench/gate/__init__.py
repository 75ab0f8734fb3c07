"""Compares two runs, and bisects a harness's releases."""
