"""The picture of Cave vs Cave."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from meeplesim._base.text import counted, table, wrap
from meeplesim._render.canvas import INK, Canvas, wrapped
from meeplesim._render.scene import PackScene, Scene
from meeplesim._render.words import amounts, cell_name, picture_rows, side_by_side, title

ORANGE, BLUE, ROCK, FLOOR, TILE, TAKEN = (
    "#fbd9a8",
    "#bfe0f5",
    "#6b6560",
    "#f6f3ee",
    "#eef3df",
    "#d9d9d9",
)
CELL, CARD = 72, 153
# From the north, clockwise: the step to the neighbour, and the side's two ends.
SIDES = [
    ((-1, 0), (0, 0, 1, 0)),
    ((0, 1), (1, 0, 1, 1)),
    ((1, 0), (0, 1, 1, 1)),
    ((0, -1), (0, 0, 0, 1)),
]
COMPASS = ("north", "east", "south", "west")
Component = Mapping[str, Any]


def _effect(effect: Component) -> str:
    costs = [amounts(effect["pay"])] if effect.get("pay") else []
    costs += [f"{effect['pay_different']} different goods"] if effect.get("pay_different") else []
    words = {"gain": "", "limit": "but never past ", "top_up": "top up to "}
    gains = [word + amounts(effect[key]) for key, word in words.items() if effect.get(key)]
    for task in ("dig", "build", "raze", "furnish", "use", "extra_rooms"):
        if effect.get(task):
            gains.append(f"{task.replace('_', ' ')} {effect[task]}")
    gains += ["through walls"] * bool(effect.get("through_walls"))
    return " -> ".join(filter(None, [", ".join(costs), ", ".join(gains) or "nothing"]))


def _either(effects: Component) -> str:
    return " or ".join(map(_effect, effects.values()))


def _does(room: Component) -> str:
    when = ", ".join(
        f"{key.replace('_', ' ')} {value}" for key, value in room.get("when", {}).items()
    )
    effect = _effect(room["effect"]) if "effect" in room else _either(room.get("choices", {}))
    return f"when {when}: {effect}" if when else effect


def _parts(tile: Component) -> list[str]:
    condition = str(tile["condition"]).lower().replace("_", " ")
    return [f"only with {condition}"] * (condition != "none") + [_either(p) for p in tile["parts"]]


def _room(pack: PackScene, id: str) -> Component:
    room: Component = pack.values["rooms"].get(id, pack.values["cave_entrance"])
    return room


def _is_blue(room: Component) -> bool:
    return str(room.get("color")).lower() == "blue"


def _cells(pack: PackScene, player: Component) -> Iterator[tuple[str, int, int, str, list[bool]]]:
    """Each cell's name, row, column and sign, and which of its sides are walls."""
    rows = picture_rows(pack.values["cave.rows"])
    signs = {
        (r, c): sign for r, row in enumerate(rows) for c, sign in enumerate(row) if sign != "#"
    }
    for (r, c), sign in signs.items():
        beyond = [(r + down, c + right) for (down, right), _ in SIDES]
        edges = [
            "-".join(cell_name(*cell) for cell in sorted([(r, c), other])) if other in signs else ""
            for other in beyond
        ]
        yield cell_name(r, c), r, c, sign, [not edge or edge in player["walls"] for edge in edges]
    if player["cavern"] is not None:
        built = [f"cavern-{side}" in player["walls"] for side in COMPASS]
        walls = [side < player["cavern"] or built[side] for side in range(4)]
        yield "cavern", 0, max(map(len, rows)) + 1, ".", walls


def _header(scene: Scene) -> list[str]:
    view, turns = scene.view, scene.pack.values[f"rules.turns.{scene.players}p"]
    taken = f"{view['turns_taken']} of {turns[view['round'] - 1] * scene.players} turns done"
    lines = [f"Round {view['round']} of {len(turns)}, {taken}: {scene.mover}"]
    if turn := view["turn"]:
        task = turn["task"] and " ".join(str(turn["task"].get(key, "")) for key in ("kind", "room"))
        due = task or (f"use up to {turn['uses_left']} rooms" if turn["uses_left"] else "")
        lines.append(f"Using {turn['tile']}" + f"; now: {due.strip()}" * bool(due))
    return [*lines, f"{view['wall_supply']} walls in the supply"]


def _owner(scene: Scene, seat: int) -> str:
    return f"{scene.seat(seat)}: {counted(scene.number(seat, 'score'), 'point')}"


