"""Rooms, action tiles and house rules as rules text."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from meeplesim._base.checks import normalize
from meeplesim._base.text import as_name, capitalised, counted, listed, ordinal
from meeplesim._render.games.cave_vs_cave.effects import effect_words, either
from meeplesim._render.games.cave_vs_cave.facts import (
    Ability,
    PackFacts,
    PositionFacts,
    Room,
    Tile,
)
from meeplesim._render.scene import PackScene, Scene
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
_PARTS = {
    "dig": "digs",
    "build": "builds",
    "raze": "razes",
    "furnish": "furnishes",
    "use": "uses",
}
_DOERS = {"opponent": "the opponent", "anyone": "either player"}


def rules_text(pack: PackScene, section: str, id: str) -> str:
    facts: PackFacts = pack.facts
    if section == "tiles":
        return " ".join(tile_parts(facts["tiles"][id])) or "It does nothing."
    room = facts["rooms"][id]
    price = f"Costs {in_a_sentence(room['cost'] or {})}, and is worth {room['points']} VP."
    return " ".join(filter(None, [price, *room_terms(room), room_use(pack, room)]))


def tile_name(pack: PackScene, id: str) -> str:
    return pack.name_of(f"tiles.{id}")


def _room_key(pack: PackScene, id: str) -> str:
    # The entrance has a section of its own in a pack, which is named for its id.
    return f"rooms.{id}" if id in pack.values["rooms"] else id


def room_values(pack: PackScene, id: str) -> Mapping[str, Any]:
    values: Mapping[str, Any] = pack.values[_room_key(pack, id)]
    return values


def room_name(pack: PackScene, id: str) -> str:
    return pack.name_of(_room_key(pack, id))


def tile_parts(tile: Tile) -> list[str]:
    """A sentence for each of its conditions, for what piles up on it, and for each part."""
    sentences = [] if tile["condition"] is None else [_CONDITIONS[tile["condition"]]]
    if tile["requires"]:
        sentences.append(f"Only with {tile['requires']}.")
    if tile["accumulate"]:
        sentences.append(f"Each round adds {in_a_sentence(tile['accumulate'])}; take it all.")
    return sentences + [f"{capitalised(either(alternatives))}." for alternatives in tile["parts"]]


def what_tiles_carry(scene: Scene) -> dict[str, list[str]]:
    """For some tiles, a sentence on the goods that lie on it, and one on each added part."""
    pack: PackFacts = scene.pack.facts
    position: PositionFacts = scene.facts
    piled = position["piled"].items()
    carried = {id: [f"On it now: {in_a_sentence(goods)}."] for id, goods in piled if goods}
    for part, id in scene.view["tiles"].get("added", {}).items():
        does = either(pack["round_parts"][part]["part"])
        carried.setdefault(id, []).append(f"{as_name(part)}: {does}.")
    return carried


def room_terms(room: Room) -> list[str]:
    """A sentence for each thing that matters before it is built, beside its cost and walls."""
    sentences = [f"Built only with {room['requires']}."] if room["requires"] else []
    if room["tags"]:
        sentences.append(f"Counts as {listed(map(spaced, room['tags']))}.")
    return sentences


def room_use(pack: PackScene, room: Room) -> str:
    """Sentences on what a built room does. It is empty if it does nothing."""
    sentences = [f"Use it to {either(room['choices'])}."] if room["choices"] else []
    sentences += [ability_words(pack, ability, "its owner") for ability in room["abilities"]]
    return " ".join(sentences + lasting_effects(room))


def lasting_effects(room: Room) -> list[str]:
    sentences = []
    if room["discount"]:
        sentences.append(f"Later rooms cost {in_a_sentence(room['discount'])} less.")
    if room["raise_caps"]:
        sentences.append(f"Its owner can hold {in_a_sentence(room['raise_caps'])} more.")
    if room["ignores_walls"]:
        sentences.append("Later rooms fit whatever the walls.")
    if room["end_points"]:
        sentences.append(f"At the end: {room['end_points']}.")
    return sentences


def house_rules(pack: PackScene) -> list[str]:
    """A line for each thing that the pack's rules add to the printed ones."""

    def name(key: str) -> str:
        id = key.rpartition(".")[2]
        return good_name(pack, id) if key.startswith("goods.") else as_name(id)

    return [f"{name(key)}: {text}" for key, text in house_rules_by_key(pack).items()]


