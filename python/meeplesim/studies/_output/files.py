"""The folder beside a report, which has its tables as CSV and all of it as JSON."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import polars as pl

from meeplesim._base.outputs.protected import object_in
from meeplesim._base.outputs.writing import SCRATCH_PATTERN, naming_failures, write_text
from meeplesim.studies._present.answer import Answer

KIND = "meeplesim study"
SUMMARY_FILE = "study.json"
# A spreadsheet would run text that begins like this as a formula.
FORMULA_START = r"^(\s*[=+\-@]|[\t\r])"
_OF_A_FINDING = re.compile(r"(?P<name>\w+)(\.csv|-figures\.csv|-game-\d+\.html)")


def write_tables(folder: Path, answers: Mapping[str, Answer], summary: dict[str, Any]) -> None:
    # A command that was killed may have left a scratch file.
    for stale in [*_files_of_the_last_report(folder), *folder.glob(SCRATCH_PATTERN)]:
        with naming_failures(stale):
            stale.unlink()
    for name, answer in answers.items():
        write_text(folder / f"{name}.csv", _csv(answer.table))
        if answer.figures is not None:
            write_text(folder / f"{name}-figures.csv", _csv(answer.figures))
    stored = {"kind": KIND, **summary}
    write_text(folder / SUMMARY_FILE, json.dumps(stored, indent=1) + "\n")


def _files_of_the_last_report(folder: Path) -> list[Path]:
    """They would pass for tables of the new one. Any other file is the user's, and stays."""
    stored = object_in(folder / SUMMARY_FILE)
    names = stored.get("findings")
    if stored.get("kind") != KIND or not isinstance(names, dict):
        return []
    files = ((file, _OF_A_FINDING.fullmatch(file.name)) for file in folder.iterdir())
    return [file for file, match in files if match and match["name"] in names]


def _csv(table: pl.DataFrame) -> str:
    # An apostrophe in front keeps a name from being taken for a formula.
    as_text = pl.col(pl.String).str.replace(FORMULA_START, "'${1}")
    text = table.with_columns(as_text).write_csv()
    # Without this mark, Excel garbles any letter beyond ASCII.
    return text if text.isascii() else f"\N{BYTE ORDER MARK}{text}"
