"""Edits that the agents must see. `make test` runs some quickly, and `make edits` all in full."""
