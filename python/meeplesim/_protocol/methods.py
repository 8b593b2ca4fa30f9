"""What a client can ask. Each docstring is published in the schema."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from dataclasses import asdict
from functools import lru_cache
from typing import Any, TypeVar

from meeplesim import _core
from meeplesim._api.agents import Agent
from meeplesim._api.game import Game, load, replay
from meeplesim._api.shells import as_game, rules_of
from meeplesim._api.state import DEFAULT_HINTER, State
from meeplesim._api.table import Table, follower_of, table_from_json
from meeplesim._base import formats
from meeplesim._base.checks import check_int, short_repr
from meeplesim._core import IllegalActionError, InputError
from meeplesim._model.record import record_from_json, record_to_json
from meeplesim._model.rules import restore_rules
from meeplesim._protocol import schema
from meeplesim._protocol.schema import PROTOCOL, STATUS, STEP, Method, list_of, of, shape

MAX_GAMES = 100_000
METHODS: dict[str, Method] = {}
Call = TypeVar("Call", bound=Callable[..., object])
Json = dict[str, Any]


def method(result: schema.Schema) -> Callable[[Call], Call]:
    def register(call: Call) -> Call:
        METHODS[call.__name__] = Method.of(call, result)
        return call

    return register


@lru_cache(maxsize=16)
def _built_in(game: str, players: int | None) -> Game:
    return load(game, players)


def _game(game: str, players: int | None, pack: str | None, changes: Json | None) -> Game:
    loaded = _built_in(game, players)
    if pack is not None:
        loaded = as_game(restore_rules(loaded.id, loaded.players, pack))
    return load(game, players, pack=loaded.pack, changes=changes) if changes else loaded


class Games:
    """The games that one client has open."""

    def __init__(self, *, allow_files: bool = False) -> None:
        self._allow_files = allow_files
        self.open: dict[int, State | Table] = {}
        self._ids = itertools.count(1)

    def add(self, game: State | Table) -> Json:
        if len(self.open) >= MAX_GAMES:
            raise InputError(f"{MAX_GAMES:,} games are open; close some")
        self.open[id := next(self._ids)] = game
        return self.status(id)

    def _any(self, id: int) -> State | Table:
        try:
            return self.open[id]
        except KeyError:
            raise InputError(f"there is no open game {short_repr(id)}") from None

    def _agent(self, spec: str) -> Agent:
        if _core.AgentSpec(spec).weights_path is not None and not self._allow_files:
            raise InputError("an agent's weights= reads a file, which needs `serve --allow-files`")
        return Agent(spec)

    def _table(self, id: int) -> Table:
        if not isinstance(table := self._any(id), Table):
            raise InputError(f"game {id} is played here, and follows no table")
        return table

    def _seen(self, id: int, seat: int) -> State:
        game = self._any(id)
        check_int(seat, "seat", 0, game.game.players - 1)
        if isinstance(game, Table) and seat != game.seat:
            raise InputError(f"only the sight of seat {game.seat} is known")
        return game.state if isinstance(game, Table) else game

    def _to_move(self, id: int, seat: int) -> State:
        state, game = self._seen(id, seat), self._any(id)
        _check_turn(
            follower_of(game).answered_state() if isinstance(game, Table) else state,
            seat,
            game.game.players,
        )
        return state

    @method(shape(protocol=of("integer"), version=of("string"), games=of("object")))
    def hello(self) -> Json:
        """The protocol's version, and each game with its numbers of players."""
        counts = {
            game: rules_of(_built_in(game, None)).engine.player_counts for game in _core.games()
        }
        return {"protocol": PROTOCOL, "version": _core.VERSION, "games": counts}

    @method(STATUS)
    def new(
        self,
        game: str,
        players: int | None = None,
        seed: int | None = None,
        deal: int = 0,
        pack: str | None = None,
        changes: Json | None = None,
        position: Json | None = None,
    ) -> Json:
        """Deal a game, or start one from a position."""
        loaded = _game(game, players, pack, changes)
        if position is not None:
            if seed is not None or deal:
                raise InputError("a position is dealt already; give it without a seed or a deal")
            return self.add(loaded.state_from_dict(position))
        # A larger number would not come back whole from a client that reads JSON as doubles.
        seed = None if seed is None else check_int(seed, "seed", 0, 2**53)
        return self.add(loaded.new_state(seed, check_int(deal, "deal", 0, 2**53)))

    @method(STATUS)
    def status(self, id: int) -> Json:
        """Who moves. A finished game has its scores, and a followed one may have a question."""
        state = self._any(id)
        if isinstance(state, Table):
            if question := state.question:
                return {
                    "id": id,
                    "current_player": None,
                    "over": False,
                    "question": asdict(question),
                }
            state = state.state
        if (seat := state.current_player) is not None:
            return {"id": id, "current_player": seat, "over": False}
        ending = {"scores": state.scores(), "win_shares": state.win_shares()}
        return {"id": id, "current_player": None, "over": True, **ending}

    @method(
        shape(
            game=of("string"),
            players=of("integer"),
            pack=of("object"),
            actions=list_of(of("string")),
        )
    )
    def rules(self, id: int) -> Json:
        """The game's pack, the name of each action id, and the name of each observation entry."""
        game = self._any(id).game
        about = {"game": game.id, "players": game.players, "notice": game.pack.notice}
        names = {
            "actions": rules_of(game).action_names,
            "observation_names": game.observation_names,
        }
        return about | {"pack": game.pack.to_dict()} | names

    @method(of("object"))
    def view(self, id: int, seat: int) -> Json:
        """What the seat knows: the position, with null for what it cannot see."""
        return self._seen(id, seat).view(seat)

    @method(list_of(of("integer")))
    def observation(self, id: int, seat: int) -> object:
        """What the seat knows, as numbers."""
        return self._seen(id, seat).observation(seat).astype(int).tolist()

    @method(list_of(STEP))
    def steps(self, id: int, seat: int) -> list[Json]:
        """The seat's legal steps, with their fields; none unless it is to move."""
        game = self._any(id)
        check_int(seat, "seat", 0, game.game.players - 1)
        return game.legal_steps() if self.status(id)["current_player"] == seat else []

    @method(STATUS)
    def apply(self, id: int, seat: int, step: int | str | Json) -> Json:
        """Play a step for the seat, which must be the one to move."""
        game = self._any(id)
        _check_turn(
            follower_of(game).answered_state() if isinstance(game, Table) else game,
            seat,
            game.game.players,
        )
        game.apply(named(step))
        return self.status(id)

    @method(STATUS)
    def undo(self, id: int) -> Json:
        """Take back the last step, whoever made it."""
        self._any(id).undo()
        return self.status(id)

    @method(STEP)
    def choose(self, id: int, seat: int, agent: str = "greedy", seed: int | None = None) -> Json:
        """The step that an agent picks for the seat. It is not played."""
        state = self._to_move(id, seat)
        action = self._agent(agent).choose(state, seed)
        return next(step for step in state.legal_steps() if step["action"] == action)

    @method(list_of(STEP))
    def analyse(
        self, id: int, seat: int, games: int = 0, agent: str = "greedy", seed: int | None = None
    ) -> list[Json]:
        """The legal steps, the best first, with `score`, `lead` and `win_chance`."""
        games = check_int(games, "games", 0, 100_000)
        return self._to_move(id, seat).analyse(games, self._agent(agent), seed)

    @method(list_of(of("string")))
    def hint(
        self, id: int, seat: int, agent: str = DEFAULT_HINTER, seed: int | None = None
    ) -> list[str]:
        """The names of the best steps, up to the end of the turn or the next reveal."""
        return self._to_move(id, seat).hint(self._agent(agent), seed)

    @method(of("string"))
    def picture(self, id: int, seat: int, format: str = "text") -> str:
        """What the seat knows, as text or SVG."""
        if format not in ("text", "svg"):
            raise InputError(f"format must be text or svg, not {short_repr(format)}")
        state = self._seen(id, seat)
        return state.svg(seat) if format == "svg" else state.text(seat)

    @method(STATUS)
    def sample_world(self, id: int, seat: int, seed: int | None = None) -> Json:
        """Open a new game that the seat cannot tell from this one, to look ahead in."""
        return self.add(self._seen(id, seat).sample_world(seat, seed))

    @method(of("object"))
    def save(self, id: int) -> Json:
        """The game's record, or all that a followed one was told. It sees everything."""
        game = self._any(id)
        return game.to_dict() if isinstance(game, Table) else record_to_json(game.record())

    @method(STATUS)
    def load(self, saved: Json) -> Json:
        """Open a saved game."""
        if saved.get("kind") == formats.TABLE.kind:
            return self.add(table_from_json(formats.TABLE.check(saved)))
        return self.add(replay(record_from_json(formats.RECORD.check(saved))))

    @method(of("null"))
    def close(self, id: int) -> None:
        """Forget a game."""
        self._any(id)
        del self.open[id]

    @method(STATUS)
    def follow(
        self,
        game: str,
        seat: int,
        players: int | None = None,
        pack: str | None = None,
        changes: Json | None = None,
        view: Json | None = None,
    ) -> Json:
        """Follow a game on a real table from one seat's sight. Answer each question with `tell`."""
        return self.add(_game(game, players, pack, changes).follow(seat, view))

    @method(STATUS)
    def tell(self, id: int, names: list[str] | str) -> Json:
        """Say what was dealt, or has turned up, in a followed game."""
        self._table(id).tell(names)
        return self.status(id)

    @method(list_of(of("array", "string")))
    def log(self, id: int) -> object:
        """All that a followed game was told: steps and answers."""
        return self._table(id).log

    @method(STATUS)
    def correct(self, id: int, index: int, entry: list[str] | str) -> Json:
        """Replace one entry of the log, and keep the later ones."""
        self._table(id).correct(index, entry)
        return self.status(id)

    def discover(self) -> Json:
        """This schema."""
        return schema.document(METHODS)


METHODS["rpc.discover"] = Method.of(Games.discover, of("object"))


def named(step: Any) -> Any:
    """What names a step, which a message may also give whole."""
    return step.get("name", step.get("action")) if isinstance(step, dict) else step


def _check_turn(state: _core.State, seat: int, players: int) -> None:
    if (mover := state.current_player) != seat:
        check_int(seat, "seat", 0, players - 1)
        now = "the game is over" if mover is None else f"seat {mover} is"
        raise IllegalActionError(f"seat {short_repr(seat)} is not to move: {now}")
