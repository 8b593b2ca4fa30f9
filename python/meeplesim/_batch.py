"""Thousands of games, stepped in one call."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from meeplesim._agents import AgentLike, agent
from meeplesim._checks import LARGEST, seed_or_new, shown, whole
from meeplesim._core import IllegalActionError, InputError
from meeplesim._runner import Job, check_memory, thread_count
from meeplesim._state import State

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from meeplesim._game import Game

MAX_ROWS = 10_000_000
ROW_BYTES = 4096


class Step(NamedTuple):
    """What a step of a batch gives. Scores and shares are 0 in rows that are not done."""

    done: NDArray[np.bool_]
    scores: NDArray[np.int32]
    win_shares: NDArray[np.float64]


class Batch:
    """Rows of games. Get one from ``game.batch()``.

    Each call returns new arrays, unless it is given ``out=`` to fill: an array that it returned
    before, or one with that shape and type.
    """

    def __init__(
        self,
        game: Game,
        size: int,
        seed: int | None,
        agents: Sequence[AgentLike | None] | None,
        states: State | Sequence[State] | None,
        auto_reset: bool,
        first_deal: int,
        threads: int | None,
    ) -> None:
        self.game: Game = game
        self.seed: int = seed_or_new(seed)
        """Given or drawn."""
        self._size = whole(size, "size", 1, MAX_ROWS)
        check_memory(self._size * ROW_BYTES, f"a batch of {self._size:,} games", "use fewer rows")
        first_deal = whole(first_deal, "first_deal", 0, LARGEST - self._size)
        order = Job(game, (), self.seed).order() | {"agents": _seats(game, agents)}
        shape = (first_deal, self._size, bool(auto_reset), thread_count(threads, None))
        self._rows = game._engine.batch(order, _starts(game, states, self._size), shape)
        # The engine works without the GIL, so threads that share a batch must take turns.
        self._turn = threading.Lock()

    def __len__(self) -> int:
        return self._size

    def __repr__(self) -> str:
        return f"<Batch of {self._size:,} games of {self.game.id}, seed {self.seed}>"

    def _array(self, out: Any, kind: type[np.generic], *width: int) -> Any:
        shape = (self._size, *width)
        if out is None:
            return np.empty(shape, kind)
        fits = isinstance(out, np.ndarray) and (out.shape, out.dtype) == (shape, kind)
        if not (fits and out.flags.carray):
            wanted = f"a writeable, C-contiguous {np.dtype(kind)} array of shape {shape}"
            raise InputError(f"out must be {wanted}, not {shown(out)}")
        return out

    def current_players(self, out: NDArray[np.int32] | None = None) -> NDArray[np.int32]:
        """The seat to move in each row, or -1 where the game is over."""
        seats: NDArray[np.int32] = self._array(out, np.int32)
        with self._turn:
            self._rows.current_players(seats)
        return seats

    def action_masks(self, out: NDArray[np.int8] | None = None) -> NDArray[np.int8]:
        """As (rows, ``game.num_actions``), with 1 for each legal step."""
        masks: NDArray[np.int8] = self._array(out, np.int8, self.game.num_actions)
        with self._turn:
            self._rows.masks(masks)
        return masks

    def observations(
        self, out: NDArray[np.float32] | None = None, *, player: int | None = None
    ) -> NDArray[np.float32]:
        """As (rows, entries), for ``player`` or else for the seat to move in each row.

        Where the game is over, that is the first seat that you play.
        """
        seat = None if player is None else whole(player, "player", 0, self.game.players - 1)
        values: NDArray[np.float32] = self._array(out, np.float32, len(self.game.observation_names))
        with self._turn:
            self._rows.observations(seat, values)
        return values

    def scores(self, out: NDArray[np.int32] | None = None) -> NDArray[np.int32]:
        """The points held now, as (rows, players). It sees everything."""
        scores: NDArray[np.int32] = self._array(out, np.int32, self.game.players)
        with self._turn:
            self._rows.scores(scores)
        return scores

    def deals(self) -> NDArray[np.uint64]:
        """The deal that each row is playing."""
        with self._turn:
            return self._rows.deals()

    def state(self, row: int) -> State:
        """A copy of one row's position, without its history."""
        with self._turn:
            return State(self._rows.state(whole(row, "row", 0, self._size - 1)), self.game)

    def step(self, actions: ArrayLike, out: Step | None = None) -> Step:
        """Play one action in each row, and then the built-in agents' steps.

        A finished row reports, and starts anew if resets are automatic; otherwise it goes on
        reporting, and its action is ignored. If an action is illegal, no row advances.
        """
        if out is not None and not (isinstance(out, tuple) and len(out) == 3):
            raise InputError(f"out must be what an earlier step returned, not {shown(out)}")
        done, scores, shares = out or (None, None, None)
        players, ids = self.game.players, self._ids(actions)
        step = Step(
            self._array(done, np.bool_),
            self._array(scores, np.int32, players),
            self._array(shares, np.float64, players),
        )
        with self._turn:
            self._rows.step(ids, *step)
        return step

    def _ids(self, actions: ArrayLike) -> NDArray[np.int64]:
        try:
            ids = np.asarray(actions)
        except (TypeError, ValueError):
            ids = np.empty(0)
        if ids.shape != (self._size,):
            raise InputError(f"give an action for each of {self._size} rows, not {shown(actions)}")
        if ids.dtype.kind not in "iu":
            items = ids.tolist()
            odd = (n for n, id in enumerate(items) if type(id) is not int or id.bit_length() > 62)
            if (row := next(odd, None)) is not None:
                raise IllegalActionError(f"row {row}: {shown(items[row])} is no action's id")
        return np.require(ids, np.int64, ["C", "A"])

    def reset(self, rows: ArrayLike | None = None) -> None:
        """Start the next game in all rows, or in those given by index or by a boolean mask."""
        which = np.zeros(self._size, np.bool_)
        try:
            which[slice(None) if rows is None else rows] = True  # type: ignore[index]
        except (IndexError, ValueError) as cause:
            raise InputError(f"rows must be indices or a mask for this batch: {cause}") from None
        with self._turn:
            self._rows.reset(which)


def _seats(game: Game, agents: Sequence[AgentLike | None] | None) -> list[Any]:
    agents = [None] * game.players if agents is None else agents
    if not isinstance(agents, list | tuple) or len(agents) != game.players or None not in agents:
        raise InputError(
            f"agents must list {game.players} seats, with None for each that you play (at least "
            f"one), not {shown(agents)}"
        )
    seated = [None if each is None else agent(each) for each in agents]
    if any(each and each._built_in is None for each in seated):
        raise InputError("a batch takes only built-in agents; give None for a seat that you play")
    return [each and each._built_in for each in seated]


def _starts(game: Game, states: State | Sequence[State] | None, size: int) -> list[str]:
    if states is None:
        return []
    listed: Sequence[Any] = states if isinstance(states, list | tuple) else [states]
    if not 1 <= len(listed) <= size:
        raise InputError(f"give 1 to {size} states, not {len(listed)}")
    for number, state in enumerate(listed):
        if not isinstance(state, State) or state.game != game or state.is_terminal:
            raise InputError(
                f"states[{number}] is no unfinished state of this game: {shown(state)}"
            )
    return [state._position() for state in listed]
