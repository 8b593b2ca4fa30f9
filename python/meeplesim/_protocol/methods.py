"""What a client can ask.

The schema publishes the name, the parameters and the docstring of each method, in this order. So to
change any of them is to change the protocol.
"""

from __future__ import annotations

import json
import re
from functools import lru_cache
from typing import Any, Literal, TypeAlias, cast

from meeplesim import _core
from meeplesim._base import formats
from meeplesim._base.checks import MAX_EXACT_FLOAT, check_int, to_json
from meeplesim._core import AgentSpec, InputError, PackError
from meeplesim._model.record import Record, record_to_json
from meeplesim._protocol import schema
from meeplesim._protocol.open_games import OpenGames, check_seat, check_steps, check_turn
from meeplesim._protocol.results import GameRules, Hello, SeenStep, Status, Step
from meeplesim._protocol.schema import Method
from meeplesim._render.turns import Turn
from meeplesim._sim.agents import Agent
from meeplesim._sim.edits import pack_warnings
from meeplesim._sim.game import Game, load, shared_game
from meeplesim._sim.replay import replay
from meeplesim._sim.state import DEFAULT_HINTER, State
from meeplesim._sim.table import LogEntry, Table, table_from_json

# Requests are answered in turn, so one analysis must not hold up the others for long.
MAX_PLAYOUTS = 100_000
_EXTENDS = re.compile(r"^ {0,80}extends {0,80}=", re.MULTILINE)

Json: TypeAlias = dict[str, Any]
Viewer: TypeAlias = int | Literal["spectator"]


