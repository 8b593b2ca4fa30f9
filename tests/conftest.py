"""Set-up for all tests."""

import os
import sys
import tempfile
from importlib.util import find_spec

import pytest

# Each new interpreter would otherwise start numpy's threads, which spin for a while and do nothing.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# No test may read or fill the user's own cache. The folder goes when the process ends.
_cache = tempfile.TemporaryDirectory(prefix="meeplesim-cache-")
os.environ["MEEPLESIM_CACHE"] = _cache.name

pytest.register_assert_rewrite("tests.support", "tests.fuzz.invariants")

# OpenSpiel has no wheel for these versions yet. On older ones, its absence fails the tests.
LACKS_OPENSPIEL = sys.version_info >= (3, 15) and find_spec("pyspiel") is None
collect_ignore = ["conformance/test_openspiel.py"] if LACKS_OPENSPIEL else []
