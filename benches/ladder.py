"""The manual's ladder of strength: `python -m benches.ladder [SCALE]`."""

import math
import sys
import time
from typing import NamedTuple

import meeplesim as ms
from benches.games import all_benchmarks

# Nothing else uses this seed, so no agent was trained or tuned on these deals.
SEED = 20_261_225
# A 95% interval reaches this many standard errors to either side.
Z_95 = 1.96


class Match(NamedTuple):
    agent: str
    rival: str
    games: int


MATCHES = [
    Match("greedy", "random", 1000),
    Match("greedy", "mcts:1000", 60),
    Match("casual", "beginner", 1000),
    Match("greedy", "casual", 1000),
    Match("search:1", "greedy", 4000),
    Match("search:200", "greedy", 600),
    Match("search:2000", "search:200", 200),
]
RATED = ["beginner", "casual", "greedy", "search:200", "mcts:100"]
RATED_GAMES = 2000


def first_agents_share(report):
    """The first agent's win share in an arena's report, as text with its interval."""
    return "{mean:.1%} ({low:.1%} to {high:.1%})".format(**report["rows"][0]["win_share"])


def print_score(game_id, run, scale):
    games = round(run.games * scale)
    started = time.process_time()
    results = ms.load(game_id, run.players).simulate(games, run.agent, SEED)
    rate = games / (time.process_time() - started)
    scores = results.scores.mean(axis=1)
    error = Z_95 * scores.std(ddof=1) / math.sqrt(games)
    print(
        f"{game_id} {run.players}p, {run.agent}: {scores.mean():.1f} ± {error:.1f} "
        f"in {games:,} games, {rate:,.1f} a core-second"
    )


def print_match(game_id, match, scale):
    games = round(match.games * scale)
    report = ms.arena(ms.load(game_id), [match.agent, match.rival], games, seed=SEED)
    print(
        f"{game_id}, {match.agent} against {match.rival}: "
        f"{first_agents_share(report)} in {report['games']:,} games"
    )


def print_rating(game, agent, scale):
    report = ms.rate(game, agent, games=round(RATED_GAMES * scale))
    print(f"{game.id} {game.players}p: {report.headline()} {report.sentences()[0]}", flush=True)


def main(scale=1.0):
    for game_id, benchmarks in all_benchmarks().items():
        for run in benchmarks.ladder:
            print_score(game_id, run, scale)
    for game_id in ms.games():
        for match in MATCHES:
            print_match(game_id, match, scale)
    for game in (ms.load("cave-vs-cave", 1), *map(ms.load, ms.games())):
        for agent in RATED:
            print_rating(game, agent, scale)


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
