"""Loading a game, and all that needs no state."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Self, SupportsIndex, overload

from meeplesim import _core
from meeplesim._agents import AgentLike, Agents, by_seat
from meeplesim._batch import Batch
from meeplesim._checks import as_text, seed_or_new, shown, to_json, whole
from meeplesim._components import Bans, read_bans
from meeplesim._core import InputError, PackError
from meeplesim._files import PathLike, as_path
from meeplesim._pack import Pack
from meeplesim._results import Results
from meeplesim._runner import Job, Progress, thread_count
from meeplesim._state import State

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from meeplesim._runs.run import Run
    from meeplesim._table import Table


def games() -> list[str]:
    """The ids of the games that :func:`load` knows."""
    return _core.games()


def load(
    game: str,
    players: int | None = None,
    *,
    pack: PathLike | Pack | None = None,
    changes: Mapping[str, Any] | None = None,
) -> Game:
    """Load a game for a number of players (two unless given).

    ``pack`` is a TOML file, or another game's ``.pack``; the default is the built-in one.
    ``changes`` sets values on top of it by dotted key, such as
    ``{"rules.start_points.2p[1]": 2}``. A value replaces the old one whole, and None removes it.
    """
    if not isinstance(game, str):
        raise InputError(f"game must be one of {', '.join(games())}, not {shown(game)}")
    if game.lower().endswith(".toml"):
        raise InputError(f"name the game, and give its file as pack={game!r}")
    if changes is not None and not (
        isinstance(changes, Mapping) and all(isinstance(key, str) for key in changes)
    ):
        raise PackError(f"changes: expected a dict of dotted keys, found {shown(changes)}")
    return Game(
        _core.Engine(
            as_text(game, "a game's id"),
            None if players is None else whole(players, "players", -(2**31), 2**31),
            None if pack is None or isinstance(pack, Pack) else as_path(pack),
            pack._text if isinstance(pack, Pack) else None,
            [
                (as_text(key, "a key"), to_json(value, f"changes: {key}", PackError))
                for key, value in (changes or {}).items()
            ],
        )
    )


@lru_cache(maxsize=16)
def restore(game: str, players: int, pack_text: str) -> Game:
    """A game from its stored pack. Many states of one game share it."""
    return Game(_core.Engine(game, players, None, pack_text, []))


class Game:
    """The rules for one pack and one number of players. Immutable; get one from :func:`load`."""

    def __init__(self, engine: _core.Engine) -> None:
        self._engine = engine
        self._pack = Pack(engine)

    @property
    def id(self) -> str:
        """Such as ``"cave-vs-cave"``."""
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
        """Action ids run from 0 to one less than this."""
        return len(self._action_names)

    @property
    def max_steps(self) -> int:
        """No game has more steps. Real ones have far fewer."""
        return self._engine.max_steps

    @property
    def point_sources(self) -> tuple[str, ...]:
        """The keys of ``results.points`` and ``state.points()``."""
        return tuple(self._engine.sources)

    @property
    def components(self) -> Mapping[str, str]:
        """The dotted key of each component in play, with how it comes to matter: ``"chosen"``,
        ``"dealt"`` to a seat, or ``"laid out"`` in some games and then chosen."""
        return self._components

    @cached_property
    def _components(self) -> Mapping[str, str]:
        return MappingProxyType({key: role for key, role in self._engine.components() if role})

    @cached_property
    def _component_keys(self) -> list[str]:
        """By the engine's numbers."""
        return [key for key, _ in self._engine.components()]

    @property
    def observation_names(self) -> tuple[str, ...]:
        """A name for each entry of an observation."""
        return self._observation_names

    @cached_property
    def _observation_names(self) -> tuple[str, ...]:
        return tuple(self._engine.observation_names())

    @cached_property
    def _action_names(self) -> list[str]:
        return self._engine.action_names()

    def action_name(self, action: SupportsIndex) -> str:
        """The name of the step with this id."""
        return self._action_names[self._engine.action_id(action)]

    def action_id(self, name: str) -> int:
        """The id of the step with this name."""
        return self._engine.action_id(name)

    def new_state(self, seed: int | None = None, deal: int = 0) -> State:
        """The start of game ``deal`` of a run with this seed. ``state.seed`` has a drawn seed."""
        return State(self._engine.deal(seed_or_new(seed), whole(deal, "deal", 0)), self)

    def state_from_dict(self, position: Mapping[str, Any]) -> State:
        """A state with no history, from ``state.to_dict()`` or an edited copy of it.

        A position that this game's components and rules cannot hold raises InputError.
        """
        return State(self._engine.read_position(to_json(position, "position")), self)

    def sample_world(self, view: Mapping[str, Any], seed: int | None = None) -> State:
        """A random state of those that give this view. It has no history."""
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
        """Play the deals from ``first_deal`` on, each to its end.

        ``agents`` is one agent or one for each seat; see :func:`agent`. ``threads`` defaults to
        all cores, and never changes the results. Games with a Python callable run on the calling
        thread. ``progress`` is called now and then with the number of games finished.
        With ``events``, ``results.events`` tells what happened in each game. ``bans`` denies seats
        some components, as in ``{0: ["rooms.state_room"]}``.

        With ``run``, the games stream to that folder, which is resumed or extended if it exists,
        and you get a :class:`Run`. ``keep_games`` stores their steps too. An ``executor`` plays
        ranges of deals elsewhere.
        """
        from meeplesim._runs.runner import Runner, run_seed

        seated, denied = by_seat(agents, self.players), read_bans(self, bans)
        extras: dict[str, Any] = {"events": bool(events), "keep_actions": bool(keep_games)}
        job = Job(self, seated, run_seed(seed, run), bans=denied, **extras)
        thread_count(threads, progress)
        runner, deals = Runner(threads, executor), job.deals(games, first_deal)
        stream = runner.stream([(job, deals)], progress or (lambda _: None), read=run is None)
        if run is None:
            job.check_memory(len(deals))
            return Results(job, next(stream))
        from meeplesim._runs.run import Run

        settings = {"seed": job.seed, "first_deal": deals.start, "bans": denied}
        settings |= {"events": job.events, "keep_games": job.keep_actions}
        with runner.into(run, self, seated, len(deals), command="simulate", **settings):
            next(stream, None)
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
        """Many games to step together. The k-th in row i is deal ``first_deal + i + k * size``.

        ``agents`` has a built-in agent for each seat that plays by itself, and None for each that
        you play. With ``states``, row i always begins in the i-th, counting round and round.
        """
        return Batch(self, size, seed, agents, states, auto_reset, first_deal, threads)

    def follow(self, seat: int, view: Mapping[str, Any] | None = None) -> Table:
        """Follow a game on a real table, as this seat sees it: from its set-up, or from a view."""
        from meeplesim._table import Table

        return Table(self, seat, view)

    def _simulate_from(
        self,
        view: dict[str, Any],
        games: int,
        agents: Agents,
        seed: int | None,
        threads: int | None,
        first_deal: int,
        progress: Progress | None,
    ) -> Results:
        job = Job(self, by_seat(agents, self.players), seed_or_new(seed), view)
        return Results(job, job.run(games, first_deal, threads, progress))

    def _identity(self) -> tuple[str, int, str]:
        return self.id, self.players, self.pack._text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Any, ...]:
        return restore, self._identity()

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __repr__(self) -> str:
        return f"<Game {self.id}, {self.players}p, pack {self.pack.hash}>"
