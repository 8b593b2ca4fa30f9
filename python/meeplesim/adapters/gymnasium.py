"""Gymnasium environments, in which one learner plays against built-in agents.

Importing this module registers an id for each game, such as ``meeplesim/CaveVsCave-v0``, for
``gymnasium.make`` and ``gymnasium.make_vec``. It needs the extra ``rl``.
"""

from __future__ import annotations

import warnings
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from meeplesim._api.agents import AgentLike, agent
from meeplesim._api.batch import Batch
from meeplesim._api.game import Game, games
from meeplesim._base.checks import check_int
from meeplesim._core import InputError
from meeplesim._sim.batch import action_ids
from meeplesim.adapters._shared import (
    OBSERVATION_BOUND,
    RENDER_MODES,
    check_choice,
    check_render_mode,
    check_reward,
    class_name_of,
    game_from,
    needing,
    render_text,
)

with needing("rl"):
    import gymnasium
    from gymnasium import spaces
    from gymnasium.vector import AutoresetMode
    from gymnasium.vector.utils import batch_space

__all__ = ["Env", "VectorEnv"]

Array: TypeAlias = NDArray[Any]


class _Outcome(NamedTuple):
    """What one step has brought the learner. Each array has an entry for each row."""

    rewards: NDArray[np.float64]
    ended: NDArray[np.bool_]
    """Whether this step has ended the row's game."""
    final_info: dict[str, Array]
    """The keys that ``info`` gains when a game ends. They mean nothing in the other rows."""


class _Learner:
    """One seat of a batch, with its rewards. Finished rows wait to be reset.

    Both environments pass their options on to it, so its keyword arguments are public.
    """

    def __init__(
        self,
        size: int,
        game: Game | str,
        players: int | None = None,
        opponents: AgentLike = "greedy",
        seat: int = 0,
        reward: str = "win",
        illegal: str = "lose",
        threads: int | None = None,
        **options: Any,
    ) -> None:
        self.game = game_from(game, players=players, **options)
        self.seat = check_int(seat, "seat", 0, self.game.players - 1)
        self._reward = check_reward(reward)
        self._on_illegal = check_choice(illegal, "illegal", ["lose", "raise"])
        opponent = agent(opponents)
        self._agents = [
            None if other == self.seat else opponent for other in range(self.game.players)
        ]
        self._size = size
        self._threads = threads
        self._batch: Batch | None = None
        shape = (len(self.game.observation_names),)
        self.observation_space = spaces.Box(
            -OBSERVATION_BOUND, OBSERVATION_BOUND, shape, np.float32
        )
        self.action_space: Any = spaces.Discrete(self.game.num_actions)

    @property
    def batch(self) -> Batch:
        if self._batch is None:
            raise InputError("call reset() first")
        return self._batch

    def reset(self, seed: int | None) -> None:
        """Start the first games of a seed. Without one, each row goes on to its next game."""
        if seed is None and self._batch is not None:
            self._batch.reset()
            return
        self._batch = self.game.batch(
            self._size, seed, agents=self._agents, auto_reset=False, threads=self._threads
        )

    def observations(self) -> NDArray[np.float32]:
        return self.batch.observations(player=self.seat)

    def step(self, actions: ArrayLike, idle: NDArray[np.bool_]) -> _Outcome:
        """Play an action in each row. The ``idle`` rows have ended before, and get no reward."""
        batch = self.batch
        chosen = action_ids(actions, self._size)
        masks = batch.action_masks()
        scores_before = batch.scores()[:, self.seat]
        illegal = ~_are_legal(chosen, masks) & ~idle

        # The batch refuses illegal actions, so a row whose action does not count gets a legal one.
        replaced = idle
        if self._on_illegal == "lose" and illegal.any():
            # The warning points at the code that has called the environment's step.
            warnings.warn("an illegal action lost its game; use action_masks()", stacklevel=3)
            replaced = idle | illegal
        first_legal = masks.argmax(axis=1)
        result = batch.step(np.where(replaced, first_legal, chosen))

        win_shares = np.where(illegal, 0.0, result.win_shares[:, self.seat])
        # An illegal action loses all points held, so that it is no way out of a bad game.
        scores = np.where(illegal, np.minimum(scores_before, 0), batch.scores()[:, self.seat])
        rewards = win_shares if self._reward == "win" else scores - scores_before
        return _Outcome(
            rewards=np.where(idle, 0, rewards).astype(np.float64),
            ended=(result.done | illegal) & ~idle,
            final_info={"score": scores, "win_share": win_shares, "illegal": illegal},
        )


