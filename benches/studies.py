"""The CPU time and the verdicts of a full study, against those of an earlier release.

`make studies` runs it. Its argument is a folder in which that release is installed.
"""

import json
import os
import subprocess
import sys
import time
from collections import Counter

STUDIES = [("cave-vs-cave", 2), ("carpe-diem", 3)]
MOST_TIME = 0.6


def measure(game_id, players):
    """It runs with either release, so it uses only what both have."""
    import meeplesim as ms

    started = time.process_time()
    study = ms.studies.study(ms.load(game_id, players), seed=1)
    seconds = time.process_time() - started
    verdicts = Counter()
    for name in ("seats", "strength", "combos", "levels"):
        table = study[name].table
        # Each of these has a row for every level.
        rows = table.unique("headline") if name == "levels" else table
        for row in rows.rows(named=True):
            verdicts[row.get("kind", name)] += row["verdict"] not in (None, "undecided")
    return seconds, dict(sorted(verdicts.items()))


def measure_with(path, game_id, players):
    command = [sys.executable, __file__, game_id, str(players)]
    environment = os.environ | {"PYTHONPATH": path}
    return json.loads(subprocess.check_output(command, env=environment))


def main(earlier):
    for game_id, players in STUDIES:
        then, verdicts_then = measure_with(earlier, game_id, players)
        now, verdicts_now = measure_with("python", game_id, players)
        outcome = "met" if now / then <= MOST_TIME else "MISSED"
        print(f"{game_id}: {now:.0f} s, {now / then:.2f} times that (<= {MOST_TIME}: {outcome})")
        for when, verdicts in [("then", verdicts_then), ("now", verdicts_now)]:
            print(f"  verdicts {when}: {sum(verdicts.values())}, {verdicts}", flush=True)


if __name__ == "__main__":
    match sys.argv[1:]:
        case [earlier]:
            main(earlier)
        case [game_id, players]:
            print(json.dumps(measure(game_id, int(players))))