def _cave_text(pack: PackScene, player: Component) -> list[str]:
    cells = list(_cells(pack, player))
    page = [
        [" "] * (12 * max(c for _, _, c, *_ in cells) + 13)
        for _ in range(3 * max(r for _, r, *_ in cells) + 4)
    ]

    def put(row: int, column: int, text: str) -> None:
        page[row][column : column + len(text)] = text

    for name, r, c, sign, (north, east, south, west) in cells:
        y, x = 3 * r, 12 * c
        put(y, x, "+" + ("=" if north else " ") * 11 + "+")
        put(y + 3, x, "+" + ("=" if south else " ") * 11 + "+")
        rock = "[rock +]" if sign == "+" else "[rock]"
        inside = player["rooms"].get(name) or (rock if name in player["face_down"] else "")
        for line, words in enumerate((name, inside), 1):
            put(y + line, x, ("|" if west else " ") + words[:11].ljust(11) + ("|" if east else " "))
    return ["".join(row).rstrip() for row in page]


def _rooms_text(pack: PackScene, ids: Sequence[str]) -> list[str]:
    rooms = [(id, _room(pack, id)) for id in ids]
    rows = [
        [
            title(id, room) + " (blue)" * _is_blue(room),
            amounts(room.get("cost", {})),
            str(room["points"]),
            room.get("walls", ""),
            _does(room),
        ]
        for id, room in rooms
    ]
    return table(["Room", "Cost", "Points", "Walls", "Effect"], rows, left=5).splitlines()


def text(scene: Scene) -> list[str]:
    view, pack = scene.view, scene.pack
    rows = [
        [
            id + " (taken)" * (id in view["tiles"]["taken"]),
            "; ".join(_parts(pack.values["tiles"][id])),
        ]
        for id in view["tiles"]["face_up"]
    ]
    caves = [
        [
            _owner(scene, seat),
            *wrap(amounts(player["goods"], zeros=True), 36),
            *_cave_text(pack, player),
        ]
        for seat, player in enumerate(view["players"])
    ]
    own = view["players"][scene.viewer]["rooms"].values()
    return [
        *_header(scene),
        "",
        *table(["Action tile", "Parts"], rows, left=2).splitlines(),
        "",
        *_rooms_text(pack, view["display"]),
        "",
        *side_by_side(caves),
        *(f"Your {id}: {_does(_room(pack, id))}" for id in own),
    ]


def _draw_tiles(
    canvas: Canvas, pack: PackScene, ids: Sequence[str], taken: Sequence[str], *, full: bool
) -> None:
    cards = []
    for id in ids:
        tile = pack.values["tiles"][id]
        facts = [f"stage {tile['stage']}" + ", not in solo" * (not tile["solo"])] * full
        label = title(id, tile) + " (taken)" * (id in taken)
        cards.append(
            (
                id,
                wrapped([label], CARD - 20),
                wrapped(facts + [f"• {p}" for p in _parts(tile)], CARD),
            )
        )
    height = 12 * max((len(name + body) for _, name, body in cards), default=0) + 12
    for (id, name, body), x, y in canvas.flow(cards, (CARD, height)):
        canvas.rect(x, y, (CARD, height), TAKEN if id in taken else TILE, round=5)
        canvas.block(x + 6, canvas.block(x + 6, y + 3, name, bold=True), body)


def _draw_rooms(canvas: Canvas, pack: PackScene, ids: Sequence[str], *, full: bool) -> None:
    cards = []
    for id in ids:
        room = _room(pack, id)
        facts = [f"costs {amounts(room['cost'])}"] if "cost" in room else []
        facts += ["blue"] * _is_blue(room) + ["a start room"] * bool(full and room.get("start"))
        cards.append(
            (
                room,
                wrapped([title(id, room)], CARD - 36),
                wrapped([", ".join(facts), _does(room)], CARD - 8),
            )
        )
    height = 12 * max((len(name + body) for _, name, body in cards), default=0) + 20
    for (room, name, body), x, y in canvas.flow(cards, (CARD, height)):
        canvas.rect(x, y, (CARD, height), BLUE if _is_blue(room) else ORANGE, "none")
        for sign, (_, (a, b, c, d)) in zip(room.get("walls", "").upper(), SIDES, strict=False):
            ends = [(x + 2 + u * (CARD - 4), y + 2 + v * (height - 4)) for u, v in ((a, b), (c, d))]
            if sign != "-":
                canvas.line(ends, INK, 4 if sign == "R" else 2, "none" if sign == "R" else "4 4")
        canvas.disc(x + CARD - 16, y + 15, 9, INK, str(room["points"]))
        canvas.block(x + 8, canvas.block(x + 8, y + 6, name, bold=True) + 2, body)


