"""A whole game, as text or as one HTML page to step through."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from meeplesim._render import state_canvas
from meeplesim._render.canvas import WIDTH
from meeplesim._state import State
from meeplesim._text import listed, ordinal, pack_line, table


def step_text(step: dict[str, Any]) -> str:
    """A step's name, and what its name leaves out."""
    words = step["name"].split()
    ids = [step.get("tile"), step.get("room"), step.get("card"), *step.get("cards", ())]
    more = [str(each) for each in ids if each and each not in words]
    more += [f"{step['bread']} bread"] if step["verb"] == "take" and step.get("bread") else []
    return str(step["name"]) + f" ({', '.join(more)})" * bool(more)


def told(state: State, action: int, viewer: int | None) -> str:
    """A step about to be played, as the viewer sees it. None sees all."""
    seat = state.current_player or 0
    if viewer not in (seat, None) and state._unseen_step() is not None:
        return f"{ordinal(seat)} seat: a step that only it sees"
    step = next(step for step in state.legal_steps() if step["action"] == action)
    return f"{ordinal(seat)} seat: {step_text(step)}"


def outcome(state: State) -> str:
    seats = [ordinal(seat) for seat in range(state.game.players)]
    rows = [*state.points().items(), ("total", state.scores())]
    points = table(["Points", *seats], [[name, *map(str, row)] for name, row in rows])
    winners = [seat for seat, share in zip(seats, state.win_shares(), strict=True) if share]
    if len(seats) == 1:
        return f"{points}\nThe goal is {'met' if winners else 'missed'}."
    return f"{points}\nThe {listed(winners)} seat{'s draw' if winners[1:] else ' wins'}."


def _walk(last: State, viewer: int | None) -> Iterator[tuple[State, str]]:
    state = last._at_its_start()
    yield state, "The start"
    for action in last.history:
        words = told(state, action, viewer)
        state.apply(action)
        yield state, words


def text(last: State, viewer: int | None) -> str:
    steps = [f"{number:4}  {words}" for number, (_, words) in enumerate(_walk(last, viewer))]
    parts = [pack_line(last.game.pack.describe()), "\n".join(steps[1:]), last.text(viewer)]
    return "\n\n".join(parts + ([outcome(last)] if last.is_terminal else []))


def page(last: State, viewer: int | None) -> str:
    from meeplesim._pages import render

    # Most shapes stay from step to step, so each is stored once.
    shapes: dict[str, int] = {}
    frames = []
    for state, words in _walk(last, viewer):
        canvas = state_canvas(state, viewer)
        drawn = [shapes.setdefault(shape, len(shapes)) for shape in canvas.shapes]
        frames.append({"step": words, "height": canvas.height, "shapes": drawn})
    return render(
        "replay.html",
        name=last.game.pack.name,
        width=WIDTH,
        shapes=list(shapes),
        frames=frames,
        outcome=outcome(last) if last.is_terminal else "",
    )
