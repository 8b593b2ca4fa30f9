"""``Batch``: thousands of games, stepped in one call."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from meeplesim._api.agents import AgentLike, seating_of
from meeplesim._api.shells import rules_of
from meeplesim._api.state import State
from meeplesim._base.checks import seed_or_new, short_repr
from meeplesim._core import InputError
from meeplesim._model.agents import Seating
from meeplesim._sim.batch import Rows, StepResult, check_size

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, DTypeLike, NDArray

    from meeplesim._api.game import Game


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
        size = check_size(size)
        self._rows = Rows(
            rules_of(game),
            size,
            seed=self.seed,
            agents=_check_seats(game, agents),
            starts=_check_starts(game, states, size),
            auto_reset=auto_reset,
            first_deal=first_deal,
            threads=threads,
        )

    def __len__(self) -> int:
        """The number of rows."""
        return self._rows.size

    def __repr__(self) -> str:
        return f"<Batch of {len(self):,} games of {self.game.id}, seed {self.seed}>"

    def __copy__(self) -> Batch:
        return copy.deepcopy(self)

    def current_players(self, out: NDArray[np.int32] | None = None) -> NDArray[np.int32]:
        """The seat to move in each row, or -1 where the game is over."""
        return self._rows.current_players(out)

    def action_masks(
        self, out: NDArray[np.int8] | None = None, *, rows: ArrayLike | None = None
    ) -> NDArray[np.int8]:
        """The legal steps, as (rows, ``game.num_actions``), with 1 for each that is legal."""
        return self._rows.action_masks(out, rows)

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
        return self._rows.observations(out, player, dtype, rows)

    def scores(self, out: NDArray[np.int32] | None = None) -> NDArray[np.int32]:
        """The victory points held now, as (rows, players), hidden ones included."""
        return self._rows.scores(out)

    def deals(self) -> NDArray[np.uint64]:
        """The deal that each row is playing, as ``game.new_state(batch.seed, deal)`` takes it."""
        return self._rows.deals()

    def state(self, row: int) -> State:
        """A copy of one row's position, without its history."""
        return State(self._rows.state(row), self.game)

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
        return self._rows.step(actions, out, rows)

    def reset(self, rows: ArrayLike | None = None) -> None:
        """Start the next game in these rows."""
        self._rows.reset(rows)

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
        self._rows.copy_rows(sources, targets, other._rows)  # noqa: SLF001

    def sample_worlds(self, rows: ArrayLike | None = None, seed: int | None = None) -> None:
        """Shuffle all that the mover cannot see in these rows, for a fair look ahead.

        Each row gets a world of its own, which follows from the seed, the row's number and the
        mover's view. A finished row stays as it is.
        """
        self._rows.sample_worlds(rows, seed)

    def choose(
        self,
        agent: AgentLike = "greedy",
        seed: ArrayLike | None = None,
        *,
        rows: ArrayLike | None = None,
    ) -> NDArray[np.int64]:
        """The action that a built-in agent would play in each row, or -1 where the game is over.

        No row moves. Each gets what ``ms.agent(agent).choose(state, seed)`` gives, so rows that
        look alike get the same action. To avoid that, give a seed for each row, or none.

        >>> batch = ms.load("cave-vs-cave").batch(4, seed=1)
        >>> actions = batch.choose("search:200", seed=1)
        >>> int(actions[3]) == ms.agent("search:200").choose(batch.state(3), seed=1)
        True
        """
        return self._rows.choose(seating_of(agent), seed, rows)

    def values(
        self, agent: AgentLike = "greedy", *, rows: ArrayLike | None = None
    ) -> NDArray[np.float32]:
        """The final scores that an agent's networks expect, as (rows, players).

        They see only what the row's mover knows, and do not search. An agent without networks
        borrows those of ``greedy``. A finished row has its scores.
        """
        return self._rows.values(seating_of(agent), rows)


def _check_seats(game: Game, agents: Sequence[AgentLike | None] | None) -> list[Seating | None]:
    if agents is None:
        return [None] * game.players
    if not isinstance(agents, list | tuple) or len(agents) != game.players or None not in agents:
        raise InputError(
            f"agents must list {game.players} seats, with None for each that you play (at least "
            f"one), not {short_repr(agents)}"
        )
    return [None if each is None else seating_of(each) for each in agents]


def _check_starts(game: Game, states: State | Sequence[State] | None, size: int) -> Sequence[State]:
    if states is None:
        return []
    listed: Sequence[Any] = states if isinstance(states, list | tuple) else [states]
    if not 1 <= len(listed) <= size:
        raise InputError(f"give 1 to {size} states, not {len(listed)}")
    for number, state in enumerate(listed):
        if isinstance(state, State) and state.game != game and rules_of(state.game).is_pinned:
            raise InputError(
                f"states[{number}] comes from a game that was stored under older rules; "
                "make the batch from its own `.game`"
            )
        if not isinstance(state, State) or state.game != game or state.is_terminal:
            raise InputError(
                f"states[{number}] is no unfinished state of this game: {short_repr(state)}"
            )
    return listed
