"""A folder for each game. `tests/support/fixtures.py` says what the shared tests need from it."""
