"""The file of a game that people are playing, which is written after each entry."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from meeplesim._base import formats
from meeplesim._base.files import PathLike, as_path
from meeplesim._base.outputs import file_types
from meeplesim._base.outputs.destination import Destination, first_free
from meeplesim._base.outputs.games import is_continued_by
from meeplesim._base.outputs.writing import is_there, write_json
from meeplesim._core import InputError
from meeplesim._model.record import record_to_json
from meeplesim._sim.agents import Agent
from meeplesim._sim.edits import changed_keys
from meeplesim._sim.game import Game
from meeplesim._sim.state import State
from meeplesim._sim.table import Table


def adapted_if_edited(spec: str, game: Game) -> str:
    """The agent that ``play`` has by default, as an opponent or as an adviser."""
    return f"{spec}:adapt" if changed_keys(game) else spec


@dataclass
class Players:
    """What a saved game has beside its record. A plain record has you play against ``greedy``."""

    people: list[int] = field(default_factory=lambda: [0])
    """The seats that people play."""
    agents: list[str | None] | None = None
    """The name of each seat's agent, or None for a person."""

    def seated_with(self, opponent: Any, players: int) -> list[Any]:
        """None for each person, and this agent in every other seat."""
        return [None if seat in self.people else opponent for seat in range(players)]


def players_in(path: PathLike) -> Players:
    return formats.RECORD.read(path, Players)


def agents_in(path: PathLike, game: Game) -> list[Agent | None]:
    """Who played a saved game. Only built-in agents are made from it: a file starts no program."""
    stored = players_in(path)
    names = stored.agents or stored.seated_with(adapted_if_edited("greedy", game), game.players)
    try:
        return [None if name is None else Agent(name) for name in names]
    except InputError as cause:
        others = ", ".join(dict.fromkeys(filter(None, names)))
        raise InputError(
            f"{path} was played against {others!r}; give the agents again, since: {cause}"
        ) from None


def holds(path: PathLike, played: State | Table) -> bool:
    """Whether a file holds this game, as it is or as it was earlier."""
    return is_continued_by(as_path(path), _as_json(played))


def _as_json(played: State | Table) -> dict[str, Any]:
    return played.to_dict() if isinstance(played, Table) else record_to_json(played.record())


class SavedGame:
    """It checks its path at the start, but makes no file until the game has changed."""

    def __init__(
        self,
        played: State | Table,
        path: PathLike | None,
        agents: Sequence[Agent | None] = (),
        *,
        force: bool = False,
    ) -> None:
        """Without a path, it finds a new name. A followed table has no ``agents``."""
        self._played = played
        self._agents = agents
        self._saved_entries = self._entries()
        self.is_written = False
        if path is None:
            path = first_free(Path("game.json"), file_types.GAME)
        is_resumed = holds(path, played)
        # A game that is resumed keeps its name, whatever that ends in.
        own_suffix = file_types.GAME._replace(suffixes=(as_path(path).suffix.lower(),))
        file_type = own_suffix if is_resumed else file_types.GAME
        self._destination = Destination(path, file_type, force=force or is_resumed)
        self._earlier_files: set[Path] = set()

    @property
    def path(self) -> Path:
        return self._destination.path

    def _entries(self) -> Sequence[object]:
        return self._played.log if isinstance(self._played, Table) else self._played.history

    def keep_up(self) -> None:
        """Save the game if it has changed."""
        if self._entries() != self._saved_entries:
            self.save()

    def save(self) -> None:
        self._destination.save(self._write)
        self._saved_entries = self._entries()
        self.is_written = True

    def _write(self, path: Path) -> None:
        players = Players(
            people=[seat for seat, agent in enumerate(self._agents) if agent is None],
            agents=[None if agent is None else agent.name for agent in self._agents],
        )
        write_json(path, _as_json(self._played) | (vars(players) if self._agents else {}))

    def move_to(self, name: str) -> None:
        """Use this name from now on. It must not be that of another file."""
        path = as_path(name)
        if path.resolve() == self.path.resolve():
            return
        if is_there(path) and path.resolve() not in self._earlier_files:
            raise InputError(f"{name} exists; choose another name")
        moved = Destination(path, file_types.GAME, force=True)
        if self._destination.is_ours:
            self._earlier_files.add(self.path.resolve())
        self._destination = moved
