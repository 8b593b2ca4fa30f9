"""`python -m tests.fuzz CASE --seconds 600`, or `--taken 10000`. `--first N` repeats a failure."""

import argparse
import faulthandler
import itertools
import random
import signal
import sys
import tempfile
import time
import traceback
from pathlib import Path

from tests.fuzz.cases import CASES

parser = argparse.ArgumentParser()
parser.add_argument("case", choices=CASES)
parser.add_argument("--seconds", type=float, default=float("inf"), help="of CPU time")
parser.add_argument("--taken", type=int, default=sys.maxsize, help="inputs that were not refused")
parser.add_argument("--first", type=int, default=0)
args, taken, failures, slowest = parser.parse_args(), 0, {}, (0, 0)

# Being told to stop still prints the tally.
signal.signal(signal.SIGTERM, lambda *_: setattr(args, "seconds", 0))
with tempfile.TemporaryDirectory() as folder:
    for seed in itertools.count(args.first):
        faulthandler.dump_traceback_later(1800, exit=True)
        started = time.process_time()
        try:
            taken += CASES[args.case](random.Random(seed), Path(folder))
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            if failures.setdefault((place.filename, place.lineno, repr(error)[:24]), seed) == seed:
                print(
                    f"{args.case} {seed}, {place.filename}:{place.lineno}: {error!r:.400}",
                    flush=True,
                )
        slowest = max(slowest, (time.process_time() - started, seed))
        if time.process_time() >= args.seconds or taken >= args.taken:
            break
print(
    f"{args.case}: {seed + 1 - args.first:,} inputs in {time.process_time():.0f} s, "
    f"{taken:,} taken, {len(failures)} kinds of failure; "
    f"the slowest, {slowest[1]}, took {slowest[0]:.1f} s"
)
sys.exit(bool(failures))
