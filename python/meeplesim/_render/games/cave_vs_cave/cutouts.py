"""Rooms and action tiles to print."""

from __future__ import annotations

from meeplesim._render.cutouts import Cutout
from meeplesim._render.drawing import INK, Drawing
from meeplesim._render.games.cave_vs_cave import cards, glossary, sentences
from meeplesim._render.games.cave_vs_cave.facts import PackFacts, Room
from meeplesim._render.scene import PackScene
from meeplesim._render.words import in_a_sentence

# These are in millimetres. The ground of a room is drawn in finer units.
ROOM = (45, 45)
ACTION_TILE = (45, 68)
ROOM_GROUND = (150, 150)
SAFE_FROM_SCISSORS = 6


def cutout(pack: PackScene, section: str, id: str) -> Cutout | None:
    facts: PackFacts = pack.facts
    if section == "rooms" and id in pack.values["rooms"]:
        return _room(pack, id, facts["rooms"][id])
    if section != "tiles":
        return None
    ground = Drawing(ACTION_TILE)
    ground.rect(0, 0, ACTION_TILE, cards.FREE_TILE, "none")
    return Cutout(
        name=sentences.tile_name(pack, id),
        size=ACTION_TILE,
        ground=ground,
        text="\n".join(sentences.tile_parts(facts["tiles"][id])) or "It does nothing.",
        footer=glossary.tile_set_up(pack, id),
    )


def _room(pack: PackScene, id: str, room: Room) -> Cutout:
    ground = Drawing(ROOM_GROUND)
    ground.rect(0, 0, ROOM_GROUND, cards.colour_of(room), "none")
    if room["walls"] is not None:
        cards.draw_pattern(ground, room["walls"], SAFE_FROM_SCISSORS)
    ground.disc(ROOM_GROUND[0] - 23, 23, 12, INK, str(room["points"]))
    does = " ".join([*sentences.room_terms(room), sentences.room_use(pack, room)])
    footer = "Start room" if room["start"] else ""
    return Cutout(
        name=sentences.room_name(pack, id),
        size=ROOM,
        ground=ground,
        text=f"Costs {in_a_sentence(room['cost'] or {})}.\n{does}",
        footer=f"Arrives in round {room['arrives']}. {footer}" if room["arrives"] else footer,
        copies=room["copies"],
    )
