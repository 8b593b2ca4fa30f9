"""What a search and a trainer pay for: copies of rows, and exported games."""

import numpy as np
import pytest

import meeplesim as ms
from benches.test_calls import clone_timer
from benches.timing import games_timer, rate, ratio
from tests.support.helpers import midgame

ROWS = 2048
COPIES = 20
GAMES = 256


@pytest.mark.parametrize("game_id", ms.games())
def test_copying_rows_against_clones(report, game_id):
    state = midgame(ms.load(game_id), steps=70)
    batch = state.game.batch(2 * ROWS, states=state, threads=1)
    rows = np.random.default_rng(1).permutation(2 * ROWS)

    def copy():
        for _ in range(COPIES):
            batch.copy_rows(rows[:ROWS], rows[ROWS:])
        return COPIES * ROWS

    report(
        f"{game_id}: time to copy a row, to a clone's",
        ratio(clone_timer(state), lambda: rate(copy)),
        most=2,
    )


@pytest.mark.parametrize("game_id", ms.games())
def test_exporting_against_playing(report, game_id):
    game = ms.load(game_id)

    def export():
        for _ in game.training_data(GAMES, seed=1, threads=1):
            pass
        return GAMES

    report(
        f"{game_id}: time to export greedy games, to playing them",
        ratio(games_timer(game, GAMES, "greedy"), lambda: rate(export), rounds=9),
        most=1.5,
    )
