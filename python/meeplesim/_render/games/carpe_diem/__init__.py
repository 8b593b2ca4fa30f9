"""The picture of Carpe Diem: a position and a pack's components, each as text and as shapes."""

from meeplesim._render.games.carpe_diem.as_svg import draw
from meeplesim._render.games.carpe_diem.as_text import text
from meeplesim._render.games.carpe_diem.components import draw_components, list_components
from meeplesim._render.games.carpe_diem.cutouts import cutout
from meeplesim._render.games.carpe_diem.glossary import EXAMPLES, NOUNS, RULE_NAMES, full_text
from meeplesim._render.games.carpe_diem.sentences import rules_text
from meeplesim._render.games.carpe_diem.steps import ROUND, is_told, only_announces, step_words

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
