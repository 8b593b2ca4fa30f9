"""One self-contained HTML page, and the tables beside it."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl
from markupsafe import Markup

from meeplesim._base.files import PathLike, check_writable, write_text
from meeplesim._base.html import render
from meeplesim._core import InputError
from meeplesim.studies._charts import figure, svg
from meeplesim.studies._finding import Finding, caption
from meeplesim.studies._panels import Panel

if TYPE_CHECKING:
    from meeplesim.studies._study import Study


def _chart(panel: Panel, salt: str) -> Markup:
    # matplotlib escapes the text that it draws.
    return Markup(svg(figure([panel]), salt))


def fragment(finding: Finding) -> str:
    return render("notebook.html", finding=finding, chart=_chart, caption=caption)


def tables_folder(path: PathLike) -> Path:
    """Where a report's tables go. It fails now if the report cannot be written."""
    target = check_writable(path)
    if target.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"cannot write {target}: a report's name must end in .html")
    folder = target.with_name(f"{target.stem}-tables")
    if folder.exists() and not folder.is_dir():
        raise InputError(f"cannot write the tables: {folder} is not a folder")
    return folder


def csv_text(table: pl.DataFrame) -> str:
    """A spreadsheet would run text that begins like a formula; an apostrophe keeps it text."""
    safe = pl.col(pl.String).str.replace(r"^(\s*[=+\-@]|[\t\r])", "'${1}")
    return table.with_columns(safe).write_csv()


def save(study: Study, path: PathLike) -> Path:
    folder = tables_folder(path)
    page = render("report.html", study=study, folder=folder.name, chart=_chart, caption=caption)
    write_text(path, page)
    try:
        folder.mkdir(exist_ok=True)
    except OSError as cause:
        raise InputError(f"cannot write {folder}: {cause.strerror}") from cause
    for name, finding in study.items():
        write_text(folder / f"{name}.csv", csv_text(finding.table))
        if finding.figures is not None:
            write_text(folder / f"{name}-figures.csv", csv_text(finding.figures))
    stored = {"kind": "meeplesim study", **study.summary()}
    write_text(folder / "study.json", json.dumps(stored, indent=1) + "\n")
    return folder
