"""What the referees share. None of it is a rule."""

import argparse
from concurrent.futures import ProcessPoolExecutor


def positive(text):
    """Read a flag's value that must be a whole number above 0."""
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def long_run_parser(package, description):
    """The flags that every referee's long run has."""
    parser = argparse.ArgumentParser(f"python -m {package}", description=description)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=positive, default=1)
    return parser


def map_in_processes(jobs, work, *arguments):
    """Like `map`, on that many processes. A single job stays in this process."""
    if jobs == 1:
        yield from map(work, *arguments)
        return
    with ProcessPoolExecutor(jobs) as pool:
        yield from pool.map(work, *arguments)


def greedy_games(game, games, seed):
    """Yield the first state of each `greedy` game, with the names of its steps."""
    results = game.simulate(games, "greedy", seed)
    for deal in range(games):
        steps = [game.action_name(action) for action in results.replay(deal).history]
        yield game.new_state(seed, deal), steps


def flatten(tree, path=""):
    """A position as one dict with dotted keys, so that two are easy to tell apart."""
    if path == ".players":
        tree = dict(enumerate(tree))
    if not isinstance(tree, dict):
        return {path.removeprefix("."): tree}
    flat = {}
    for key, item in tree.items():
        flat |= flatten(item, f"{path}.{key}")
    return flat
