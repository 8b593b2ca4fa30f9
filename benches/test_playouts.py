"""Whole random games, against OpenSpiel's hearts and against each other."""

import tracemalloc
from statistics import harmonic_mean

import pytest

import meeplesim as ms
from benches.timing import games_rate, ratio
from meeplesim._tools.bench import hearts_timer
from tests.support.helpers import SETUPS

HEARTS = {("cave-vs-cave", 2): 3, ("carpe-diem", 2): 3, ("carpe-diem", 4): 2}
EDITS = {
    "cave-vs-cave": {
        "rooms.state_room.cost.gold": 5,
        "rooms.stall.enabled": False,
        "rooms.sauna": {
            "cost": {"wood": 1},
            "points": 4,
            "walls": "ROOO",
            "effect": {"gain": {"food": 2}},
        },
    },
    "carpe-diem": {
        "cards.pond.reward.points": 5,
        "cards.farm.enabled": False,
        "light_tiles.twins": {"sides": "villa . villa2 .", "chimneys": [1, 1], "count": 2},
    },
}


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_random_games(benchmark, report, setup):
    game, hearts = ms.load(*setup), hearts_timer()
    results = benchmark.pedantic(game.simulate, (20_000, "random", 1), {"threads": 1}, rounds=5)
    assert results.replay(-1).is_terminal
    name = f"{game.id} {game.players}p"
    detail = f"{results.steps.mean():.0f} decisions a game, checksum {results.checksum}"
    in_hearts = ratio(games_rate(game, 30_000), lambda: hearts(10_000))
    report(f"{name}: hearts", in_hearts, least=HEARTS.get(setup), detail=detail)


@pytest.mark.parametrize("name", ms.games())
def test_an_edited_pack_two_threads_and_ten_times_the_games(report, name):
    game, edited = ms.load(name), ms.load(name, changes=EDITS[name])
    assert edited.simulate(1000, seed=1).checksum != game.simulate(1000, seed=1).checksum
    # Both sides of a ratio take about as long, so that the same noise falls on both.
    single = games_rate(game, 40_000)
    report(f"{name}: edited pack to built-in", ratio(games_rate(edited, 40_000), single), least=0.9)
    doubled = ratio(games_rate(game, 80_000, threads=2), single, rounds=31)
    report(f"{name}: two threads to one", doubled, least=1.9)
    short = games_rate(game, 10_000)
    longer = 10 * ratio(
        lambda: harmonic_mean([short() for _ in range(10)]), games_rate(game, 100_000)
    )
    report(f"{name}: time for ten times the games", longer, least=9, most=11)


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_memory_of_results(report, setup):
    game = ms.load(*setup)
    tracemalloc.start()
    results = game.simulate(200_000, seed=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak >= results.scores.nbytes
    report(
        f"{game.id} {game.players}p: bytes for a player of a game",
        peak / results.scores.size,
        most=64,
    )
