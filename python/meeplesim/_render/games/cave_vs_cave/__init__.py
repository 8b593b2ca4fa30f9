"""The picture of Cave vs Cave. The engine supplies its facts, so nothing here works out a rule."""

from meeplesim._render.games.cave_vs_cave.as_svg import draw, draw_components
from meeplesim._render.games.cave_vs_cave.as_text import list_components, text
from meeplesim._render.games.cave_vs_cave.cutouts import cutout
from meeplesim._render.games.cave_vs_cave.glossary import EXAMPLES, NOUNS, RULE_NAMES, full_text
from meeplesim._render.games.cave_vs_cave.sentences import rules_text
from meeplesim._render.games.cave_vs_cave.steps import ROUND, is_told, only_announces, step_words

__all__ = [
    "EXAMPLES",
    "NOUNS",
    "ROUND",
    "RULE_NAMES",
    "cutout",
    "draw",
    "draw_components",
    "full_text",
    "is_told",
    "list_components",
    "only_announces",
    "rules_text",
    "step_words",
    "text",
]
