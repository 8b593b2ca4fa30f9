"""Carpe Diem's components, and the sheet that shows all those of a pack.

Names and amounts that are only printed come from the pack's values, as its author spelt them.
"""

from __future__ import annotations

from typing import NamedTuple

from meeplesim._base.text import counted, table
from meeplesim._render.canvas import Canvas, wrapped
from meeplesim._render.games.carpe_diem import tiles
from meeplesim._render.games.carpe_diem.facts import pack_facts
from meeplesim._render.scene import PackScene
from meeplesim._render.words import amounts, side_by_side, title

RED_CARD = "#f7d4cc"
GREEN_CARD = "#d3ebd0"
CARD_WIDTH = 182
# A board takes half the picture's width.
BOARD_WIDTH = 396

_TILE_SECTIONS = {"Light tiles": "light_tiles", "Dark tiles": "dark_tiles"}


class _Entry(NamedTuple):
    """A component in words."""

    name: str
    words: str


def card_words(pack: PackScene, id: str) -> str:
    """A scoring card in words, such as "pay 2 herbs -> 4 points"."""
    card = pack.values["cards"][id]
    verb = "pay" if pack_facts(pack)["cards"][id]["is_red"] else "own"
    return f"{verb} {amounts(card[verb])} -> {amounts(card['reward'])}"


def goal_name(pack: PackScene, part: str, index: int) -> str:
    """The feature of one goal of a frame part."""
    return str(pack.values["frames"][part]["goals"][index]["feature"])


def draw_card(
    canvas: Canvas, pack: PackScene, id: str, label: str, x: float, y: float, height: float
) -> None:
    colour = RED_CARD if pack_facts(pack)["cards"][id]["is_red"] else GREEN_CARD
    canvas.rect(x, y, (CARD_WIDTH, height), colour, round=5)
    below_label = canvas.block(x + 9, y + 5, wrapped([label], CARD_WIDTH - 12), bold=True)
    canvas.block(x + 9, below_label, wrapped([card_words(pack, id)], CARD_WIDTH - 8))


def list_components(pack: PackScene) -> list[str]:
    """The sheet as lines of text."""
    lists = {heading: _tiles(pack, section) for heading, section in _TILE_SECTIONS.items()}
    lists["Scoring cards"] = _scoring_cards(pack)
    lists |= _components_without_a_picture(pack)

    lines = [f"Sides run clockwise from the north: {tiles.LEGEND}."]
    for heading, entries in lists.items():
        lines += ["", *table([heading, ""], entries, left=2).splitlines()]
    boards = [
        [title(id, board), *tiles.board_text(pack_facts(pack)["boards"][id], {})]
        for id, board in pack.values["boards"].items()
    ]
    return [*lines, "", *side_by_side(boards)]


def _tiles(pack: PackScene, section: str) -> list[_Entry]:
    faces = pack_facts(pack)["tiles"]
    return [
        _Entry(title(id, tile), tiles.short(faces[id])) for id, tile in pack.values[section].items()
    ]


def _scoring_cards(pack: PackScene) -> list[_Entry]:
    return [
        _Entry(title(id, card), f"deck {card['deck']}: {card_words(pack, id)}")
        for id, card in pack.values["cards"].items()
    ]


def _components_without_a_picture(pack: PackScene) -> dict[str, list[_Entry]]:
    return {
        "Fountain cards": _fountain_cards(pack),
        "Frame parts": _frame_parts(pack),
        "Features": _features(pack),
    }


def _fountain_cards(pack: PackScene) -> list[_Entry]:
    return [
        _Entry(title(id, card), f"{counted(card['points'], 'point')} for each {card['feature']}")
        for id, card in pack.values["fountain_cards"].items()
    ]


def _frame_parts(pack: PackScene) -> list[_Entry]:
    entries = []
    for id, part in pack.values["frames"].items():
        goals = []
        for index, goal in enumerate(pack_facts(pack)["frame_parts"][id]):
            way = "through" if goal["is_through"] else "after"
            points = counted(goal["points"], "point")
            goals.append(f"{goal_name(pack, id, index)} {way} {goal['number']} ({points})")
        entries.append(_Entry(title(id, part), ", ".join(goals) or "no goal"))
    return entries


def _features(pack: PackScene) -> list[_Entry]:
    entries = []
    for id, feature in pack.values["features"].items():
        as_a_goal = counted(feature["goal_points"], "point")
        entries.append(_Entry(id, f"gives {amounts(feature['reward'])}; {as_a_goal} as a goal"))
    villa_points = ", ".join(map(str, pack.values["villas.points"]))
    return [*entries, _Entry("villas by chimneys", villa_points)]


def draw_components(pack: PackScene, canvas: Canvas) -> None:
    """Draw the sheet."""
    canvas.paragraph(f"{tiles.LEGEND}.", 11)
    for heading, section in _TILE_SECTIONS.items():
        canvas.heading(heading)
        _draw_tiles(canvas, pack, section)
    canvas.heading("Scoring cards")
    _draw_scoring_cards(canvas, pack)
    for heading, entries in _components_without_a_picture(pack).items():
        canvas.heading(heading)
        _draw_entries(canvas, entries)
    canvas.heading("Boards: a red bar is a banderole")
    _draw_boards(canvas, pack)


def _draw_tiles(canvas: Canvas, pack: PackScene, section: str) -> None:
    width = CARD_WIDTH + 10
    for (id, tile), x, y in canvas.flow(pack.values[section].items(), (width, tiles.SIZE)):
        tiles.draw_tile(canvas, pack_facts(pack)["tiles"][id], x, y)
        canvas.block(x + tiles.SIZE + 5, y, wrapped([title(id, tile)], width - tiles.SIZE))


def _draw_scoring_cards(canvas: Canvas, pack: PackScene) -> None:
    height = 76
    for (id, card), x, y in canvas.flow(pack.values["cards"].items(), (CARD_WIDTH, height)):
        draw_card(canvas, pack, id, f"{card['deck']}: {title(id, card)}", x, y, height)


def _draw_entries(canvas: Canvas, entries: list[_Entry]) -> None:
    width = 261
    height = 44
    for entry, x, y in canvas.flow(entries, (width, height)):
        canvas.rect(x, y, (width, height), tiles.SOIL, round=5)
        below_name = canvas.block(x + 7, y + 2, [entry.name], bold=True)
        canvas.block(x + 7, below_name, wrapped([entry.words], width))


def _draw_boards(canvas: Canvas, pack: PackScene) -> None:
    boards = pack_facts(pack)["boards"]
    first_board = next(iter(boards.values()))
    height = tiles.SIZE * len(first_board) + 18
    for (id, board), x, y in canvas.flow(pack.values["boards"].items(), (BOARD_WIDTH, height)):
        canvas.text(x, y + 11, title(id, board), bold=True)
        tiles.draw_board(canvas, boards[id], {}, x, y + 17)
