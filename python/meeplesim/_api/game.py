"""``Game``: loading one, and all that needs no state."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self, SupportsIndex, overload

from meeplesim import _core
from meeplesim._api.agents import AgentLike, Agents, by_seat
from meeplesim._api.batch import Batch
from meeplesim._api.results import Results
from meeplesim._api.shells import as_game, rules_of
from meeplesim._api.state import State, job_for
from meeplesim._base.checks import seed_or_new
from meeplesim._base.files import PathLike
from meeplesim._model.components import Bans, read_bans
from meeplesim._model.pack import Pack
from meeplesim._model.record import Record
from meeplesim._model.rules import Rules, load_rules
from meeplesim._sim import observations, positions
from meeplesim._sim.job import Progress, check_deals
from meeplesim._sim.played import Played
from meeplesim._sim.replay import replay_record

if TYPE_CHECKING:
    from concurrent.futures import Executor

    import numpy as np
    from numpy.typing import DTypeLike, NDArray

    from meeplesim._api.run import Run
    from meeplesim._api.table import Table
    from meeplesim._runs.manifest import Side
    from meeplesim._runs.resume import Begun
    from meeplesim._sim.samples import Samples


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
    return Game(load_rules(game, players, pack, changes))


def replay(record: PathLike | Record) -> State:
    """Play a record again, or the record in a file, and return its last state with its history.

    If the steps no longer lead to the recorded scores, InputError names the cause.

    >>> last = ms.load("cave-vs-cave").simulate(games=1, seed=1).replay(0)
    >>> last.record().save("game.json")
    >>> ms.replay("game.json").scores() == last.scores()
    True
    """
    rules, handle = replay_record(record)
    return State(handle, _as_game(rules))


class Game:
    """The rules of one game, for one pack and one number of players. Get one from ``load()``.

    It never changes, so threads may share it. It can be pickled, and equal games play alike.

    >>> game = ms.load("carpe-diem", players=3)
    >>> game.id, game.players
    ('carpe-diem', 3)
    >>> game.new_state(seed=1).current_player
    0
    """

    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    @property
    def id(self) -> str:
        """The game's id, such as ``"cave-vs-cave"``."""
        return self._rules.id

    @property
    def players(self) -> int:
        """The number of seats."""
        return self._rules.players

    @property
    def pack(self) -> Pack:
        """The components and rule constants, read-only."""
        return self._rules.pack

    @property
    def num_actions(self) -> int:
        """The size of the action space. Action ids run from 0 to one less than this."""
        return len(self._rules.action_names)

    @property
    def max_steps(self) -> int:
        """A bound on the number of steps in one game. Real games have far fewer."""
        return self._rules.engine.max_steps

    @property
    def point_sources(self) -> tuple[str, ...]:
        """What victory points come from. They are the keys of ``state.points()``."""
        return self._rules.point_sources

    @property
    def components(self) -> Mapping[str, str]:
        """The dotted key of each component in play, with how it comes to matter.

        That is ``"chosen"`` by a player, ``"dealt"`` to a seat, or ``"laid out"`` in some games and
        then chosen.
        """
        return self._rules.components

    @property
    def observation_names(self) -> tuple[str, ...]:
        """A name for each entry of an observation, in order."""
        return self._rules.observation_names

    @property
    def observation_bounds(self) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """The least and the greatest value of each entry of an observation, as two arrays.

        They follow from the pack, and hold in every game that begins with a deal.

        >>> game = ms.load("cave-vs-cave", changes={"rules.caps.gold": 30})
        >>> low, high = game.observation_bounds
        >>> int(high[game.observation_names.index("p0.gold")])
        30
        """
        return observations.bounds_of(self._rules)

    def action_name(self, action: SupportsIndex) -> str:
        """The name of the step with this id. An unknown id raises IllegalActionError."""
        return self._rules.action_names[self._rules.engine.action_id(action)]

    def action_id(self, name: str) -> int:
        """The id of the step with this name. An unknown name raises IllegalActionError."""
        return self._rules.engine.action_id(name)

    def new_state(self, seed: int | None = None, deal: int = 0) -> State:
        """Set up a new game.

        The seed and the number of the ``deal`` decide every shuffle, so this is the start of that
        deal in ``simulate(seed=seed)``. Without a seed, one is drawn, and ``state.seed`` has it.
        """
        return State(positions.deal(self._rules, seed, deal), self)

    def state_from_dict(self, position: Mapping[str, Any]) -> State:
        """A state with no history, from ``state.to_dict()`` or an edited copy of it.

        A position that this game's components and rules cannot hold raises InputError.
        """
        return State(positions.from_position(self._rules, position), self)

    def sample_world(self, view: Mapping[str, Any], seed: int | None = None) -> State:
        """A random state that fits one player's ``state.view()``. It has no history."""
        return State(positions.from_view(self._rules, view, seed), self)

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
        keep_games: bool = ...,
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
        keep_games: bool = ...,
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
        keep_games: bool = False,
        run: PathLike | None = None,
        executor: Executor | None = None,
        progress: Progress | None = None,
    ) -> Results | Run:
        """Play many games to their ends, and return their ``Results``.

        - ``agents`` is one agent for all seats, or a list with one for each. See ``agent()``.
        - ``seed`` decides every game. Without one, a seed is drawn, and the results report it.
        - ``threads`` defaults to all cores, and never changes the results. Games with a Python
          agent run on the calling thread.
        - ``first_deal`` is the number of the first deal. The others follow it.
        - ``events`` records what happens in each game, for ``results.events``.
        - ``bans`` denies seats some components, as in ``{0: ["rooms.state_room"]}``.
        - ``run`` is a folder that the games stream to, and then you get a ``Run`` instead. If the
          folder holds this run already, it is resumed or extended.
        - ``keep_games`` stores each game's steps, so that replaying it needs no agent.
        - ``executor`` is a ``concurrent.futures.Executor`` that plays ranges of deals elsewhere.
        - ``progress`` is called now and then with the number of games that are finished.

        >>> game = ms.load("cave-vs-cave")
        >>> results = game.simulate(games=100, agents=["greedy", "random"], seed=1)
        >>> bool(results.win_shares[:, 0].mean() > 0.9)
        True
        """
        from meeplesim._runs.resume import Begun
        from meeplesim._runs.scheduler import Scheduler

        begun = Begun(run)
        job = job_for(
            game_as_begun(self, begun),
            begun.agents(self._rules, by_seat(agents, self.players)),
            begun.seed(seed),
            bans=read_bans(self._rules, bans),
            events=bool(events),
            event_kinds=begun.event_kinds(),
            keep_actions=bool(keep_games),
        )
        scheduler = Scheduler(threads, executor)
        deals = check_deals(games, first_deal)
        if run is None:
            return Results(self, Played(job, scheduler.simulate(job, deals, progress)))
        from meeplesim._api.run import Run

        scheduler.simulate_into(run, job, deals, progress)
        return Run(run)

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

        job = job_for(self, by_seat(agents, self.players), seed_or_new(seed), keep_actions=True)
        return Exporter(job, chunk, dtype, forced, threads).chunks(check_deals(games, first_deal))

    def follow(self, seat: int, view: Mapping[str, Any] | None = None) -> Table:
        """Follow a game on a real table, as one seat sees it, to get hints and keep a record.

        It starts from the set-up, or else from that seat's ``view`` of a game under way.
        """
        from meeplesim._api.table import Table

        return Table(self, seat, view)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._rules == rules_of(other)

    def __hash__(self) -> int:
        return hash(self._rules)

    def __reduce__(self) -> tuple[Any, ...]:
        return _as_game, (self._rules,)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __repr__(self) -> str:
        older = f", rules revision {self._rules.revision}" if self._rules.is_pinned else ""
        return f"<Game {self.id}, {self.players}p, pack {self.pack.hash}{older}>"


def game_as_begun(game: Game, begun: Begun, side: Side = "pack") -> Game:
    """The game itself, or its older revision if that is what a resumed run plays."""
    rules = begun.rules(rules_of(game), side)
    return game if rules is rules_of(game) else _as_game(rules)


@rules_of.register(Game)
def _rules_of(game: Game) -> Rules:
    return game._rules  # noqa: SLF001


@as_game.register(Rules)
@lru_cache(maxsize=16)
def _as_game(rules: Rules) -> Game:
    """This is cached, so that the states which are restored with one pack share one game."""
    return Game(rules)
