"""Run one case until a limit is reached: `python -m tests.fuzz CASE --seconds 600`."""

import argparse
import faulthandler
import itertools
import math
import signal
import sys
import tempfile
import time
import traceback
from dataclasses import dataclass, field
from pathlib import Path

from tests.fuzz.cases import CASES, is_taken

# An input that takes this many seconds counts as a hang.
HANG = 1800


@dataclass
class Progress:
    inputs: int = 0
    taken: int = 0
    kinds_of_failure: set = field(default_factory=set)
    slowest_seed: int = 0
    slowest_seconds: float = 0
    told_to_stop: bool = False


def parse_args():
    parser = argparse.ArgumentParser("python -m tests.fuzz", description=__doc__)
    parser.add_argument("case", choices=CASES)
    parser.add_argument("--seconds", type=float, default=math.inf, help="of CPU time")
    parser.add_argument("--taken", type=int, default=math.inf, help="inputs that were not refused")
    parser.add_argument("--first", type=int, default=0, help="the first seed, to repeat a failure")
    return parser.parse_args()


def try_seed(case, seed, folder, progress):
    """Run one input. Only the first failure of each kind is printed."""
    started = time.process_time()
    try:
        progress.taken += is_taken(case, seed, folder)
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{frame.filename}:{frame.lineno}"
        kind = f"{place} {error!r:.24}"
        if kind not in progress.kinds_of_failure:
            progress.kinds_of_failure.add(kind)
            print(f"{case} {seed}, {place}: {error!r:.400}", flush=True)
    progress.inputs += 1
    seconds = time.process_time() - started
    if seconds > progress.slowest_seconds:
        progress.slowest_seed = seed
        progress.slowest_seconds = seconds


def main():
    args = parse_args()
    progress = Progress()

    def stop_after_this_input(_signal, _frame):
        progress.told_to_stop = True

    signal.signal(signal.SIGTERM, stop_after_this_input)
    with tempfile.TemporaryDirectory() as folder:
        for seed in itertools.count(args.first):
            faulthandler.dump_traceback_later(HANG, exit=True)
            try_seed(args.case, seed, Path(folder), progress)
            out_of_time = time.process_time() >= args.seconds
            if out_of_time or progress.taken >= args.taken or progress.told_to_stop:
                break
    print(
        f"{args.case}: {progress.inputs:,} inputs in {time.process_time():.0f} s, "
        f"{progress.taken:,} taken, {len(progress.kinds_of_failure)} kinds of failure; "
        f"the slowest, {progress.slowest_seed}, took {progress.slowest_seconds:.1f} s"
    )
    return 1 if progress.kinds_of_failure else 0


if __name__ == "__main__":
    sys.exit(main())
