"""``--scheduler``: a Dask cluster as an executor."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import meeplesim as ms

PATIENCE = 20


@contextmanager
def executor(address: str | None) -> Iterator[Executor | None]:
    if address is None:
        yield None
        return
    try:
        import distributed
    except ImportError:
        raise ms.InputError("--scheduler needs Dask: pip install 'meeplesim[dask]'") from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError) as cause:
        raise ms.InputError(f"cannot reach a Dask scheduler at {address}: {cause}") from None
    with client:
        try:
            client.wait_for_workers(1, PATIENCE)
        except TimeoutError:
            raise ms.InputError(f"the scheduler at {address} has no workers") from None
        # A worker that joins later is checked by each task.
        asked = client.run(lambda: import_module("meeplesim").__version__, on_error="return")
        for worker, version in asked.items():
            if version != ms.__version__:
                found = f"meeplesim {version}" if isinstance(version, str) else "no meeplesim"
                raise ms.InputError(f"the worker {worker} has {found}; it needs {ms.__version__}")
        # Dask would otherwise merge equal calls, and give up on a task whose worker was lost.
        yield client.get_executor(pure=False, retries=2)
