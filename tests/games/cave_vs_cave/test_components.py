"""The built-in pack against the printed components, typed here from the rules' tables."""

from typing import NamedTuple

import pytest

import meeplesim as ms

from .referee.position import GOODS
from .referee.run import load


class Room(NamedTuple):
    cost: str
    points: int
    walls: str
    alternatives: list
    when: dict | None = None


def goods(text):
    """Read "1 wood, 2 stone". An amount of T stands for the number of turns in the round."""
    words = text.replace(",", "").split()
    return {
        good: "turns" if amount == "T" else int(amount)
        for amount, good in zip(words[::2], words[1::2], strict=True)
    }


def does(pay="", gain="", top_up="", **rest):
    """One effect, as the pack writes it."""
    amounts = {"pay": goods(pay), "gain": goods(gain), "top_up": goods(top_up)}
    return {key: value for key, value in amounts.items() if value} | rest


RAW = ["wood", "stone", "emmer", "flax"]

# Each room has the fields of `Room`.
# fmt: off
START_ROOMS = {
    "shelf": ("1 wood", 3, "R---", [does(top_up=f"2 {good}") for good in RAW]),
    "spinning_wheel": ("1 wood", 4, "R---", [does("1 flax", "1 gold"), does("3 flax", "2 gold")]),
    "tunnel": ("1 wood", 3, "-R-R", [does(gain="2 food, 1 stone", limit={"stone": 3})]),
    "grindstone": ("1 stone", 4, "R--O", [does("1 emmer", "3 food"), does("4 emmer", "7 food")]),
    "food_corner": ("1 stone", 3, "R--R", [does(top_up="3 food")]),
    "parlor": ("1 stone, 1 gold", 6, "RR-R", [{"top_up": dict.fromkeys(GOODS, 1)}]),
}
ORANGE_ROOMS = {
    "warehouse": ("2 wood", 2, "RO-O", [does("2 food", "1 wood, 1 stone, 1 emmer, 1 flax")]),
    "stall": ("1 wood, 1 gold", 6, "RO-O", [does("5 emmer", "4 gold"), does("5 flax", "4 gold")]),
    "sacrificial_altar": (
        "4 stone", 7, "RO-O", [does("1 wood, 1 emmer, 1 flax, 1 food", "3 gold")]),
    "storeroom": ("2 wood, 1 gold", 6, "R--R", [does(gain="1 emmer, 1 flax, 1 food")]),
    "weaving_room": ("2 wood", 5, "R--R", [does("2 flax", "2 food, 2 gold")]),
    "furniture_workshop": ("1 wood, 2 stone", 5, "RO-R", [does("2 wood, 1 flax", "3 gold")]),
    "gold_vein": ("5 gold", 9, "RO-R", [does(gain="1 stone, 1 gold")]),
    "junction_room": ("2 wood", 6, "-R-R", [does(pay_different=3, gain="2 gold")]),
    "digging_cave": ("3 wood, 1 stone", 8, "RR-R", [does("1 gold", dig=1)]),
    "bakehouse": (
        "1 wood, 2 stone", 6, "RR-R",
        [does("2 emmer", "4 food, 1 gold"), does("3 emmer", "4 food, 2 gold")]),
    "state_room": ("7 gold", 12, "RROR", [does(gain="1 flax, 1 gold")]),
    "secret_chamber": ("2 wood, 1 stone", 8, "RRRR", [does(gain="3 flax"), does(gain="1 gold")]),
    "treasury": ("3 gold", 10, "RRRR", [does("3 gold", "4 gold, 1 food")]),
}
BLUE_ROOMS = {
    "prospecting_site": ("", 5, "R--O", [does("1 food", "1 gold")], {"take": "undergrowth"}),
    "retting_room": ("1 stone", 3, "RO-O", [does(gain="1 food")], {"gain": "flax", "at_most": 3}),
    "equipment_room": ("2 wood", 3, "R--O", [does(extra_rooms=1)], {"use": [2, 3]}),
    "wood_storeroom": ("1 stone", 2, "R--R", [does(gain="1 wood")], {"use": [1]}),
    "dungeon": ("3 stone, 4 gold", 11, "RRRR", [does(gain="2 gold")], {"after": "build"}),
}
# Each tile has its stage, and then each part as a list of alternatives.
TILES = {
    "housework": (
        1, [does("T food", furnish=1)], [does("5 food", furnish=1), does("1 gold", furnish=1)]),
    "cultivation": (1, [does(use=1)], [does(gain="2 emmer, 1 flax")]),
    "undergrowth": (1, [does(use=1)], [does(gain="2 wood")]),
    "excavation": (1, [does(dig=1), does("2 food", dig=2)], [does(gain="1 stone")]),
    "furnishing": (2, [does(gain="1 food")], [does("T food", furnish=1)]),
    "masonry": (2, [does(use=1)], [does(gain="1 wood"), does(gain="1 stone")], [does(build=1)]),
    "undermining": (2, [does(use=2), does(dig=1, through_walls=True)]),
    "expansion": (3, [does(dig=1)], [does("5 food", furnish=1), does("2 gold", furnish=1)]),
    "drift_mining": (3, [does(use=1)], [does(dig=1)]),
    "expedition": (3, [does("5 wood", "4 gold"), does("5 stone", "4 gold"), does(use=3)]),
    "breach": (3, [does(raze=1, gain="2 stone, 3 food, 1 gold")]),
    "renovation": (4, [does(build=1)], [does(furnish=1)]),
}
# fmt: on
ROOMS = START_ROOMS | ORANGE_ROOMS | BLUE_ROOMS


