"""The ladder of strength in docs/agents.md: `python -m benches.ladder [SCALE]`."""

import sys
import time

import meeplesim as ms

# Used for nothing else: training hashes its own seeds, and the agents were tuned on other deals.
SEED = 20_261_225
SCORES = [
    ("cave-vs-cave", 1, "random", 100_000),
    ("cave-vs-cave", 1, "mcts:1000", 40),
    ("cave-vs-cave", 1, "greedy", 20_000),
    ("cave-vs-cave", 1, "search:200", 2000),
    ("cave-vs-cave", 1, "search:20000", 60),
    ("cave-vs-cave", 2, "greedy", 5000),
    ("carpe-diem", 3, "greedy", 20_000),
    ("carpe-diem", 3, "search:200", 400),
]
MATCHES = [("greedy", "random", 1000), ("greedy", "mcts:1000", 60), ("search:200", "greedy", 1500)]


def shown(estimate, style):
    return "{mean:{0}} ({low:{0}} to {high:{0}})".format(style, **estimate)


def main(scale):
    for name, players, spec, games in SCORES:
        games, started = round(games * scale), time.process_time()
        results = ms.load(name, players).simulate(games, spec, SEED)
        rate = games / (time.process_time() - started)
        means = results.scores.mean(axis=1)
        score = f"{means.mean():.1f} ± {1.96 * means.std(ddof=1) / games**0.5:.1f}"
        print(f"{name} {players}p, {spec}: {score} in {games:,} games, {rate:,.1f} a core-second")
    for name in ms.games():
        for first, second, games in MATCHES:
            report = ms.arena(ms.load(name), [first, second], round(games * scale), seed=SEED)
            share = shown(report["rows"][0]["win_share"], ".1%")
            print(f"{name}, {first} against {second}: {share} in {report['games']:,} games")


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 1)
