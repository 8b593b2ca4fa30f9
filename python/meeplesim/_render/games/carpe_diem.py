"""The picture of Carpe Diem."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from meeplesim._base.text import counted, ordinal, table, wrap
from meeplesim._render.canvas import INK, MARGIN, Canvas, wrapped
from meeplesim._render.games import carpe_tiles as tiles
from meeplesim._render.games.carpe_tiles import SIZE
from meeplesim._render.scene import PackScene, Scene
from meeplesim._render.words import amounts, picture_rows, side_by_side, title

RED, GREEN, SEAT = "#f7d4cc", "#d3ebd0", "#0072b2"
CARD = (182, 66)
SIDES = ("top", "right", "bottom", "left")
Component = Mapping[str, Any]


def _card(card: Component) -> str:
    verb = "pay" if "pay" in card else "own"
    return f"{verb} {amounts(card[verb])} -> {amounts(card['reward'])}"


def _fountain_card(card: Component) -> str:
    return f"{counted(card['points'], 'point')} for each {card['feature']}"


def _goal_points(pack: PackScene, goal: Component) -> int:
    return int(goal.get("points", pack.values["features"][goal["feature"].lower()]["goal_points"]))


def _frame(pack: PackScene, frame: Component) -> str:
    lines = (
        f"{goal['feature']} {way} {goal[way]} ({counted(_goal_points(pack, goal), 'point')})"
        for goal in frame["goals"]
        for way in ("after", "through")
        if way in goal
    )
    return ", ".join(lines) or "no goal"


def _size(pack: PackScene) -> tuple[int, int]:
    rows = picture_rows(next(iter(pack.values["boards"].values()))["rows"])
    return len(rows), len(rows[0])


def _goals(scene: Scene, seat: int) -> Iterator[tuple[int, float, Component, bool]]:
    """Each goal's side, its line in cells from the top left, and whether it is met."""
    for side, name in enumerate(SIDES):
        frame = scene.pack.values["frames"][scene.view["players"][seat]["frames"][name]]
        for number, goal in enumerate(frame["goals"]):
            line = goal["after"] if "after" in goal else goal["through"] - 0.5
            line = line if side < 2 else _size(scene.pack)[1 - side % 2] - line
            yield side, line, goal, bool(scene.number(seat, f"goals.{name}[{number}].met"))


def _line_name(side: int, line: float) -> str:
    names = " 123456 " if side % 2 else " abcdef "
    place = max(0, min(6, int(line)))
    return names[place + 1] if line % 1 else f"{names[place]}|{names[place + 1]}"


def _header(scene: Scene) -> list[str]:
    view, pack = scene.view, scene.pack
    turns = f"{view['turns_taken']} of {pack.values['rules.rounds'] * scene.players} turns done"
    lines = [f"Phase {view['phase']} of {len(pack.values['rules.phases'])}, {turns}: {scene.mover}"]
    if (turn := view["turn"]) and turn["tile"]:
        lines.append(f"To place: {turn['tile']}, {tiles.short(tiles.face(pack, turn['tile']))}")
    elif turn:
        lines.append(
            {"return": "A fountain card must go back"}.get(turn["step"], "A craftsman takes a tile")
        )
    if view["scoring"]:
        due = " and then ".join(view["scoring"]["cards"])
        lines.append(f"Scoring: settle {due}" if due else "Scoring: take a spot")
    return [*lines, f"Track order: {', '.join(map(ordinal, view['track_order']))}"]


def _holdings(scene: Scene, seat: int) -> list[str]:
    player, cards = scene.view["players"][seat], scene.pack.values["fountain_cards"]
    hand = [f"{id} ({cards[id]['points']})" if id else "unseen" for id in player["fountain_cards"]]
    return [
        f"{scene.seat(seat)}: {counted(scene.number(seat, 'visible_score'), 'point')} in sight",
        f"Space {player['space']}, track {player['track']}, {player['stored']} stored; "
        f"has {amounts(player['goods'])}",
        f"Fountain cards: {', '.join(hand) or 'none'}",
    ]


