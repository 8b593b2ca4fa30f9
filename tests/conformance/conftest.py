"""The tests in this folder hold for every game and number of players, and name no rule."""

import pytest

import meeplesim as ms
from tests.support.fixtures import fixtures_of
from tests.support.helpers import SETUPS, with_start_points


@pytest.fixture(scope="session", params=SETUPS, ids=lambda setup: "{}-{}p".format(*setup))
def game(request):
    """The game with its built-in pack."""
    return ms.load(*request.param)


@pytest.fixture(scope="session")
def edited(game):
    """The game with its house rules, in which the first seat starts with 17 points."""
    changed = ms.load(game.id, game.players, changes=fixtures_of(game.id).house_rules)
    return with_start_points(changed, seat=0, points=17)


@pytest.fixture(scope="session")
def both_packs(game, edited):
    """The game with its built-in pack, and with its house rules."""
    return [game, edited]


@pytest.fixture(scope="session")
def margins(game):
    return fixtures_of(game.id).margins


@pytest.fixture(scope="session")
def loader(game):
    """Python code that loads the game as `game`, for a fresh process."""
    return f"import meeplesim as ms\ngame = ms.load({game.id!r}, {game.players})\n"
