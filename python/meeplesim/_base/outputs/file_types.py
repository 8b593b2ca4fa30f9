"""The types of file that we write: how their names end, and what is written beside them."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from meeplesim._base.files import PathLike, as_path
from meeplesim._core import InputError

PAGE_SUFFIXES = (".html", ".htm")


class FileType(NamedTuple):
    suffixes: tuple[str, ...]
    is_a_game: bool = False

    def check(self, path: PathLike) -> Path:
        """Refuse a name that does not agree with the content."""
        target = as_path(path)
        if str(target) == "-":
            raise InputError("name a file to write, since - does not stand for the screen here")
        if target.suffix.lower() in self.suffixes:
            return target
        *others, last = self.suffixes
        endings = f"{', '.join(others)} or {last}" if others else last
        raise InputError(f"cannot write {target}: its name must end in {endings}")

    def files(self, path: Path) -> list[Path]:
        """The file of this name, and any that is written beside it."""
        settings = settings_file(path) if self is RESULTS else None
        return [path] if settings is None else [path, settings]

    def folder_beside(self, path: Path) -> Path | None:
        return tables_folder(path) if self is REPORT else None

    def paths(self, path: Path) -> list[Path]:
        """All that saving under this name would write."""
        folder = self.folder_beside(path)
        return self.files(path) if folder is None else [*self.files(path), folder]


GAME = FileType((".json",), is_a_game=True)
JSON = FileType((".json",))
PACK = FileType((".toml", ".xlsx"))
PACK_OR_PAGE = FileType((".toml", ".xlsx", ".html"))
PICTURE = FileType((".svg",))
PRINTOUT = FileType((".pdf",))
REPLAY = FileType((*PAGE_SUFFIXES, ".txt"))
REPORT = FileType((*PAGE_SUFFIXES, ".xlsx"))
RESULTS = FileType((".parquet", ".csv"))
WEIGHTS = FileType((".weights",))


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
