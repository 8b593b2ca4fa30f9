"""The steps of Carpe Diem in words."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from meeplesim._base.text import counted, listed
from meeplesim._render.games.carpe_diem.facts import pack_facts
from meeplesim._render.games.carpe_diem.sentences import card_in_short, tile_in_short
from meeplesim._render.scene import PackScene

ROUND = "Phase"
# These count all along, as the points that the game would end with.
_SCORED_AT_THE_END = ("fountain_cards.", "frames.")


def step_words(pack: PackScene, step: Mapping[str, Any]) -> str:
    tile = tile_in_short(pack_facts(pack)["tiles"][step["tile"]]) if step.get("tile") else ""
    match step["verb"]:
        case "take":
            fare = f", for {step['bread']} bread" if step.get("bread") else ""
            return f"Take {tile} from space {step['space']}{fare}"
        case "take side":
            return f"Take {tile} from the side row"
        case "place":
            return f"Place it on {step['cell']}"
        case "store":
            return "Store the tile"
        case "return":
            card = pack_facts(pack)["fountain_cards"][step["card"]]
            what = card.get("words") or f"the {card['feature']['name']}"
            return f"Put back the fountain card for {what}"
        case "score":
            first, second = (card_in_short(pack, card) for card in step["cards"])
            return f"Score “{first}”, and then “{second}”"
    return _payment(pack, step)


def only_announces(_pack: PackScene, _step: Mapping[str, Any]) -> bool:
    return False


def is_told(component: str, _what: str) -> bool:
    return not component.startswith(_SCORED_AT_THE_END)


def _payment(pack: PackScene, step: Mapping[str, Any]) -> str:
    card = f"“{card_in_short(pack, step['card'])}”"
    is_plain = pack_facts(pack)["cards"][step["card"]]["is_plain"]
    ways = {"wares": "in wares" if is_plain else "at its price", "bread": "in bread"}
    paid = [f"{counted(step[it], 'set')} {way}" for it, way in ways.items() if step.get(it)]
    if paid:
        return f"Pay {listed(paid)} for {card}{', and go on' if step['verb'] == 'prepay' else ''}"
    is_red = pack_facts(pack)["cards"][step["card"]]["is_red"]
    return f"Pay nothing {'' if is_red else 'extra '}for {card}"
