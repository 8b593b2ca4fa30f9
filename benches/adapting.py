"""Adapted agents on random edits, against their start and against one that learned from nothing.

Run it as `python -m benches.adapting [EDITS]`. One edit takes some minutes.
"""

import random
import sys
from concurrent.futures import ThreadPoolExecutor

import meeplesim as ms
from benches.ladder import SEED, first_agents_share
from meeplesim._api.shells import rules_of
from tests.support.fixtures import fixtures_of

START = "greedy:member=0"
GAMES_FROM_NOTHING = 150_000
TEST_GAMES = 4000
GROUPS_AN_EDIT = 2


def random_edit(game_id, rng):
    """The game with a few groups of the fuzzer's changes, which no training has met."""
    pack = ms.load(game_id).pack
    while True:
        groups = rng.sample(list(fixtures_of(game_id).random_edits(rng, pack)), GROUPS_AN_EDIT)
        changes = {key: value for group in groups for key, value in group.items()}
        try:
            return ms.load(game_id, changes=changes)
        except ms.PackError:
            continue


def compare(game):
    games = rules_of(game).engine.adaptation_games
    adapted = ms.train(game, games, start=START, seed=2).agent()
    fresh = ms.train(game, GAMES_FROM_NOTHING, seed=2).agent()
    against_start, against_fresh = (
        first_agents_share(ms.arena(game, [adapted, rival], TEST_GAMES, seed=SEED, threads=1))
        for rival in (START, fresh)
    )
    return (
        f"{game.id} {game.pack.hash}: the adapted member wins {against_start} against its start, "
        f"and {against_fresh} against one trained from nothing"
    )


def main(edits=12):
    rng = random.Random(SEED)
    games = [random_edit(game_id, rng) for game_id in ms.games() for _ in range(edits)]
    with ThreadPoolExecutor() as pool:
        for line in pool.map(compare, games):
            print(line, flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
