"""Answers as plain text, and the caption that every output carries."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any, TypeAlias

from meeplesim._base import text
from meeplesim.studies._present.answer import Answer, Topic
from meeplesim.studies._present.cells import Column, ShownTable

# The `about` of a finding or a study, as in its JSON.
About: TypeAlias = Mapping[str, Any]

LINE_WIDTH = 100
MAX_ROWS = 40
LONG_CELL_WIDTH = 26


def finding_text(answer: Answer, about: About) -> str:
    tables = [_table(table) for table in (*answer.layout.leading_tables, *answer.shown_tables())]
    return "\n\n".join([answer.question, *_topics(answer.topics), *tables, _footer(about)])


def study_text(title: str, topics: Sequence[Topic], changes: Answer | None, about: About) -> str:
    parts = [title, *_topics(topics)]
    if changes is not None:
        parts += [changes.question.upper(), *map(_table, changes.layout.leading_tables)]
        parts += _topics(changes.topics)
    return "\n\n".join([*parts, _footer(about)])


def caption(about: About) -> str:
    """Where a result comes from: its game, packs, agents, seed and version."""
    packs = [each["pack"] for each in about.get("drafts", [about])]
    if "variant" in about:
        packs.append(about["variant"]["pack"])
    players = text.counted(about["players"], "player")
    agents = ", ".join(dict.fromkeys(about["agents"]))
    return (
        f"{about['game']}, {players}. Pack: {' against '.join(map(_pack, packs))}. "
        f"Agents: {agents}. Seed {about['seed']}, {about['games']:,} games. "
        f"meeplesim {about['version']}."
    )


def _pack(pack: dict[str, Any]) -> str:
    name = text.pack_line(pack).removeprefix("Pack: ")
    return f"{name}, {pack['sources']['reconstructed']:.0%} reconstructed"


def _topics(topics: Sequence[Topic]) -> list[str]:
    return [
        "\n".join(filter(None, [topic.heading.upper(), _paragraphs(topic.sentences)]))
        for topic in topics
        if topic.sentences
    ]


def _paragraphs(sentences: Sequence[str]) -> str:
    return "\n".join(map(_paragraph, sentences))


def _paragraph(sentence: str) -> str:
    """A command gets a line of its own, which is never broken, so that it can be copied."""
    words, command = split_command(text.plain(sentence))
    lines = textwrap.fill(words, LINE_WIDTH, break_on_hyphens=False)
    return lines if command is None else f"{lines}\n    {command}"


def split_command(sentence: str) -> tuple[str, str | None]:
    """The words of a sentence, and the command that ends it if one does."""
    words, found, rest = sentence.partition(": `meeplesim ")
    if not (found and rest.endswith("`")):
        return sentence, None
    return f"{words}:", f"meeplesim {rest.removesuffix('`')}"


def _table(table: ShownTable) -> str:
    # A terminal has no room for rules text.
    kept = [
        place for place, column in enumerate(table.columns) if not column.title.startswith("Rules")
    ]
    columns = [table.columns[place] for place in kept]
    header = [column.title for column in columns]
    rows = ([row[place] for place in kept] for row in table.rows[:MAX_ROWS])
    if len(kept) == 1:
        lines = "\n".join([table.title.upper(), *(_paragraph(cell) for [cell] in rows)])
    else:
        lines = text.table(header, [line for row in rows for line in _lines_of(row, columns)])
    if len(table.rows) > MAX_ROWS:
        lines += f"\n... and {len(table.rows) - MAX_ROWS} more rows in the table"
    return lines


def _lines_of(row: Sequence[str], columns: Sequence[Column]) -> Iterator[Sequence[str]]:
    """A long cell goes on in further lines."""
    cells = [
        text.wrap(cell, LONG_CELL_WIDTH) if column.is_long else [cell]
        for cell, column in zip(row, columns, strict=True)
    ]
    return zip_longest(*cells, fillvalue="")


def _footer(about: About) -> str:
    origin = _paragraphs([caption(about), *about["notes"]])
    return f"{origin}\nTo repeat: {text.plain(about['command'])}"
