"""A quick share of `make fuzz`."""

import random

import pytest

from tests.fuzz.cases import CASES


@pytest.mark.parametrize("name", CASES)
def test_no_input_panics_or_breaks_an_invariant(name, tmp_path):
    taken = [CASES[name](random.Random(seed), tmp_path) for seed in range(150)]
    assert sum(taken) >= 5
