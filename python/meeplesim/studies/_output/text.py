"""Answers as plain text, and the caption that every output carries."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from meeplesim._base import text
from meeplesim.studies._present.answer import Answer
from meeplesim.studies._present.cells import ShownTable

# The `about` of a finding or a study, as in its JSON.
About: TypeAlias = Mapping[str, Any]

LINE_WIDTH = 100
MAX_ROWS = 40


def finding_text(answer: Answer, about: About) -> str:
    tables = [_table(table) for table in answer.shown_tables()]
    return "\n\n".join([answer.question, _paragraphs(answer.sentences), *tables, _footer(about)])


def study_text(title: str, sentences: Sequence[str], about: About) -> str:
    return "\n\n".join([title, _paragraphs(sentences), _footer(about)])


def caption(about: About) -> str:
    """Where a result comes from: its game, packs, agents, seed and version."""
    packs = [about["pack"]]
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


def _paragraphs(sentences: Sequence[str]) -> str:
    return "\n".join(textwrap.fill(text.plain(sentence), LINE_WIDTH) for sentence in sentences)


def _table(table: ShownTable) -> str:
    lines = text.table([column.title for column in table.columns], table.rows[:MAX_ROWS])
    if len(table.rows) > MAX_ROWS:
        lines += f"\n... and {len(table.rows) - MAX_ROWS} more rows in the table"
    return lines


def _footer(about: About) -> str:
    origin = _paragraphs([caption(about), *about["notes"]])
    return f"{origin}\nTo repeat: {text.plain(about['command'])}"
