"""The kinds of output: how their names may end, and what is written beside them."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from meeplesim._base.files import OTHER_SPREADSHEET_SUFFIXES, WORKBOOK_SUFFIXES, PathLike, as_path
from meeplesim._core import InputError

PAGE_SUFFIXES = (".html", ".htm")
# Each of these promises a certain content, to a person or to the program that opens the file.
TELLING_SUFFIXES = (
    *PAGE_SUFFIXES,
    *WORKBOOK_SUFFIXES,
    *OTHER_SPREADSHEET_SUFFIXES,
    *(".csv", ".tsv", ".parquet", ".json", ".toml", ".yaml", ".yml", ".xml"),
    *(".svg", ".png", ".jpg", ".jpeg", ".gif", ".pdf", ".doc", ".docx"),
    *(".weights", ".npz", ".npy", ".pt", ".onnx", ".pkl", ".zip", ".gz", ".py"),
)


class Kind(NamedTuple):
    suffixes: tuple[str, ...]
    """A name that we choose gets the first."""
    takes_other_names: bool = False
    """Whether a name may also end in something that promises no other content."""

    def check(self, path: PathLike) -> Path:
        """Refuse a name that does not agree with the content."""
        target = as_path(path)
        if str(target) == "-":
            raise InputError("name a file to write, since - does not stand for the screen here")
        suffix = target.suffix.lower()
        if suffix in self.suffixes or (self.takes_other_names and suffix not in TELLING_SUFFIXES):
            return target
        *others, last = self.suffixes
        endings = f"{', '.join(others)} or {last}" if others else last
        raise InputError(f"cannot write {target}: its name must end in {endings}")


JSON = Kind((".json",), takes_other_names=True)
PACK = Kind((".toml", ".xlsx"), takes_other_names=True)
PACK_OR_PAGE = Kind((".toml", ".xlsx", ".html"))
PICTURE = Kind((".svg",))
REPLAY = Kind((".html", ".htm", ".txt"), takes_other_names=True)
REPORT = Kind((".html", ".htm", ".xlsx"))
RESULTS = Kind((".parquet", ".csv"))
WEIGHTS = Kind((".weights",), takes_other_names=True)


def names_a_workbook(path: PathLike) -> bool:
    return as_path(path).suffix.lower() == ".xlsx"


def names_a_page(path: PathLike) -> bool:
    return as_path(path).suffix.lower() in PAGE_SUFFIXES


def settings_file(results: Path) -> Path | None:
    """A CSV file has no room for the settings of its results, so they go beside it."""
    return results.with_name(f"{results.name}.json") if results.suffix.lower() == ".csv" else None


def tables_folder(report: Path) -> Path | None:
    """A report that is a page has its tables and its games beside it."""
    return report.with_name(f"{report.stem}-tables") if names_a_page(report) else None
