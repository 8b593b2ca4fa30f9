"""``Batch``: thousands of games, stepped in one call."""

from __future__ import annotations

import copy
import itertools
import threading
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from meeplesim import _core
from meeplesim._base.checks import MAX_UINT64, check_int, seed_or_new, short_repr, thread_count
from meeplesim._base.memory import check_memory
from meeplesim._core import InputError
from meeplesim._sim.agents import Agent, AgentLike, BuiltIn
from meeplesim._sim.agents import agent as as_agent
from meeplesim._sim.observations import check_dtype
from meeplesim._sim.policies import Policy
from meeplesim._sim.row_numbers import Numbers, action_ids, distinct_rows, row_numbers, seeds_for
from meeplesim._sim.state import State
from meeplesim._sim.tensors import Tensors, flattened

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, DTypeLike, NDArray

    from meeplesim._sim.game import Game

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


class Batch:
    """Many games that are stepped together, a row for each. Get one from ``game.batch()``.

    Each call returns new arrays. To save allocating them, give it ``out=`` to fill: what it
    returned before, or an array of that shape and type.

    ``rows`` are indices or a boolean mask, and default to all. A row that is to change may be named
    only once. A copy or a pickle of a batch is independent, and goes on as the batch would.

    >>> batch = ms.load("cave-vs-cave").batch(64, seed=1)
    >>> actions = batch.action_masks().argmax(axis=1)
    >>> done, scores, win_shares = batch.step(actions)
    >>> done.shape, scores.shape
    ((64,), (64, 2))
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
        """The game that every row plays."""
        self.seed: int = seed_or_new(seed)
        """The seed that was given, or else the one that was drawn."""
        self._size = check_int(size, "size", 1, MAX_ROWS)
        check_memory(self._size * ROW_BYTES, f"a batch of {self._size:,} games", "use fewer rows")
        self._settings: dict[str, Any] = {
            "agents": _check_seats(game, agents),
            "seed": self.seed,
            "starts": [_core.position(state) for state in _check_starts(game, states, self._size)],
            "first_deal": check_int(first_deal, "first_deal", 0, MAX_UINT64 - self._size),
            "size": self._size,
            "auto_reset": bool(auto_reset),
            "threads": thread_count(threads),
        }
        self._engine = game._engine.batch(**self._settings)
        # The engine works without the GIL, so threads that share a batch must take turns.
        self._lock = threading.Lock()

    def __len__(self) -> int:
        """The number of rows."""
        return self._size

    def __repr__(self) -> str:
        return f"<Batch of {len(self):,} games of {self.game.id}, seed {self.seed}>"

    def __copy__(self) -> Batch:
        return copy.deepcopy(self)

    def __deepcopy__(self, memo: object) -> Batch:
        twin = object.__new__(Batch)
        with self._lock:
            vars(twin).update(vars(self), _engine=self._engine.duplicate(), _lock=threading.Lock())
        return twin

    def __getstate__(self) -> tuple[Any, ...]:
        with self._lock:
            return self.game, self._settings, self._engine.store()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.game, self._settings, stored = state
        self.seed = self._settings["seed"]
        self._size = self._settings["size"]
        self._engine = self.game._engine.batch(**self._settings)
        self._engine.restore(*stored)
        self._lock = threading.Lock()

    def current_players(self, out: NDArray[np.int32] | None = None) -> NDArray[np.int32]:
        """The seat to move in each row, or -1 where the game is over."""
        seats: NDArray[np.int32] = self._array(out, np.int32)
        with self._lock:
            self._engine.current_players(seats)
        return seats

    def action_masks(
        self,
        out: NDArray[Any] | None = None,
        *,
        rows: ArrayLike | None = None,
        packed: bool = False,
    ) -> NDArray[Any]:
        """The legal steps, as int8 of (rows, ``game.num_actions``), with 1 for each that is legal.

        ``packed`` gives uint8 with a bit for each action, the lowest bit first.

        >>> import numpy as np
        >>> batch = ms.load("cave-vs-cave").batch(4, seed=1)
        >>> packed = batch.action_masks(packed=True)
        >>> bits = np.unpackbits(packed, 1, batch.game.num_actions, bitorder="little")
        >>> bool((bits == batch.action_masks()).all())
        True
        """
        some = self._some(rows)
        actions = self.game.num_actions
        dtype, width = (np.uint8, (actions + 7) // 8) if packed else (np.int8, actions)
        masks: NDArray[Any] = self._array(out, dtype, width, rows=some)
        with self._lock:
            self._engine.masks(some, masks)
        return masks

    def observations(
        self,
        out: NDArray[Any] | None = None,
        *,
        player: int | None = None,
        dtype: DTypeLike | None = None,
        rows: ArrayLike | None = None,
    ) -> NDArray[Any]:
        """What one seat knows in each row, as (rows, entries).

        That seat is ``player``, or else the one to move in the row. Where the game is over, it is
        the first seat that you play. ``game.observation_names`` names the entries.

        ``dtype`` is ``"float32"``, ``"int16"`` or ``"int8"``. The default is the type of ``out``,
        or else float32. All hold the same values, and the smaller ones are quicker to fill. Int8
        raises InputError unless it holds ``game.observation_bounds``, and int16 if it meets a value
        that does not fit.

        >>> batch = ms.load("cave-vs-cave").batch(4, seed=1)
        >>> batch.observations(dtype="int8").dtype
        dtype('int8')
        """
        some = self._some(rows)
        player = self._check_player(player)
        if dtype is None:
            is_compact = isinstance(out, np.ndarray) and out.dtype in (np.int16, np.int8)
            dtype = out.dtype if out is not None and is_compact else np.float32
        entries = len(self.game.observation_names)
        values: NDArray[Any] = self._array(out, check_dtype(self.game, dtype), entries, rows=some)
        with self._lock:
            self._engine.observations(player, some, values)
        return values

    def tensors(
        self,
        out: Tensors | None = None,
        *,
        player: int | None = None,
        rows: ArrayLike | None = None,
        packed: bool = False,
    ) -> Tensors:
        """What ``observations()`` shows, and the pack's own numbers, as a dict of three arrays.

        - ``planes`` is uint8 of (rows, features, height, width): the players' boards.
        - ``components`` is (rows, components, features): the cost, effect and place of each. It is
          uint8 if all of this pack's values fit that, and otherwise int16.
        - ``numbers`` is int16 of (rows, features): all the rest.

        ``game.tensor_names`` names the features, and ``game.tensor_rows`` the components.

        With ``packed``, a component has only its row of ``game.tensor_table``, and then the
        features that steps can change. That is far quicker to write, to store and to send.

        >>> game = ms.load("cave-vs-cave", changes={"rooms.shelf.points": 5})
        >>> components = game.batch(4, seed=1).tensors()["components"]
        >>> shelf = components[0, game.tensor_rows.index("rooms.shelf")]
        >>> int(shelf[game.tensor_names["components"].index("points")])
        5
        """
        some = self._some(rows)
        layout = self.game._packed_layout if packed else self.game._tensor_layout
        if out is not None and not (
            isinstance(out, Mapping) and out.keys() >= layout.shapes.keys()
        ):
            raise InputError(f"out must be what an earlier call returned, not {short_repr(out)}")
        tensors = {
            key: self._array(out and out[key], layout.types[key], *shape, rows=some)
            for key, shape in layout.shapes.items()
        }
        if any(np.may_share_memory(*two) for two in itertools.combinations(tensors.values(), 2)):
            raise InputError("the arrays of out must not overlap")
        with self._lock:
            self._engine.tensors(self._check_player(player), some, bool(packed), flattened(tensors))
        return tensors

    def scores(self, out: NDArray[np.int32] | None = None) -> NDArray[np.int32]:
        """The victory points held now, as (rows, players), hidden ones included."""
        scores: NDArray[np.int32] = self._array(out, np.int32, self.game.players)
        with self._lock:
            self._engine.scores(scores)
        return scores

    def deals(self) -> NDArray[np.uint64]:
        """The deal that each row is playing, as ``game.new_state(batch.seed, deal)`` takes it."""
        with self._lock:
            return self._engine.deals()

    def state(self, row: int) -> State:
        """A copy of one row's position, without its history."""
        row = check_int(row, "row", 0, self._size - 1)
        with self._lock:
            return State(self._engine.state(row), self.game)

    def step(
        self, actions: ArrayLike, out: StepResult | None = None, *, rows: ArrayLike | None = None
    ) -> StepResult:
        """Play one action in each row, and then the steps of the built-in agents.

        It returns a named tuple of ``done``, ``scores`` and ``win_shares``. The last two are 0 in
        the rows that are not done. With ``auto_reset``, a row that is done has begun its next game.
        Without it, the row goes on reporting its result, and its action is ignored.

        With ``rows``, only those move. Give an action for each of them, in their order. With a
        mask, you may instead give one for every row of the batch. The result still has all rows.

        If any action is illegal, IllegalActionError names its row, and no row moves.
        """
        if out is not None and not (isinstance(out, tuple) and len(out) == 3):
            raise InputError(f"out must be what an earlier step returned, not {short_repr(out)}")
        some = None if rows is None else distinct_rows(rows, self._size)
        by_mask = rows is not None and np.asarray(rows).dtype == np.bool_
        ids = action_ids(actions, self._size, some, by_mask=by_mask)
        done, scores, win_shares = out or (None, None, None)
        result = StepResult(
            done=self._array(done, np.bool_),
            scores=self._array(scores, np.int32, self.game.players),
            win_shares=self._array(win_shares, np.float64, self.game.players),
        )
        with self._lock:
            self._engine.step(ids, some, result.done, result.scores, result.win_shares)
        return result

    def reset(self, rows: ArrayLike | None = None) -> None:
        """Start the next game in these rows."""
        which = np.zeros(self._size, np.bool_)
        which[distinct_rows(rows, self._size)] = True
        with self._lock:
            self._engine.reset(which)

    def copy_rows(
        self, sources: ArrayLike, targets: ArrayLike, *, batch: Batch | None = None
    ) -> None:
        """Copy the game of each source row to its target row, hidden things included.

        Sources may repeat, and a single number serves all targets. Every source is read before any
        target is written. A target's later games are those that it would have had anyway.

        The sources are rows of ``batch``, if you give another batch of an equal game. This one's
        built-in agents then play up to your next step.

        >>> batch = ms.load("cave-vs-cave").batch(4, seed=1)
        >>> batch.copy_rows(0, [2, 3])
        >>> batch.deals().tolist()
        [0, 1, 0, 0]
        """
        other = self if batch is None else batch
        if not isinstance(other, Batch) or (
            other.game is not self.game and other.game != self.game
        ):
            raise InputError(f"batch must be a batch of {self.game!r}, not {short_repr(batch)}")
        written = distinct_rows(targets, self._size, "targets")
        read = row_numbers(sources, other._size, "sources")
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

    def sample_worlds(self, rows: ArrayLike | None = None, seed: int | None = None) -> None:
        """Shuffle all that the mover cannot see in these rows, for a fair look ahead.

        Each row gets a world of its own, which follows from the seed, the row's number and the
        mover's view. A finished row stays as it is.
        """
        numbers = distinct_rows(rows, self._size)
        with self._lock:
            self._engine.sample_worlds(numbers, seed_or_new(seed))

    def choose(
        self,
        agent: AgentLike = "greedy",
        seed: ArrayLike | None = None,
        *,
        rows: ArrayLike | None = None,
    ) -> NDArray[np.int64]:
        """The action that an agent would play in each row, or -1 where the game is over.

        No row moves. Each gets what ``ms.agent(agent).choose(state, seed)`` gives, so rows that
        look alike get the same action. To avoid that, give a seed for each row, or none.

        >>> batch = ms.load("cave-vs-cave").batch(4, seed=1)
        >>> actions = batch.choose("search:200", seed=1)
        >>> int(actions[3]) == ms.agent("search:200").choose(batch.state(3), seed=1)
        True
        """
        numbers = row_numbers(rows, self._size)
        seeds = seeds_for(seed, len(numbers))
        actions = np.full(len(numbers), -1, np.int64)
        chooser = as_agent(agent)._ready_for(self.game)
        if chooser._built_in is not None:
            with self._lock:
                self._engine.choose(chooser._built_in, numbers, seeds, actions)
        elif (goes_on := self.current_players()[numbers] >= 0).any():
            actions[goes_on] = self._ask(chooser, numbers[goes_on], seeds[goes_on])
        return actions

    def _ask(self, agent: Agent, rows: Numbers, seeds: NDArray[np.uint64]) -> ArrayLike:
        policy = agent._function
        if not isinstance(policy, Policy):
            return list(map(agent.choose, map(self.state, rows.tolist()), seeds.tolist()))
        seen = self.tensors(rows=rows) if policy.sees_tensors else self.observations(rows=rows)
        return policy.actions(seen, self.action_masks(rows=rows))

    def values(
        self, agent: AgentLike = "greedy", *, rows: ArrayLike | None = None
    ) -> NDArray[np.float32]:
        """The final scores that an agent's networks expect, as (rows, players).

        They see only what the row's mover knows, and do not search. An agent without networks
        borrows those of ``greedy``. A finished row has its scores.
        """
        numbers = row_numbers(rows, self._size)
        values = np.empty((len(numbers), self.game.players), np.float32)
        with self._lock:
            self._engine.values(_built_in(self.game, agent), numbers, values)
        return values

    def _check_player(self, player: int | None) -> int | None:
        return None if player is None else check_int(player, "player", 0, self.game.players - 1)

    def _some(self, rows: ArrayLike | None) -> Numbers | None:
        return None if rows is None else row_numbers(rows, self._size)

    def _array(
        self, out: Any, dtype: type[np.generic], *width: int, rows: Numbers | None = None
    ) -> Any:
        """The caller's array if it fits, or a new one if there is none. Each game has a row."""
        shape = (self._size if rows is None else len(rows), *width)
        if out is None:
            return np.empty(shape, dtype)
        fits = isinstance(out, np.ndarray) and out.shape == shape and out.dtype == dtype
        if not (fits and out.flags.carray):
            wanted = f"a writeable, C-contiguous {np.dtype(dtype)} array of shape {shape}"
            is_array = isinstance(out, np.ndarray)
            given = f"this {out.dtype} one of shape {out.shape}" if is_array else short_repr(out)
            raise InputError(f"out must be {wanted}, not {given}")
        return out


