"""Finds harness adapters by name or by file, and pins their versions."""