@pytest.fixture(scope="module")
def tree():
    return ms.load("cave-vs-cave").pack.to_dict()


def effects(room):
    return [room["effect"]] if "effect" in room else list(room["choices"].values())


@pytest.mark.parametrize("name", ROOMS)
def test_room_is_as_printed(tree, name):
    printed = Room(*ROOMS[name])
    room = tree["rooms"][name]
    assert room["cost"] == goods(printed.cost)
    assert room["points"] == printed.points
    assert room["walls"] == printed.walls
    assert effects(room) == printed.alternatives
    assert room.get("when") == printed.when
    assert room["color"] == ("blue" if name in BLUE_ROOMS else "orange")
    assert room["start"] == (name in START_ROOMS)


@pytest.mark.parametrize("name", TILES)
def test_tile_is_as_printed(tree, name):
    tile = tree["tiles"][name]
    stage, *parts = TILES[name]
    assert tile["stage"] == stage
    assert [list(part.values()) for part in tile["parts"]] == parts
    assert tile["condition"] == ("more_gold" if name == "renovation" else "none")
    assert tile["solo"] == (name != "breach")


def test_the_pack_has_no_other_rooms_or_tiles():
    _, pack = load("printed", 2)
    assert pack.rooms.keys() == ROOMS.keys()
    assert pack.tiles.keys() == TILES.keys()


def test_the_cave_entrance_is_as_printed(tree):
    assert effects(tree["cave_entrance"]) == [does(gain=f"1 {good}") for good in RAW]
    assert tree["cave_entrance"]["points"] == 0


def test_the_rule_constants_are_as_printed():
    _, pack = load("printed", 2)
    assert pack.turns == [2, 2, 2, 3, 3, 3, 3, 4]
    assert pack.start_players == [0, 1]
    assert pack.start_points == [0, 0]
    assert pack.start_goods == (1, 1, 1, 1, 1, 1)
    assert pack.caps == (9, 9, 9, 9, 9, 19)
    assert sorted(pack.convertible) == ["emmer", "flax", "gold"]
    assert pack.walls == 7
    assert pack.faces == [2, 3]


def test_the_solo_constants_are_as_printed():
    _, solo = load("printed", 1)
    assert solo.turns == [2, 2, 2, 3, 3, 3, 4]
    assert solo.start_points == [0]
    assert solo.solo_start_rooms == 3
    assert solo.goal == 50


def test_the_cave_board_is_as_printed():
    _, pack = load("printed", 2)
    board = pack.board
    assert set(board.cells) == {column + row for column in "ab" for row in "12345"} | {"c5"}
    assert board.entrance == "a4"
    assert set(board.cells) - set(board.covered) == {"a3", "a4"}
    assert board.bonus_cells == {"b2", "b4"}
    assert pack.dig_bonus == does(gain="1 food")
    assert len(board.inner_edges) == 14
