"""The file of a game that people are playing, which is written after each entry."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from meeplesim._api.state import State
from meeplesim._api.table import Table
from meeplesim._base.files import PathLike, as_path
from meeplesim._base.outputs import claims, kinds
from meeplesim._base.outputs.writing import is_there
from meeplesim._core import InputError


class SavedGame:
    """It holds its path from the start, but makes no file until the game has changed."""

    def __init__(self, played: State | Table, path: PathLike | None, held: ExitStack) -> None:
        """Without a path, it finds a new name. ``held`` gets the claims."""
        self._played = played
        self._held = held
        self._saved_entries = self._entries()
        self.is_written = False
        self.path: Path
        if path is None:
            [self.path] = held.enter_context(claims.newly_named("game", kinds.JSON))
        else:
            # A game that is resumed keeps its name, whatever that ends in.
            is_old = is_there(as_path(path))
            kind = kinds.Kind((as_path(path).suffix.lower(),)) if is_old else kinds.JSON
            self.path = held.enter_context(claims.claimed(path, kind, force=True))
        self._own_paths = {self.path.resolve()}

    def _entries(self) -> Sequence[object]:
        return self._played.log if isinstance(self._played, Table) else self._played.history

    def keep_up(self) -> None:
        """Save the game if it has changed."""
        if self._entries() != self._saved_entries:
            self.save()

    def save(self) -> None:
        played = self._played
        (played if isinstance(played, Table) else played.record()).save(self.path)
        self._saved_entries = self._entries()
        self.is_written = True

    def move_to(self, name: str) -> None:
        """Use this name from now on. It must not be that of another file."""
        path = as_path(name)
        if path.resolve() not in self._own_paths:
            try:
                self._held.enter_context(claims.claimed(path, kinds.JSON, force=False))
            except claims.TakenError:
                raise InputError(f"{name} exists; choose another name") from None
            self._own_paths.add(path.resolve())
        self.path = path