class Connection:
    """The server's side of one client. Each public method is one of the protocol."""

    def __init__(self, *, allow_files: bool = False) -> None:
        self.games = OpenGames()
        self._allow_files = allow_files

    def _open(self, opened: State | Table) -> Status:
        return self.games.status(self.games.add(opened))

    def _agent(self, spec: str) -> Agent:
        if AgentSpec(spec).weights_path is not None and not self._allow_files:
            raise InputError("an agent's weights= reads a file, which needs `serve --allow-files`")
        return Agent(spec)

    def hello(self) -> Hello:
        """The protocol's version, and each game with its numbers of players."""
        player_counts = {
            game: _built_in(game, None)._engine.player_counts for game in _core.games()
        }
        return {"protocol": schema.PROTOCOL, "version": _core.VERSION, "games": player_counts}

    def new(
        self,
        game: str,
        players: int | None = None,
        seed: int | None = None,
        deal: int = 0,
        pack: str | None = None,
        changes: Json | None = None,
        position: Json | None = None,
    ) -> Status:
        """Deal a game, or start one from a position."""
        loaded = _load_game(game, players, pack, changes)
        if position is not None:
            if seed is not None or deal != 0:
                raise InputError("a position is dealt already; give it without a seed or a deal")
            return self._open(loaded.state_from_dict(position))
        # A client that reads JSON numbers as floats would round a larger one in a saved game.
        if seed is not None:
            seed = check_int(seed, "seed", 0, MAX_EXACT_FLOAT)
        deal = check_int(deal, "deal", 0, MAX_EXACT_FLOAT)
        return self._open(loaded.new_state(seed, deal))

    def status(self, id: int) -> Status:
        """Who moves. A finished game has its scores, and a followed one may have a question."""
        return self.games.status(id)

    def rules(self, id: int) -> GameRules:
        """The game's pack, the name of each action id, and the name of each observation entry."""
        game = self.games.get(id).game
        return {
            "game": game.id,
            "players": game.players,
            "notice": game.pack.notice,
            "warnings": list(pack_warnings(game)),
            "pack": game.pack.to_dict(),
            "actions": game._action_names,
            "observation_names": list(game.observation_names),
        }

    def view(self, id: int, seat: Viewer) -> Json:
        """What the seat knows: the position, with null for what it cannot see."""
        return self.games.seen_by(id, seat).view(seat)

    def observation(self, id: int, seat: int) -> list[int]:
        """What the seat knows, as numbers."""
        entries: list[int] = self.games.seen_by(id, seat).observation(seat).astype(int).tolist()
        return entries

    def steps(self, id: int, seat: int, words: bool = False) -> list[Step]:
        """The seat's legal steps, with their fields; none unless it is to move."""
        opened = self.games.get(id)
        check_seat(opened, seat)
        is_to_move = self.games.status(id)["current_player"] == seat
        steps = opened.legal_steps() if is_to_move else []
        if words:
            from meeplesim._sim.story import step_words

            steps = [step | {"words": step_words(opened.game, step)} for step in steps]
        return cast(list[Step], steps)

    def turns(self, id: int, seat: Viewer) -> list[Turn]:
        """The turns so far in words, with what each has brought, as the seat saw them."""
        return cast(list[Turn], self.games.seen_by(id, seat).turns(seat))

    def seen_steps(self, id: int, seat: Viewer) -> list[SeenStep]:
        """The steps so far as the seat saw them, with what each has turned up."""
        return cast(list[SeenStep], self.games.seen_by(id, seat).seen_steps(seat))

    def points(self, id: int, seat: Viewer) -> dict[str, list[int]]:
        """For each source, the points of every seat, as far as this seat can see them."""
        return self.games.seen_by(id, seat).points(seat)

    def apply(self, id: int, seat: int, step: int | str | Json, steps: int | None = None) -> Status:
        """Play a step for the seat, which must be the one to move."""
        opened = self.games.get(id)
        check_steps(opened, steps)
        check_turn(opened, seat)
        if isinstance(opened, Table):
            opened.apply(name_or_action(step))
            turned_up = opened.question is not None
        else:
            turned_up = _core.apply_and_tell(opened, name_or_action(step))
        status = self.games.status(id)
        status["turned_up"] = turned_up
        return status

    def undo(self, id: int, steps: int | None = None) -> Status:
        """Take back the last step, whoever made it."""
        opened = self.games.get(id)
        check_steps(opened, steps)
        opened.undo()
        return self.games.status(id)

    def choose(self, id: int, seat: int, agent: str = "greedy", seed: int | None = None) -> Step:
        """The step that an agent picks for the seat. It is not played."""
        state = self.games.seen_by_mover(id, seat)
        action = self._agent(agent).choose(state, seed)
        return cast(Step, next(step for step in state.legal_steps() if step["action"] == action))

    def analyse(
        self, id: int, seat: int, games: int = 0, agent: str = "greedy", seed: int | None = None
    ) -> list[Step]:
        """The legal steps, the best first, with `score`, `lead` and `win_chance`."""
        games = check_int(games, "games", 0, MAX_PLAYOUTS)
        state = self.games.seen_by_mover(id, seat)
        return cast(list[Step], state.analyse(games, self._agent(agent), seed))

    def hint(
        self, id: int, seat: int, agent: str = DEFAULT_HINTER, seed: int | None = None
    ) -> list[str]:
        """The names of the best steps, up to the end of the turn or the next reveal."""
        return self.games.seen_by_mover(id, seat).hint(self._agent(agent), seed)

    def picture(
        self,
        id: int,
        seat: Viewer,
        format: Literal["text", "svg"] = "text",
        narrow: bool = False,
        columns: bool = False,
    ) -> str:
        """What the seat knows, as text or SVG."""
        state = self.games.seen_by(id, seat)
        if format == "text":
            return state.text(seat)
        from meeplesim._sim.show import position_svg

        return position_svg(state, seat, narrow=narrow, columns=columns)

    def sample_world(self, id: int, seat: int, seed: int | None = None) -> Status:
        """Open a new game that the seat cannot tell from this one, to look ahead in."""
        return self._open(self.games.seen_by(id, seat).sample_world(seat, seed))

    def save(self, id: int) -> Json:
        """The game's record, or all that a followed one was told. It sees everything."""
        opened = self.games.get(id)
        return opened.to_dict() if isinstance(opened, Table) else record_to_json(opened.record())

    def load(self, saved: Json) -> Status:
        """Open a saved game."""
        if saved.get("kind") == formats.TABLE.kind:
            return self._open(table_from_json(saved))
        record = formats.RECORD.convert(saved, Record)
        return self._open(replay(record))

    def close(self, id: int) -> None:
        """Forget a game."""
        self.games.close(id)

    def follow(
        self,
        game: str,
        seat: int,
        players: int | None = None,
        pack: str | None = None,
        changes: Json | None = None,
        view: Json | None = None,
    ) -> Status:
        """Follow a game on a real table from one seat's sight. Answer each question with `tell`."""
        return self._open(_load_game(game, players, pack, changes).follow(seat, view))

    def tell(self, id: int, names: list[Any] | str) -> Status:
        """Say what was dealt, or has turned up, in a followed game."""
        self.games.table(id).tell(names)
        return self.games.status(id)

    def log(self, id: int) -> list[LogEntry]:
        """All that a followed game was told: steps and answers."""
        return self.games.table(id).log

    def correct(self, id: int, index: int, entry: list[Any] | str) -> Status:
        """Replace one entry of the log, and keep the later ones."""
        self.games.table(id).correct(index, entry)
        return self.games.status(id)

    def rpc_discover(self) -> Json:
        """This schema."""
        return schema.document(METHODS)


# JSON-RPC reserves the names that begin with `rpc.`.
METHODS = {
    name.replace("rpc_", "rpc."): Method(call)
    for name, call in vars(Connection).items()
    if not name.startswith("_")
}


def name_or_action(step: Any) -> Any:
    """What ``apply`` takes for a step. A message may give that, or the step's whole object."""
    if not isinstance(step, dict):
        return step
    return step["name"] if "name" in step else step.get("action")


@lru_cache(maxsize=16)
def _built_in(game: str, players: int | None) -> Game:
    """This is cached, since compiling a pack takes far longer than dealing a game."""
    return load(game, players)


def _load_game(game: str, players: int | None, pack_text: str | None, changes: Json | None) -> Game:
    """The game that a request describes. Its pack comes as text, so that no file is read."""
    if pack_text is None and not changes:
        return _built_in(game, players)
    return _edited(game, players, pack_text, to_json(changes or {}, "changes", PackError))


@lru_cache(maxsize=16)
def _edited(game: str, players: int | None, pack_text: str | None, changes: str) -> Game:
    """The changes are in JSON. Restoring a pack finds an equal one, if a game is using that."""
    loaded = _built_in(game, players)
    if pack_text is not None:
        if _EXTENDS.search(pack_text):
            raise PackError("a pack must be whole here, and extend none; give edits as changes")
        loaded = shared_game(loaded.id, loaded.players, pack_text)
    loaded = load(game, players, pack=loaded.pack, changes=json.loads(changes))
    return shared_game(*loaded._identity)
