"""``--scheduler``: a Dask cluster as an executor."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import meeplesim as ms

# It waits so long for the scheduler to answer, and so long again for a first worker.
WAIT_SECONDS = 20
# A task whose worker is lost is sent out again so many times.
RETRIES = 2


@contextmanager
def executor(address: str | None) -> Iterator[Executor | None]:
    """Give an executor for the cluster at an address, or None if there is no address.

    It raises InputError if the cluster cannot be reached, or cannot play our games.
    """
    if address is None:
        yield None
        return
    with _connect(address) as client:
        try:
            client.wait_for_workers(1, WAIT_SECONDS)
        except TimeoutError:
            raise ms.InputError(f"the scheduler at {address} has no workers") from None
        _check_versions(client)
        # Dask takes calls to be pure unless told, and would merge those with equal arguments.
        yield client.get_executor(pure=False, retries=RETRIES)


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise ms.InputError("--scheduler needs Dask: pip install 'meeplesim[dask]'") from None
    # Dask would log a traceback for each failure that we report in a line.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    # Dask's client has no type annotations.
    client_class: Any = distributed.Client
    try:
        return client_class(address, timeout=WAIT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as cause:
        raise ms.InputError(f"cannot reach a Dask scheduler at {address}: {cause}") from None


def _check_versions(client: Any) -> None:
    """Refuse a worker with another meeplesim. One that joins later is checked by each task."""
    # A lambda is sent whole, so it also runs on a worker that lacks this module.
    answers = client.run(lambda: import_module("meeplesim").__version__, on_error="return")
    for worker, answer in answers.items():
        if answer != ms.__version__:
            found = f"meeplesim {answer}" if isinstance(answer, str) else "no meeplesim"
            raise ms.InputError(f"the worker {worker} has {found}; it needs {ms.__version__}")
