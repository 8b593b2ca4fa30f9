"""The one runner: a picklable job and a range of deals give columns."""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from meeplesim import _core
from meeplesim._agents import Agent, Guests
from meeplesim._checks import LARGEST, whole
from meeplesim._core import InputError
from meeplesim._events import Events
from meeplesim._state import State

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from meeplesim._game import Game

Progress: TypeAlias = Callable[[int], object]

MAX_GAMES = 10**15
MAX_THREADS = 1024
# About what one seat's events of one game take, as a table.
EVENT_BYTES = 30_000
ACTION_BYTES = 600


@dataclass(frozen=True)
class Columns:
    """The results of consecutive deals. Checksums of ranges add up, modulo 2**64."""

    first_deal: int
    scores: NDArray[np.int32]
    win_shares: NDArray[np.float64]
    points: list[NDArray[np.int32]]
    steps: NDArray[np.int32]
    checksum: int
    seconds: float
    # The steps of all games end to end, kept when they cannot be played again from the seed.
    actions: NDArray[np.uint16] | None
    events: Events | None
    # The banned picks that were made, for lack of any other step.
    lifted: int


@dataclass(frozen=True)
class Job:
    """Everything that decides a run's games, but for the range of deals."""

    game: Game
    agents: tuple[Agent, ...]
    seed: int
    # If set, each game starts in a world sampled from this view.
    view: dict[str, Any] | None = None
    # Played in each of those worlds before the agents take over.
    first_action: int | None = None
    # Each repeat of a deal has other streams for the agents, and the next member of a panel.
    repeat: int = 0
    # Seats, and the keys of the components that they are denied.
    bans: tuple[tuple[int, str], ...] = ()
    events: bool = False
    keep_actions: bool = False

    @property
    def has_guests(self) -> bool:
        return any(agent._policy is not None for agent in self.agents)

    @property
    def bytes_a_game(self) -> int:
        each = 12 + 4 * len(self.game.point_sources) + EVENT_BYTES * self.events
        return 4 + self.game.players * (each + ACTION_BYTES * self.keep_actions)

    def deals(self, games: int, first_deal: int) -> range:
        games = whole(games, "games", 1, MAX_GAMES)
        first_deal = whole(first_deal, "first_deal", 0, LARGEST - games)
        return range(first_deal, first_deal + games)

    def check_memory(self, games: int) -> InputError:
        what, remedy = f"the results of {games:,} games", "stream them to a run folder (--run DIR)"
        return check_memory(games * self.bytes_a_game, what, remedy)

    def order(self) -> dict[str, object]:
        return {
            "agents": [agent._built_in for agent in self.agents],
            "seed": self.seed,
            "repeat": self.repeat,
            "bans": [(seat, self.game._component_keys.index(key)) for seat, key in self.bans],
            "events": self.events,
            "keep_actions": self.keep_actions or self.has_guests,
        }

    def _bind(self) -> _core.Job:
        if self.view is None:
            return self.game._engine.job(self.order())
        world = self.game.sample_world(self.view, 0)
        return world._job(self.order(), self.view["viewer"], self.first_action)

    def run(
        self, games: int, first_deal: int, threads: int | None, progress: Progress | None
    ) -> Columns:
        deals = self.deals(games, first_deal)
        games, first_deal = len(deals), deals.start
        threads = thread_count(threads, progress)
        job, arrays, started = self._bind(), _allocate(self, games), time.perf_counter()
        checksum, lifted, actions, events = (
            self._run_with_guests(job, first_deal, arrays, progress)
            if self.has_guests
            else job.run(first_deal, arrays, threads, progress)
        )
        seconds = time.perf_counter() - started
        if progress is not None:
            progress(games)
        kept = actions if self.keep_actions or self.has_guests else None
        recorded = Events(*events) if self.events else None
        return Columns(first_deal, *arrays, checksum, seconds, kept, recorded, lifted)

    def _run_with_guests(
        self, job: _core.Job, first_deal: int, arrays: _core._Arrays, progress: Progress | None
    ) -> _core._Extras:
        steps = arrays[-1]
        steps.fill(-1)
        try:
            return job.run_with_guest(first_deal, arrays, Guests(self.game, self.agents), progress)
        except Exception as error:
            deal = first_deal + int(np.argmin(steps))
            error.add_note(f"To repeat this game: games=1, seed={self.seed}, first_deal={deal}")
            raise

    def replay(self, deal: int, actions: list[int] | None) -> State:
        return State(self._bind().replay(deal, actions), self.game)


def joined(ranges: list[Columns]) -> Columns:
    """The columns of ranges that follow each other."""
    if len(ranges) == 1:
        return ranges[0]
    actions = [each.actions for each in ranges if each.actions is not None]
    events = [each.events for each in ranges if each.events is not None]
    return Columns(
        ranges[0].first_deal,
        np.concatenate([each.scores for each in ranges]),
        np.concatenate([each.win_shares for each in ranges]),
        list(map(np.concatenate, zip(*(each.points for each in ranges), strict=True))),
        np.concatenate([each.steps for each in ranges]),
        sum(each.checksum for each in ranges) % 2**64,
        sum(each.seconds for each in ranges),
        np.concatenate(actions) if actions else None,
        Events(*map(np.concatenate, zip(*events, strict=True))) if events else None,
        sum(each.lifted for each in ranges),
    )


def thread_count(threads: int | None, progress: object) -> int:
    """Checks the two arguments that every long call has."""
    if progress is not None and not callable(progress):
        raise InputError("progress must be a callable that takes the number of games finished")
    return whole(_core.all_cores() if threads is None else threads, "threads", 1, MAX_THREADS)


def check_memory(needed: int, what: str, remedy: str) -> InputError:
    """The system would promise the memory, and kill the process once it is touched."""
    error = InputError(f"{what}: {needed / 2**30:,.1f} GiB is more than this machine has; {remedy}")
    if hasattr(os, "sysconf") and needed > os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"):
        raise error
    return error


def _allocate(job: Job, games: int) -> _core._Arrays:
    players, sources = job.game.players, len(job.game.point_sources)
    too_many = job.check_memory(games)
    shape = (games, players)
    try:
        points = [np.empty(shape, np.int32) for _ in range(sources)]
        return np.empty(shape, np.int32), np.empty(shape), points, np.empty(games, np.int32)
    except MemoryError:
        raise too_many from None
