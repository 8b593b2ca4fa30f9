"""Carpe Diem's worked examples and rare rules, each in the smallest position that shows it."""

import pytest

import meeplesim as ms
from tests.support.helpers import legal, play

GAME = ms.load("carpe-diem")


def position(district="", hand=None, **goods):
    """The last phase with its tiles gone. Seat 0 has the district, the goods and the tile in hand.

    A district reads "c3 pond_end east, d3 dark_pond west"; the shovel is on c3.
    """
    start = GAME.new_state(1).to_dict()
    del start["current_player"]
    spare = [*start["stacks"]["light"], *start["stacks"]["dark"], *start["side_row"]]
    spare += [tile for space in start["spaces"] for tile in space]
    placed = [text.split() for text in district.split(",") if text]
    for tile in [tile for _, tile, _ in placed] + ([hand] if hand else []):
        spare.remove(tile)

    own = start["players"][0]
    own["district"] = {cell: {"tile": tile, "facing": facing} for cell, tile, facing in placed}
    own["goods"] |= goods
    return start | {
        "phase": 4,
        "turns_taken": 14,
        "spaces": [[None] * 4] * 7,
        "side_row": [None] * 11,
        "stacks": {"light": [], "dark": []},
        "discarded": spare,
        "track_order": [0, 1],
    }


def scoring(first, second, district="", **goods):
    """Seat 0 has taken the spot between two cards."""
    start = position(district, **goods)
    others = [card for card in start["grid"].values() if card not in (first, second)]
    cells = ["b1", "c1", "a2", "b2", "c2", "d2", "b3", "c3"]
    start["grid"] = dict(zip(cells, [first, second, *others], strict=False))
    start["scoring"] = {"waiting": [0, 1], "cards": [], "prepaid": 0}
    return play(GAME.state_from_dict(start), "score b1 c1")


def placing(tile, district, side_row=(), **goods):
    """Seat 0 holds a tile in the last turn of the game."""
    start = position(district, tile, **goods)
    for slot, name in enumerate(side_row):
        start["discarded"].remove(name)
        start["side_row"][slot] = name
    turn = {"step": "place", "tile": tile, "pending": []}
    return GAME.state_from_dict(start | {"turns_taken": 13, "turn": turn})


def own(state):
    return state.to_dict()["players"][0]


def goods(state):
    return {good: amount for good, amount in own(state)["goods"].items() if amount}


def test_wares_coins_and_bread_pay_one_card_three_times():
    state = scoring("all_wares", "herbs_3", bread=3, coins=3, fish=2, herbs=2, chickens=1)
    assert "pay wares x3 bread x0" not in legal(state)
    play(state, "pay wares x2 bread x1")
    assert (state.points()["cards"], goods(state)) == ([24, 0], {})


def test_chimneys_count_on_unfinished_villas_and_on_both_cards():
    seven = (
        "c3 villa_straight_2 east, d3 villa_straight_2 east, e3 villa_straight_2 east,"
        "b3 villa_end east"
    )
    state = scoring("chimneys_2_bread", "chimneys_3_coins_steps", seven)
    play(state, "pay wares x0 bread x0")
    assert goods(state) == {"bread": 3}
    play(state, "pay wares x0 bread x0")
    assert (goods(state), own(state)["track"]) == ({"bread": 3, "coins": 2}, 2)


def test_a_green_card_pays_for_each_full_set():
    kinds = ["pond", "pond", "garden", "farm", "farm", "vineyard", "vineyard"]
    pairs = [("a1", "b1"), ("a2", "b2"), ("a3", "b3"), ("c1", "d1"), ("c2", "d2"), ("c3", "d3")]
    pairs.append(("e1", "f1"))
    west = [f"dark_{kind}" for kind in kinds]
    east = ["pond_end", "dark_pond", "garden_end", "farm_end", "dark_farm", "vineyard_end"]
    east.append("dark_vineyard")
    seven = ",".join(
        f"{a} {left} east, {b} {right} west"
        for (a, b), left, right in zip(pairs, west, east, strict=True)
    )
    state = scoring("pond_garden", "landscapes_3", seven)
    play(state, "pay wares x0 bread x0")
    assert (state.points()["cards"], goods(state)) == ([7, 0], {})
    play(state, "pay wares x0 bread x0")
    assert (state.points()["cards"], goods(state)) == ([7, 0], {"coins": 2, "bread": 2})


def test_a_merchant_turns_wares_into_coins_and_adds_one():
    state = placing("dark_merchant", "c3 merchant_end east", fish=1, chickens=1, grapes=2)
    assert goods(play(state, "place d3 west")) == {"coins": 5}


def test_a_merchant_waits_for_a_chain_of_three_craftsmen():
    district = (
        "c3 craftsman_end east, c4 market north, d4 merchant_end north,"
        "c2 dark_craftsman north, b3 craftsman_farm south"
    )
    row = ["dark_craftsman", "dark_craftsman", "dark_farm"]
    state = placing("merchant_craftsman", district, row)
    play(state, "place d3 south", "take side 1", "place c1 south", "take side 2", "place b4 north")
    assert (legal(state), goods(state)) == (["take side 3"], {})
    play(state, "take side 3", "place a3 east")
    assert goods(state) == {"coins": 2}


def test_only_completed_villas_score():
    three = "a1 villa_end east, b1 villa_straight_1 east, c1 villa_end west"
    five = (
        "a2 villa_end east, b2 villa_straight_2 east, c2 villa_straight_1 east, d2 villa_end west"
    )
    five_more = (
        "a3 dark_villa_1 east, b3 villa_straight_2 east, c3 villa_straight_2 east,"
        "d3 dark_villa_0 west"
    )
    unfinished = (
        "a4 villa_bend_2 east, b4 villa_bend_2 south, c4 villa_bend_2 east, d4 villa_fork east"
    )
    state = GAME.state_from_dict(position(",".join([three, five, five_more, unfinished])))
    assert state.points()["villas"] == [17, 0]


def test_a_card_without_a_set_costs_four_points_and_no_wares():
    state = scoring("herbs_3", "all_wares", herbs=2)
    assert legal(state) == ["pay wares x0 bread x0"]
    play(state, "pay wares x0 bread x0")
    assert (state.points()["cards"], goods(state)) == ([-4, 0], {"herbs": 2})


@pytest.mark.parametrize(
    ("tracks", "order", "shares"),
    [
        ([3, 0], [0, 1], [0, 1]),
        ([0, 3], [1, 0], [1, 0]),
        ([2, 2], [0, 1], [0, 1]),
        ([2, 2], [1, 0], [1, 0]),
    ],
)
def test_a_tie_goes_to_the_last_in_track_order(tracks, order, shares):
    end = position() | {"track_order": order}
    for player, start_points, track in zip(end["players"], [8, 9], tracks, strict=True):
        player |= {"track": track, "card_points": 20 - start_points - track}
    state = GAME.state_from_dict(end)
    assert (list(state.scores()), list(state.win_shares())) == ([20, 20], shares)
