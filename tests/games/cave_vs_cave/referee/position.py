"""Positions between turns, as values that are equal whenever they mean the same."""

from typing import NamedTuple

GOODS = ("wood", "stone", "emmer", "flax", "food", "gold")
INDEX = {good: index for index, good in enumerate(GOODS)}
WOOD, STONE, EMMER, FLAX, FOOD, GOLD = range(6)
ENTRANCE = "cave_entrance"
CAVERN = "cavern"
ROCK = "rock"


class Cave(NamedTuple):
    face_down: frozenset  # of (cell, room)
    rooms: frozenset  # of (cell, room)
    walls: frozenset
    cavern: int | None

    def room_ids(self):
        return {room for _, room in self.rooms}


class Position(NamedTuple):
    round: int
    turns_taken: int
    current_player: int | None
    wall_supply: int
    face_up: frozenset
    taken: frozenset
    face_down: tuple
    display: frozenset
    pile: tuple
    boxed: frozenset
    goods: tuple  # by seat, each in the order of GOODS
    caves: tuple  # by seat


def distinct(items):
    """The items as a set. Fails if one is listed twice, which a set would hide."""
    found = frozenset(items)
    assert len(found) == len(items), f"listed twice: {items}"
    return found


def read(data):
    assert data["turn"] is None, f"the turn is not over: {data['turn']}"
    tiles = data["tiles"]
    players = data["players"]
    return Position(
        round=data["round"],
        turns_taken=data["turns_taken"],
        current_player=data["current_player"],
        wall_supply=data["wall_supply"],
        face_up=distinct(tiles["face_up"]),
        taken=distinct(tiles["taken"]),
        face_down=tuple(tiles["face_down"]),
        display=distinct(data["display"]),
        pile=tuple(data["pile"]),
        boxed=distinct(data["boxed"]),
        goods=tuple(map(read_goods, players)),
        caves=tuple(map(read_cave, players)),
    )


def read_goods(player):
    return tuple([player["goods"][good] for good in GOODS])


def read_cave(player):
    return Cave(
        face_down=frozenset(player["face_down"].items()),
        rooms=frozenset(player["rooms"].items()),
        walls=distinct(player["walls"]),
        cavern=player["cavern"],
    )


def write(position):
    return {
        "format": 1,
        "game": "cave-vs-cave",
        "round": position.round,
        "turns_taken": position.turns_taken,
        "current_player": position.current_player,
        "wall_supply": position.wall_supply,
        "tiles": {
            "face_up": sorted(position.face_up),
            "taken": sorted(position.taken),
            "face_down": list(position.face_down),
        },
        "display": sorted(position.display),
        "pile": list(position.pile),
        "boxed": sorted(position.boxed),
        "players": [
            {
                "goods": dict(zip(GOODS, goods, strict=True)),
                "face_down": dict(sorted(cave.face_down)),
                "rooms": dict(sorted(cave.rooms)),
                "walls": sorted(cave.walls),
                "cavern": cave.cavern,
            }
            for goods, cave in zip(position.goods, position.caves, strict=True)
        ],
        "turn": None,
    }


def with_item(items, index, item):
    """A copy of the tuple, with one item replaced."""
    return (*items[:index], item, *items[index + 1 :])
