"""The table of the JSON formats that Python writes. The engine has those of packs, positions and
weights.

Each file names its kind and its format's number. A change to a format raises that number, and every
later release goes on reading the earlier ones.
"""

from __future__ import annotations

from typing import Any, TypeVar

from meeplesim._base.checks import check_int
from meeplesim._base.files import PathLike, read_json_object
from meeplesim._base.libraries import naming_missing_libraries
from meeplesim._core import InputError

T = TypeVar("T")


@naming_missing_libraries()
def convert(data: Any, into: type[T]) -> T:
    """Decoded JSON as a value of the type `into`. An error names the key that does not fit."""
    import msgspec  # The core needs numpy alone.

    try:
        return msgspec.convert(data, into)
    except msgspec.ValidationError as cause:
        raise InputError(str(cause)) from None


class Format:
    """One kind of JSON file, and the newest number of its format."""

    def __init__(self, kind: str, number: int) -> None:
        self.kind = kind
        self.number = number

    def header(self) -> dict[str, Any]:
        """The keys that such a file begins with."""
        return {"kind": self.kind, "format": self.number}

    def check(self, stored: dict[str, Any]) -> dict[str, Any]:
        """Refuse an object of another kind, or one that a later release has written."""
        if stored.get("kind") != self.kind:
            raise InputError(f'not a {self.kind}: it lacks "kind": "{self.kind}"')
        number = check_int(stored.get("format"), "format", 1)
        if number > self.number:
            raise InputError(
                f"format {number} needs a newer meeplesim; this one reads up to {self.number}"
            )
        return stored

    def convert(self, stored: dict[str, Any], into: type[T]) -> T:
        """Check such an object, and make it a dataclass, a Struct or a TypedDict."""
        return convert(self.check(stored), into)

    def read(self, path: PathLike, into: type[T]) -> T:
        """Read such a file, and `convert` it. Every error names the file."""
        stored = read_json_object(path, self.kind)
        try:
            return self.convert(stored, into)
        except InputError as cause:
            raise InputError(f"{path}: {cause}") from None


BENCHMARK = Format("meeplesim benchmark", 1)
BOT_NOTE = Format("meeplesim bot note", 1)
CHECKPOINT = Format("meeplesim checkpoint", 2)
RECORD = Format("meeplesim record", 1)
RESULTS = Format("meeplesim results", 1)
RUN = Format("meeplesim run", 2)
SUMMARY = Format("meeplesim summary", 1)
TABLE = Format("meeplesim table", 1)

# The number in what a command prints with --json. Such output names no kind.
OUTPUT_FORMAT = 1
