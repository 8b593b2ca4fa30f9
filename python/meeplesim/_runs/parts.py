"""One range of one job's deals as a Parquet file, with a row for each game."""

from __future__ import annotations

import io
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl

from meeplesim._core import InputError
from meeplesim._events import Events
from meeplesim._files import read_bytes, replacing
from meeplesim._runner import Columns
from meeplesim._summary import Sums

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from meeplesim._game import Game

MAX_BYTES = 1 << 30
_NAME = re.compile(r"([0-9a-f]{16})-(\d{20})-([1-9]\d{0,8})-([0-9a-f]{8})\.parquet")
_EVENT_COLUMNS = [f"event_{name}" for name in Events._fields[1:]]


class DamagedError(InputError):
    pass


@dataclass(frozen=True)
class Part:
    """Its file's name holds its job, its deals and the CRC-32 of its bytes."""

    path: Path
    job: str
    deals: range
    crc: int

    @classmethod
    def named(cls, path: Path) -> Part | None:
        if not (found := _NAME.fullmatch(path.name)):
            return None
        first, count = int(found[2]), int(found[3])
        return cls(path, found[1], range(first, first + count), int(found[4], 16))

    def checked(self) -> io.BytesIO:
        data = read_bytes(self.path, MAX_BYTES)
        if zlib.crc32(data) != self.crc:
            raise self._damaged()
        return io.BytesIO(data)

    def _damaged(self) -> DamagedError:
        return DamagedError(f"{self.path} is damaged")

    def sums(self) -> Sums:
        return self._sums(self.checked())

    def _sums(self, file: io.BytesIO) -> Sums:
        sums = Sums.from_json(json.loads(pl.read_parquet_metadata(file)["meeplesim"]))
        if sums.games != len(self.deals):
            raise self._damaged()
        return sums

    def read(self, game: Game) -> Columns:
        file = self.checked()
        sums, table = self._sums(file), pl.read_parquet(file.getvalue())

        def by_seat(name: str) -> NDArray[Any]:
            return np.column_stack([table[f"{name}_{seat}"] for seat in range(game.players)])

        def flat(name: str) -> NDArray[Any]:
            return table[name].explode().to_numpy()

        events = None
        if _EVENT_COLUMNS[0] in table.columns:
            per_game = table[_EVENT_COLUMNS[0]].list.len().to_numpy().astype(np.int64)
            events = Events(per_game, *map(flat, _EVENT_COLUMNS))
        return Columns(
            self.deals.start,
            by_seat("score"),
            by_seat("win_share"),
            [by_seat(f"points_{source}") for source in game.point_sources],
            table["steps"].to_numpy(),
            sums.checksum,
            sums.seconds,
            flat("actions") if "actions" in table.columns else None,
            events,
            sums.lifted,
        )


def chain(parts: Iterable[Part], within: range = range(2**64)) -> Iterator[Part]:
    """Parts that do not overlap, in order. A study may have asked for the same deals twice."""
    first = within.start
    for part in sorted(parts, key=lambda part: (part.deals.start, -len(part.deals))):
        if first <= part.deals.start and part.deals.stop <= within.stop:
            first = part.deals.stop
            yield part


def _lists(lengths: NDArray[Any], columns: dict[str, NDArray[Any]]) -> pl.DataFrame:
    """No length is 0."""
    games = pl.Series(np.arange(len(lengths), dtype=np.uint32).repeat(lengths)).set_sorted()
    table = pl.DataFrame({"game": games, **columns})
    return table.group_by("game", maintain_order=True).agg(pl.all()).drop("game")


def write(folder: Path, job: str, game: Game, columns: Columns) -> Part:
    first, games = columns.first_deal, len(columns.steps)
    named: dict[str, NDArray[Any]] = {"score": columns.scores, "win_share": columns.win_shares}
    named |= {
        f"points_{n}": each for n, each in zip(game.point_sources, columns.points, strict=True)
    }
    table = pl.DataFrame(
        {
            "deal": np.arange(games, dtype=np.uint64) + np.uint64(first),
            "steps": columns.steps,
            **{
                f"{n}_{seat}": each[:, seat]
                for n, each in named.items()
                for seat in range(game.players)
            },
        }
    )
    if columns.actions is not None:
        table = table.hstack(_lists(columns.steps, {"actions": columns.actions}))
    if (events := columns.events) is not None:
        table = table.hstack(
            _lists(events.per_game, dict(zip(_EVENT_COLUMNS, events[1:], strict=True)))
        )
    file, about = io.BytesIO(), json.dumps(Sums.of(columns).to_json())
    table.write_parquet(
        file, compression="zstd", compression_level=1, metadata={"meeplesim": about}
    )
    crc = zlib.crc32(file.getbuffer())
    path = folder / f"{job}-{first:020}-{games}-{crc:08x}.parquet"
    with replacing(path) as scratch:
        scratch.write_bytes(file.getbuffer())
    return Part(path, job, range(first, first + games), crc)
