"""The steps of Cave vs Cave in words."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from meeplesim._base.text import capitalised, counted, listed
from meeplesim._render.games.cave_vs_cave import effects
from meeplesim._render.games.cave_vs_cave.facts import PackFacts
from meeplesim._render.games.cave_vs_cave.sentences import room_name, tile_name
from meeplesim._render.scene import PackScene
from meeplesim._render.words import in_a_sentence

ROUND = "Round"
_PLAIN_STEPS = {"stop": "Stop there", "end turn": "End the turn", "pass": "Pass"}


def step_words(pack: PackScene, step: Mapping[str, Any]) -> str:
    match step["verb"]:
        case "take":
            return f"Take {tile_name(pack, step['tile'])}"
        case "do" | "use" if "room" in step:
            return f"Use {room_name(pack, step['room'])} to {_effect_words(pack, step)}"
        case "do":
            return capitalised(_effect_words(pack, step))
        case "pay":
            return f"Pay {listed(in_a_sentence({good: 1}) for good in step['goods'])}"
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
            return f"Turn {in_a_sentence({step['good']: 1})} into 1 food"
    return _PLAIN_STEPS[step["verb"]]


def only_announces(pack: PackScene, step: Mapping[str, Any]) -> bool:
    is_of_a_tile = step["verb"] == "do" and "room" not in step
    return is_of_a_tile and bool(pack.facts["steps"][step["name"]]["task"])


def is_told(_component: str, what: str) -> bool:
    """A good that scores is told as a good, and a turn's points are told at its end."""
    return what != "points"


def _effect_words(pack: PackScene, step: Mapping[str, Any]) -> str:
    facts: PackFacts = pack.facts
    return effects.effect_words(facts["steps"][step["name"]])


def _cell(name: str) -> str:
    return "the cavern" if name == "cavern" else name


def _edge(name: str) -> str:
    one, other = name.split("-")
    return f"on the cavern's {other} side" if one == "cavern" else f"between {one} and {other}"
