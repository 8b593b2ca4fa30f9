"""Plain text for people."""

from __future__ import annotations

import hashlib
import json
import re
import textwrap
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
# It stands in a table where there is no value.
NO_VALUE = "-"
INTERVAL = "95% interval"


def plain(text: str) -> str:
    """Blank the control characters, by which a name could command a terminal or break XML."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]", " ", text)


def _width(text: str) -> int:
    """In a terminal, an accent takes no place of its own, and some letters take two."""
    letters = [letter for letter in text if not unicodedata.combining(letter)]
    return len(letters) + sum(unicodedata.east_asian_width(letter) in "WF" for letter in letters)


def table(header: Sequence[str], rows: Iterable[Sequence[str]], *, left: int = 1) -> str:
    """Columns that are never wrapped or cut. The first ``left`` ones are aligned left."""
    lines = [[plain(cell) for cell in line] for line in (header, *rows)]
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]

    def pad(column: int, cell: str) -> str:
        gap = " " * (widths[column] - _width(cell))
        return cell + gap if column < left else gap + cell

    padded = ([pad(column, cell) for column, cell in enumerate(line)] for line in lines)
    return "\n".join("  ".join(line).rstrip() for line in padded)


def estimate_cells(estimate: Mapping[str, Any], number_format: str) -> list[str]:
    """Two cells of a table: a mean, and its 95% interval."""
    if estimate["mean"] is None:
        return [NO_VALUE, NO_VALUE]
    mean = format(estimate["mean"], number_format)
    if estimate["low"] is None:
        return [mean, NO_VALUE]
    return [mean, f"{estimate['low']:{number_format}} to {estimate['high']:{number_format}}"]


def wrap(text: str, width: int) -> list[str]:
    """Break text into lines, and keep each number with the word after it."""
    glue = "\0"
    lines = textwrap.wrap(re.sub(r"(?<=\d) (?=\w)", glue, text), width)
    return [line.replace(glue, " ") for line in lines]


def as_name(id: str) -> str:
    """An id such as ``state_room`` as a name, such as State Room."""
    return " ".join(word[:1].upper() + word[1:] for word in id.split("_"))


def with_article(noun: str) -> str:
    """Such as "an administrator"."""
    return f"{'an' if noun[:1].lower() in tuple('aeiou') else 'a'} {noun}"


def capitalised(words: str) -> str:
    """Unlike ``str.capitalize``, it leaves the names in the words as they are."""
    return words[:1].upper() + words[1:]


def component_of(key: str) -> str:
    """The key of the component that a value belongs to, if it belongs to one."""
    return ".".join(key.split(".")[:2])


def as_toml(value: object, *, for_a_shell: bool = False) -> str:
    """Plain data as one value of TOML, which is how ``--set`` takes it.

    In a shell the whole value stands in double quotes, so there its text gets single ones.
    """
    inner = partial(as_toml, for_a_shell=for_a_shell)
    if isinstance(value, Mapping):
        keys = (key if _BARE_KEY.fullmatch(key) else inner(key) for key in value)
        return "{" + ",".join(map("{}={}".format, keys, map(inner, value.values()))) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join(map(inner, value)) + "]"
    if for_a_shell and isinstance(value, str) and value.isprintable() and "'" not in value:
        return f"'{value}'"
    return json.dumps(value, ensure_ascii=False)


def as_spaced_toml(value: object) -> str:
    """As ``as_toml``, with the spaces that a person would type."""
    if isinstance(value, Mapping) and value:
        pairs = (f"{toml_key(key)} = {as_spaced_toml(item)}" for key, item in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(as_spaced_toml, value))}]"
    return as_toml(value)


def toml_key(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else as_toml(key)


def digest(value: object) -> str:
    """Sixteen hex digits that name some plain data."""
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def ordinal(seat: int) -> str:
    """A seat as people count it: seat 0 is the "1st"."""
    return ("1st", "2nd", "3rd", "4th")[seat]


def counted(count: int, noun: str) -> str:
    """A count with its noun, such as "1 game" or "2,000 games"."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def listed(items: Iterable[str]) -> str:
    """One item or more as in a sentence, such as "a, b and c"."""
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last


def pack_line(pack: dict[str, Any]) -> str:
    """The line that names a pack in an output, from what ``Pack.describe()`` gives."""
    edited = ", edited" if pack["edited"] else ""
    return f"Pack: {plain(pack['name'])} ({pack['hash']}{edited})"
