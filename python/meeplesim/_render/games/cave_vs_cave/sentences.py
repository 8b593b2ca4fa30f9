"""Rooms and action tiles as rules text."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from meeplesim._base.text import as_name, capitalised, counted, listed
from meeplesim._render.games.cave_vs_cave.facts import Effect, PackFacts, Room, Task, Tile
from meeplesim._render.scene import PackScene
from meeplesim._render.words import in_a_sentence

_CONDITIONS = {
    "more_gold": "Only with more gold than your opponent.",
    "no_less_gold": "Only with no less gold than your opponent.",
}
_DEEDS = {
    "dig": "digs",
    "build": "builds a wall",
    "raze": "razes a wall",
    "furnish": "furnishes a room",
}
_ORDERS = {"build": "build a wall", "raze": "raze a wall", "furnish": "furnish a room"}


def rules_text(pack: PackScene, section: str, id: str) -> str:
    facts: PackFacts = pack.facts
    if section == "tiles":
        return " ".join(tile_parts(facts["tiles"][id])) or "It does nothing."
    room = facts["rooms"][id]
    price = f"Costs {in_a_sentence(room['cost'] or {})}, and is worth {room['points']} VP."
    return f"{price} {room_use(pack, room)}".rstrip()


def tile_name(pack: PackScene, id: str) -> str:
    return str(pack.values["tiles"].get(id, {}).get("name") or as_name(id))


def room_values(pack: PackScene, id: str) -> Mapping[str, Any]:
    # The entrance has a section of its own in a pack, which is named for its id.
    rooms = pack.values["rooms"]
    values: Mapping[str, Any] = rooms[id] if id in rooms else pack.values[id]
    return values


def room_name(pack: PackScene, id: str) -> str:
    return str(room_values(pack, id).get("name") or as_name(id))


def tile_parts(tile: Tile) -> list[str]:
    """A sentence for its condition, if it has one, and one for each part."""
    sentences = [f"{capitalised(_either(alternatives))}." for alternatives in tile["parts"]]
    if tile["condition"] is not None:
        sentences.insert(0, _CONDITIONS[tile["condition"]])
    return sentences


def room_use(pack: PackScene, room: Room) -> str:
    """A sentence on what a built room does. It is empty if it does nothing."""
    if room["extra_rooms"]:
        does = f"use {counted(room['extra_rooms'], 'room')} more"
    elif room["effects"]:
        does = _either(room["effects"])
    else:
        return ""
    if room["when"] is None:
        return f"Use it to {does}."
    return f"Whenever its owner {_occasion(pack, room['when'])}: {does}."


def _occasion(pack: PackScene, when: dict[str, Any]) -> str:
    """What sets off a blue room."""
    if "take" in when:
        return f"takes {tile_name(pack, when['take'])}"
    if "gain" in when:
        amount = f"1 to {when['at_most']}" if "at_most" in when else "any"
        return f"gains {amount} {when['gain']}"
    if "use" in when:
        sizes = when["use"] if isinstance(when["use"], list) else [when["use"]]
        rooms = "exactly one room" if sizes == [1] else f"{' or '.join(map(str, sizes))} rooms"
        return f"may use {rooms}"
    return _DEEDS.get(when["after"], str(when["after"]))


def _either(effects: list[Effect]) -> str:
    return ", or ".join(map(effect_words, effects))


def effect_words(effect: Effect) -> str:
    """Such as "pay 2 food and dig up to 2 times"."""
    costs = []
    if effect["pay"]:
        costs.append(in_a_sentence(effect["pay"]).replace("each turn", "each turn of the round"))
    if effect["pay_different"]:
        costs.append(f"{effect['pay_different']} different goods")
    results = []
    if effect["gain"]:
        limit = f" (up to {in_a_sentence(effect['limit'])} in all)" if effect["limit"] else ""
        results.append(f"gain {in_a_sentence(effect['gain'])}{limit}")
    if effect["top_up"]:
        results.append(f"top up to {in_a_sentence(effect['top_up'])}")
    if effect["task"]:
        results.append(_task(effect["task"]))
    does = listed(results) if results else "gain nothing"
    return f"pay {listed(costs)} to {does}" if costs else does


def _task(task: Task) -> str:
    times = task["times"]
    if task["kind"] == "use":
        return "use a room" if times == 1 else f"use up to {times} rooms"
    if task["kind"] == "dig":
        dig = "dig once" if times == 1 else f"dig up to {times} times"
        return f"{dig} through walls" if task["through_walls"] else dig
    return _ORDERS[task["kind"]]
