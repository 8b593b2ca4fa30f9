"""Pictures of positions and components, as text and as SVG, in shapes of our own.

A game's picture is the module here that is named for it. It is given a :class:`Sight`, and so
cannot show what its viewer may not know.
"""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Protocol, SupportsIndex, cast

from meeplesim._render.canvas import Canvas
from meeplesim._render.sight import Sight

if TYPE_CHECKING:
    from meeplesim._pack import Pack
    from meeplesim._state import State


class Picture(Protocol):
    def text(self, sight: Sight) -> list[str]: ...
    def draw(self, sight: Sight, canvas: Canvas) -> None: ...
    def list_components(self, pack: Pack) -> list[str]: ...
    def draw_components(self, pack: Pack, canvas: Canvas) -> None: ...


def _picture(pack: Pack) -> Picture:
    return cast(Picture, importlib.import_module(f"{__name__}.{pack['game'].replace('-', '_')}"))


def _joined(lines: list[str], pack: Pack) -> str:
    notice = ["", pack.notice] if pack.notice else []
    return "\n".join(line.rstrip() for line in lines + notice)


def _signed(canvas: Canvas, pack: Pack) -> Canvas:
    if pack.notice:
        canvas.paragraph(pack.notice, 11)
    return canvas


def state_text(state: State, player: SupportsIndex | None) -> str:
    pack = state.game.pack
    return _joined(_picture(pack).text(Sight(state, player)), pack)


def state_canvas(state: State, player: SupportsIndex | None) -> Canvas:
    canvas, pack = Canvas(), state.game.pack
    _picture(pack).draw(Sight(state, player), canvas)
    return _signed(canvas, pack)


def pack_text(pack: Pack) -> str:
    return _joined([pack.name, *_picture(pack).list_components(pack)], pack)


def pack_svg(pack: Pack) -> str:
    canvas = Canvas()
    canvas.heading(pack.name, 18)
    _picture(pack).draw_components(pack, canvas)
    return _signed(canvas, pack).svg()
