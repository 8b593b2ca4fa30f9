"""Game records: JSON files that stand alone."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, field
from typing import Any

from meeplesim._checks import shown, whole
from meeplesim._core import InputError
from meeplesim._files import PathLike, read_json, write_text

KIND = "meeplesim record"
FORMAT = 1


@dataclass(frozen=True, kw_only=True)
class Record:
    """A game, finished or not. ``state.record()`` makes one, and :func:`replay` plays it again."""

    game: str
    rules_revision: int
    players: int
    start: dict[str, Any]
    """``{"seed": ..., "deal": ...}``, or ``{"position": ...}``."""
    steps: list[str] = field(repr=False)
    scores: list[int]
    """The points held after the last step."""
    notice: str | None = None
    """The pack's notice of reconstructed components."""
    pack: str = field(repr=False)
    """The whole pack, as TOML."""

    def save(self, path: PathLike) -> None:
        """Write it as JSON. If that fails, a file that was there stays whole."""
        write_text(path, json.dumps(self._stored(), indent=1, ensure_ascii=False) + "\n")

    def _stored(self) -> dict[str, Any]:
        return {"kind": KIND, "format": FORMAT, **asdict(self)}

    @classmethod
    def load(cls, path: PathLike) -> Record:
        """Read a saved record without playing it, so that it opens even if the rules changed."""
        return read_json(path, KIND, FORMAT, parse)


def parse(stored: dict[str, Any]) -> Record:
    def typed(key: str, kind: type, expected: str) -> Any:
        if not isinstance(stored.get(key), kind):
            raise InputError(f"{key} must be {expected}, not {shown(stored.get(key))}")
        return stored[key]

    start = typed("start", dict, "an object")
    if set(start) == {"seed", "deal"}:
        start = {key: whole(value, f"start.{key}", 0) for key, value in start.items()}
    elif set(start) != {"position"}:
        raise InputError("start must hold seed and deal, or position")
    steps = typed("steps", list, "a list of names")
    if not all(isinstance(step, str) for step in steps):
        raise InputError("steps must be a list of names")
    return Record(
        game=typed("game", str, "a game's id"),
        rules_revision=whole(stored.get("rules_revision"), "rules_revision", 1),
        players=whole(stored.get("players"), "players", 1, 99),
        start=start,
        steps=steps,
        scores=[whole(n, "a score", -(2**31), 2**31) for n in typed("scores", list, "a list")],
        notice=None if stored.get("notice") is None else typed("notice", str, "text"),
        pack=typed("pack", str, "TOML text"),
    )
