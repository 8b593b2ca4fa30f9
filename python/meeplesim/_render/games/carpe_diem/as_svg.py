"""A position of Carpe Diem as shapes: the tiles on offer, the districts and the scoring cards."""

from __future__ import annotations

from meeplesim._base.text import with_article
from meeplesim._render.canvas import GAP, MARGIN, Canvas
from meeplesim._render.drawing import INK, PAPER, SEAT_COLOURS, Drawing, Point
from meeplesim._render.games.carpe_diem import sentences, shapes
from meeplesim._render.games.carpe_diem.as_text import (
    PLACE_LETTERS,
    header,
    rules_at_table,
    seat_and_score,
)
from meeplesim._render.games.carpe_diem.components import BOARD_WIDTH
from meeplesim._render.games.carpe_diem.facts import (
    EAST,
    NORTH,
    SOUTH,
    FramedGoal,
    pack_facts,
    position_facts,
)
from meeplesim._render.games.carpe_diem.shapes import SIZE
from meeplesim._render.scene import PackScene, Scene

MET_GOAL = "#ffe066"
CARD_BACK = "#c5ccd3"
CARD_HEIGHT = 124
GRID_COLUMNS = 4
# The gaps between cards leave room for the spots.
CARD_GAP = 18
SPOT = 26
# A district has its holdings above the board, and its goals all round.
ABOVE_THE_BOARD = 96
BESIDE_THE_BOARD = 40
BELOW_THE_BOARD = 26


def draw(scene: Scene, canvas: Canvas) -> None:
    """Draw the whole position."""
    first, *rest = header(scene, with_codes=False)
    canvas.heading(first, 16)
    canvas.paragraph(f"{'. '.join(rest)}.")
    _draw_spaces(canvas, scene)
    _draw_side_row(canvas, scene)
    height = ABOVE_THE_BOARD + SIZE * pack_facts(scene.pack)["rows"] + BELOW_THE_BOARD
    # The viewer's own district comes first, so that it is in sight with the tiles.
    seats = sorted(range(scene.players), key=lambda seat: seat != scene.viewer)
    for seat, x, y in canvas.flow(seats, (BOARD_WIDTH, height)):
        _draw_holdings(canvas, scene, seat, x, y)
        _draw_district(canvas, scene, seat, (x + BESIDE_THE_BOARD, y + ABOVE_THE_BOARD))
    canvas.next_column()
    _draw_grid(canvas, scene)
    for rule in [*_fountain_rules_in_sight(scene), *rules_at_table(scene)]:
        canvas.paragraph(rule)
    canvas.legend(shapes.legend(scene.pack))
    canvas.paragraph(
        "The spaces form a ring. A black disc counts a tile's chimneys. A goal on the frame is met "
        "once a completed feature of its kind lies across its line, and it then turns yellow.",
        10,
    )


def _fountain_rules_in_sight(scene: Scene) -> list[str]:
    """A card with a rule of its own is too long for its place in a hand."""
    cards = pack_facts(scene.pack)["fountain_cards"]
    return [
        f"A fountain card of the {scene.seat(seat)}: {cards[id]['words']}."
        for seat, player in enumerate(scene.view["players"])
        for id in player["fountain_cards"]
        if id and "words" in cards[id]
    ]


def _tile_or_gap(scene: Scene, id: str | None) -> Drawing:
    return shapes.tile(pack_facts(scene.pack)["tiles"][id]) if id else shapes.empty_place()


def _draw_spaces(canvas: Canvas, scene: Scene) -> None:
    """Each space is two tiles wide and two high, below its name and its meeples."""
    pitch = SIZE + 2
    size = (pitch + SIZE, pitch + SIZE + 20)
    for (number, space), x, y in canvas.flow(enumerate(scene.view["spaces"], 1), size):
        label = Drawing((size[0], 18))
        label.text(0, 13, f"Space {number}", 11, bold=True)
        players = enumerate(scene.view["players"])
        seats_here = [seat for seat, player in players if player["space"] == number]
        for index, seat in enumerate(seats_here):
            label.disc(58 + 13 * index, 9, 7.5, SEAT_COLOURS[seat], str(seat + 1))
        canvas.put(label, x, y)
        for place, id in enumerate(space):
            row, column = divmod(place, 2)
            name = f"space {number}{PLACE_LETTERS[place]}"
            canvas.put(_tile_or_gap(scene, id), x + pitch * column, y + 19 + pitch * row, name)


def _draw_side_row(canvas: Canvas, scene: Scene) -> None:
    """The tile in hand follows the row. An empty place keeps its room, so that no tile moves."""
    places = {f"side {number}": id for number, id in enumerate(scene.view["side_row"], 1)}
    turn = scene.view["turn"]
    places["to place"] = turn["tile"] if turn else None
    for (name, id), x, y in canvas.flow(places.items(), (SIZE + 4, SIZE + 16)):
        if id or name != "to place":
            label = Drawing((SIZE, 12))
            label.text(0, 10, name, 10, bold=name == "to place")
            canvas.put(label, x, y)
            canvas.put(_tile_or_gap(scene, id), x, y + 14, name)