def _draw_cave(canvas: Canvas, pack: PackScene, player: Component, left: float, top: float) -> None:
    cells = list(_cells(pack, player))
    for name, r, c, sign, _ in cells:
        x, y, id = left + CELL * c, top + CELL * r, player["rooms"].get(name)
        covered = name in player["face_down"]
        fill = (
            ROCK
            if covered
            else FLOOR
            if id is None
            else BLUE
            if _is_blue(_room(pack, id))
            else ORANGE
        )
        canvas.rect(x, y, (CELL, CELL), fill, "#cfcac4")
        label = name + " + bonus" * (covered and sign == "+")
        canvas.text(x + 6, y + 15, label, 10, colour="#ffffff" if covered else "#555555")
        if id is not None:
            canvas.block(x + 5, y + 22, wrapped([id.replace("_", " ")], CELL)[:3])
            canvas.disc(x + CELL - 13, y + 13, 8, INK, str(_room(pack, id)["points"]))
    for _, r, c, _, walls in cells:
        for wall, (_, (a, b, u, v)) in zip(walls, SIDES, strict=True):
            if wall:
                ends = [(left + CELL * (c + i), top + CELL * (r + j)) for i, j in ((a, b), (u, v))]
                canvas.line(ends, INK, 5)


def draw(scene: Scene, canvas: Canvas) -> None:
    view, pack = scene.view, scene.pack
    first, *rest = _header(scene)
    canvas.heading(first, 16)
    canvas.paragraph(". ".join(rest))
    rows = picture_rows(pack.values["cave.rows"])
    size = (max(395, CELL * (max(map(len, rows)) + 2)), CELL * len(rows) + 44)
    for (seat, player), x, y in canvas.flow(enumerate(view["players"]), size):
        canvas.text(x, y + 12, _owner(scene, seat), 13, bold=True)
        canvas.text(x, y + 29, amounts(player["goods"], zeros=True))
        _draw_cave(canvas, pack, player, x + 3, y + 40)
    canvas.heading("Action tiles")
    _draw_tiles(canvas, pack, view["tiles"]["face_up"], view["tiles"]["taken"], full=False)
    canvas.heading("Rooms on display: a solid side needs a wall, a dashed one may have one")
    _draw_rooms(canvas, pack, view["display"], full=False)


def _bare_cave(pack: PackScene) -> Component:
    player: dict[str, Any] = {"walls": [], "cavern": None}
    signs = {name: sign for name, _, _, sign, _ in _cells(pack, player)}
    player["rooms"] = {name: "cave_entrance" for name, sign in signs.items() if sign == "E"}
    return player | {"face_down": [name for name, sign in signs.items() if sign in "?+"]}


def _cave_facts(pack: PackScene) -> str:
    faces = " or ".join(map(str, pack.values["cavern.faces"]))
    cavern = (
        f"a cavern with {faces} natural walls" if pack.values["cavern.enabled"] else "no cavern"
    )
    return f"The bonus is {amounts(pack.values['cave.bonus'])}. A full cave earns {cavern}."


def list_components(pack: PackScene) -> list[str]:
    rows = [
        [title(id, tile), str(tile["stage"]), "; ".join(_parts(tile))]
        for id, tile in pack.values["tiles"].items()
    ]
    starts = [id for id, room in pack.values["rooms"].items() if room["start"]]
    return [
        "",
        *_cave_text(pack, _bare_cave(pack)),
        _cave_facts(pack),
        "",
        *table(["Action tile", "Stage", "Parts"], rows, left=3).splitlines(),
        "",
        *_rooms_text(pack, ["cave_entrance", *pack.values["rooms"]]),
        f"Start rooms: {', '.join(starts)}",
    ]


def draw_components(pack: PackScene, canvas: Canvas) -> None:
    canvas.heading("The cave")
    for cave, x, y in canvas.flow(
        [_bare_cave(pack)], (400, CELL * len(pack.values["cave.rows"]) + 4)
    ):
        _draw_cave(canvas, pack, cave, x + 3, y)
    canvas.paragraph(_cave_facts(pack))
    canvas.heading("Action tiles")
    _draw_tiles(canvas, pack, list(pack.values["tiles"]), [], full=True)
    canvas.heading("Rooms: a solid side needs a wall, a dashed one may have one")
    _draw_rooms(canvas, pack, ["cave_entrance", *pack.values["rooms"]], full=True)
