"""A whole game in words, and as one HTML page to step through."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from meeplesim._base.text import listed, ordinal, table
from meeplesim._render.canvas import WIDTH
from meeplesim._render.pictures import position_canvas
from meeplesim._render.scene import Scene


class Frame(NamedTuple):
    """One step of a game in words, and the position after it."""

    words: str
    scene: Scene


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
    winners = [seat for seat, share in zip(seats, win_shares, strict=True) if share]
    if len(seats) == 1:
        verdict = "The goal is met." if winners else "The goal is missed."
    elif len(winners) == 1:
        verdict = f"The {winners[0]} seat wins."
    else:
        verdict = f"The {listed(winners)} seats draw."
    return f"{table(['Points', *seats], rows)}\n{verdict}"


def page(pack_name: str, frames: Iterable[Frame], outcome: str) -> str:
    """One HTML page that needs no other file. ``outcome`` is empty for an unfinished game."""
    # Jinja is slow to import, and terminal play does not need it.
    from meeplesim._base.html import render

    # Most shapes stay from step to step, so each is stored once, and a frame lists their numbers.
    shapes: dict[str, int] = {}
    drawn = []
    for frame in frames:
        canvas = position_canvas(frame.scene)
        numbers = [shapes.setdefault(shape, len(shapes)) for shape in canvas.shapes]
        drawn.append({"step": frame.words, "height": canvas.height, "shapes": numbers})
    return render(
        "replay.html",
        name=pack_name,
        width=WIDTH,
        shapes=list(shapes),
        frames=drawn,
        outcome=outcome,
    )
