"""The picture of Cave vs Cave. The engine supplies its facts, so nothing here works out a rule."""

from meeplesim._render.games.cave_vs_cave.as_svg import draw, draw_components
from meeplesim._render.games.cave_vs_cave.as_text import list_components, text
from meeplesim._render.games.cave_vs_cave.sentences import rules_text

__all__ = ["draw", "draw_components", "list_components", "rules_text", "text"]
