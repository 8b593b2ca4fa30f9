"""Tiles, cards, frame parts and boards to print."""

from __future__ import annotations

from meeplesim._render.cutouts import Cutout
from meeplesim._render.drawing import INK, Drawing, Size
from meeplesim._render.games.carpe_diem import sentences, shapes
from meeplesim._render.games.carpe_diem.facts import pack_facts
from meeplesim._render.games.carpe_diem.shapes import SIZE
from meeplesim._render.scene import PackScene

# These are in millimetres.
TILE = 30
CARD = (44, 68)
FOUNTAIN_CARD = "#dcebf7"


def cutout(pack: PackScene, section: str, id: str) -> Cutout | None:
    if section == "features":
        return None
    values = pack.values[section][id]
    name, copies = pack.name_of(f"{section}.{id}"), values.get("count", 1)
    if section.endswith("cards"):
        colour, footer = FOUNTAIN_CARD, "Fountain card"
        if section == "cards":
            is_red = pack_facts(pack)["cards"][id]["is_red"]
            colour = shapes.RED_CARD if is_red else shapes.GREEN_CARD
            footer = f"Deck {values['deck'].upper()}"
        text = sentences.rules_text(pack, section, id)
        ground = _plain(CARD, colour)
        return Cutout(name=name, size=CARD, ground=ground, text=text, footer=footer, copies=copies)

    ground = {"frames": _frame_part, "boards": _board}.get(section, _tile)(pack, section, id)
    width, height = (length * TILE / SIZE for length in ground.size)
    return Cutout(name=name, size=(width, height), ground=ground, copies=copies)


def _plain(size: Size, colour: str) -> Drawing:
    drawing = Drawing(size)
    drawing.rect(0, 0, size, colour, "none")
    return drawing


def _tile(pack: PackScene, section: str, id: str) -> Drawing:
    """Paper has no back, so a letter tells its stack. A tile with terms needs its name."""
    face = pack_facts(pack)["tiles"][id]
    drawing = shapes.tile(face)
    drawing.text(1.5, SIZE - 1.5, "L" if section == "light_tiles" else "D", 5)
    if face["terms"]:
        name = pack.name_of(f"{section}.{id}")
        drawing.text(SIZE - 1.5, SIZE - 1.5, name[:16], 4, "end")
    return drawing


def _frame_part(pack: PackScene, _section: str, id: str) -> Drawing:
    """It is drawn for the top of a board, so each goal's line points down."""
    facts = pack_facts(pack)
    height = SIZE / 2
    drawing = _plain((SIZE * facts["columns"], height), shapes.SOIL)
    for goal in facts["frame_parts"][id]:
        x = SIZE * (goal["number"] - 0.5 * goal["is_through"])
        drawing.line([(x, 18), (x, height)], INK, 2)
        icon = shapes.icon_of(facts["features"][goal["feature"]])
        drawing.counts(x - 12, 9, {icon: goal["points"]}, 14)
    return drawing


def _board(pack: PackScene, _section: str, id: str) -> Drawing:
    rows = pack_facts(pack)["boards"][id]
    drawing = Drawing((SIZE * len(rows[0]), SIZE * len(rows)))
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            drawing.include(shapes.empty_cell(cell), SIZE * column, SIZE * row)
    return drawing
