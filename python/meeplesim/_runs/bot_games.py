"""The games of bots in a run folder.

Such a game does not follow from the seed, so each is stored as it ends. A finished game is a part
with its steps, and a forfeited one is a record. A *note* beside it says how long the bots thought,
and who forfeited. The note is written first, and counts only together with its game.
"""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from meeplesim._base import formats
from meeplesim._base.files import read_json_object
from meeplesim._base.outputs.writing import write_json, write_text
from meeplesim._base.text import digest
from meeplesim._core import InputError
from meeplesim._model.record import Record, record_to_json
from meeplesim._sim.columns import Columns
from meeplesim._sim.job import Job

if TYPE_CHECKING:
    from meeplesim._runs.folder import Folder


class Thinking(NamedTuple):
    """How long a bot took for some decisions."""

    decisions: int = 0
    seconds: float = 0.0
    longest: float = 0.0

    def plus(self, other: Thinking) -> Thinking:
        decisions = self.decisions + other.decisions
        return Thinking(decisions, self.seconds + other.seconds, max(self.longest, other.longest))


class Forfeited(NamedTuple):
    seat: int
    cause: str
    record: Record
    """The game up to the decision that failed."""


class BotGame(NamedTuple):
    deal: int
    thinking: list[Thinking]
    """For each seat."""
    end: Columns | Forfeited


class BotGames:
    """The games of one line-up in a folder."""

    def __init__(self, folder: Folder, job: Job) -> None:
        self._folder = folder
        self._game = job.game
        _, self._key = folder.add(job)

    def stored(self, deals: range) -> list[BotGame]:
        """Those of these deals that the folder holds whole."""
        parts = {part.deals.start: part for part in self._folder.parts_within(self._key, deals)}
        games = []
        for deal in deals:
            thinking, forfeit = self._read_note(deal)
            if thinking and forfeit is not None:
                games.append(BotGame(deal, thinking, forfeit))
            elif deal in parts:
                with self._folder.setting_aside_if_damaged(parts[deal]):
                    games.append(BotGame(deal, thinking, parts[deal].read(self._game)))
        return games

    def has_only_forfeits(self) -> bool:
        forfeits = {file.name for file in self._files("forfeits")}
        return all(note.name in forfeits for note in self._files("bots"))

    def forget_forfeits(self) -> None:
        for file in self._files("forfeits"):
            (self._folder.path / "bots" / file.name).unlink(missing_ok=True)
            file.unlink()

    def write(self, game: BotGame) -> None:
        forfeit = game.end if isinstance(game.end, Forfeited) else None
        note = {"thinking": game.thinking, "forfeit": forfeit and [forfeit.seat, forfeit.cause]}
        text = json.dumps({**formats.BOT_NOTE.header(), **note, "digest": digest(note)})
        write_text(self._path("bots", game.deal, create=True), text + "\n")
        if isinstance(game.end, Forfeited):
            record = record_to_json(game.end.record)
            write_json(self._path("forfeits", game.deal, create=True), record)
        else:
            self._folder.write(self._key, self._game, game.end)

    def _read_note(self, deal: int) -> tuple[list[Thinking], Forfeited | None]:
        """A note that is missing or damaged says nothing."""
        try:
            stored = read_json_object(self._path("bots", deal), "note")
            note = {key: stored.get(key) for key in ("thinking", "forfeit")}
            if stored.get("digest") != digest(note):
                return [], None
            thinking = [Thinking(*each) for each in stored["thinking"]]
            if stored["forfeit"] is None:
                return thinking, None
            seat, cause = stored["forfeit"]
            return thinking, Forfeited(seat, cause, Record.load(self._path("forfeits", deal)))
        except InputError:
            return [], None

    def _files(self, folder: str) -> list[Path]:
        return list((self._folder.path / folder).glob(f"{self._key}-*.json"))

    def _path(self, folder: str, deal: int, *, create: bool = False) -> Path:
        if create:
            (self._folder.path / folder).mkdir(exist_ok=True)
        return self._folder.path / folder / f"{self._key}-{deal}.json"
