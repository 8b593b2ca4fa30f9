"""Edits that the agents must see. `make edits` runs them all, and `make test` a few of them."""