def _are_legal(actions: NDArray[np.int64], masks: NDArray[np.int8]) -> NDArray[np.bool_]:
    """For each row, whether its action is an id of the game, and one that its mask allows."""
    rows, num_actions = masks.shape
    nearest_ids = actions.clip(0, num_actions - 1)
    legal: NDArray[np.bool_] = (nearest_ids == actions) & (masks[np.arange(rows), nearest_ids] != 0)
    return legal


class Env(gymnasium.Env[Array, int]):
    """One game at a time, in which you play one seat and built-in agents play the others.

    - ``game`` is a game's id, or a game from ``load()``.
    - ``render_mode`` is None, ``"ansi"`` or ``"human"``. See ``render()``.

    It takes these options by keyword:

    - ``players``, ``pack`` and ``changes`` go with a game's id, as in ``load()``.
    - ``seat`` is the seat that you play, from 0. The default is the first.
    - ``opponents`` is the built-in agent in every other seat. The default is ``"greedy"``,
      but the ``-v0`` ids have ``"greedy:version=1"``.
    - ``reward`` is ``"win"`` by default, which pays your share of the win at the end. ``"score"``
      pays the victory points gained since your last step.
    - ``illegal`` is ``"lose"`` by default: an illegal action loses the game and all victory points
      held, with a warning. With ``"raise"``, it raises IllegalActionError instead.
    - ``threads`` defaults to all cores, and never changes the games.

    A bad option raises InputError, and so does playing before the first ``reset()``.

    >>> from meeplesim.adapters.gymnasium import Env
    >>> env = Env("cave-vs-cave", opponents="random")
    >>> observation, info = env.reset(seed=1)
    >>> terminated = False
    >>> while not terminated:
    ...     observation, reward, terminated, _, info = env.step(info["action_mask"].argmax())
    >>> reward == info["win_share"], info["illegal"]
    (True, False)
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012
    """The modes of ``render()``, as Gymnasium asks for them."""

    def __init__(self, game: Game | str, render_mode: str | None = None, **options: Any) -> None:
        self._learner = _Learner(1, game, **options)
        self.game = self._learner.game
        """The game that is played. It has the names of the actions and of the observed entries."""
        self.render_mode = check_render_mode(render_mode)
        """The mode that was given."""
        self.observation_space = self._learner.observation_space
        """A ``Box`` of float32, with an entry for each of ``game.observation_names``."""
        self.action_space = self._learner.action_space
        """A ``Discrete`` space of ``game.num_actions``. Only a few are legal at any time."""

    def action_masks(self) -> Array:
        """An array with 1 for each action that is legal now, as sb3-contrib asks for it."""
        return np.asarray(self._learner.batch.action_masks()[0])

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Start a game, and let the opponents play up to your first step.

        A ``seed`` starts its deal 0, and each later call without one starts its next deal.
        ``options`` is ignored. It returns the observation, and an info with the ``action_mask``.
        """
        super().reset(seed=seed)
        self._learner.reset(seed)
        return self._observe()

    def step(self, action: int) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        """Play the step with the id ``action``, and let the opponents play up to your next.

        It returns the observation, the reward, whether the game has ended, False (since no game is
        truncated), and an info with the ``action_mask``. At the end, the info also has your
        ``score`` and ``win_share``, and whether an ``illegal`` action has ended the game.
        """
        outcome = self._learner.step([action], idle=np.zeros(1, bool))
        observation, info = self._observe()
        terminated = bool(outcome.ended[0])
        if terminated:
            info |= {key: values[0].item() for key, values in outcome.final_info.items()}
        truncated = False
        return observation, float(outcome.rewards[0]), terminated, truncated, info

    def render(self) -> Any:
        """Show what your seat knows, as text.

        The mode ``"ansi"`` returns the text. ``"human"`` prints it, as it does after each step.
        """
        return render_text(self._learner.batch.state(0), self._learner.seat, self.render_mode)

    def _observe(self) -> tuple[Array, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        return self._learner.observations()[0], {"action_mask": self.action_masks()}


class VectorEnv(gymnasium.vector.VectorEnv[Array, Array, Array]):
    """Many games like those of ``Env``, which the engine steps together.

    - ``game`` is a game's id, or a game from ``load()``.
    - ``num_envs`` is the number of games at a time. Every array has a row for each.

    The options and the errors are those of ``Env``, but there is no ``render_mode``.

    >>> from meeplesim.adapters.gymnasium import VectorEnv
    >>> envs = VectorEnv("carpe-diem", 8, players=3, opponents="random")
    >>> observations, info = envs.reset(seed=1)
    >>> observations, rewards, terminated, _, info = envs.step(info["action_mask"].argmax(axis=1))
    >>> rewards.shape, bool(terminated.any())
    ((8,), False)
    """

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012
    """It tells Gymnasium that a finished game is reset by the next step."""

    def __init__(self, game: Game | str, num_envs: int = 1, **options: Any) -> None:
        self.num_envs = check_int(num_envs, "num_envs", 1)
        """The number of games at a time."""
        self._learner = _Learner(self.num_envs, game, **options)
        self._ended = np.zeros(self.num_envs, bool)
        self.game = self._learner.game
        """The game that every row plays."""
        self.single_observation_space = self._learner.observation_space
        """The space of one row's observation, as in ``Env``."""
        self.single_action_space = self._learner.action_space
        """The space of one row's action, as in ``Env``."""
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        """The space of the observations of all rows."""
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        """The space of the actions of all rows."""

    def action_masks(self) -> Array:
        """The legal actions, as (``num_envs``, ``game.num_actions``), with 1 for each."""
        return self._learner.batch.action_masks()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Start a new game in every row.

        With a ``seed``, game k of row i is that seed's deal ``i + k * num_envs``. ``options`` is
        ignored. It returns the observations, and an info with the ``action_mask`` of each row.
        """
        super().reset(seed=seed)
        self._learner.reset(seed)
        self._ended = np.zeros(self.num_envs, bool)
        return self._learner.observations(), self._info()

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        """Play one of the ``actions`` in each row, and return what ``Env.step()`` does, as arrays.

        A row whose game has ended in the step before ignores its action, and starts its next game.
        Beside each key of the info, such as ``score``, a mask such as ``_score`` marks the rows
        that it holds for.
        """
        outcome = self._learner.step(actions, idle=self._ended)
        if self._ended.any():
            self._learner.batch.reset(self._ended)
        # The caller gets the array itself, and may write to it.
        self._ended = outcome.ended.copy()
        info = self._info()
        if outcome.ended.any():
            for key, values in outcome.final_info.items():
                info[key] = np.where(outcome.ended, values, np.zeros_like(values))
                info[f"_{key}"] = outcome.ended.copy()
        truncated = np.zeros(self.num_envs, bool)
        return self._learner.observations(), outcome.rewards, outcome.ended, truncated, info

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks(), "_action_mask": np.ones(self.num_envs, bool)}


def _register_games() -> None:
    for game_id in games():
        gymnasium.register(
            f"meeplesim/{class_name_of(game_id)}-v0",
            entry_point=f"{__name__}:Env",
            vector_entry_point=f"{__name__}:VectorEnv",
            # A model that was trained on one of these ids is tied to its opponents.
            kwargs={"game": game_id, "opponents": "greedy:version=1"},
        )


_register_games()
