"""Who sits where in each row of an environment, and the steps of the learner's opponents."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from meeplesim._base.checks import check_int, short_repr
from meeplesim._core import IllegalActionError, InputError
from meeplesim._sim.agents import Agent, agent, policy
from meeplesim._sim.batch import Batch, StepResult
from meeplesim._sim.game import Game
from meeplesim._sim.policies import PolicyFunction

Opponent: TypeAlias = Agent | str | PolicyFunction

RANDOM_SEAT = "random"
# This stands in the learner's own seat, where the other seats have an opponent's place in the pool.
LEARNER = -1


class Opponents:
    """A pool of opponents, and the draws from it for the game in each row."""

    def __init__(
        self,
        game: Game,
        size: int,
        opponents: Opponent | Sequence[Opponent],
        seat: int | str,
        *,
        tensors: bool,
    ) -> None:
        self._is_list = isinstance(opponents, list | tuple)
        listed: Any = opponents if self._is_list else [opponents]
        if not listed:
            raise InputError("opponents must list at least one")
        self._pool = [policy(it, tensors=tensors) if callable(it) else agent(it) for it in listed]
        self._players = game.players
        self.fixed_seat = None if seat == RANDOM_SEAT else _check_seat(game, seat)
        self.seats = np.full(size, self.fixed_seat or 0)
        """The learner's seat in each row."""
        self._drawn = np.zeros((size, game.players), np.int64)
        self._seeds = np.zeros(size, np.uint64)

    @property
    def are_in_the_engine(self) -> bool:
        """One built-in agent in fixed seats plays inside the batch, which is quicker."""
        is_built_in = not self._pool[0]._is_external
        return is_built_in and not self._is_list and self.fixed_seat is not None

    def agents_of_the_batch(self) -> list[Any]:
        seated = self._pool[0] if self.are_in_the_engine else None
        return [None if seat == self.fixed_seat else seated for seat in range(self._players)]

    def info(self) -> dict[str, NDArray[Any]]:
        """What was drawn for each row."""
        info = {"opponents": self._drawn.copy()} if self._is_list else {}
        return info | ({"seat": self.seats.copy()} if self.fixed_seat is None else {})

    def draw(self, rows: Sequence[int], seed: int, deals: Sequence[int]) -> None:
        """The draws follow from the seed and the deal, so a game can be played again."""
        if self.are_in_the_engine:
            return
        for row, deal in zip(rows, deals, strict=True):
            rng = np.random.default_rng([seed, deal])
            if self.fixed_seat is None:
                self.seats[row] = rng.integers(self._players)
            self._drawn[row] = rng.integers(len(self._pool), size=self._players)
            self._drawn[row, self.seats[row]] = LEARNER
            self._seeds[row] = rng.integers(2**63)

    def step(self, batch: Batch, rows: NDArray[np.intp], movers: NDArray[np.int32]) -> StepResult:
        """Play one step in each of these rows, which have an opponent to move."""
        drawn = self._drawn[rows, movers]
        actions = np.empty(len(rows), np.int64)
        for place in np.unique(drawn):
            some = rows[drawn == place]
            actions[drawn == place] = batch.choose(self._pool[place], self._seeds[some], rows=some)
        try:
            return batch.step(actions, rows=rows)
        except IllegalActionError as cause:
            raise IllegalActionError(f"an opponent's step in {cause}") from None


def _check_seat(game: Game, seat: int | str) -> int:
    if isinstance(seat, str):
        raise InputError(f'seat must be a number or "{RANDOM_SEAT}", not {short_repr(seat)}')
    return check_int(seat, "seat", 0, game.players - 1)
