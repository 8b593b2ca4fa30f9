"""Set-up for all tests."""

import os
import tempfile

import pytest

# Each new interpreter would otherwise start numpy's threads, which spin for a while and do nothing.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# No test may read or fill the user's own cache. The folder goes when the process ends.
_cache = tempfile.TemporaryDirectory(prefix="meeplesim-cache-")
os.environ["MEEPLESIM_CACHE"] = _cache.name

pytest.register_assert_rewrite("tests.support", "tests.fuzz.invariants")
