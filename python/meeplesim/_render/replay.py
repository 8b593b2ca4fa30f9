"""A whole game in words, and as one HTML page to step through."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from meeplesim._base.text import ordinal, table
from meeplesim._render import forecast_chart
from meeplesim._render.canvas import NARROW, WIDE, Canvas
from meeplesim._render.drawing import SEAT_COLOURS
from meeplesim._render.pictures import picture_of, position_canvas
from meeplesim._render.scene import Scene, verdict_of
from meeplesim._render.turns import Turn, points_words


class Mistake(NamedTuple):
    """A step that the judging agent rates well below another."""

    points: float
    chosen: str
    better: str


@dataclass(kw_only=True)
class Frame:
    """The start of a game, or one turn with the position after it."""

    scene: Scene
    forecast: list[float]
    """Each seat's expected final score."""
    turn: Turn | None = None
    mistake: Mistake | None = None
    is_starred: bool = False
    """Whether it shows what the page was made to show."""


def step_text(step: Mapping[str, Any]) -> str:
    """A step's name, and in brackets what that name leaves out."""
    name: str = step["name"]
    ids = [step.get("tile"), step.get("room"), step.get("card"), *step.get("cards", ())]
    details = [str(id) for id in ids if id and id not in name.split()]
    if step["verb"] == "take" and step.get("bread"):
        details.append(f"{step['bread']} bread")
    return f"{name} ({', '.join(details)})" if details else name


def outcome_text(
    points: Mapping[str, Sequence[int]], scores: Sequence[int], win_shares: Sequence[float]
) -> str:
    """The end of a game: each seat's points by their source, and who wins."""
    seats = [ordinal(seat) for seat in range(len(scores))]
    rows = [[name, *map(str, row)] for name, row in [*points.items(), ("total", scores)]]
    return f"{table(['Points', *seats], rows)}\n{verdict_of(win_shares)}"


def page(frames: Sequence[Frame], *, outcome: str, note: str, opens_at: int) -> str:
    """One HTML page that needs no other file. ``outcome`` is empty for an unfinished game."""
    # Jinja is slow to import, and terminal play does not need it.
    from meeplesim._base.html import render

    scene = frames[0].scene
    # Most drawings stay from turn to turn, so each is stored once, and a picture has its number.
    drawings: dict[str, int] = {}
    pictures = {
        name: _pictures([position_canvas(frame.scene, width) for frame in frames], drawings)
        for name, width in {"wide": WIDE, "narrow": NARROW}.items()
    }
    mistakes = [(n, it.turn["seat"]) for n, it in enumerate(frames) if it.turn and it.mistake]
    chart = forecast_chart.draw([frame.forecast for frame in frames], mistakes)
    return render(
        "replay.html",
        name=scene.pack.name,
        note=note,
        viewer=None if scene.viewer is None else ordinal(scene.viewer),
        frames=frames,
        seats=[scene.seat(seat) for seat in range(scene.players)],
        colours=SEAT_COLOURS,
        round_word=picture_of(scene.pack).ROUND,
        points_words=points_words,
        chart=chart,
        outcome=outcome,
        data={
            "drawings": list(drawings),
            "pictures": pictures,
            "cursor": [forecast_chart.x_of(turn, len(frames) - 1) for turn in range(len(frames))],
            "opensAt": opens_at,
        },
    )


def _pictures(canvases: Sequence[Canvas], drawings: dict[str, int]) -> list[dict[str, Any]]:
    """Each picture's size, its pieces, and the boxes of those that differ from the last one's."""
    pictures = []
    before = {piece.name: piece.svg for piece in canvases[0].pieces}
    for canvas in canvases:
        pieces = [
            [drawings.setdefault(piece.svg, len(drawings)), round(piece.x, 1), round(piece.y, 1)]
            for piece in canvas.pieces
            if piece.svg
        ]
        changed = [it for it in canvas.pieces if it.name and before.get(it.name) != it.svg]
        boxes = [[piece.x, piece.y, *piece.size] for piece in changed]
        pictures.append({"size": [canvas.width, canvas.height], "pieces": pieces, "changed": boxes})
        before = {piece.name: piece.svg for piece in canvas.pieces}
    return pictures