def _built_in(game: Game, given: AgentLike) -> BuiltIn:
    agent = as_agent(given)._ready_for(game)
    if agent._built_in is None:
        raise InputError(
            f"a batch takes only built-in agents, and {agent.name} is none; "
            "give None for a seat that you play"
        )
    return agent._built_in


def _check_seats(game: Game, agents: Sequence[AgentLike | None] | None) -> list[BuiltIn | None]:
    if agents is None:
        return [None] * game.players
    if not isinstance(agents, list | tuple) or len(agents) != game.players or None not in agents:
        raise InputError(
            f"agents must list {game.players} seats, with None for each that you play (at least "
            f"one), not {short_repr(agents)}"
        )
    return [None if each is None else _built_in(game, each) for each in agents]


def _check_starts(game: Game, states: State | Sequence[State] | None, size: int) -> Sequence[State]:
    if states is None:
        return []
    listed: Sequence[Any] = states if isinstance(states, list | tuple) else [states]
    if not 1 <= len(listed) <= size:
        raise InputError(f"give 1 to {size} states, not {len(listed)}")
    for number, state in enumerate(listed):
        if not isinstance(state, State) or state.game != game or state.is_terminal:
            raise InputError(
                f"states[{number}] is no unfinished state of this game: {short_repr(state)}"
            )
    return listed
