"""Adapted agents on edited packs, against their start and against one that learned from nothing.

Run it as `python -m benches.adapting`, which takes `--help`.

Training a rival from nothing takes some minutes, so the rivals are kept in `target/adapting`.
Delete that folder after a change to the networks or to their training.
"""

import argparse
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import meeplesim as ms
from benches.edits import KINDS, edits_of
from benches.ladder import SEED, first_agents_share

GAMES_FROM_NOTHING = 150_000
TEST_GAMES = 4000
RIVALS = Path(__file__).parents[1] / "target" / "adapting"


def trained_from_nothing(game, members=1):
    path = RIVALS / f"{game.id}-{game.pack.hash}-{members}.weights"
    if not path.exists():
        RIVALS.mkdir(parents=True, exist_ok=True)
        ms.train(game, GAMES_FROM_NOTHING, members=members, seed=2).save(path)
    return f"greedy:weights={path}"


def compare(game):
    against_start, against_rival = (
        first_agents_share(
            ms.arena(game, ["greedy:adapt", rival], TEST_GAMES, seed=SEED, threads=1)
        )
        for rival in ("greedy", trained_from_nothing(game))
    )
    return (
        f"{game.pack.name} {game.pack.hash}: the adapted agent wins {against_start} against its "
        f"start, and {against_rival} against a member that was trained from nothing"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=ms.games(), help="only this game")
    parser.add_argument("--kind", choices=KINDS, default="revision", help="see edits.py")
    parser.add_argument("--seed", type=int, default=SEED, help="tune on another one")
    parser.add_argument("--edits", type=int, default=12, help="so many edits of each game")
    parser.add_argument("--threads", type=int, help="so many edits at a time")
    options = parser.parse_args()

    game_ids = [options.game] if options.game else ms.games()
    games = []
    for game_id in game_ids:
        games += edits_of(game_id, options.kind, options.edits, options.seed)
    with ThreadPoolExecutor(options.threads) as pool:
        for line in pool.map(compare, games):
            print(line, flush=True)


if __name__ == "__main__":
    main()
