"""Compare many whole games of Carpe Diem between the referee and the engine."""

import math
import sys
import time
from collections import Counter

from tests.support.referee import long_run_parser, map_in_processes, positive

from .compare import DisagreementError
from .run import PLAYERS, required_labels, run, schedule
from .variants import VARIANTS

# A process plays this many games at a time. Each has its own seed, so --jobs changes no result.
CHUNK = 250
# Each edited pack gets one game for this many on the built-in one.
EDITED_SHARE = 80


def compare(games, seed, jobs):
    matches = schedule(games, math.ceil(games / EDITED_SHARE), seed)
    chunks = [matches[first : first + CHUNK] for first in range(0, len(matches), CHUNK)]
    counts = Counter()
    for chunk in map_in_processes(jobs, run, chunks):
        counts += chunk
        print(f"{counts['games']:,} of {len(matches):,} games", file=sys.stderr)
    return counts


def main():
    parser = long_run_parser(__package__, __doc__)
    parser.add_argument(
        "--games", type=positive, default=2000, help="on the built-in pack, for each player count"
    )
    args = parser.parse_args()

    began = time.perf_counter()
    try:
        counts = compare(args.games, args.seed, args.jobs)
    except DisagreementError as error:
        print(f"Disagreement: {error}")
        return 1

    labels = required_labels()
    sizes = [(group, f"{players}p") for group in ("built-in", "edited") for players in PLAYERS]
    print("   games  pack      in which")
    for group, label in labels + sizes:
        print(f"{counts[group, label]:8,}  {group:8}  {label}")
    for variant in VARIANTS:
        print(f"{counts[variant]:8,}  {variant}")
    seconds = time.perf_counter() - began
    print(f"\n{counts['games']:,} games with {counts['steps']:,} steps agree, in {seconds:.0f} s")
    gaps = [label for label in labels if not counts[label]]
    print(f"{len(labels) - len(gaps)} of {len(labels)} cases covered")
    for group, label in gaps:
        print(f"never seen: {label} ({group})")
    return 1 if gaps else 0


if __name__ == "__main__":
    sys.exit(main())
