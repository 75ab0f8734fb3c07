"""Small helpers for files, text, signals and time, which know nothing of trials."""
