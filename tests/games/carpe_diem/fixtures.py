"""What the shared tests need to know about Carpe Diem."""

import re

from tests.support.fixtures import Fixtures

from .plain_packs import plain_edits
from .random_packs import random_edits
from .referee.greedy import follow_greedy_games


def answer(question):
    """Read the components that were asked for off the onlooker's views."""
    what = question.what
    after = question.after
    seat = seat_asked_about(question)
    player = after["players"][seat]
    if space := re.search(r"on space (\d)", what):
        return after["spaces"][int(space[1]) - 1]
    if "drawn" in what:
        held_before = len(question.before["players"][seat]["fountain_cards"])
        drawn = player["fountain_cards"][held_before:]
        # Nobody is asked for a card that they have put under the deck themselves.
        deck = question.before["fountain_deck"]
        return [card for card, lay in zip(drawn, deck, strict=False) if lay["card"] is None]
    if "side row" in what:
        return after["side_row"]
    if "scoring cards" in what:
        return list(after["grid"].values())
    if "board" in what:
        return [player["board"]]
    if "frame parts" in what:
        return list(player["frames"].values())
    if "meeple" in what:
        return [player["space"]]
    if "fountain cards" in what:
        return question.laid_open["players"][seat]["fountain_cards"]
    raise AssertionError(f"the onlooker does not understand the question: {what}")


def seat_asked_about(question):
    """The seat that the question names, as in "the 2nd seat", or else the onlooker's own."""
    if ordinal := re.search(r"(\d)(st|nd|rd|th)", question.what):
        return int(ordinal[1]) - 1
    return question.after["viewer"]


def beyond_the_limits(edits):
    """Random amounts are often large enough to meet the engine's limits."""
    return lambda rng, pack: (edit | {"rules.limits_are_rules": True} for edit in edits(rng, pack))


FIXTURES = Fixtures(
    house_rules={
        "rules.movement": "2019",
        "light_tiles.craftsman_end.count": 40,
        "light_tiles.fountain.count": 20,
        "dark_tiles.dark_craftsman.count": 30,
        "features.market.reward": {"coins": 40, "bread": 30},
        "rules.limits_are_rules": True,
        "features.temple": {"building": True, "reward": {"points": {"per": "neighbours"}}},
        "light_tiles.temple": {"building": "temple", "cost": {"coins": 1}, "count": 4},
        "cards.variety": {"deck": "b", "pay_different": 3, "reward": {"points": 6}, "count": 6},
        "fountain_cards.chimneys": {"per": "chimneys", "every": 2, "points": 1, "count": 4},
        "boards.board_1.rows[0]": "*.#*.*",
        "rules.abilities.rent": {"when": {"at": "phase_end"}, "reward": {"points": 1}},
    },
    sample_edit="rules.start_points.2p = [8, 11]",
    random_edits=beyond_the_limits(random_edits),
    plain_edits=beyond_the_limits(plain_edits),
    answer=answer,
    referee_greedy_games=follow_greedy_games,
    # A game has 4 phases of 7 rounds, and each turn takes a tile.
    fewest_picks=28,
    secret_verbs=("return",),
)
