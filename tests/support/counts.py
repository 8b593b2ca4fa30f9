"""How often a test repeats its check.

`make test` runs every test with its quick counts. `make referee` and `make fuzz` set
MEEPLESIM_FULL_COUNTS=1, under which the same tests run with their full counts.
"""

import os

FULL_COUNTS = os.environ.get("MEEPLESIM_FULL_COUNTS") == "1"


def scaled(*, quick, full):
    """The count that holds for this run."""
    return full if FULL_COUNTS else quick
