"""What the parts of a pack are called, and the whole text of each."""

from __future__ import annotations

from meeplesim._base.text import listed
from meeplesim._render.games.cave_vs_cave import common, sentences
from meeplesim._render.games.cave_vs_cave.facts import PackFacts, Room, WallPattern
from meeplesim._render.scene import PackScene

NOUNS = {"rooms": "room", "tiles": "action tile", "goods": "good"}
RULE_NAMES = {
    "turns": "each player's turns in each round",
    "start_players": "the seat that starts each round, counted from 0",
    "start_points": "the seats' starting VP",
    "start_goods": "each player's starting amount",
    "extra_goods": "the seats' extra starting goods",
    "tie_break": "who wins a tie",
    "caps": "the most that a player can hold",
    "convert_to_food": "the goods that become food",
    "walls": "the walls in the supply",
    "solo.start_rooms": "the start rooms of a solo game",
    "solo.goal": "the VP that win a solo game",
    "solo.turn_up": "when a solo game turns up a room",
}
_ROOM = 'cost = { wood = 2 }, points = 3, walls = "R--O", '
_BLUE_ROOM = f'{_ROOM}color = "blue", '
EXAMPLES = {
    "rooms": [
        _ROOM + "effect = { gain = { stone = 2 } }",
        _ROOM + "effect = { pay = { flax = 2 }, gain = { gold = 1, food = 1 } }",
        _ROOM + "effect = { pay = { emmer = 1 }, gain = { points = 1 }, repeat = 3 }",
        _ROOM + "effect = { top_up = { food = 4 } }",
        _ROOM + 'effect = { gain = { wood = { per = "walls", at_most = 3 } } }',
        _ROOM + "effect = { requires = { food = 5 }, gain = { gold = 1 } }",
        _ROOM + "effect = { steal = { food = 1 } }",
        _ROOM + "effect = { pay = { stone = 1 }, build = 1 }",
        _ROOM + "choices = { wood = { gain = { wood = 2 } }, flax = { gain = { flax = 2 } } }",
        _ROOM + 'end_points = { per = "blue_rooms", times = 2 }',
        _ROOM + "discount = { stone = 1 }",
        _BLUE_ROOM + 'when = { after = "dig" }, effect = { gain = { food = 1 } }',
        _BLUE_ROOM + 'when = { take = "cultivation" }, effect = { gain = { emmer = 1 } }',
        _BLUE_ROOM + 'when = { gain = "wood" }, effect = { gain = { food = 1 } }',
    ],
    "tiles": [
        "stage = 2, parts = [{ use = { use = 1 } }, { stone = { gain = { stone = 2 } } }]",
        "stage = 3, parts = [{ dig = { dig = 1 }, wall = { build = 1 } }]",
        "stage = 3, parts = [{ furnish = { pay = { food = 3 }, furnish = 1 } }]",
    ],
}
SIDES = ("top", "right", "bottom", "left")


def full_text(pack: PackScene, key: str) -> str:
    facts: PackFacts = pack.facts
    section, _, id = key.partition(".")
    if section == "rooms":
        return " ".join([sentences.rules_text(pack, section, id), *room_set_up(facts["rooms"][id])])
    if section == "tiles":
        return f"{sentences.rules_text(pack, section, id)} {tile_set_up(pack, id)}"
    if section == "goods":
        return sentences.good_worth(pack, id)
    if key == "cave":
        cells = listed(cell["name"] for cell in facts["board"]["cells"])
        return f"It has the cells {cells}. {common.bonus_and_cavern(facts)}"
    if key in facts["rooms"]:
        return sentences.room_use(pack, facts["rooms"][key])
    return sentences.house_rules_by_key(pack).get(key, "")


def tile_set_up(pack: PackScene, id: str) -> str:
    tile = pack.facts["tiles"][id]
    return f"Stage {tile['stage']}{'' if tile['solo'] else ', not in solo'}."


def room_set_up(room: Room) -> list[str]:
    said = [] if room["walls"] is None else [_walls(room["walls"])]
    if room["blue"]:
        said.append("It is blue.")
    if room["start"]:
        said.append("It is a start room.")
    if room["arrives"]:
        said.append(f"It arrives in round {room['arrives']}.")
    if room["copies"] > 1:
        said.append(f"There are {room['copies']} copies.")
    return said


def _walls(pattern: WallPattern) -> str:
    needs = list(zip(SIDES, pattern["sides"], strict=True))
    required = [side for side, need in needs if need == "required"]
    optional = [side for side, need in needs if need == "optional"]
    also = f", and may have them {listed(optional)}" if optional else ""
    return f"Needs walls {listed(required)}{also}." if required else f"Needs no walls{also}."