def text(scene: Scene) -> list[str]:
    view, pack = scene.view, scene.pack

    def offer(label: object, id: str | None) -> str:
        return f"{label} {tiles.short(tiles.face(pack, id))}" if id else ""

    spaces = [
        [f"Space {number}", *map(offer, "abcd", space)]
        for number, space in enumerate(view["spaces"], 1)
    ]
    side_row = ", ".join(filter(None, map(offer, range(1, 17), view["side_row"])))
    districts = []
    for seat, player in enumerate(view["players"]):
        goals = (
            f"{goal['feature']}@{_line_name(side, line)}" + "(met)" * met
            for side, line, goal, met in _goals(scene, seat)
        )
        facts = [*_holdings(scene, seat), f"Goals: {', '.join(goals)}"]
        board = tiles.board_text(pack, player["board"], player["district"])
        lines = [line for fact in facts for line in wrap(fact, 42)]
        districts.append([lines[0], *board, *lines[1:]])
    return [
        *_header(scene),
        "",
        *([] if view["scoring"] else table(spaces[0], spaces[1:], left=5).splitlines()),
        *wrap(f"Side row: {side_row or 'empty'}", 88),
        "",
        *(f"{cell}: {_card(pack.values['cards'][id])}" for cell, id in view["grid"].items()),
        f"Spots taken: {', '.join(view['spots_taken']) or 'none'}",
        "",
        *side_by_side(districts),
        *wrap(f"Sides run clockwise from the north: {tiles.LEGEND}; * is a banderole.", 88),
    ]


def _draw_card(
    canvas: Canvas, label: str, card: Component, x: float, y: float, height: float
) -> None:
    canvas.rect(x, y, (CARD[0], height), RED if "pay" in card else GREEN, round=5)
    below = canvas.block(x + 9, y + 5, wrapped([label], CARD[0] - 12), bold=True)
    canvas.block(x + 9, below, wrapped([_card(card)], CARD[0] - 8))