def house_rules_by_key(pack: PackScene) -> dict[str, str]:
    facts: PackFacts = pack.facts
    texts = {f"goods.{id}": good_worth(pack, id) for id in pack.values["goods"]}
    for ability in facts["abilities"]:
        seat = ability["seat"]
        who = "that player" if seat is None else f"the {ordinal(seat)} seat"
        whose = "each player" if seat is None else who
        text = f"For {whose}. {ability_words(pack, ability, who)}"
        # An ability of several seats is listed once for each.
        texts[ability["key"]] = f"{texts.get(ability['key'], '')} {text}".lstrip()
    for id, arrival in facts["arrivals"].items():
        cells = f", with the cells {listed(arrival['cells'])}" if arrival["cells"] else ""
        texts[f"rules.arrivals.{id}"] = f"It arrives in round {arrival['round']}{cells}."
    for id, added in facts["round_parts"].items():
        does = either(added["part"])
        texts[f"rules.round_parts.{id}"] = f"The tile of round {added['round']} also has: {does}."
    return texts


def good_worth(pack: PackScene, id: str) -> str:
    good = pack.facts["goods"][id]
    each = "each" if good["every"] == 1 else f"for every {good['every']}"
    worth = f"Worth {good['points']} VP {each}." if good["points"] else "Worth no VP."
    return f"{worth} A player holds at most {good['cap']}."


def good_name(pack: PackScene, id: str) -> str:
    return pack.name_of(f"goods.{id}")


def ability_words(pack: PackScene, ability: Ability, owner: str) -> str:
    effect = ability["effect"]
    extra_rooms = f"use {counted(ability['extra_rooms'], 'room')} more"
    does = effect_words(effect) if effect else extra_rooms
    if ability["is_optional"]:
        does = f"may {does}"
    when = ability["when"]
    if "at" in when:
        return f"{_moment(when)}: {does}."
    doer = _DOERS.get(normalize(when.get("by", "")), owner)
    return f"Whenever {doer} {_occasion(pack, when)}: {does}."


def _moment(when: dict[str, Any]) -> str:
    moment = normalize(when["at"])
    if moment == "furnished":
        return "Once, when built"
    rounds = "each round"
    if numbers := when.get("rounds"):
        rounds = f"{'round' if len(numbers) == 1 else 'rounds'} {listed(map(str, numbers))}"
    return f"At the {moment.removeprefix('round_')} of {rounds}"


def _occasion(pack: PackScene, when: dict[str, Any]) -> str:
    """What sets off an ability."""
    if "take" in when:
        tiles = (tile_name(pack, id) for id in _as_list(when["take"]))
        return f"takes {' or '.join(tiles)}"
    if "gain" in when:
        amount = f"1 to {when['at_most']}" if "at_most" in when else "any"
        return f"gains {amount} {spaced(when['gain'])}"
    if "use" in when:
        return f"may use {_sizes(when['use'])}"
    if "part" in when:
        sizes = f" {_sizes(when.get('sizes'))}" if normalize(when["part"]) == "use" else ""
        return f"does a part that {_PARTS[normalize(when['part'])]}{sizes}"
    return _DEEDS[normalize(when["after"])]


def _sizes(written: Any) -> str:
    if written is None:
        return "rooms"
    sizes = _as_list(written)
    return "exactly one room" if sizes == [1] else f"{' or '.join(map(str, sizes))} rooms"


def _as_list(written: Any) -> list[Any]:
    return written if isinstance(written, list) else [written]


def spaced(id: str) -> str:
    return id.replace("_", " ")
