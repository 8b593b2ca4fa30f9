"""How many tasks a full study and a comparison keep in flight, and the client's memory for that.

Run it as `python -m benches.clusters GAME`, which takes `--help`. The tasks of 256 imaginary
workers are played one after another, so it takes some minutes. A second process plays them, so
that a worker's memory does not count as the client's.
"""

import argparse
import multiprocessing
import resource
from concurrent.futures import ProcessPoolExecutor

import meeplesim as ms
from benches.games import benchmarks_of
from meeplesim import studies
from tests.support.cluster import counting_executor

WORKERS = 256
LEAST_IN_FLIGHT = 200


def print_stages(executor):
    for stage, bursts in executor.by_stage.items():
        sizes = [len(burst.in_flight) for burst in bursts]
        most = max((max(burst.in_flight) for burst in bursts), default=0)
        is_met = all(burst.kept(LEAST_IN_FLIGHT) for burst in bursts)
        print(f"  {stage}: bursts of {sizes} tasks, up to {most} in flight; kept full: {is_met}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=ms.games())
    parser.add_argument("--players", type=int)
    parser.add_argument("--newest-first", action="store_true", help="the worst case for memory")
    options = parser.parse_args()

    game = ms.load(options.game, options.players)
    variant = ms.load(game.id, game.players, changes=benchmarks_of(game.id).edit)
    for ask, games in [(studies.compare, [game, variant]), (studies.study, [game])]:
        with (
            ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as worker,
            counting_executor(
                WORKERS, newest_first=options.newest_first, elsewhere=worker
            ) as executor,
        ):
            ask(*games, seed=1, executor=executor, progress=executor.progress)
        peak_kilobytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        print(f"{ask.__name__}: the peak of memory so far is {peak_kilobytes / 1000:.0f} MB")
        print_stages(executor)


if __name__ == "__main__":
    main()
