"""``game.simulate()`` with an executor, or into a run folder."""

from __future__ import annotations

from concurrent.futures import Executor
from dataclasses import replace
from typing import TYPE_CHECKING

from meeplesim._base.checks import check_progress
from meeplesim._base.files import PathLike
from meeplesim._base.libraries import naming_missing_libraries
from meeplesim._runs.manifest import seed_for
from meeplesim._runs.scheduler import Scheduler, ignore_progress
from meeplesim._sim.job import Job, Progress
from meeplesim._sim.results import Results

if TYPE_CHECKING:
    from meeplesim._runs.run import Run


def simulate_scheduled(
    job: Job,
    deals: range,
    given_seed: int | None,
    run: PathLike | None,
    threads: int | None,
    executor: Executor | None,
    progress: Progress | None,
) -> Results | Run:
    scheduler = Scheduler(threads, executor)
    check_progress(progress)
    progress = progress or ignore_progress
    if run is not None:
        # A run that is resumed without a seed goes on with its own, not with the one just drawn.
        job = replace(job, seed=seed_for(run, given_seed))
        return _store(run, job, deals, scheduler, progress)
    job.check_memory(len(deals))
    [columns] = scheduler.stream([(job, deals)], len(deals), progress)
    return Results(job, columns)


@naming_missing_libraries()
def _store(run: PathLike, job: Job, deals: range, scheduler: Scheduler, progress: Progress) -> Run:
    """Play those of the deals that the folder lacks."""
    # A folder needs polars, which an executor alone does not.
    from meeplesim._runs.folder import deciding_on_steps
    from meeplesim._runs.run import Run

    job = deciding_on_steps(job)
    settings = {
        "command": "simulate",
        "seed": job.seed,
        "first_deal": deals.start,
        "bans": job.bans,
        "events": job.events,
        "keep_games": job.keep_actions,
    }
    with scheduler.storing_in(run, job.game, job.agents, len(deals), **settings):
        scheduler.store(job, deals, progress)
    return Run(run)
