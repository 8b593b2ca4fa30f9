"""Checks, files and text: what every layer needs, and what knows nothing of games."""
