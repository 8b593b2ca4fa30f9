"""How the tests of edits measure a component. No study here is given a flag that helps it."""

import pytest

from meeplesim import studies
from tests.support.counts import FULL_COUNTS, scaled

SEED = 31
# Adapting the agents to one edit takes about a minute.
slow = pytest.mark.skipif(not FULL_COUNTS, reason="run `make edits`")


def strength_of(game, key):
    """The component's row of the strength table. `training=0` only skips a second measurement."""
    games = scaled(quick=160, full=None)
    found = studies.strength(game, games, seed=SEED, components=key, training=0)
    return found.table.filter(method="denied").row(0, named=True)


def usage(game):
    return studies.usage(game, scaled(quick=160, full=2000), seed=SEED)


def usage_of(game, key):
    return usage(game).table.filter(component=key).row(0, named=True)


def share_of_games_with(game, key):
    """The share of games in which some player picks a component that only one can have."""
    row = usage_of(game, key)
    return row["taken"] * row["offered"] * game.players


def picks_a_game(game, key, agent="greedy", games=200):
    """How often an agent picks a component, without being adapted first."""
    events = game.simulate(games, agent, seed=SEED, events=True).events
    return len(events.filter(kind="pick", component=key)) / games
