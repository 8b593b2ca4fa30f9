"""Batches with packed masks on one core, against those of fastcatan, a C++ engine for Catan.

`make peers` runs it, in an environment of its own, since fastcatan needs Python 3.12.
"""

from functools import partial

import fastcatan
import numpy as np

import meeplesim as ms
from benches.timing import rate, ratio
from meeplesim._tools.bench.batches import ROWS, BatchTimer, random_actions

STEPS = 200
# Its games are long, so the timed steps begin after so many, in the middle of the game.
EARLIER_STEPS = 500
LEAST = {"cave-vs-cave": 2.5, "carpe-diem": 1.2}


def fastcatan_timer():
    """It replays random steps that were chosen beforehand, as `BatchTimer` does."""
    games = fastcatan.BatchedEnv(ROWS, seed=1)
    games.reset()
    masks = np.zeros((ROWS, fastcatan.MASK_WORDS), np.uint64)
    done = np.zeros(ROWS, np.uint8)
    rng = np.random.default_rng(1)

    def random_step():
        games.write_masks(masks)
        legal = np.unpackbits(masks.view(np.uint8), axis=1, bitorder="little")
        actions = random_actions(legal, rng).astype(np.uint32)
        games.step(actions, done)
        return actions

    for _ in range(EARLIER_STEPS):
        random_step()
    start = np.zeros((ROWS, fastcatan.SNAPSHOT_BYTES), np.uint8)
    games.save_snapshots(start)
    steps = [random_step() for _ in range(STEPS)]
    games.write_masks(masks)
    last_masks = masks.copy()

    def replay():
        for actions in steps:
            games.write_masks(masks)
            games.step(actions, done)
        return ROWS * STEPS

    def timer():
        games.load_snapshots(start)
        steps_a_second = rate(replay)
        # Only a replay of the same games has legal steps.
        games.write_masks(masks)
        assert (masks == last_masks).all()
        return steps_a_second

    return timer


def main():
    theirs = fastcatan_timer()
    print(f"fastcatan: {theirs():,.0f} steps a second")
    for game_id, least in LEAST.items():
        timer = BatchTimer(ms.load(game_id), STEPS, seed=1)
        ours = partial(timer.rate, None, packed=True)
        found = ratio(ours, theirs)
        verdict = "met" if found >= least else "MISSED"
        print(f"{game_id}: {ours():,.0f} a second, {found:.2f} times that (>= {least}: {verdict})")


if __name__ == "__main__":
    main()
