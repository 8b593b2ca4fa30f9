"""A position of Carpe Diem as shapes: the tiles on offer, the districts and the scoring cards."""

from __future__ import annotations

from meeplesim._render.canvas import GAP, INK, MARGIN, PAPER, Canvas, wrapped
from meeplesim._render.games.carpe_diem import tiles
from meeplesim._render.games.carpe_diem.as_text import PLACE_LETTERS, header, holdings, standing
from meeplesim._render.games.carpe_diem.components import (
    BOARD_WIDTH,
    CARD_WIDTH,
    draw_card,
    goal_name,
)
from meeplesim._render.games.carpe_diem.facts import (
    EAST,
    NORTH,
    SOUTH,
    FramedGoal,
    GridPlace,
    pack_facts,
    position_facts,
)
from meeplesim._render.games.carpe_diem.tiles import SIZE
from meeplesim._render.scene import PackScene, Scene

MEEPLE = "#0072b2"
FREE_SPOT = "#cfcac4"
CARD_HEIGHT = 66


def draw(scene: Scene, canvas: Canvas) -> None:
    """Draw the whole position."""
    first, *rest = header(scene)
    canvas.heading(first, 16)
    canvas.paragraph(". ".join(rest))
    _draw_spaces(canvas, scene)
    _draw_side_row(canvas, scene)
    # A district has its holdings above the board, and its goals all round.
    district_height = SIZE * pack_facts(scene.pack)["rows"] + 100
    for seat, x, y in canvas.flow(range(scene.players), (BOARD_WIDTH, district_height)):
        _draw_district(canvas, scene, seat, x, y)
    _draw_grid(canvas, scene)
    canvas.paragraph(f"{tiles.LEGEND}. A red bar is a banderole, and a black goal is met.", 11)


def _draw_spaces(canvas: Canvas, scene: Scene) -> None:
    """Each space is two tiles wide and two high, below its name and its meeples."""
    pitch = SIZE + 2
    spaces = enumerate(scene.view["spaces"], 1)
    for (number, space), x, y in canvas.flow(spaces, (pitch + SIZE, pitch + SIZE + 22)):
        canvas.text(x, y + 13, f"Space {number}", 11, bold=True)
        players = enumerate(scene.view["players"])
        seats_here = [seat for seat, player in players if player["space"] == number]
        for index, seat in enumerate(seats_here):
            canvas.disc(x + 98 - 14 * index, y + 9, 7.5, MEEPLE, str(seat + 1))
        for place, id in enumerate(space):
            row, column = divmod(place, 2)
            left = x + pitch * column
            top = y + 19 + pitch * row
            canvas.rect(left, top, (SIZE, SIZE), tiles.SOIL, tiles.SOIL_EDGE)
            if id:
                tiles.draw_tile(canvas, pack_facts(scene.pack)["tiles"][id], left, top)
                canvas.text(left + 2, top + 9, PLACE_LETTERS[place], 9)


def _draw_side_row(canvas: Canvas, scene: Scene) -> None:
    """The tile in hand follows the row. An empty place keeps its room, so that no tile moves."""
    places = {f"side {number}": id for number, id in enumerate(scene.view["side_row"], 1)}
    turn = scene.view["turn"]
    places["to place"] = turn["tile"] if turn else None
    for (label, id), x, y in canvas.flow(places.items(), (SIZE + 4, SIZE + 16)):
        if id:
            canvas.text(x, y + 10, label, 10, bold=label == "to place")
            tiles.draw_tile(canvas, pack_facts(scene.pack)["tiles"][id], x, y + 14)


def _draw_district(canvas: Canvas, scene: Scene, seat: int, x: float, y: float) -> None:
    most_lines = 3
    below_name = canvas.block(x, y, [standing(scene, seat)], 13, bold=True)
    canvas.block(x, below_name, wrapped(holdings(scene, seat), BOARD_WIDTH - 1)[:most_lines])

    left = x + 40
    top = y + 76
    player = position_facts(scene)["players"][seat]
    board = pack_facts(scene.pack)["boards"][scene.view["players"][seat]["board"]]
    tiles.draw_board(canvas, board, player["district"], left, top)
    for goal in player["goals"]:
        across, down = _foot_of_line(scene.pack, goal)
        _draw_goal(canvas, scene.pack, goal, left + SIZE * across, top + SIZE * down)


def _foot_of_line(pack: PackScene, goal: FramedGoal) -> tuple[float, float]:
    """Where a goal's line meets its side of the frame, in cells from the board's top left."""
    distance = goal["cells_from_edge"]
    if goal["side"] == NORTH:
        return distance, 0
    if goal["side"] == EAST:
        return pack_facts(pack)["columns"], distance
    if goal["side"] == SOUTH:
        return distance, pack_facts(pack)["rows"]
    return 0, distance


def _draw_goal(canvas: Canvas, pack: PackScene, framed: FramedGoal, x: float, y: float) -> None:
    """Draw a tick outward from the foot of the goal's line, and a label beyond it."""
    goal = pack_facts(pack)["frame_parts"][framed["part"]][framed["index"]]
    # A building has no style, since it never lies on a side.
    plain = tiles.Style(goal_name(pack, framed["part"], framed["index"])[:3], PAPER)
    style = tiles.STYLES.get(goal["feature"], plain)
    fill = INK if framed["is_met"] else style.colour
    ink = PAPER if framed["is_met"] else INK

    dx, dy = tiles.OUTWARD[framed["side"]]
    canvas.line([(x, y), (x + 8 * dx, y + 8 * dy)], INK, 2)
    label_x = x + 22 * dx
    label_y = y + 12 * dy
    canvas.rect(label_x - 17, label_y - 7, (34, 14), fill, INK, round=3)
    canvas.text(label_x, label_y + 3.5, f"{style.code} {goal['points']}", 9.5, "middle", ink)


def _draw_grid(canvas: Canvas, scene: Scene) -> None:
    """Draw the scoring cards, with a disc on each spot between two."""
    grid = position_facts(scene)["grid"]
    corners = {place["name"]: _corner(place, canvas.y) for place in grid}
    for place in grid:
        x, y = corners[place["name"]]
        draw_card(canvas, scene.pack, place["card"], place["name"], x, y, CARD_HEIGHT)
        canvas.y = max(canvas.y, y + CARD_HEIGHT + GAP)
        for spot in place["spots"]:
            other_x, other_y = corners[spot["other"]]
            spot_x = (x + other_x + CARD_WIDTH) / 2
            spot_y = (y + other_y + CARD_HEIGHT) / 2
            if spot["is_taken"]:
                canvas.disc(spot_x, spot_y, 8, INK, "x")
            else:
                canvas.disc(spot_x, spot_y, 8, FREE_SPOT)


def _corner(place: GridPlace, top: float) -> tuple[float, float]:
    """The top left corner of a card. The gaps between cards leave room for the spots."""
    return MARGIN + place["column"] * (CARD_WIDTH + 22), top + place["row"] * (CARD_HEIGHT + 20)
