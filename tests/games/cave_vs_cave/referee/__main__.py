"""Compare many turns of Cave vs Cave between the referee and the engine."""

import argparse
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from .run import required_labels, run
from .variants import VARIANTS

CHUNK = 5000  # turns; each chunk has its own seed, so --jobs does not change the result


def positive(text):
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def compare(turns, seed, jobs):
    sizes = [min(CHUNK, turns - done) for done in range(0, turns, CHUNK)]
    seeds = [f"{seed}.{chunk}" for chunk in range(len(sizes))]
    counts = Counter()
    with ProcessPoolExecutor(jobs) as pool:  # starts no process until it is given work
        for chunk in (pool.map if jobs > 1 else map)(run, sizes, seeds):
            counts += chunk
            print(f"{counts['turns']:,} turns", file=sys.stderr)
    return counts


def main():
    parser = argparse.ArgumentParser(
        "python -m tests.games.cave_vs_cave.referee", description=__doc__
    )
    parser.add_argument("--turns", type=positive, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=positive, default=1)
    args = parser.parse_args()

    began = time.perf_counter()
    try:
        counts = compare(args.turns, args.seed, args.jobs)
    except AssertionError as error:
        print(f"Disagreement: {error}")
        return 1

    labels = required_labels()
    sources = ["dealt games", "built positions", "1p", "2p", *(f"{v} pack" for v in VARIANTS)]
    print("   turns  in which")
    for label in labels + sources:
        print(f"{counts[label]:8,}  {label}")
    print(f"\n{counts['turns']:,} turns agree, in {time.perf_counter() - began:.0f} s")
    print(f"{counts['whole']:,} as whole sets, with {counts['whole ends']:,} ends")
    print(f"{counts['sampled']:,} sampled, with {counts['sampled ends']:,} ends")
    gaps = [label for label in labels if not counts[label]]
    print(f"{len(labels) - len(gaps)} of {len(labels)} cases covered")
    for label in gaps:
        print(f"never seen: {label}")
    return 1 if gaps else 0


if __name__ == "__main__":
    sys.exit(main())
