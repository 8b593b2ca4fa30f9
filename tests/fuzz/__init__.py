"""Seeded fuzzing. An input must be refused with one of our errors, or else work throughout."""
