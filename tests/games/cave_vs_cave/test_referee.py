"""Cave vs Cave against its referee, and the built-in pack against the printed components."""

import pytest

import meeplesim as ms
from tests.games.cave_vs_cave.referee.compare import DisagreementError
from tests.games.cave_vs_cave.referee.deal import broken_set_up_rules
from tests.games.cave_vs_cave.referee.faults import FAULTS
from tests.games.cave_vs_cave.referee.position import GOODS, read
from tests.games.cave_vs_cave.referee.rules import Rules
from tests.games.cave_vs_cave.referee.run import load, required_labels, run
from tests.games.cave_vs_cave.referee.variants import VARIANTS

TURNS = 4000
SEED = 1


@pytest.fixture(scope="module")
def counts():
    return run(TURNS, SEED)


def test_engine_and_referee_agree(counts):
    assert counts["whole"] + counts["sampled"] == TURNS
    assert counts["whole"] > counts["sampled"] > 0


def test_compared_turns_cover_every_component_and_ruling(counts):
    assert [label for label in required_labels() if not counts[label]] == []


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault.__name__)
def test_planted_fault_is_caught(counts, fault):
    # `counts` shows that the clean referee gets through these same turns.
    with pytest.raises(DisagreementError):
        run(counts["turns"], SEED, fault)


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize("variant", VARIANTS)
def test_set_up_follows_the_rules(variant, players):
    game, pack = load(variant, players)
    for deal in range(30):
        position = read(game.new_state(seed=SEED, deal=deal).to_dict())
        assert broken_set_up_rules(Rules(pack), position) == []


@pytest.mark.parametrize("players", [1, 2])
def test_set_up_can_put_any_room_anywhere(players):
    game, pack = load("printed", players)
    deals = [read(game.new_state(seed=SEED, deal=deal).to_dict()) for deal in range(1000)]
    places = {(seat, *p) for d in deals for seat, c in enumerate(d.caves) for p in c.face_down}
    assert len(places) == players * 9 * 18
    assert len({deal.display for deal in deals}) == (20 if pack.solo else 1)
    assert len({deal.face_down for deal in deals}) == 6 * (6 if pack.solo else 24)


def goods(text):
    words = text.replace(",", "").split()
    return {
        good: "turns" if amount == "T" else int(amount)
        for amount, good in zip(words[::2], words[1::2], strict=True)
    }


def does(pay="", gain="", top_up="", **rest):
    amounts = {"pay": goods(pay), "gain": goods(gain), "top_up": goods(top_up)}
    return {key: value for key, value in amounts.items() if value} | rest


RAW = ["wood", "stone", "emmer", "flax"]

# Typed from the rules' tables, and not from the pack: cost, points, walls, alternatives.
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
# The stage, then each part as a list of alternatives.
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
    cost, points, walls, alternatives, *when = ROOMS[name]
    room = tree["rooms"][name]
    assert (room["cost"], room["points"], room["walls"]) == (goods(cost), points, walls)
    assert effects(room) == alternatives
    assert room.get("when") == (when[0] if when else None)
    assert room["color"] == ("blue" if name in BLUE_ROOMS else "orange")
    assert room["start"] == (name in START_ROOMS)


@pytest.mark.parametrize("name", TILES)
def test_tile_is_as_printed(tree, name):
    tile = tree["tiles"][name]
    assert (tile["stage"], *(list(part.values()) for part in tile["parts"])) == TILES[name]
    assert tile["condition"] == ("more_gold" if name == "renovation" else "none")
    assert tile["solo"] == (name != "breach")


def test_the_rest_of_the_pack_is_as_printed(tree):
    pack, solo = load("printed", 2)[1], load("printed", 1)[1]
    assert (pack.rooms.keys(), pack.tiles.keys()) == (ROOMS.keys(), TILES.keys())
    assert effects(tree["cave_entrance"]) == [does(gain=f"1 {good}") for good in RAW]
    assert tree["cave_entrance"]["points"] == 0
    assert (pack.turns, solo.turns) == ([2, 2, 2, 3, 3, 3, 3, 4], [2, 2, 2, 3, 3, 3, 4])
    assert (pack.start_players, pack.start_points, solo.start_points) == ([0, 1], [0, 0], [0])
    assert (pack.start_goods, pack.caps) == ((1,) * 6, (9, 9, 9, 9, 9, 19))
    assert sorted(pack.convertible) == ["emmer", "flax", "gold"]
    assert (pack.walls, pack.faces, solo.solo_start_rooms, solo.goal) == (7, [2, 3], 3, 50)

    board = pack.board
    assert set(board.cells) == {column + row for column in "ab" for row in "12345"} | {"c5"}
    assert (board.entrance, set(board.cells) - set(board.covered)) == ("a4", {"a3", "a4"})
    assert (board.bonus_cells, pack.dig_bonus) == ({"b2", "b4"}, does(gain="1 food"))
    assert len(board.inner_edges) == 14
