"""How often a test repeats its check.

`make test` runs the tests with their quick counts, but for those that are marked `slow`.
`make referee`, `make edits` and `make fuzz` set MEEPLESIM_FULL_COUNTS=1, and together run every
test with its full counts.
"""

import os

FULL_COUNTS = os.environ.get("MEEPLESIM_FULL_COUNTS") == "1"


def scaled(*, quick, full):
    """The count that holds for this run."""
    return full if FULL_COUNTS else quick
