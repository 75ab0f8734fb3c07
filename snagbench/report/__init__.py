"""Shows results in a terminal, as one HTML page and as Markdown."""
