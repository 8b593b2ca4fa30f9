"""Both referees over whole `greedy` games, which reach positions that random ones never do."""

import argparse
import random

import meeplesim as ms
from tests.games.carpe_diem.referee import run as carpe_run
from tests.games.carpe_diem.referee.rules import Rules as CarpeRules
from tests.games.cave_vs_cave.referee import run as cave_run
from tests.games.cave_vs_cave.referee.compare import Comparison, DisagreementError
from tests.games.cave_vs_cave.referee.position import read
from tests.games.cave_vs_cave.referee.rules import Rules


def played(game, games, seed):
    """Each game's first state, and the names of its steps."""
    results = game.simulate(games, "greedy", seed)
    for deal in range(games):
        yield game.new_state(seed, deal), list(map(game.action_name, results.replay(deal).history))


def cave_vs_cave(players, games, seed, referee=Rules):
    game, pack = cave_run.load("printed", players)
    comparison, rng, turns = Comparison(game, referee(pack)), random.Random(seed), 0
    for state, steps in played(game, games, seed):
        position = read(state.to_dict())
        while steps:
            length = steps.index("end turn") + 1
            turn, steps = steps[:length], steps[length:]
            tile = turn[0].removeprefix("take ")
            comparison.check_position(state, position)
            comparison.check_turn(state, position, tile, rng, most_ends=30, samples=1)
            for step in turn:
                state.apply(step)
            end = read(state.to_dict())
            if not comparison.referee_reaches(position, tile, turn[1:], end):
                raise DisagreementError(f"only the engine: {turn}", position)
            position, turns = end, turns + 1
        comparison.check_position(state, position)
    return turns


def carpe_diem(players, games, seed, referee=CarpeRules):
    comparison, rng, count = carpe_run.load("built-in", players), random.Random(seed), 0
    for state, steps in played(comparison.game, games, seed):
        script = [Script(steps)] * players
        comparison.follow(state, referee(comparison.pack, state.to_dict()), script, rng)
        count += len(steps)
    return count


class Script:
    def __init__(self, steps):
        self.steps = iter(steps)

    def choose(self, rules, steps):
        return next(self.steps)


CHECKS = {"cave-vs-cave": (cave_vs_cave, "turns"), "carpe-diem": (carpe_diem, "steps")}

if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m tests.support.greedy", description=__doc__)
    parser.add_argument(
        "--games", type=int, default=500, help="of each game, over all player counts"
    )
    games = parser.parse_args().games
    for name, (check, unit) in CHECKS.items():
        counts = ms.load(name).pack.check()["player_counts"]
        each = -(-games // len(counts))
        total = sum(check(players, each, seed=1) for players in counts)
        print(f"{name}: {each * len(counts)} greedy games with {total:,} {unit} agree")
