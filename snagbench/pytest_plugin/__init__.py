"""Runs trials as pytest items. Results travel in test reports, so they come back from any xdist worker."""
