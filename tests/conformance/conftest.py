"""The tests in this folder hold for every game and number of players, and name no rule."""

import pytest

import meeplesim as ms
from tests.support.helpers import SETUPS

# House rules that bring random players to the rarer steps of each game.
HOUSE_RULES = {
    "carpe-diem": {
        "rules.movement": "2019",
        "light_tiles.craftsman_end.count": 40,
        "light_tiles.fountain.count": 20,
        "dark_tiles.dark_craftsman.count": 30,
        "features.market.reward": {"coins": 40, "bread": 30},
    },
    "cave-vs-cave": {
        "rules.start_goods": dict.fromkeys(["wood", "stone", "emmer", "flax", "food", "gold"], 9),
        "rules.start_players": [1, 1, 0],
        "rooms.junction_room.start": True,
        "rooms.junction_room.walls": "OOOO",
        "cave.rows": [".?", "E+"],
    },
}


@pytest.fixture(scope="session", params=SETUPS, ids=lambda setup: f"{setup[0]}-{setup[1]}p")
def game(request):
    return ms.load(*request.param)


@pytest.fixture(scope="session")
def edited(game):
    handicap = {f"rules.start_points.{game.players}p[0]": 17}
    return ms.load(game.id, game.players, changes=HOUSE_RULES[game.id] | handicap)


@pytest.fixture(scope="session")
def loader(game):
    """Source code that loads the game in a fresh process."""
    return f"import meeplesim as ms\ngame = ms.load({game.id!r}, {game.players})\n"
