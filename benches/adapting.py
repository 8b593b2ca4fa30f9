"""Further training on an edited pack, against as much on the original one."""

from concurrent.futures import ThreadPoolExecutor

import meeplesim as ms
from benches.ladder import SEED, shown

VILLAS = ms.load("carpe-diem").pack["villas.points"]
# The games are about a minute's worth for one core.
CASES = [
    ("cave-vs-cave", {"rooms.state_room.cost.gold": 0}, 150_000, 10_000),
    ("carpe-diem", {"villas.points": [2 * points for points in VILLAS]}, 90_000, 10_000),
]

for name, changes, games, test_games in CASES:
    edited = ms.load(name, changes=changes)
    with ThreadPoolExecutor() as pool:
        futures = [
            pool.submit(ms.train, game, games, start="greedy:member=0", seed=2)
            for game in (edited, ms.load(name))
        ]
    adapted, control = (future.result() for future in futures)
    report = ms.arena(edited, [adapted.agent(), control.agent()], test_games, seed=SEED)
    share = shown(report["rows"][0]["win_share"], ".1%")
    print(f"{name}: {games:,} games in {adapted.seconds:.0f} s; the adapted agent wins {share}")