def _draw_offers(scene: Scene, canvas: Canvas) -> None:
    view, pack = scene.view, scene.pack
    for (number, space), x, y in canvas.flow(
        enumerate(view["spaces"], 1), (2 * SIZE + 2, 2 * SIZE + 24)
    ):
        canvas.text(x, y + 13, f"Space {number}", 11, bold=True)
        here = [seat for seat, player in enumerate(view["players"]) if player["space"] == number]
        for place, seat in enumerate(here):
            canvas.disc(x + 98 - 14 * place, y + 9, 7.5, SEAT, str(seat + 1))
        for place, id in enumerate(space):
            left, top = x + (SIZE + 2) * (place % 2), y + 19 + (SIZE + 2) * (place // 2)
            canvas.rect(left, top, (SIZE, SIZE), tiles.SOIL, "#cfcac4")
            if id:
                tiles.draw_tile(canvas, tiles.face(pack, id), left, top)
                canvas.text(left + 2, top + 9, "abcd"[place], 9)
    row = [(f"side {number}", id) for number, id in enumerate(view["side_row"], 1)]
    for (label, id), x, y in canvas.flow(
        [*row, ("to place", (view["turn"] or {}).get("tile"))], (SIZE + 4, SIZE + 16)
    ):
        if id:
            canvas.text(x, y + 10, label, 10, bold=label == "to place")
            tiles.draw_tile(canvas, tiles.face(pack, id), x, y + 14)


def _draw_grid(scene: Scene, canvas: Canvas) -> None:
    def corner(cell: str) -> tuple[float, float]:
        column, row = "abcd".index(cell[0]), int(cell[1]) - 1
        return MARGIN + column * (CARD[0] + 22), top + row * (CARD[1] + 20)

    grid, top = scene.view["grid"], canvas.y
    for cell, id in grid.items():
        _draw_card(canvas, cell, scene.pack.values["cards"][id], *corner(cell), CARD[1])
        canvas.y = max(canvas.y, corner(cell)[1] + CARD[1] + 8)
        right, below = f"{chr(ord(cell[0]) + 1)}{cell[1]}", f"{cell[0]}{int(cell[1]) + 1}"
        for other in filter(grid.__contains__, (right, below)):
            x, y = (
                (a + b + size) / 2
                for a, b, size in zip(corner(cell), corner(other), CARD, strict=True)
            )
            taken = f"{cell}-{other}" in scene.view["spots_taken"]
            canvas.disc(x, y, 8, INK if taken else "#cfcac4", "x" * taken)


def _draw_district(scene: Scene, canvas: Canvas, seat: int, x: float, y: float) -> None:
    player, (rows, columns) = scene.view["players"][seat], _size(scene.pack)
    name, *facts = _holdings(scene, seat)
    canvas.block(x, canvas.block(x, y, [name], 13, bold=True), wrapped(facts, 395)[:3])
    left, top = x + 40, y + 76
    tiles.draw_board(canvas, scene.pack, player["board"], player["district"], left, top)
    for side, line, goal, met in _goals(scene, seat):
        code, colour = tiles.FEATURES.get(goal["feature"].lower(), (goal["feature"][:3], "#ffffff"))
        far = (side in (1, 2)) * SIZE * (rows if side == 2 else columns)
        dx, dy = tiles.OUTWARD[side]
        u, v = (left + far, top + SIZE * line) if side % 2 else (left + SIZE * line, top + far)
        canvas.line([(u, v), (u + 8 * dx, v + 8 * dy)], INK, 2)
        u, v = u + 22 * dx, v + 12 * dy
        canvas.rect(u - 17, v - 7, (34, 14), INK if met else colour, INK, 3)
        label = f"{code} {_goal_points(scene.pack, goal)}"
        canvas.text(u, v + 3.5, label, 9.5, "middle", "#ffffff" if met else INK)


def draw(scene: Scene, canvas: Canvas) -> None:
    first, *rest = _header(scene)
    canvas.heading(first, 16)
    canvas.paragraph(". ".join(rest))
    _draw_offers(scene, canvas)
    for seat, x, y in canvas.flow(range(scene.players), (396, SIZE * _size(scene.pack)[0] + 100)):
        _draw_district(scene, canvas, seat, x, y)
    _draw_grid(scene, canvas)
    canvas.paragraph(f"{tiles.LEGEND}. A red bar is a banderole, and a black goal is met.", 11)


def _lists(pack: PackScene) -> dict[str, list[tuple[str, str]]]:
    """The components that are only words."""
    features = [
        (id, f"gives {amounts(each['reward'])}; {counted(each['goal_points'], 'point')} as a goal")
        for id, each in pack.values["features"].items()
    ]
    return {
        "Fountain cards": [
            (title(i, c), _fountain_card(c)) for i, c in pack.values["fountain_cards"].items()
        ],
        "Frame parts": [
            (title(id, frame), _frame(pack, frame)) for id, frame in pack.values["frames"].items()
        ],
        "Features": [
            *features,
            ("villas by chimneys", ", ".join(map(str, pack.values["villas.points"]))),
        ],
    }


def list_components(pack: PackScene) -> list[str]:
    lists = {
        f"{back.capitalize()} tiles": [
            (title(id, tile), tiles.short(tiles.face(pack, id)))
            for id, tile in pack.values[f"{back}_tiles"].items()
        ]
        for back in ("light", "dark")
    }
    lists["Scoring cards"] = [
        (title(id, card), f"deck {card['deck']}: {_card(card)}")
        for id, card in pack.values["cards"].items()
    ]
    lines = [f"Sides run clockwise from the north: {tiles.LEGEND}."]
    for heading, rows in (lists | _lists(pack)).items():
        lines += ["", *table([heading, ""], rows, left=2).splitlines()]
    boards = [
        [title(id, board), *tiles.board_text(pack, id, {})]
        for id, board in pack.values["boards"].items()
    ]
    return [*lines, "", *side_by_side(boards)]


def draw_components(pack: PackScene, canvas: Canvas) -> None:
    canvas.paragraph(f"{tiles.LEGEND}.", 11)
    for back in ("light", "dark"):
        canvas.heading(f"{back.capitalize()} tiles")
        for (id, tile), x, y in canvas.flow(
            pack.values[f"{back}_tiles"].items(), (CARD[0] + 10, SIZE)
        ):
            tiles.draw_tile(canvas, tiles.face(pack, id), x, y)
            canvas.block(x + SIZE + 5, y, wrapped([title(id, tile)], CARD[0] - SIZE + 10))
    canvas.heading("Scoring cards")
    for (id, card), x, y in canvas.flow(pack.values["cards"].items(), (CARD[0], 76)):
        _draw_card(canvas, f"{card['deck']}: {title(id, card)}", card, x, y, 76)
    for heading, rows in _lists(pack).items():
        canvas.heading(heading)
        for (name, words), x, y in canvas.flow(rows, (261, 44)):
            canvas.rect(x, y, (261, 44), tiles.SOIL, round=5)
            canvas.block(
                x + 7, canvas.block(x + 7, y + 2, [name], bold=True), wrapped([words], 261)
            )
    canvas.heading("Boards: a red bar is a banderole")
    for (id, board), x, y in canvas.flow(
        pack.values["boards"].items(), (396, SIZE * _size(pack)[0] + 18)
    ):
        canvas.text(x, y + 11, title(id, board), bold=True)
        tiles.draw_board(canvas, pack, id, {}, x, y + 17)
