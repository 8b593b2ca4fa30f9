"""A job and a range of deals give columns. Every run, arena and study is made of such calls."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np

from meeplesim import _core
from meeplesim._base.checks import MAX_UINT64, check_int, check_progress, thread_count
from meeplesim._base.memory import check_memory, too_large
from meeplesim._sim.about import describe_evidence, facts_of
from meeplesim._sim.agents import Agent, BuiltIn, count_members
from meeplesim._sim.columns import Columns
from meeplesim._sim.components import Ban
from meeplesim._sim.decision import askers_of
from meeplesim._sim.events import Events, bits_of
from meeplesim._sim.lottery import Lottery

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from meeplesim._sim.game import Game
    from meeplesim._sim.state import State

# It is called now and then with the number of games that are finished.
Progress: TypeAlias = Callable[[int], object]

MAX_GAMES = 10**15
# One seat's part of one game takes about so many bytes: its events as a table, and its steps.
EVENT_BYTES = 30_000
ACTION_BYTES = 600

_USE_A_FOLDER = "stream them to a run folder (--run DIR)"


class _DrawnBansArg(NamedTuple):
    """The bans that a lottery has drawn for a range of deals, as the engine reads them."""

    first_deal: int
    components: list[int]
    seats: bytes


class _JobArg(NamedTuple):
    """A job as the engine reads it, in ``rust/bindings/src/job.rs``."""

    agents: list[BuiltIn | None]
    seed: int
    repeat: int
    explore: float
    bans: list[tuple[int, int]]
    drawn_bans: _DrawnBansArg | None
    laid_out: list[int]
    events: int
    keep_actions: bool


class _Arrays(NamedTuple):
    """The arrays that the engine fills. They become the fields of ``Columns``."""

    scores: NDArray[np.int32]
    win_shares: NDArray[np.float64]
    points: list[NDArray[np.int32]]
    steps: NDArray[np.int32]


@dataclass(frozen=True)
class Job:
    """Everything that decides a run's games, but for the range of deals. It can be pickled."""

    game: Game
    agents: tuple[Agent, ...]
    seed: int
    view: dict[str, Any] | None = None
    """If this is set, each game starts in a world that is sampled from it, instead of a deal."""
    first_action: int | None = None
    """It is played in each of those worlds before the agents take over."""
    repeat: int = 0
    """Each repeat of a deal has other streams for the agents, and an ensemble's next member."""
    explore: float = 0
    """The chance that an external seat takes a random step. A built-in agent has its own."""
    bans: tuple[Ban, ...] = ()
    lottery: Lottery | None = None
    """It gives each game further bans of its own."""
    laid_out: tuple[str, ...] = ()
    """A deal that does not lay out all of these components is replaced by one that does."""
    events: bool = False
    """Whether to record what happens in each game."""
    event_kinds: tuple[str, ...] | None = None
    """The kinds of event to record, if not all."""
    keep_actions: bool | None = None
    """Whether to keep each game's steps, which users ask for as ``keep_games``.

    None leaves it to the run folder, if there is one.
    """
    lineup: tuple[int, ...] = ()
    """In a match of bots, each seat's place in the list of agents. It only names the job."""

    def __post_init__(self) -> None:
        # A job stands alone, so that no worker has to adapt an agent.
        ready = tuple(agent._ready_for(self.game) for agent in self.agents)
        object.__setattr__(self, "agents", ready)

    @property
    def has_external_seats(self) -> bool:
        return any(agent._is_external for agent in self.agents)

    @property
    def is_random(self) -> bool:
        return all(agent._kind == "random" for agent in self.agents)

    @property
    def members(self) -> int:
        return count_members(self.game, self.agents)

    @property
    def records_earnings(self) -> bool:
        return self.events and (self.event_kinds is None or "use" in self.event_kinds)

    @property
    def bytes_a_game(self) -> int:
        """About how much memory the results of one game take."""
        int32 = 4
        float64 = 8
        # A seat has a score, a win share, and the points from each source.
        per_seat = int32 + float64 + int32 * len(self.game.point_sources)
        if self.events:
            per_seat += EVENT_BYTES
        if self.keep_actions:
            per_seat += ACTION_BYTES
        # A game also has its number of steps.
        return self.game.players * per_seat + int32

    def describe(self) -> dict[str, Any]:
        """What names its game and its agents in an output."""
        return describe_evidence(self.game, facts_of(self.game, self.agents))

    def check_memory(self, games: int) -> None:
        """Refuse more games than the machine can hold the results of."""
        check_memory(games * self.bytes_a_game, _results_of(games), _USE_A_FOLDER)

    def run(self, deals: range, threads: int | None, progress: Progress | None = None) -> Columns:
        """Play each deal to its end. An external agent is asked on the calling thread."""
        check_progress(progress)
        threads = thread_count(threads)
        engine_job = self._for_engine(deals)
        arrays = self._allocate(len(deals))
        started = time.perf_counter()
        # From here on it is Rust: `Job` in `rust/bindings/src/job.rs`.
        if self.has_external_seats:
            output = self._run_with_external(engine_job, deals.start, arrays, threads, progress)
        else:
            output = engine_job.run(deals.start, arrays, threads, progress)
        seconds = time.perf_counter() - started
        if progress is not None:
            progress(len(deals))
        return Columns(
            first_deal=deals.start,
            scores=arrays.scores,
            win_shares=arrays.win_shares,
            points=arrays.points,
            steps=arrays.steps,
            checksum=output.checksum,
            seconds=seconds,
            actions=output.actions if self._keeps_actions else None,
            events=Events.from_engine(output.events) if self.events else None,
            lifted_bans=output.lifted_bans,
        )

    def replay(self, deal: int, actions: list[int] | None) -> State:
        """One game at its end, from its kept steps or else played again."""
        engine_job = self._for_engine(range(deal, deal + 1))
        return self.game._state_from(engine_job.replay(deal, actions))

    @property
    def _keeps_actions(self) -> bool:
        """An external agent's games do not follow from the seed, so their steps are always kept."""
        return bool(self.keep_actions) or self.has_external_seats

    def _for_engine(self, deals: range) -> _core.Job:
        """The engine knows components by their numbers."""
        number_of = self.game._component_number
        spec = _JobArg(
            agents=[agent._built_in for agent in self.agents],
            seed=self.seed,
            repeat=self.repeat,
            explore=self.explore,
            bans=[(seat, number_of(key)) for seat, key in self.bans],
            drawn_bans=self._drawn_bans(deals),
            laid_out=[number_of(key) for key in self.laid_out],
            events=bits_of(self.event_kinds) if self.events else 0,
            keep_actions=self._keeps_actions,
        )
        if self.view is None:
            return self.game._engine.job(spec)
        # Any world that fits the view will do, since each game samples its own from it.
        world = self.game.sample_world(self.view, seed=0)
        return _core.job_from(world, spec, self.view["viewer"], self.first_action)

    def _drawn_bans(self, deals: range) -> _DrawnBansArg | None:
        if self.lottery is None:
            return None
        components = [self.game._component_number(key) for key in self.lottery.keys]
        seats = self.lottery.denied_seats(self.seed, deals, self.game.players)
        return _DrawnBansArg(deals.start, components, seats.tobytes())

    def _allocate(self, games: int) -> _Arrays:
        """The arrays for the engine to fill."""
        self.check_memory(games)
        by_seat = (games, self.game.players)
        try:
            return _Arrays(
                scores=np.empty(by_seat, np.int32),
                win_shares=np.empty(by_seat, np.float64),
                points=[np.empty(by_seat, np.int32) for _ in self.game.point_sources],
                steps=np.empty(games, np.int32),
            )
        except MemoryError:
            raise too_large(games * self.bytes_a_game, _results_of(games), _USE_A_FOLDER) from None

    def _run_with_external(
        self,
        engine_job: _core.Job,
        first_deal: int,
        arrays: _Arrays,
        threads: int,
        progress: Progress | None,
    ) -> _core.JobOutput:
        askers = askers_of(self.game, self.agents)
        arrays.steps.fill(-1)
        try:
            return engine_job.run_with_external(first_deal, arrays, askers, threads, progress)
        except Exception as error:
            if not all(asker.is_policy for asker in askers):
                # Such games are played in order, so the first row without steps has failed.
                deal = first_deal + int(np.argmin(arrays.steps))
                error.add_note(f"To repeat this game: games=1, seed={self.seed}, first_deal={deal}")
            raise


def check_deals(games: int, first_deal: int) -> range:
    """The deals that a user asks for."""
    games = check_int(games, "games", 1, MAX_GAMES)
    first_deal = check_int(first_deal, "first_deal", 0, MAX_UINT64 - games)
    return range(first_deal, first_deal + games)


def _results_of(games: int) -> str:
    return f"the results of {games:,} games"
