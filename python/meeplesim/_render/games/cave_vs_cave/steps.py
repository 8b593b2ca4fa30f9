"""The steps of Cave vs Cave in words."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from meeplesim._base.text import capitalised, counted, listed
from meeplesim._render.games.cave_vs_cave import sentences
from meeplesim._render.games.cave_vs_cave.facts import Effect, PackFacts
from meeplesim._render.games.cave_vs_cave.sentences import room_name, tile_name
from meeplesim._render.scene import PackScene

ROUND = "Round"
_PLAIN_STEPS = {"stop": "Stop there", "end turn": "End the turn", "pass": "Pass"}


def step_words(pack: PackScene, step: Mapping[str, Any]) -> str:
    match step["verb"]:
        case "take":
            return f"Take {tile_name(pack, step['tile'])}"
        case "do" if "tile" in step:
            return capitalised(sentences.effect_words(_part(pack, step["tile"], step["part"])))
        case "do" | "use":
            does = _choice(pack, step["room"], step.get("choice"))
            return f"Use {room_name(pack, step['room'])}{does}"
        case "pay":
            return f"Pay {listed(f'1 {good}' for good in step['goods'])}"
        case "dig":
            return f"Dig {step['cell']}"
        case "furnish":
            return f"Furnish {room_name(pack, step['room'])}"
        case "place":
            return f"Put {room_name(pack, step['room'])} on {_cell(step['cell'])}"
        case "wall":
            return f"Build a wall {_edge(step['edge'])}"
        case "raze":
            return f"Raze the wall {_edge(step['edge'])}"
        case "cavern":
            return f"Take the cavern with {counted(step['walls'], 'natural wall')}"
        case "convert":
            return f"Turn 1 {step['good']} into 1 food"
    return _PLAIN_STEPS[step["verb"]]


def is_told(_component: str, what: str) -> bool:
    """The only points that a use brings are gold, which is told as a good."""
    return what != "points"


def _part(pack: PackScene, tile: str, name: str) -> Effect:
    """The facts have a tile's effects in the order in which the pack names them."""
    facts: PackFacts = pack.facts
    names = [each for part in pack.values["tiles"][tile]["parts"] for each in part]
    effects = [each for part in facts["tiles"][tile]["parts"] for each in part]
    return effects[names.index(name)]


def _choice(pack: PackScene, room: str, name: str | None) -> str:
    facts: PackFacts = pack.facts
    effects = facts["rooms"][room]["effects"]
    names = list(sentences.room_values(pack, room).get("choices", ()))
    place = names.index(name) if name in names else 0
    return f" to {sentences.effect_words(effects[place])}" if effects else ""


def _cell(name: str) -> str:
    return "the cavern" if name == "cavern" else name


def _edge(name: str) -> str:
    one, other = name.split("-")
    return f"on the cavern's {other} side" if one == "cavern" else f"between {one} and {other}"
