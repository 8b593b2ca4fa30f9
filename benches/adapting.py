"""Further training on an edited pack, against as much on the original one."""

from concurrent.futures import ThreadPoolExecutor

import meeplesim as ms
from benches.games import all_benchmarks
from benches.ladder import SEED, first_agents_share

TEST_GAMES = 10_000


def compare(game_id, adapting):
    def train(game):
        return ms.train(game, adapting.training_games, start="greedy:member=0", seed=2)

    edited = ms.load(game_id, changes=adapting.changes)
    with ThreadPoolExecutor() as pool:
        adapted, control = pool.map(train, [edited, ms.load(game_id)])
    report = ms.arena(edited, [adapted.agent(), control.agent()], TEST_GAMES, seed=SEED)
    print(
        f"{game_id}: {adapting.training_games:,} games in {adapted.seconds:.0f} s; "
        f"the adapted agent wins {first_agents_share(report)}"
    )


if __name__ == "__main__":
    for game_id, benchmarks in all_benchmarks().items():
        compare(game_id, benchmarks.adapting)
