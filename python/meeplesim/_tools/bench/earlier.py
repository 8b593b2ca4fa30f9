"""Comparing a benchmark with one that was saved earlier."""

from __future__ import annotations

from typing import Any, NamedTuple

from meeplesim._core import InputError
from meeplesim._tools.bench.rows import Comparison, Row


class _Settings(NamedTuple):
    """What decides a setup's games. Checksums can be compared only where these are equal."""

    pack_hash: str
    games: int
    seed: int


class _EarlierRow(NamedTuple):
    cpu: str
    settings: _Settings
    checksum: str
    seconds_a_game: float
    hearts: float
    """It is 0 if hearts was not timed."""


class EarlierReport:
    """A saved report. It is read whole at once, so that any damage is found before the timing."""

    def __init__(self, stored: dict[str, Any]) -> None:
        try:
            self._rows = {
                (row["game"], row["players"]): _read_row(stored, row) for row in stored["rows"]
            }
        except (KeyError, TypeError, ValueError, ArithmeticError) as cause:
            raise InputError(f"this benchmark is damaged: {cause!r}") from None

    def compare(self, row: Row, games: int, seed: int) -> Comparison | None:
        """A new row against the earlier one for its game and number of players, if there is one."""
        earlier = self._rows.get((row["game"], row["players"]))
        if earlier is None:
            return None
        has_same_settings = earlier.settings == _Settings(row["pack"]["hash"], games, seed)
        hearts = row["hearts"]
        return Comparison(
            cpu=earlier.cpu,
            speed_ratio=row["games_per_second"] * earlier.seconds_a_game,
            hearts_ratio=hearts / earlier.hearts if hearts and earlier.hearts else None,
            same_games=earlier.checksum == row["checksum"] if has_same_settings else None,
        )


def _read_row(report: dict[str, Any], row: Row) -> _EarlierRow:
    return _EarlierRow(
        cpu=str(report["cpu"]),
        settings=_Settings(row["pack"]["hash"], report["games"], report["seed"]),
        checksum=row["checksum"],
        seconds_a_game=1 / row["games_per_second"],
        hearts=float(row["hearts"] or 0),
    )
