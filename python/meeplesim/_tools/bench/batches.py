"""Timing the steps of a batch."""

from __future__ import annotations

import time
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from meeplesim._sim.game import Game

if TYPE_CHECKING:
    from collections.abc import Callable

    from numpy.typing import NDArray

ROWS = 4096


def random_actions(masks: NDArray[Any], rng: np.random.Generator) -> NDArray[np.intp]:
    # Each legal action gets a draw above 0, and each other one gets 0.
    draws: NDArray[Any] = masks * rng.integers(1, 128, masks.shape, np.int8)
    actions: NDArray[np.intp] = draws.argmax(1)
    return actions


class BatchTimer:
    """Replays random steps that were chosen beforehand, so that no policy is timed."""

    def __init__(self, game: Game, steps: int, seed: int) -> None:
        self._game = game
        self._seed = seed
        self._actions = []
        batch = game.batch(ROWS, seed=seed)
        rng = np.random.default_rng(seed)
        for _ in range(steps):
            self._actions.append(random_actions(batch.action_masks(), rng))
            batch.step(self._actions[-1])

    def rate(self, shown: str | None, *, packed: bool = False) -> float:
        """Steps a second on one thread, each with its mask.

        With each, ``shown`` asks for "tensors", or for observations of that type. Masks and
        tensors may be ``packed``.
        """
        batch = self._game.batch(ROWS, seed=self._seed, threads=1)
        masks = batch.action_masks(packed=packed)
        writes: list[Callable[[], object]] = [partial(batch.action_masks, masks, packed=packed)]
        if shown == "tensors":
            writes.append(partial(batch.tensors, batch.tensors(packed=packed), packed=packed))
        elif shown is not None:
            writes.append(partial(batch.observations, batch.observations(dtype=shown)))
        result = None
        started = time.perf_counter()
        for actions in self._actions:
            for write in writes:
                write()
            result = batch.step(actions, out=result)
        return ROWS * len(self._actions) / (time.perf_counter() - started)
