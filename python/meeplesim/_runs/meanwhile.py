"""Plays the coming games on this machine while the caller adds up the last ones."""

from __future__ import annotations

import itertools
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait

from meeplesim._sim.columns import Columns
from meeplesim._sim.job import Job, Progress

# So many wait for the caller at most, which bounds their memory.
REQUESTS_AHEAD = 3
SECONDS_A_REPORT = 0.05


def played_meanwhile(
    requests: Iterable[tuple[Job, range]], threads: int, at_once: int, progress: Progress
) -> Iterator[Columns]:
    """The columns of each request in turn. Only the caller's own thread calls ``progress``."""
    given = 0
    finished: dict[int, int] = {}
    is_wanted = True

    def play(number: int, job: Job, deals: range) -> Columns:
        def note(games: int) -> None:
            finished[number] = games
            if not is_wanted:
                raise CancelledError

        return job.run(deals, threads, note)

    helpers = ThreadPoolExecutor(at_once)
    sent = ((number, helpers.submit(play, number, *it)) for number, it in enumerate(requests))
    try:
        coming = deque(itertools.islice(sent, REQUESTS_AHEAD))
        while coming:
            number, future = coming.popleft()
            while wait([future], SECONDS_A_REPORT).not_done:
                progress(given + finished.get(number, 0))
            coming.extend(itertools.islice(sent, 1))
            columns = future.result()
            given += finished.pop(number)
            progress(given)
            yield columns
    finally:
        is_wanted = False
        helpers.shutdown(cancel_futures=True)
