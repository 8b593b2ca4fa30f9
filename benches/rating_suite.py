"""Writes the suite of `meeplesim rate`: `python -m benches.rating_suite [ladders] [puzzles]`.

Raise `VERSION` in `_tools/rating/suite.py` if a released suite changes.
"""

import itertools
import json
import sys
from pathlib import Path

import numpy as np

import meeplesim as ms
from benches.ladder import SEED
from meeplesim._runs.scheduler import Scheduler, ignore_progress
from meeplesim._stats.ratings import ratings
from meeplesim._tools.arena.matches import Matches
from meeplesim._tools.rating import suite
from tests.support.endings import TooHardError, final_scores
from tests.support.helpers import SETUPS

FOLDER = Path(suite.__file__).parent
# Each is a few hundred above the last. The first three are the same in any implementation.
RUNGS = [
    "random",
    "mcts:8",
    "mcts:32",
    *(f"greedy:explore={chance}" for chance in (0.5, 0.3, 0.15, 0.07, 0.03)),
    "greedy",
    "search:100",
]
# A rung meets so many of those below it. It beats the others next to always.
NEIGHBOURS = 4
GAMES_A_MATCH = 480
PUZZLES = 40
# In a puzzle, the worst line loses at least so many victory points.
LEAST_AT_STAKE = 4


def ladder(game):
    """The Bradley-Terry ratings of the rungs, with `random` at 0."""
    wins = np.zeros((len(RUNGS), len(RUNGS)))
    for lower, upper in itertools.combinations(range(len(RUNGS)), 2):
        if upper - lower <= NEIGHBOURS:
            agents = [ms.agent(RUNGS[upper]), ms.agent(RUNGS[lower])]
            matches = Matches(game, agents, SEED, Scheduler(None), ignore_progress)
            deals = range(GAMES_A_MATCH // matches.games_a_deal)
            won = matches.play(deals).shares_of_first_agent().mean()
            wins[upper, lower], wins[lower, upper] = won, 1 - won
    # With so many games, the drawn one that `ratings` adds to each pair counts for nothing.
    rated = ratings(wins * 10**6)
    by_rung = dict(zip(RUNGS, np.rint(rated - rated[0]).astype(int).tolist(), strict=True))
    return dict(sorted(by_rung.items(), key=lambda pair: pair[1]))


def last_turn(game, deal):
    """The position in which the last turn of a `greedy` game begins."""
    state = game.simulate(1, "greedy", suite.PUZZLE_SEED, first_deal=deal).replay(0)
    for _ in state.turns()[-1]["steps"]:
        state.undo()
    return state


def puzzles(game):
    for deal in itertools.count():
        state = last_turn(game, deal)
        try:
            scores = final_scores(state)
        except TooHardError:
            continue
        if max(scores) - min(scores) >= LEAST_AT_STAKE:
            actions = " ".join(map(str, state.history))
            yield suite.Puzzle(deal, actions, max(scores), min(scores))


def puzzles_as_json(game):
    lines = map(json.dumps, itertools.islice(puzzles(game), PUZZLES))
    return "[\n" + ",\n".join(lines) + "\n]"


def write(name, text_of):
    """One object, with a key for each game and number of players."""
    games = [ms.load(*setup) for setup in SETUPS]
    entries = [f"{json.dumps(suite.key_of(game))}: {text_of(game)}" for game in games]
    (FOLDER / name).write_text("{\n" + ",\n".join(entries) + "\n}\n", encoding="utf-8")


def main(parts):
    if "ladders" in parts:
        write("ladders.json", lambda game: json.dumps(ladder(game), indent=1))
    if "puzzles" in parts:
        write("puzzles.json", puzzles_as_json)


if __name__ == "__main__":
    main(sys.argv[1:] or ["ladders", "puzzles"])
