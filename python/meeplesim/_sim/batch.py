"""The rows of a batch: the checks of its arrays, and the lock around the engine."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from meeplesim import _core
from meeplesim._base.checks import MAX_UINT64, check_int, seed_or_new, short_repr, thread_count
from meeplesim._base.memory import check_memory
from meeplesim._core import InputError
from meeplesim._model.agents import BuiltIn, Seating
from meeplesim._model.rules import Rules
from meeplesim._sim.observations import check_dtype
from meeplesim._sim.row_numbers import Numbers, action_ids, distinct_rows, row_numbers, seeds_for

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

MAX_ROWS = 10_000_000
# One row takes about so much memory.
ROW_BYTES = 4096


class StepResult(NamedTuple):
    """What one step of a batch gives. Scores and shares are 0 in the rows that are not done."""

    done: NDArray[np.bool_]
    """For each row, whether its game is over."""
    scores: NDArray[np.int32]
    """The final scores, as (rows, players)."""
    win_shares: NDArray[np.float64]
    """Each seat's share of the win, as (rows, players)."""


def check_size(size: int) -> int:
    size = check_int(size, "size", 1, MAX_ROWS)
    check_memory(size * ROW_BYTES, f"a batch of {size:,} games", "use fewer rows")
    return size


class Rows:
    """The private half of ``Batch``, which documents these methods."""

    def __init__(
        self,
        rules: Rules,
        size: int,
        *,
        seed: int,
        agents: Sequence[Seating | None],
        starts: Sequence[_core.State],
        auto_reset: bool,
        first_deal: int,
        threads: int | None,
    ) -> None:
        """``size`` has passed ``check_size``. An agent of None is a seat that the caller plays."""
        if any(agent is not None and agent.is_external for agent in agents):
            raise InputError(
                "a batch takes only built-in agents; give None for a seat that you play"
            )
        self.size = size
        self._rules = rules
        self._settings: dict[str, Any] = {
            "agents": [None if agent is None else agent.built_in for agent in agents],
            "seed": seed,
            "starts": [_core.position(handle) for handle in starts],
            "first_deal": check_int(first_deal, "first_deal", 0, MAX_UINT64 - size),
            "size": size,
            "auto_reset": bool(auto_reset),
            "threads": thread_count(threads),
        }
        self._engine = rules.engine.batch(**self._settings)
        # The engine works without the GIL, so threads that share a batch must take turns.
        self._lock = threading.Lock()

    def __deepcopy__(self, memo: object) -> Rows:
        copy = object.__new__(Rows)
        with self._lock:
            vars(copy).update(vars(self), _engine=self._engine.duplicate(), _lock=threading.Lock())
        return copy

    def __getstate__(self) -> tuple[Any, ...]:
        with self._lock:
            return self._rules, self._settings, self._engine.store()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._rules, self._settings, stored = state
        self.size = self._settings["size"]
        self._engine = self._rules.engine.batch(**self._settings)
        self._engine.restore(*stored)
        self._lock = threading.Lock()

    def _some(self, rows: ArrayLike | None) -> Numbers | None:
        return None if rows is None else row_numbers(rows, self.size)

    def _array(
        self, out: Any, dtype: type[np.generic], *width: int, rows: Numbers | None = None
    ) -> Any:
        """The caller's array if it fits, or a new one if there is none. Each game has a row."""
        shape = (self.size if rows is None else len(rows), *width)
        if out is None:
            return np.empty(shape, dtype)
        fits = isinstance(out, np.ndarray) and out.shape == shape and out.dtype == dtype
        if not (fits and out.flags.carray):
            wanted = f"a writeable, C-contiguous {np.dtype(dtype)} array of shape {shape}"
            raise InputError(f"out must be {wanted}, not {short_repr(out)}")
        return out

    def current_players(self, out: NDArray[np.int32] | None) -> NDArray[np.int32]:
        seats: NDArray[np.int32] = self._array(out, np.int32)
        with self._lock:
            self._engine.current_players(seats)
        return seats

    def action_masks(
        self, out: NDArray[np.int8] | None, rows: ArrayLike | None
    ) -> NDArray[np.int8]:
        some = self._some(rows)
        masks: NDArray[np.int8] = self._array(
            out, np.int8, len(self._rules.action_names), rows=some
        )
        with self._lock:
            self._engine.masks(some, masks)
        return masks

    def observations(
        self, out: NDArray[Any] | None, player: int | None, dtype: Any, rows: ArrayLike | None
    ) -> NDArray[Any]:
        some = self._some(rows)
        if player is not None:
            player = check_int(player, "player", 0, self._rules.players - 1)
        if dtype is None:
            is_compact = isinstance(out, np.ndarray) and out.dtype in (np.int16, np.int8)
            dtype = out.dtype if out is not None and is_compact else np.float32
        entries = len(self._rules.observation_names)
        values: NDArray[Any] = self._array(out, check_dtype(self._rules, dtype), entries, rows=some)
        with self._lock:
            self._engine.observations(player, some, values)
        return values

    def scores(self, out: NDArray[np.int32] | None) -> NDArray[np.int32]:
        scores: NDArray[np.int32] = self._array(out, np.int32, self._rules.players)
        with self._lock:
            self._engine.scores(scores)
        return scores

    def deals(self) -> NDArray[np.uint64]:
        with self._lock:
            return self._engine.deals()

    def state(self, row: int) -> _core.State:
        row = check_int(row, "row", 0, self.size - 1)
        with self._lock:
            return self._engine.state(row)

    def step(
        self, actions: ArrayLike, out: StepResult | None, rows: ArrayLike | None
    ) -> StepResult:
        if out is not None and not (isinstance(out, tuple) and len(out) == 3):
            raise InputError(f"out must be what an earlier step returned, not {short_repr(out)}")
        some = None if rows is None else distinct_rows(rows, self.size)
        by_mask = rows is not None and np.asarray(rows).dtype == np.bool_
        ids = action_ids(actions, self.size, some, by_mask=by_mask)
        done, scores, win_shares = out or (None, None, None)
        result = StepResult(
            done=self._array(done, np.bool_),
            scores=self._array(scores, np.int32, self._rules.players),
            win_shares=self._array(win_shares, np.float64, self._rules.players),
        )
        with self._lock:
            self._engine.step(ids, some, result.done, result.scores, result.win_shares)
        return result

    def reset(self, rows: ArrayLike | None) -> None:
        which = np.zeros(self.size, np.bool_)
        which[distinct_rows(rows, self.size)] = True
        with self._lock:
            self._engine.reset(which)

    def copy_rows(self, sources: ArrayLike, targets: ArrayLike, other: Rows) -> None:
        written = distinct_rows(targets, self.size, "targets")
        read = row_numbers(sources, other.size, "sources")
        if np.isscalar(sources):
            read = read.repeat(len(written))
        if len(read) != len(written):
            raise InputError(f"there are {len(read)} sources for {len(written)} targets")
        if other is self:
            with self._lock:
                self._engine.copy_rows(read, written)
            return
        # The locks are taken in one order, so that copying both ways at once cannot hang.
        first, second = sorted((self._lock, other._lock), key=id)
        with first, second:
            self._engine.copy_rows_from(other._engine, read, written)

    def sample_worlds(self, rows: ArrayLike | None, seed: int | None) -> None:
        numbers = distinct_rows(rows, self.size)
        with self._lock:
            self._engine.sample_worlds(numbers, seed_or_new(seed))

    def choose(self, agent: Seating, seed: Any, rows: ArrayLike | None) -> NDArray[np.int64]:
        numbers = row_numbers(rows, self.size)
        seeds = seeds_for(seed, len(numbers))
        actions = np.empty(len(numbers), np.int64)
        with self._lock:
            self._engine.choose(_built_in(agent), numbers, seeds, actions)
        return actions

    def values(self, agent: Seating, rows: ArrayLike | None) -> NDArray[np.float32]:
        numbers = row_numbers(rows, self.size)
        values = np.empty((len(numbers), self._rules.players), np.float32)
        with self._lock:
            self._engine.values(_built_in(agent), numbers, values)
        return values


def _built_in(agent: Seating) -> BuiltIn:
    if agent.built_in is None:
        raise InputError(f"a batch asks only built-in agents, and {agent.name} is none")
    return agent.built_in
