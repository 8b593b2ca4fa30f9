"""The picture of Cave vs Cave. The engine supplies its facts, so nothing here works out a rule."""

from meeplesim._render.games.cave_vs_cave.as_svg import draw, draw_components
from meeplesim._render.games.cave_vs_cave.as_text import list_components, text
from meeplesim._render.games.cave_vs_cave.sentences import rules_text
from meeplesim._render.games.cave_vs_cave.steps import ROUND, is_told, step_words

__all__ = [
    "ROUND",
    "draw",
    "draw_components",
    "is_told",
    "list_components",
    "rules_text",
    "step_words",
    "text",
]
