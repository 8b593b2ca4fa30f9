"""An executor that stands for a large cluster, and counts the tasks that it is given."""

import pickle
from collections import defaultdict, deque
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from dataclasses import dataclass, field
from queue import SimpleQueue
from unittest import mock

from meeplesim._runs import remote


@dataclass
class Burst:
    """The tasks from one time when nothing is in flight to the next."""

    in_flight: list[int] = field(default_factory=list)
    """For each task, how many were in flight when it ended, itself included."""

    def kept(self, least):
        """Whether so many were in flight for as long as so many were left."""
        left = range(len(self.in_flight), 0, -1)
        return all(now >= min(least, rest) for now, rest in zip(self.in_flight, left, strict=True))


class CountingExecutor(Executor):
    """Ends a task only while the client waits, so its counts do not depend on any timing.

    The oldest task ends first, or with `newest_first` the newest. Then the client holds as many
    results as it ever could. The work is done in this process, or else by the executor `elsewhere`.
    """

    def __init__(self, workers, newest_first=False, elsewhere=None):
        self._elsewhere = elsewhere
        self._max_workers = workers
        self._newest_first = newest_first
        self._tasks = deque()
        self._bursts = []
        self.by_stage = defaultdict(list)

    def submit(self, work, *args):
        if not self._tasks:
            self._bursts.append(Burst())
        future = Future()
        # A real executor holds a copy of what it sends.
        self._tasks.append((future, pickle.dumps((work, args))))
        return future

    def end_a_task(self):
        self._bursts[-1].in_flight.append(len(self._tasks))
        future, sent = self._tasks.pop() if self._newest_first else self._tasks.popleft()
        if future.set_running_or_notify_cancel():
            work, args = pickle.loads(sent)
            if self._elsewhere is None:
                future.set_result(work(*args))
            else:
                future.set_result(self._elsewhere.submit(work, *args).result())

    def progress(self, stage, _share):
        """Give this to a study, to have the bursts filed by its stages."""
        filed = {id(burst) for bursts in self.by_stage.values() for burst in bursts}
        self.by_stage[stage] += [burst for burst in self._bursts if id(burst) not in filed]


@contextmanager
def counting_executor(workers, **options):
    executor = CountingExecutor(workers, **options)

    class EndedTasks(SimpleQueue):
        def get(self, timeout):
            while self.empty():
                executor.end_a_task()
            return super().get(timeout=timeout)

    with mock.patch.object(remote.queue, "SimpleQueue", EndedTasks):
        yield executor
