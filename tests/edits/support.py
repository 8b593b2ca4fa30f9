"""How the tests of edits measure a component. No study here is given a flag that helps it.

The quick form has one member, and so few games that it adapts for a quarter as long. Where its
bounds are wider, they leave room for any of the members, and so for weights that are trained anew.
"""

from meeplesim import studies
from tests.support.counts import scaled

SEED = 31
AGENT = scaled(quick="greedy:member=0", full="greedy")
QUICK_GAMES = 400


def strength_of(game, key, quick_games=QUICK_GAMES, method="denied", full_games=None):
    """The component's row of the strength table. `training=0` only skips a second measurement."""
    games = scaled(quick=quick_games, full=full_games)
    found = studies.strength(game, games, AGENT, SEED, components=key, training=0)
    return found.table.filter(method=method).row(0, named=True)


def usage(game, quick_games=QUICK_GAMES):
    return studies.usage(game, scaled(quick=quick_games, full=2000), AGENT, SEED)


def usage_of(game, key, quick_games=QUICK_GAMES):
    return usage(game, quick_games).table.filter(component=key).row(0, named=True)


def picks_a_game(game, key, agent="greedy", games=200):
    """How often an agent picks a component, without being adapted first."""
    events = game.simulate(games, agent, seed=SEED, events=True).events
    return len(events.filter(kind="pick", component=key)) / games
