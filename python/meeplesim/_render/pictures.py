"""Finds each game's picture, and adds the notice that every picture of its pack must carry."""

from __future__ import annotations

import importlib
from collections.abc import Mapping, Sequence
from typing import Any, Protocol, cast

from meeplesim._render.canvas import WIDE, Canvas
from meeplesim._render.cutouts import Cutout
from meeplesim._render.scene import PackScene, Scene


class Picture(Protocol):
    """The functions of a game's module in ``games``."""

    ROUND: str
    """What its rulebook calls a round."""
    NOUNS: Mapping[str, str]
    """What one entry is called, for each section of a pack that lists some."""
    RULE_NAMES: Mapping[str, str]
    """The keys under ``rules`` in words."""
    EXAMPLES: Mapping[str, Sequence[str]]
    """For a section, new components in TOML. Each shows one thing that a pack can say."""

    def text(self, scene: Scene) -> list[str]: ...
    def draw(self, scene: Scene, canvas: Canvas) -> None: ...
    def list_components(self, pack: PackScene) -> list[str]: ...
    def draw_components(self, pack: PackScene, canvas: Canvas) -> None: ...
    def rules_text(self, pack: PackScene, section: str, id: str) -> str: ...
    def full_text(self, pack: PackScene, key: str) -> str:
        """All that a playtester must know of an entry or a rule, or nothing if it has no text."""

    def cutout(self, pack: PackScene, section: str, id: str) -> Cutout | None:
        """It is None for what is only a rule."""

    def only_announces(self, pack: PackScene, step: Mapping[str, Any]) -> bool:
        """Whether a step says no more than the next one will, as "Dig" before "Dig b2"."""

    def step_words(self, pack: PackScene, step: Mapping[str, Any]) -> str: ...
    def is_told(self, component: str, what: str) -> bool:
        """Whether a turn's account lists the points, or a good, that a component has brought."""


def position_text(scene: Scene) -> str:
    lines = picture_of(scene.pack).text(scene)
    return _text_with_notice(lines, scene.pack)


def position_canvas(scene: Scene, width: int = WIDE, side: int = 0) -> Canvas:
    canvas = Canvas(width, side)
    picture_of(scene.pack).draw(scene, canvas)
    _draw_notice(canvas, scene.pack)
    return canvas


def pack_text(pack: PackScene) -> str:
    lines = [pack.name, *picture_of(pack).list_components(pack)]
    return _text_with_notice(lines, pack)


def pack_svg(pack: PackScene) -> str:
    canvas = Canvas()
    canvas.heading(pack.name, 18)
    picture_of(pack).draw_components(pack, canvas)
    _draw_notice(canvas, pack)
    return canvas.svg()


def rules_text(pack: PackScene, section: str, id: str) -> str:
    """What a component costs and does, in sentences as a rulebook might have them."""
    return picture_of(pack).rules_text(pack, section, id)


def picture_of(pack: PackScene) -> Picture:
    module = pack.game.replace("-", "_")
    return cast(Picture, importlib.import_module(f"meeplesim._render.games.{module}"))


def _text_with_notice(lines: list[str], pack: PackScene) -> str:
    if pack.notice:
        lines = [*lines, "", pack.notice]
    return "\n".join(line.rstrip() for line in lines)


def _draw_notice(canvas: Canvas, pack: PackScene) -> None:
    if pack.notice:
        canvas.paragraph(pack.notice, 11)
