"""Makes Wine 8 behave as Windows does, where other people's code needs that.

`windows.sh` installs it as `sitecustomize`. Both faults show without meeplesim.
"""

import functools
import time
from concurrent.futures.process import _ThreadWakeup

TICKS_A_SECOND = 64


def coarse_time(fine_time):
    return int(fine_time() * TICKS_A_SECOND) / TICKS_A_SECOND


def wake_up(self):
    if not self._closed:
        self._writer.send_bytes(b".")


# Dask waits until Windows' clock gives the same time several times, which Wine's never does.
time.time = functools.partial(coarse_time, time.time)
# Wine loses an empty message in a pipe, and a ProcessPoolExecutor then waits for it for good.
_ThreadWakeup.wakeup = wake_up
