"""What a worker of an executor runs, and how a job is packed for it.

A worker finds ``work`` by its module and name. Every version keeps both, so that a worker with
another version can say so.
"""

from __future__ import annotations

import pickle

from meeplesim import _core
from meeplesim._core import InputError
from meeplesim._sim.columns import Columns
from meeplesim._sim.job import Job


def pickle_job(job: Job) -> bytes:
    try:
        return pickle.dumps((job, _stamp(job)))
    except (pickle.PicklingError, AttributeError, TypeError) as cause:
        raise InputError(f"an agent cannot be sent to a worker: {cause}") from None


def work(version: str, pickled_job: bytes, deals: range, threads: int) -> Columns:
    """Play some deals of a job. It refuses if this build would play them otherwise."""
    # This comes first, since another version may not be able to unpickle the job.
    if version != _core.VERSION:
        raise InputError(f"a worker has meeplesim {_core.VERSION}, and this run needs {version}")
    job, stamp = pickle.loads(pickled_job)
    if _stamp(job) != stamp:
        raise InputError(
            f"a worker has another build of meeplesim {version}: its rules or weights differ"
        )
    columns: Columns = job.run(deals, threads)
    return columns


def _stamp(job: Job) -> list[object]:
    """What may differ between two builds of one version: the rules and the shipped weights."""
    weights = [agent.weights_stamp(job.rules) for agent in job.agents]
    return [job.rules.revision, weights]
