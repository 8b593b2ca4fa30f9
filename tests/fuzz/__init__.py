"""Seeded fuzzing. A case fails unless it ends well or in one of our errors."""
