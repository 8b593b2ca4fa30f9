"""``Game``: loading one, and all that needs no state."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Self, SupportsIndex, overload
from weakref import WeakValueDictionary

import numpy as np

from meeplesim import _core
from meeplesim._base.checks import check_int, seed_or_new, short_repr, to_json
from meeplesim._base.files import PathLike
from meeplesim._core import InputError
from meeplesim._model import migrations
from meeplesim._model.loading import Origin, load_pack
from meeplesim._model.pack import Pack
from meeplesim._sim.agents import AgentLike, Agents, by_seat
from meeplesim._sim.batch import Batch
from meeplesim._sim.components import Bans, read_bans
from meeplesim._sim.job import Job, Progress, check_deals
from meeplesim._sim.results import Results
from meeplesim._sim.state import State
from meeplesim._sim.tensors import TensorLayout

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from numpy.typing import DTypeLike, NDArray

    from meeplesim._runs.run import Run
    from meeplesim._sim.samples import Samples
    from meeplesim._sim.table import Table


def games() -> list[str]:
    """The ids of the games that ``load()`` knows.

    >>> ms.games()
    ['carpe-diem', 'cave-vs-cave']
    """
    return _core.games()


def load(
    game: str,
    players: int | None = None,
    *,
    pack: PathLike | Pack | None = None,
    changes: Mapping[str, Any] | None = None,
) -> Game:
    """Load a game. This is where every program starts.

    - ``game`` is one of ``games()``.
    - ``players`` is the number of seats. The default is two.
    - ``pack`` holds the components: a TOML file, an ``.xlsx`` workbook, or another game's
      ``.pack``. The default is the built-in one.
    - ``changes`` sets values on top of that pack, by their dotted keys. A value replaces the old
      one whole, and None removes it.

    A pack or a change that is not valid raises PackError, and any other bad argument InputError.

    >>> game = ms.load("cave-vs-cave", changes={"rooms.state_room.cost.gold": 5})
    >>> game.pack["rooms.state_room.cost"]
    {'gold': 5}
    """
    return Game(*load_pack(game, players, pack, changes))


class Game:
    """The rules of one game, for one pack and one number of players. Get one from ``load()``.

    It never changes, so threads may share it. It can be pickled, and equal games play alike.

    >>> game = ms.load("carpe-diem", players=3)
    >>> game.id, game.players
    ('carpe-diem', 3)
    >>> game.new_state(seed=1).current_player
    0
    """

    def __init__(self, pack: Pack, origin: Origin | None = None) -> None:
        self._pack = pack
        self._engine = pack._engine
        self._origin = origin

    @property
    def id(self) -> str:
        """The game's id, such as ``"cave-vs-cave"``."""
        return self._engine.id

    @property
    def players(self) -> int:
        """The number of seats."""
        return self._engine.players

    @property
    def pack(self) -> Pack:
        """The components and rule constants, read-only."""
        return self._pack

    @property
    def num_actions(self) -> int:
        """The size of the action space. Action ids run from 0 to one less than this."""
        return len(self._action_names)

    @property
    def max_steps(self) -> int:
        """A bound on the number of steps in one game. Real games have far fewer."""
        return self._engine.max_steps

    @property
    def point_sources(self) -> tuple[str, ...]:
        """What victory points come from. They are the keys of ``state.points()``."""
        return tuple(self._engine.point_sources)

    @property
    def components(self) -> Mapping[str, str]:
        """The dotted key of each component in play, with how it comes to matter.

        That is ``"chosen"`` by a player, ``"dealt"`` to a seat, or ``"laid out"`` in some games and
        then chosen.
        """
        return self._roles

    @property
    def observation_names(self) -> tuple[str, ...]:
        """A name for each entry of an observation, in order."""
        return self._observation_names

    @property
    def observation_bounds(self) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """The least and the greatest value of each entry of an observation, as two arrays.

        They follow from the pack, and hold in every game that begins with a deal. Some lie far
        beyond any real game, above all Carpe Diem's points, so do not scale inputs by them.

        >>> game = ms.load("cave-vs-cave", changes={"rules.caps.gold": 30})
        >>> low, high = game.observation_bounds
        >>> int(high[game.observation_names.index("p0.gold")])
        30
        """
        low, high = self._engine.observation_bounds()
        return np.array(low, np.int32), np.array(high, np.int32)

    @property
    def tensor_names(self) -> Mapping[str, tuple[str, ...]]:
        """For each key of ``batch.tensors()``, the names along its axis of features.

        The key ``packed`` has those of packed components.

        >>> ms.load("cave-vs-cave").tensor_names["planes"][:3]
        ('p0.room', 'p0.cell', 'p0.face_down')
        """
        packed = self._packed_layout.names["components"]
        return self._tensor_layout.names | {"packed": packed}

    @property
    def tensor_table(self) -> NDArray[np.int16]:
        """The features that packed components leave out. Their first value names a row of this."""
        return self._packed_layout.table.copy()

    @property
    def tensor_rows(self) -> tuple[str, ...]:
        """A name for each row of the tensor ``components``, such as ``rooms.shelf``."""
        return self._tensor_layout.rows

    @property
    def action_cells(self) -> NDArray[np.int32]:
        """For each action, the row and the column of the planes that it acts on, or -1 and -1."""
        return self._tensor_layout.action_cells.copy()

    def action_name(self, action: SupportsIndex) -> str:
        """The name of the step with this id. An unknown id raises IllegalActionError."""
        return self._action_names[self._engine.action_id(action)]

    def action_id(self, name: str) -> int:
        """The id of the step with this name. An unknown name raises IllegalActionError."""
        return self._engine.action_id(name)

    def new_state(self, seed: int | None = None, deal: int = 0) -> State:
        """Set up a new game.

        The seed and the number of the ``deal`` decide every shuffle, so this is the start of that
        deal in ``simulate(seed=seed)``. Without a seed, one is drawn, and ``state.seed`` has it.
        """
        return State(self._engine.deal(seed_or_new(seed), check_int(deal, "deal", 0)), self)

    def state_from_dict(self, position: Mapping[str, Any]) -> State:
        """A state with no history, from ``state.to_dict()`` or an edited copy of it.

        A position that this game's components and rules cannot hold raises InputError.
        """
        return State(self._engine.read_position(to_json(position, "position")), self)

    def sample_world(self, view: Mapping[str, Any], seed: int | None = None) -> State:
        """A random state that fits one player's ``state.view()``. It has no history."""
        return State(self._engine.sample_world(to_json(view, "view"), seed_or_new(seed)), self)

    @overload
    def simulate(
        self,
        games: int = ...,
        agents: Agents = ...,
        seed: int | None = ...,
        *,
        threads: int | None = ...,
        first_deal: int = ...,
        events: bool = ...,
        bans: Bans | None = ...,
        keep_games: bool | None = ...,
        run: None = ...,
        executor: Executor | None = ...,
        progress: Progress | None = ...,
    ) -> Results: ...

    @overload
    def simulate(
        self,
        games: int = ...,
        agents: Agents = ...,
        seed: int | None = ...,
        *,
        threads: int | None = ...,
        first_deal: int = ...,
        events: bool = ...,
        bans: Bans | None = ...,
        keep_games: bool | None = ...,
        run: PathLike,
        executor: Executor | None = ...,
        progress: Progress | None = ...,
    ) -> Run: ...

    def simulate(
        self,
        games: int = 10_000,
        agents: Agents = "random",
        seed: int | None = None,
        *,
        threads: int | None = None,
        first_deal: int = 0,
        events: bool = False,
        bans: Bans | None = None,
        keep_games: bool | None = None,
        run: PathLike | None = None,
        executor: Executor | None = None,
        progress: Progress | None = None,
    ) -> Results | Run:
        """Play many games to their ends, and return their ``Results``.

        - ``agents`` is one agent for all seats, or a list with one for each. See ``agent()``.
        - ``seed`` decides every game. Without one, a seed is drawn, and the results report it.
        - ``threads`` defaults to all cores, and never changes the results. A Python agent is
          called on the calling thread.
        - ``first_deal`` is the number of the first deal. The others follow it.
        - ``events`` records what happens in each game, for ``results.events``.
        - ``bans`` denies seats some components, as in ``{0: ["rooms.state_room"]}``.
        - ``run`` is a folder that the games stream to, and then you get a ``Run`` instead. If the
          folder holds this run already, it is resumed or extended.
        - ``keep_games`` stores each game's steps. By default a run folder does so unless all agents
          are ``random``, since only random games can be played again by a later release.
        - ``executor`` is a ``concurrent.futures.Executor`` that plays ranges of deals elsewhere.
        - ``progress`` is called now and then with the number of games that are finished.

        >>> game = ms.load("cave-vs-cave")
        >>> results = game.simulate(games=100, agents=["greedy", "random"], seed=1)
        >>> bool(results.win_shares[:, 0].mean() > 0.9)
        True
        """
        deals = check_deals(games, first_deal)
        job = Job(
            game=self,
            agents=tuple(each._ready_for(self, threads) for each in by_seat(agents, self.players)),
            seed=seed_or_new(seed),
            bans=read_bans(self, bans),
            events=bool(events),
            keep_actions=None if keep_games is None else bool(keep_games),
        )
        if run is None and executor is None:
            return Results(job, job.run(deals, threads, progress))

        # Folders and executors lie a layer above, and load only when they are used.
        from meeplesim._runs.simulate import simulate_scheduled

        return simulate_scheduled(job, deals, seed, run, threads, executor, progress)

    def batch(
        self,
        size: int,
        seed: int | None = None,
        *,
        agents: Sequence[AgentLike | None] | None = None,
        states: State | Sequence[State] | None = None,
        auto_reset: bool = True,
        first_deal: int = 0,
        threads: int | None = None,
    ) -> Batch:
        """Start ``size`` games that you step together, as a trainer does.

        - ``agents`` has a built-in agent for each seat that plays by itself, and None for each that
          you play. By default you play them all.
        - ``states`` are positions to start from instead of deals. The rows take them in turn.
        - ``auto_reset`` makes a finished row start its next game at once.
        - ``first_deal`` is the first row's deal. Game k of row i is ``first_deal + i + k * size``.
        - ``threads`` defaults to all cores, and never changes the games.
        """
        return Batch(self, size, seed, agents, states, auto_reset, first_deal, threads)

    def training_data(
        self,
        games: int,
        agents: Agents = "greedy",
        seed: int | None = None,
        *,
        chunk: int = 32,
        dtype: DTypeLike = "int16",
        forced: bool = False,
        first_deal: int = 0,
        threads: int | None = None,
    ) -> Iterator[Samples]:
        """Play the games of ``simulate()``, and give their steps as arrays, a chunk at a time.

        - ``agents`` must be built-in.
        - ``chunk`` is the number of games in one. Memory does not grow with ``games``, since each
          thread works only one chunk ahead.
        - ``dtype`` is that of the observations, as in ``batch.observations()``.
        - ``forced`` also keeps each step that was the only legal one.

        A chunk is a named tuple. Its arrays have a row for each step, in the order of play:

        - ``observations`` and ``masks`` are what the mover knew and could do.
        - ``actions`` is what it played.
        - ``values`` is the final score that its agent's network expected. In the middle of an
          action, as between taking a tile and placing it, that is the value at the action's end.
          An agent without networks borrows those of ``greedy``.
        - ``scores`` and ``win_shares`` are the mover's outcome.
        - ``seats`` and ``deals`` name the mover and the game.

        It also has the ``seed``, and the ``notes`` that limit any results of these agents.

        >>> chunks = ms.load("cave-vs-cave", players=1).training_data(100, seed=1)
        >>> first = next(chunks)
        >>> bool(first.masks[0, first.actions[0]]), int(first.deals[-1])
        (True, 31)
        """
        from meeplesim._sim.samples import Exporter

        job = Job(self, by_seat(agents, self.players), seed_or_new(seed), keep_actions=True)
        return Exporter(job, chunk, dtype, forced, threads).chunks(check_deals(games, first_deal))

    def follow(self, seat: int, view: Mapping[str, Any] | None = None) -> Table:
        """Follow a game on a real table, as one seat sees it, to get hints and keep a record.

        It starts from the set-up, or else from that seat's ``view`` of a game under way.
        """
        from meeplesim._sim.table import Table

        return Table(self, seat, view)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __reduce__(self) -> tuple[Any, ...]:
        return shared_game, self._identity

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __repr__(self) -> str:
        return f"<Game {self.id}, {self.players}p, pack {self.pack.hash}>"

    @property
    def _identity(self) -> tuple[str, int, str]:
        return self.id, self.players, self.pack._text

    @cached_property
    def _action_names(self) -> list[str]:
        return self._engine.action_names()

    @cached_property
    def _observation_names(self) -> tuple[str, ...]:
        return tuple(self._engine.observation_names())

    @cached_property
    def _tensor_layout(self) -> TensorLayout:
        return TensorLayout(self._engine.tensor_shapes(is_packed=False))

    @cached_property
    def _packed_layout(self) -> TensorLayout:
        return TensorLayout(self._engine.tensor_shapes(is_packed=True))

    @cached_property
    def _component_keys(self) -> list[str]:
        """The dotted key of every component, in play or not, by the engine's number for it."""
        return [component.key for component in self._engine.components()]

    def _component_number(self, key: str) -> int:
        if key not in self._component_keys:
            raise InputError(f"the pack has been changed: it lacks {key}")
        return self._component_keys.index(key)

    @cached_property
    def _roles(self) -> Mapping[str, str]:
        roles = {each.key: each.role for each in self._engine.components() if each.role}
        return MappingProxyType(roles)

    @cached_property
    def _unedited(self) -> Game:
        """The same game and number of players, with the built-in pack."""
        return _built_in_game(self.id, self.players)

    def _settings(self) -> dict[str, Any]:
        """What a file stores so that it stands alone. ``stored_game`` takes it back."""
        return {
            "game": self.id,
            "players": self.players,
            "rules_revision": self._engine.rules_revision,
            "pack": self.pack._text,
        }

    def _state_from(self, engine_state: _core.State) -> State:
        return State(engine_state, self)

    def _state_at(self, start: Mapping[str, Any]) -> State:
        """The state at a record's ``start``."""
        if set(start) == {"position"}:
            return self.state_from_dict(start["position"])
        if set(start) != {"seed", "deal"}:
            raise InputError("start must hold seed and deal, or position")
        return self.new_state(check_int(start["seed"], "start.seed", 0), start["deal"])


def check_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise InputError(f"expected a game from load(), not {short_repr(game)}")
    return game


@lru_cache(maxsize=16)
def _built_in_game(game: str, players: int) -> Game:
    return load(game, players)


_IN_USE: WeakValueDictionary[tuple[str, int, str], Game] = WeakValueDictionary()


@lru_cache(maxsize=16)
def shared_game(game: str, players: int, pack_text: str) -> Game:
    """The game of a whole pack. Many unpickled states or open games then share one."""
    compiled = Game(Pack(_core.Engine(game, players, stored=pack_text)))
    return _IN_USE.setdefault(compiled._identity, compiled)


@lru_cache(maxsize=16)
def stored_game(game: str, players: int, pack_text: str, rules_revision: int) -> Game:
    """The game that a file holds, playing as it did when the file was written."""
    # The engine knows each game's own limits. This only keeps the number within its type.
    players = check_int(players, "players", 1, 99)
    revision = check_int(rules_revision, "rules_revision", 1)
    return shared_game(game, players, migrations.pack(game, players, pack_text, revision))
