"""Action tiles and rooms as cards. Lengths are in pixels."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from meeplesim._render.canvas import Canvas
from meeplesim._render.drawing import IN_BOLD, INK, LINE_HEIGHT, Drawing, Size, reused, wrapped
from meeplesim._render.games.cave_vs_cave import common, glossary, sentences
from meeplesim._render.games.cave_vs_cave.facts import PackFacts, Room, WallPattern
from meeplesim._render.scene import PackScene

ORANGE = "#fbd9a8"
BLUE = "#bfe0f5"
FREE_TILE = "#eef3df"
TAKEN_TILE = "#d0d0d0"

WIDTH = 192
FONT = 10.5
COST_HEIGHT = 20


class _Text(NamedTuple):
    """The words of a card, broken into lines."""

    name: tuple[str, ...]
    body: tuple[str, ...]


def _text(name: str, name_width: float, body: list[str], body_width: float) -> _Text:
    return _Text(tuple(wrapped([name], name_width, FONT)), tuple(wrapped(body, body_width, FONT)))


def colour_of(room: Room) -> str:
    return BLUE if room["blue"] else ORANGE


def _height(texts: Collection[_Text]) -> float:
    """That of the longest text, since all cards of a kind are equally tall."""
    return LINE_HEIGHT * FONT * max((len(text.name + text.body) for text in texts), default=0)


def draw_tiles(
    canvas: Canvas,
    pack: PackScene,
    ids: Sequence[str],
    *,
    taken: Collection[str] = (),
    carried: Mapping[str, list[str]] | None = None,
    with_set_up: bool = False,
) -> None:
    """``with_set_up`` adds the id, and what matters only before the tile is turned up.

    ``carried`` has further sentences for some tiles.
    """
    facts: PackFacts = pack.facts
    texts = {}
    for id in ids:
        tile = facts["tiles"][id]
        name = common.tile_title(pack, id) if with_set_up else sentences.tile_name(pack, id)
        body = sentences.tile_parts(tile) + (carried or {}).get(id, [])
        if with_set_up:
            body.insert(0, glossary.tile_set_up(pack, id))
        # The name leaves room for the word that says it is taken.
        texts[id] = _text(name, IN_BOLD * (WIDTH - 48), body, WIDTH)

    size = (WIDTH, _height(texts.values()) + 12)
    for (id, text), x, y in canvas.flow(texts.items(), size):
        drawing = Drawing(size)
        drawing.rect(0, 0, size, TAKEN_TILE if id in taken else FREE_TILE, round=5)
        if id in taken:
            drawing.text(WIDTH - 7, 15, "taken", FONT, "end")
        drawing.block(7, drawing.block(7, 3, text.name, FONT, bold=True), text.body, FONT)
        canvas.put(drawing, x, y, f"tile {id}")


def draw_rooms(
    canvas: Canvas, pack: PackScene, ids: Sequence[str], *, with_set_up: bool = False
) -> None:
    """``with_set_up`` adds the id, and what matters only before the room is on display."""
    texts = {id: _room_text(pack, id, ids.count(id), with_set_up) for id in ids}
    size = (WIDTH, _height(texts.values()) + COST_HEIGHT + 18)
    for (id, text), x, y in canvas.flow(texts.items(), size):
        canvas.put(_room_card(pack, id, text, size), x, y, f"room {id}")


@reused
def _room_text(pack: PackScene, id: str, copies: int, with_set_up: bool) -> _Text:
    room: Room = pack.facts["rooms"][id]
    name = common.room_title(pack, id) if with_set_up else sentences.room_name(pack, id)
    if copies > 1:
        name += f" x{copies}"
    body = [" ".join([*sentences.room_terms(room), sentences.room_use(pack, room)])]
    if with_set_up and room["arrives"]:
        body.append(f"It arrives in round {room['arrives']}.")
    if with_set_up and room["start"]:
        body.append("It is a start room.")
    # The name leaves room for the disc with the room's points.
    return _text(name, IN_BOLD * (WIDTH - 40), body, WIDTH - 8)


@reused
def _room_card(pack: PackScene, id: str, text: _Text, size: Size) -> Drawing:
    room: Room = pack.facts["rooms"][id]
    drawing = Drawing(size, sentences.rules_text(pack, "rooms", id))
    drawing.rect(0, 0, size, colour_of(room), "none")
    if room["walls"] is not None:
        draw_pattern(drawing, room["walls"])
    drawing.disc(WIDTH - 18, 17, 10, INK, str(room["points"]))
    below = drawing.block(9, 6, text.name, FONT, bold=True)
    if room["cost"] is not None:
        cost = {good: amount for good, amount in room["cost"].items() if amount}
        drawing.text(9, below + 16, "Costs" if cost else "Costs nothing", FONT)
        drawing.counts(43, below + 12, common.by_icon(pack, cost), 16 if len(cost) < 5 else 12)
    drawing.block(9, below + COST_HEIGHT, text.body, FONT)
    return drawing


def draw_pattern(drawing: Drawing, pattern: WallPattern, inset: float = 2) -> None:
    """The sides are moved in, so that they stay on the card."""
    right, bottom = (length - inset for length in drawing.size)
    corners = [(inset, inset), (right, inset), (right, bottom), (inset, bottom), (inset, inset)]
    for side, need in enumerate(pattern["sides"]):
        if need == "required":
            drawing.line(corners[side : side + 2], INK, 4)
        elif need == "optional":
            drawing.line(corners[side : side + 2], INK, 2, dash="4 4")
