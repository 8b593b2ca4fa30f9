"""Positions and components of Cave vs Cave as shapes."""

from __future__ import annotations

import math

from meeplesim._render.canvas import Canvas
from meeplesim._render.drawing import INK, SEAT_COLOURS, Drawing, reused
from meeplesim._render.games.cave_vs_cave import cards, caves, common, sentences
from meeplesim._render.games.cave_vs_cave.facts import PackFacts, PositionFacts
from meeplesim._render.scene import PackScene, Scene

# Above a cave stand its player's seat and score, and then their goods in rows.
SEAT_HEIGHT = 23
GOOD = (54, 27)
WALL_LEGEND = "A solid side needs a wall there, and a dashed side may have one."


def draw(scene: Scene, canvas: Canvas) -> None:
    heading, *others = common.header(scene)
    canvas.heading(heading, 16)
    canvas.paragraph(f"{'. '.join(others)}.")

    tiles = scene.view["tiles"]
    carried = sentences.what_tiles_carry(scene)
    cards.draw_tiles(canvas, scene.pack, tiles["face_up"], taken=tiles["taken"], carried=carried)
    _draw_players(canvas, scene)
    canvas.next_column()
    canvas.heading("Rooms on display")
    cards.draw_rooms(canvas, scene.pack, scene.view["display"])
    _draw_legend(canvas, scene.pack)


def draw_components(pack: PackScene, canvas: Canvas) -> None:
    facts: PackFacts = pack.facts
    cells = facts["board"]["cells"]
    canvas.heading("The cave")
    [(_, x, y)] = canvas.flow([cells], caves.size_of(cells, facts["board"]))
    caves.Cave(pack, cells, seat=0, buried={}).draw(canvas, x, y)
    canvas.paragraph(common.bonus_and_cavern(facts))

    canvas.heading("Action tiles")
    cards.draw_tiles(canvas, pack, list(facts["tiles"]), with_set_up=True)
    canvas.heading("Rooms")
    cards.draw_rooms(canvas, pack, list(facts["rooms"]), with_set_up=True)
    _draw_legend(canvas, pack)


def _draw_legend(canvas: Canvas, pack: PackScene) -> None:
    icons = common.icons_of(pack).items()
    canvas.legend({icon: sentences.good_name(pack, good).lower() for good, icon in icons})
    canvas.paragraph(f"A black disc has a room's VP. {WALL_LEGEND}", 10)
    if rules := sentences.house_rules(pack):
        canvas.heading("This pack's rules")
        for sentence in rules:
            canvas.paragraph(sentence, 11)


def _draw_players(canvas: Canvas, scene: Scene) -> None:
    pack: PackFacts = scene.pack.facts
    position: PositionFacts = scene.facts
    sizes = [caves.size_of(player["cells"], pack["board"]) for player in position["players"]]
    width, height = max(sizes, key=lambda size: size[1])
    goods_in_a_row = max(int(width // GOOD[0]), 1)
    heading_height = SEAT_HEIGHT + GOOD[1] * math.ceil(len(pack["goods"]) / goods_in_a_row)
    for seat, x, y in canvas.flow(range(scene.players), (width, heading_height + height)):
        player = scene.view["players"][seat]
        heading = Drawing((width, 20))
        heading.disc(7, 11, 6, SEAT_COLOURS[seat])
        heading.text(18, 16, common.seat_and_score(scene, seat), 14, colour=INK, bold=True)
        canvas.put(heading, x, y)
        for place, (good, amount) in enumerate(player["goods"].items()):
            row, column = divmod(place, goods_in_a_row)
            corner = (x + GOOD[0] * column, y + SEAT_HEIGHT + GOOD[1] * row)
            canvas.put(_good(scene.pack, good, amount), *corner, f"goods {seat} {good}")
        buried = player["face_down"] if scene.viewer is None else {}
        cave = caves.Cave(scene.pack, position["players"][seat]["cells"], seat, buried)
        cave.draw(canvas, x, y + heading_height)


@reused
def _good(pack: PackScene, good: str, amount: int) -> Drawing:
    drawing = Drawing((48, 22), f"{amount} {good}")
    drawing.counts(4, 11, common.by_icon(pack, {good: amount}), 18)
    return drawing