def _draw_holdings(canvas: Canvas, scene: Scene, seat: int, x: float, y: float) -> None:
    player = scene.view["players"][seat]
    name = Drawing((BOARD_WIDTH, 20))
    name.disc(7, 11, 6, SEAT_COLOURS[seat])
    name.text(18, 16, seat_and_score(scene, seat), 14, bold=True)
    canvas.put(name, x, y)

    amounts = {**player["goods"], "steps": player["track"], "stored": player["stored"]}
    for place, (good, amount) in enumerate(amounts.items()):
        drawing = Drawing((46, 22), f"{amount} {good}")
        drawing.counts(3, 11, {good: amount}, 18)
        canvas.put(drawing, x + 49 * place, y + 23, f"goods {seat} {good}")
    if player["fountain_cards"]:
        canvas.put(_hand(scene.pack, player["fountain_cards"]), x, y + 47, f"hand {seat}")


def _hand(pack: PackScene, ids: list[str | None]) -> Drawing:
    """Each fountain card has its points before the feature that they are for, or else a star."""
    cards = [pack_facts(pack)["fountain_cards"][id] if id else None for id in ids]
    words = (sentences.fountain_card_in_short(pack, id) if id else "unseen" for id in ids)
    pitch = min(40, (BOARD_WIDTH - 60) / max(1, len(cards) - 1))
    drawing = Drawing((60 + pitch * (len(cards) - 1), 24), f"Fountain cards: {'; '.join(words)}")
    drawing.icon("fountain", 10, 12, 18)
    for place, card in enumerate(cards):
        left = 22 + pitch * place
        drawing.rect(left, 1, (37, 22), PAPER if card else CARD_BACK, round=3)
        if card is None:
            drawing.text(left + 18, 16, "?", 12, "middle")
        elif "words" in card:
            drawing.icon("points", left + 18, 12)
        else:
            drawing.counts(left + 3, 12, {shapes.icon_of(card["feature"]): card["points"]})
    return drawing


def _draw_district(canvas: Canvas, scene: Scene, seat: int, corner: Point) -> None:
    player = position_facts(scene)["players"][seat]
    board = pack_facts(scene.pack)["boards"][scene.view["players"][seat]["board"]]
    shapes.draw_board(canvas, board, player["district"], corner, seat)
    for number, goal in enumerate(player["goals"]):
        across, down = _foot_of_line(scene.pack, goal)
        dx, dy = shapes.OUTWARD[goal["side"]]
        label = _goal_label(scene.pack, goal)
        x = corner[0] + SIZE * across + 22 * dx - label.size[0] / 2
        y = corner[1] + SIZE * down + 14 * dy - label.size[1] / 2
        canvas.put(label, x, y, f"goal {seat} {number}")


def _foot_of_line(pack: PackScene, goal: FramedGoal) -> Point:
    """Where a goal's line meets its side of the frame, in cells from the board's top left."""
    distance = goal["cells_from_edge"]
    if goal["side"] == NORTH:
        return distance, 0
    if goal["side"] == EAST:
        return pack_facts(pack)["columns"], distance
    if goal["side"] == SOUTH:
        return distance, pack_facts(pack)["rows"]
    return 0, distance


def _goal_label(pack: PackScene, framed: FramedGoal) -> Drawing:
    """It has a tick that points along the goal's line, into the board."""
    goal = pack_facts(pack)["frame_parts"][framed["part"]][framed["index"]]
    kind = pack_facts(pack)["features"][goal["feature"]]
    state = "met" if framed["is_met"] else "not met"
    drawing = Drawing(
        (34, 20), f"{goal['points']} VP for {with_article(kind['name'])} on this line: {state}"
    )
    dx, dy = shapes.OUTWARD[framed["side"]]
    drawing.line([(17, 10), (17 - 28 * dx, 10 - 20 * dy)], INK, 2)
    drawing.rect(0, 0, drawing.size, MET_GOAL if framed["is_met"] else PAPER, INK, round=4)
    drawing.counts(2, 10, {shapes.icon_of(kind): goal["points"]}, 15)
    if framed["is_met"]:
        drawing.line([(26, 2), (29, 6), (36, -3)], INK, 2)
    return drawing


def _draw_grid(canvas: Canvas, scene: Scene) -> None:
    """Draw the scoring cards, with a disc on each spot between two."""
    grid = position_facts(scene)["grid"]
    width = (canvas.inner_width + CARD_GAP) // GRID_COLUMNS - CARD_GAP
    corners = {
        place["name"]: (
            MARGIN + place["column"] * (width + CARD_GAP),
            canvas.y + place["row"] * (CARD_HEIGHT + CARD_GAP),
        )
        for place in grid
    }
    for place in grid:
        id = place["card"]
        name = scene.pack.name_of(f"cards.{id}")
        label = f"{place['name']}: {name}"
        card = shapes.card(scene.pack, id, label, (width, CARD_HEIGHT))
        canvas.put(card, *corners[place["name"]], f"card {place['name']}")
    for place in grid:
        x, y = corners[place["name"]]
        canvas.y = max(canvas.y, y + CARD_HEIGHT + GAP)
        for spot in place["spots"]:
            other_x, other_y = corners[spot["other"]]
            left = (x + other_x + width - SPOT) / 2
            top = (y + other_y + CARD_HEIGHT - SPOT) / 2
            name = f"spot {place['name']}-{spot['other']}"
            canvas.put(_spot(is_taken=spot["is_taken"]), left, top, name)


def _spot(*, is_taken: bool) -> Drawing:
    drawing = Drawing((SPOT, SPOT), "This spot is taken." if is_taken else "A free spot.")
    drawing.disc(SPOT / 2, SPOT / 2, 9, INK)
    drawing.disc(SPOT / 2, SPOT / 2, 8, INK if is_taken else PAPER, "x" if is_taken else "")
    return drawing
