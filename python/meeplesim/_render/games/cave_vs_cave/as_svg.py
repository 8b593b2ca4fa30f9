"""Positions and components of Cave vs Cave as SVG. Lengths are in pixels."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from meeplesim._render.canvas import INK, PAPER, Canvas, wrapped
from meeplesim._render.games.cave_vs_cave import common
from meeplesim._render.games.cave_vs_cave.facts import (
    Cell,
    PackFacts,
    PositionFacts,
    Room,
    WallPattern,
)
from meeplesim._render.scene import PackScene, Scene
from meeplesim._render.words import amounts

ORANGE = "#fbd9a8"
BLUE = "#bfe0f5"
ROCK = "#6b6560"
FLOOR = "#f6f3ee"
CELL_EDGE = "#cfcac4"
CELL_NAME = "#555555"
FREE_TILE = "#eef3df"
TAKEN_TILE = "#d9d9d9"

CELL_SIZE = 72
CARD_WIDTH = 153
CARD_LINE_HEIGHT = 12
# Two caves of this width fill a row.
NARROWEST_CAVE = 395
# A cave is moved in by this much, so that its thick outer wall stays within the margin.
CAVE_INSET = 3
# A player's seat, score and goods take this much height above their cave.
PLAYER_HEADING = 40

WALL_LEGEND = "a solid side needs a wall, a dashed one may have one"

Point = tuple[float, float]


@dataclass(frozen=True)
class Card:
    """The text of a tile or a room, broken into lines."""

    id: str
    name: list[str]
    body: list[str]


def draw(scene: Scene, canvas: Canvas) -> None:
    heading, *others = common.header(scene)
    canvas.heading(heading, 16)
    canvas.paragraph(". ".join(others))
    _draw_players(canvas, scene)

    canvas.heading("Action tiles")
    taken = scene.view["tiles"]["taken"]
    tiles = [_tile_card(scene.pack, id, taken=id in taken) for id in scene.view["tiles"]["face_up"]]
    _draw_tiles(canvas, tiles, taken)

    canvas.heading(f"Rooms on display: {WALL_LEGEND}")
    rooms = [_room_card(scene.pack, id) for id in scene.view["display"]]
    _draw_rooms(canvas, rooms, scene.pack.facts)


def draw_components(pack: PackScene, canvas: Canvas) -> None:
    facts: PackFacts = pack.facts
    board = facts["board"]
    canvas.heading("The cave")
    size = (NARROWEST_CAVE, CELL_SIZE * board["rows"] + 4)
    _, x, y = next(canvas.flow([board], size))
    _draw_cave(canvas, board["cells"], facts, x + CAVE_INSET, y)
    canvas.paragraph(common.bonus_and_cavern(facts))

    canvas.heading("Action tiles")
    tiles = [_tile_card(pack, id, with_set_up=True) for id in facts["tiles"]]
    _draw_tiles(canvas, tiles, taken=())

    canvas.heading(f"Rooms: {WALL_LEGEND}")
    rooms = [_room_card(pack, id, with_set_up=True) for id in facts["rooms"]]
    _draw_rooms(canvas, rooms, facts)


def _draw_players(canvas: Canvas, scene: Scene) -> None:
    pack: PackFacts = scene.pack.facts
    position: PositionFacts = scene.facts
    # The additional cavern and the gap before it take two more columns.
    width = max(NARROWEST_CAVE, CELL_SIZE * (pack["board"]["columns"] + 2))
    height = PLAYER_HEADING + CELL_SIZE * pack["board"]["rows"] + 4
    for seat, x, y in canvas.flow(range(scene.players), (width, height)):
        canvas.text(x, y + 12, common.seat_and_score(scene, seat), 13, bold=True)
        canvas.text(x, y + 29, common.goods_of(scene, seat))
        cells = position["players"][seat]["cells"]
        _draw_cave(canvas, cells, pack, x + CAVE_INSET, y + PLAYER_HEADING)


def _draw_cave(canvas: Canvas, cells: list[Cell], pack: PackFacts, left: float, top: float) -> None:
    def corner(cell: Cell) -> Point:
        place = common.place_of(cell, pack["board"])
        return left + CELL_SIZE * place["column"], top + CELL_SIZE * place["row"]

    for cell in cells:
        _draw_cell(canvas, cell, pack, *corner(cell))
    # The walls come last, so that no cell covers half of its neighbour's.
    for cell in cells:
        sides = _sides(*corner(cell), CELL_SIZE, CELL_SIZE)
        for has_wall, ends in zip(cell["walls"], sides, strict=True):
            if has_wall:
                canvas.line(ends, INK, 5)


def _draw_cell(canvas: Canvas, cell: Cell, pack: PackFacts, x: float, y: float) -> None:
    canvas.rect(x, y, (CELL_SIZE, CELL_SIZE), _cell_colour(cell, pack), CELL_EDGE)
    label = f"{cell['name']} + bonus" if cell["bonus"] else cell["name"]
    canvas.text(x + 6, y + 15, label, 10, colour=PAPER if cell["face_down"] else CELL_NAME)
    if cell["room"] is not None:
        name = wrapped([common.spaced(cell["room"])], CELL_SIZE)
        canvas.block(x + 5, y + 22, name[:3])
        points = pack["rooms"][cell["room"]]["points"]
        canvas.disc(x + CELL_SIZE - 13, y + 13, 8, INK, str(points))


def _cell_colour(cell: Cell, pack: PackFacts) -> str:
    if cell["face_down"]:
        return ROCK
    if cell["room"] is None:
        return FLOOR
    return _room_colour(pack["rooms"][cell["room"]])


def _room_colour(room: Room) -> str:
    return BLUE if room["blue"] else ORANGE


def _sides(left: float, top: float, width: float, height: float) -> list[list[Point]]:
    """The two ends of each side of a rectangle, clockwise from the north."""
    right = left + width
    bottom = top + height
    return [
        [(left, top), (right, top)],
        [(right, top), (right, bottom)],
        [(left, bottom), (right, bottom)],
        [(left, top), (left, bottom)],
    ]


def _tile_card(pack: PackScene, id: str, *, taken: bool = False, with_set_up: bool = False) -> Card:
    """``with_set_up`` adds what matters only before the tile is turned up."""
    facts: PackFacts = pack.facts
    tile = facts["tiles"][id]
    name = common.tile_title(pack, id)
    if taken:
        name += " (taken)"
    body = []
    if with_set_up:
        stage = f"stage {tile['stage']}"
        body.append(stage if tile["solo"] else f"{stage}, not in solo")
    body += [f"• {part}" for part in common.tile_parts(tile)]
    return Card(id, wrapped([name], CARD_WIDTH - 20), wrapped(body, CARD_WIDTH))


def _room_card(pack: PackScene, id: str, *, with_set_up: bool = False) -> Card:
    """``with_set_up`` adds what matters only before the room is on display."""
    facts: PackFacts = pack.facts
    room = facts["rooms"][id]
    notes = []
    if room["cost"] is not None:
        notes.append(f"costs {amounts(room['cost'])}")
    if room["blue"]:
        notes.append("blue")
    if with_set_up and room["start"]:
        notes.append("a start room")
    # The name leaves space for the disc with the room's points.
    name = wrapped([common.room_title(pack, id)], CARD_WIDTH - 36)
    body = wrapped([", ".join(notes), common.room_effect(room)], CARD_WIDTH - 8)
    return Card(id, name, body)


def _text_height(cards: Iterable[Card]) -> int:
    """The height of the longest text, since all cards of a kind are equally tall."""
    return CARD_LINE_HEIGHT * max((len(card.name + card.body) for card in cards), default=0)


def _draw_tiles(canvas: Canvas, cards: Sequence[Card], taken: Collection[str]) -> None:
    size = (CARD_WIDTH, _text_height(cards) + 12)
    for card, x, y in canvas.flow(cards, size):
        canvas.rect(x, y, size, TAKEN_TILE if card.id in taken else FREE_TILE, round=5)
        below_name = canvas.block(x + 6, y + 3, card.name, bold=True)
        canvas.block(x + 6, below_name, card.body)


def _draw_rooms(canvas: Canvas, cards: Sequence[Card], pack: PackFacts) -> None:
    height = _text_height(cards) + 20
    for card, x, y in canvas.flow(cards, (CARD_WIDTH, height)):
        room = pack["rooms"][card.id]
        canvas.rect(x, y, (CARD_WIDTH, height), _room_colour(room), "none")
        if room["walls"] is not None:
            # The sides are moved in by half a wall, so that they stay on the card.
            _draw_pattern(canvas, room["walls"], _sides(x + 2, y + 2, CARD_WIDTH - 4, height - 4))
        canvas.disc(x + CARD_WIDTH - 16, y + 15, 9, INK, str(room["points"]))
        below_name = canvas.block(x + 8, y + 6, card.name, bold=True)
        canvas.block(x + 8, below_name + 2, card.body)


def _draw_pattern(canvas: Canvas, pattern: WallPattern, sides: list[list[Point]]) -> None:
    for need, ends in zip(pattern["sides"], sides, strict=True):
        if need == "required":
            canvas.line(ends, INK, 4)
        elif need == "optional":
            canvas.line(ends, INK, 2, dash="4 4")
