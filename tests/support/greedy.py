"""Have each referee follow whole `greedy` games, which reach positions that random ones miss."""

import argparse
import math

import meeplesim as ms
from tests.support.fixtures import fixtures_of
from tests.support.helpers import player_counts
from tests.support.referee import positive


def main():
    parser = argparse.ArgumentParser("python -m tests.support.greedy", description=__doc__)
    parser.add_argument(
        "--games", type=positive, default=500, help="of each game, over all player counts"
    )
    args = parser.parse_args()
    for game_id in ms.games():
        follow = fixtures_of(game_id).referee_greedy_games
        counts = player_counts(game_id)
        games = math.ceil(args.games / len(counts))
        steps = sum(follow(players, games, seed=1) for players in counts)
        print(f"{game_id}: {games * len(counts)} greedy games with {steps:,} steps agree")


if __name__ == "__main__":
    main()
