"""Answers as HTML that needs no other file. The templates are in ``_base/templates``."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from meeplesim._base.html import render
from meeplesim.studies._output.drawing import draw, to_svg
from meeplesim.studies._output.text import About, caption
from meeplesim.studies._present.answer import Answer
from meeplesim.studies._present.charts import ChartSpec


class Section(NamedTuple):
    """One question's part of a report."""

    answer: Answer
    games: int


def report_page(
    title: str,
    sentences: Sequence[str],
    sections: Mapping[str, Section],
    about: About,
    tables_folder: str,
) -> str:
    return render(
        "report.html",
        title=title,
        sentences=sentences,
        sections=sections,
        about=about,
        caption=caption(about),
        tables_folder=tables_folder,
        inline_svg=_inline_svg,
    )


def notebook_fragment(answer: Answer, about: About) -> str:
    return render(
        "notebook.html", answer=answer, about=about, caption=caption(about), inline_svg=_inline_svg
    )


def _inline_svg(chart: ChartSpec, salt: str) -> Markup:
    # This is safe as markup, since matplotlib escapes the text that it draws.
    return Markup(to_svg(draw([chart]), salt))
