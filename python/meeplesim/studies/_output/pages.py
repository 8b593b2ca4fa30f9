"""Answers as HTML that needs no other file. The templates are in ``_base/templates``."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from meeplesim._base.html import render
from meeplesim.studies._output.drawing import draw, to_svg
from meeplesim.studies._output.text import About, caption, split_command
from meeplesim.studies._present.adaptation import PRACTISED
from meeplesim.studies._present.answer import Answer, Topic, sentences_of

FLAG = re.compile(r"`([^`]+)`")


class DrawnChart(NamedTuple):
    title: str
    svg: Markup


class Section(NamedTuple):
    """One question's part of a report."""

    answer: Answer
    charts: Sequence[DrawnChart]
    games: int
    links: Mapping[str, str]
    """The label of each example game, with the address of its page."""


def report_page(
    title: str,
    topics: Sequence[Topic],
    sections: Mapping[str, Section],
    about: About,
    tables_folder: str,
) -> str:
    return render(
        "report.html",
        title=title,
        topics=topics,
        sections=sections,
        about=about,
        caption=caption(about),
        # That the agents have practised is no warning, so it stands only among the limits.
        warnings=[note for note in about["notes"] if PRACTISED not in note],
        tables_folder=tables_folder,
        paragraph=_paragraph,
    )


def notebook_fragment(answer: Answer, charts: Sequence[DrawnChart], about: About) -> str:
    return render(
        "notebook.html",
        answer=answer,
        charts=charts,
        about=about,
        caption=caption(about),
        paragraph=_paragraph,
    )


def notebook_summary(topics: Sequence[Topic]) -> str:
    return "".join(map(_paragraph, sentences_of(topics)))


def _paragraph(sentence: str) -> Markup:
    """A sentence with its flags and its command set as code. ``format`` escapes all the text."""
    words, command = split_command(sentence)
    parts = FLAG.split(words)
    marked = (
        Markup("<code>{}</code>").format(part) if place % 2 else part
        for place, part in enumerate(parts)
    )
    html = Markup("<p>{}</p>").format(Markup().join(marked))
    if command is None:
        return html
    # A browser would break a line inside a flag, which a reader then mistypes.
    spans = (Markup("<span>{}</span>").format(word) for word in command.split(" "))
    return html + Markup("<pre>{}</pre>").format(Markup(" ").join(spans))


def drawn_charts(answer: Answer) -> list[DrawnChart]:
    shown = [it for it in answer.layout.charts if not getattr(it, "shows_only_chance", False)]
    # This is safe as markup, since matplotlib escapes the text that it draws.
    return [
        DrawnChart(chart.title, Markup(to_svg(draw([chart]), f"{answer.question}{number}")))
        for number, chart in enumerate(shown)
    ]
