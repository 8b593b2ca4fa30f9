"""Set-up for all tests."""

import os

import pytest

# Each new interpreter would otherwise start numpy's threads, which spin for a while and do nothing.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

pytest.register_assert_rewrite("tests.support", "tests.fuzz.invariants")
