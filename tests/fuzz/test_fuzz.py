"""A quick share of `make fuzz`."""

import pytest

from tests.fuzz.cases import CASES, is_taken
from tests.support.counts import scaled


@pytest.mark.parametrize("case", CASES)
def test_no_input_panics_or_breaks_an_invariant(case, tmp_path):
    # These take far longer to make and to read than any other input.
    inputs = scaled(quick=30 if case in ("workbook", "generated_packs") else 60, full=150)
    taken = [is_taken(case, seed, tmp_path) for seed in range(inputs)]
    assert sum(taken) >= 5, "a case whose inputs are all refused checks nothing behind the parser"
