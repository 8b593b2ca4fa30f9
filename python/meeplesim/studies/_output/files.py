"""The folder beside a report, which has its tables as CSV and all of it as JSON."""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import polars as pl

from meeplesim._base.outputs.writing import naming_failures, write_text
from meeplesim.studies._present.answer import Answer

# A spreadsheet would run text that begins like this as a formula.
FORMULA_START = r"^(\s*[=+\-@]|[\t\r])"


def write_tables(folder: Path, answers: Mapping[str, Answer], summary: dict[str, Any]) -> None:
    with naming_failures(folder):
        folder.mkdir(exist_ok=True)
    for name, answer in answers.items():
        write_text(folder / f"{name}.csv", _csv(answer.table))
        if answer.figures is not None:
            write_text(folder / f"{name}-figures.csv", _csv(answer.figures))
    stored = {"kind": "meeplesim study", **summary}
    write_text(folder / "study.json", json.dumps(stored, indent=1) + "\n")


def _csv(table: pl.DataFrame) -> str:
    # An apostrophe in front keeps a name from being taken for a formula.
    as_text = pl.col(pl.String).str.replace(FORMULA_START, "'${1}")
    return table.with_columns(as_text).write_csv()
