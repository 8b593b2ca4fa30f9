"""One learner in each row of a batch: its steps, its rewards, and the start of its next game."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from meeplesim._base.checks import MAX_EXACT_FLOAT, check_int, seed_or_new, short_repr
from meeplesim._core import InputError
from meeplesim._sim.batch import Batch, StepResult
from meeplesim._sim.game import Game
from meeplesim._sim.row_numbers import action_ids
from meeplesim._sim.state import State
from meeplesim.adapters._opponents import Opponent, Opponents
from meeplesim.adapters._shared import (
    VERSION,
    check_choice,
    check_reward,
    check_version,
    game_from,
    start_at,
)

Array: TypeAlias = NDArray[Any]
Mask: TypeAlias = NDArray[np.bool_]

# A warning points at the code that has called the environment.
CALLER = 3


class Outcome(NamedTuple):
    """What one step has brought the learner. Each array has an entry for each row."""

    rewards: NDArray[np.float64]
    ended: Mask
    """Whether this step has ended the row's game."""
    final_info: dict[str, Array]
    """The keys that ``info`` gains when a game ends. They mean nothing in the other rows."""


class Learner:
    """Finished rows wait to be reset.

    Both environments pass their options on to it, so its keyword arguments are public.
    """

    def __init__(
        self,
        size: int,
        game: Game | str,
        players: int | None = None,
        opponents: Opponent | Sequence[Opponent] = "greedy",
        seat: int | str = 0,
        reward: str = "win",
        illegal: str = "lose",
        skip_forced: bool = False,
        version: int = VERSION,
        threads: int | None = None,
        tensors: bool = False,
        **options: Any,
    ) -> None:
        check_version(version)
        self.game = game_from(game, players=players, **options)
        self.sees_tensors = bool(tensors)
        self.opponents = Opponents(self.game, size, opponents, seat, tensors=self.sees_tensors)
        self._reward = check_reward(reward)
        self._on_illegal = check_choice(illegal, "illegal", ["lose", "raise"])
        self._skips_forced = bool(skip_forced)
        self._quitting_score = _lowest_score(self.game)
        self._size = size
        self._threads = threads
        self._batch: Batch | None = None
        self._generator_state = ""
        self.is_idle = np.zeros(size, np.bool_)
        """Whether each row's game has ended, so that it waits to be reset."""
        self._paid = np.zeros(size, np.int32)
        """The part of each row's score that no later reward includes."""

    @property
    def batch(self) -> Batch:
        if self._batch is None:
            raise InputError("call reset() first")
        return self._batch

    def state(self, row: int) -> tuple[State, int]:
        """A row's position, and the learner's seat in it."""
        return self.batch.state(row), int(self.opponents.seats[row])

    def observations(self) -> Any:
        """An array with a row for each game, or with tensors a dict of those."""
        if self.sees_tensors:
            return self._seen(self.batch.tensors) | {"action_mask": self.batch.action_masks()}
        return self._seen(lambda **which: {"flat": self.batch.observations(**which)})["flat"]

    def _seen(self, read: Callable[..., dict[str, Array]]) -> dict[str, Array]:
        seat = self.opponents.fixed_seat
        seen = read(player=seat)
        if seat is not None:
            return seen
        # A row is seen by its mover, and a finished one has none.
        for row in np.flatnonzero(self.batch.current_players() < 0):
            for key, values in read(player=self.opponents.seats[row], rows=[row]).items():
                seen[key][row] = values[0]
        return seen

    def seed_from(self, generator: np.random.Generator, seed: int | None) -> int | None:
        """The seed for a reset. Without one, it is drawn from an ``np_random`` that is new."""
        if seed is None and _state_of(generator) != self._generator_state:
            seed = int(generator.integers(MAX_EXACT_FLOAT))
        self._generator_state = _state_of(generator)
        return seed

    def reset(
        self, seed: int | None, options: Mapping[str, Any] | None = None, which: Mask | None = None
    ) -> None:
        """Start the first games of a seed. Without one, each row goes on to its next game."""
        options = options or {}
        if unknown := [key for key in options if key not in ("deal", "position")]:
            warnings.warn(f"reset() ignores the options {short_repr(unknown)}", stacklevel=CALLER)
        which = np.ones(self._size, np.bool_) if which is None else which
        rows = np.flatnonzero(which).tolist()
        deals = [check_int(deal, "deal", 0) for deal in self._by_row(options, "deal", rows)]
        starts = [start_at(self.game, it) for it in self._by_row(options, "position", rows)]
        seed = None if seed is None else seed_or_new(seed)

        if which.all() and (seed is not None or self._batch is None):
            agents = self.opponents.agents_of_the_batch()
            self._batch = self.game.batch(
                self._size, seed, agents=agents, auto_reset=False, threads=self._threads
            )
        else:
            self.batch.reset(which)
            # A batch has one seed, so some of its rows can only borrow a game from another.
            deals = deals or ([] if seed is None else rows)
        seed = self.batch.seed if seed is None else seed
        are_chosen = bool(deals or starts)
        deals = deals or self.batch.deals()[rows].tolist()
        if are_chosen:
            self._put_games(rows, seed, deals, starts)

        self.opponents.draw(rows, seed, deals)
        self._play_up_to_a_choice(which)
        self.is_idle[which] = False
        self._paid[which] = 0

    def _by_row(self, options: Mapping[str, Any], name: str, rows: list[int]) -> list[Any]:
        """An option's value for each of these rows. It is empty if the option is not given."""
        given = options.get(name)
        if given is None:
            return []
        if not isinstance(given, list | tuple | np.ndarray):
            return [given] * len(rows)
        if len(given) != self._size:
            raise InputError(f"give one {name}, or one for each of {self._size} rows")
        return [given[row] for row in rows]

    def _put_games(self, rows: list[int], seed: int, deals: list[int], starts: list[State]) -> None:
        chosen = self.game.batch(len(rows), seed)
        for place, deal in enumerate(deals):
            one = self.game.batch(
                1, seed, first_deal=deal, states=starts[place] if starts else None
            )
            chosen.copy_rows(0, place, batch=one)
        self.batch.copy_rows(np.arange(len(rows)), rows, batch=chosen)

    def step(self, actions: ArrayLike) -> Outcome:
        """Play an action in each row. A row that has ended before gets no reward."""
        batch = self.batch
        chosen = action_ids(actions, self._size)
        is_live = ~self.is_idle
        illegal = np.zeros(self._size, np.bool_)
        if self._on_illegal == "lose":
            # From a position near the end, a game may be over before the learner's first step.
            must_move = is_live & (batch.current_players() >= 0)
            illegal = must_move & ~_are_legal(chosen, batch.action_masks())
        if illegal.any():
            warnings.warn("an illegal action lost its game; use action_masks()", stacklevel=CALLER)

        moving = is_live & ~illegal
        result = batch.step(chosen, rows=None if moving.all() else moving)
        result = self._play_up_to_a_choice(moving) or result

        win_shares = np.where(illegal, 0.0, self._own(result.win_shares))
        scores = self._scores()
        # An illegal action must be no way out of a bad game.
        scores = np.where(illegal, np.minimum(scores, self._quitting_score), scores)
        rewards = win_shares if self._reward == "win" else scores - self._paid
        ended = is_live & (result.done | illegal)
        self._paid = scores.copy()
        self.is_idle |= ended
        return Outcome(
            rewards=np.where(is_live, rewards, 0).astype(np.float64),
            ended=ended,
            final_info={"score": scores, "win_share": win_shares, "illegal": illegal},
        )

    def _play_up_to_a_choice(self, which: Mask) -> StepResult | None:
        """Play the steps in these rows that the learner is not asked for. Gives the last result."""
        if self.opponents.are_in_the_engine and not self._skips_forced:
            return None
        result = None
        while True:
            movers = self.batch.current_players()
            is_own = movers == self.opponents.seats
            theirs = np.flatnonzero(which & ~is_own & (movers >= 0))
            if len(theirs):
                result = self.opponents.step(self.batch, theirs, movers[theirs])
                continue
            if not self._skips_forced:
                return result
            masks = self.batch.action_masks()
            which = which & (masks.sum(axis=1) == 1)
            if not which.any():
                return result
            result = self.batch.step(masks.argmax(axis=1), rows=which)

    def _scores(self) -> Array:
        return self._own(self.batch.scores())

    def _own(self, by_seat: Array) -> Array:
        own: Array = by_seat[np.arange(self._size), self.opponents.seats]
        return own


def _state_of(generator: np.random.Generator) -> str:
    """It is text, since some generators have arrays in their state, which do not compare."""
    return str(generator.bit_generator.state)


def _lowest_score(game: Game) -> int:
    """No game that begins with a deal ends with fewer points."""
    names = game.observation_names
    own_score = next(name for name in names if name.startswith("p0.") and name.endswith("score"))
    low, _ = game.observation_bounds
    return int(low[names.index(own_score)])


def _are_legal(actions: NDArray[np.int64], masks: NDArray[np.int8]) -> Mask:
    """For each row, whether its action is an id of the game, and one that its mask allows."""
    rows, num_actions = masks.shape
    nearest_ids = actions.clip(0, num_actions - 1)
    legal: Mask = (nearest_ids == actions) & (masks[np.arange(rows), nearest_ids] != 0)
    return legal
