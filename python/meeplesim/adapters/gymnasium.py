"""Gymnasium environments: one learner against built-in agents.

Importing this registers an id for each game, such as ``meeplesim/CaveVsCave-v0``, for
``gymnasium.make`` and ``gymnasium.make_vec``.
"""

from __future__ import annotations

import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from meeplesim._api.agents import AgentLike, agent
from meeplesim._api.batch import Batch
from meeplesim._api.game import Game, games
from meeplesim._base.checks import check_int
from meeplesim._core import InputError
from meeplesim._sim.batch import action_ids
from meeplesim.adapters._shared import BOUND, RENDER_MODES, game_from, needing, one_of, rendered

with needing("rl"):
    import gymnasium
    from gymnasium import spaces
    from gymnasium.vector import AutoresetMode, utils

__all__ = ["Env", "VectorEnv"]

Array = NDArray[Any]


class _Learner:
    """One seat of a batch, with its rewards. Finished rows wait to be reset."""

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
        self._dense = one_of(reward, "reward", ["win", "score"]) == "score"
        self._strict = one_of(illegal, "illegal", ["lose", "raise"]) == "raise"
        opponent = agent(opponents)
        self._agents = [
            None if other == self.seat else opponent for other in range(self.game.players)
        ]
        self._size, self._threads = size, threads
        self._batch: Batch | None = None
        entries = len(self.game.observation_names)
        self.observation_space = spaces.Box(-BOUND, BOUND, (entries,), np.float32)
        self.action_space: Any = spaces.Discrete(self.game.num_actions)

    @property
    def batch(self) -> Batch:
        if self._batch is None:
            raise InputError("call reset() first")
        return self._batch

    def reset(self, seed: int | None, rows: Array | None = None) -> None:
        if seed is not None or self._batch is None:
            options: dict[str, Any] = {"agents": self._agents, "threads": self._threads}
            self._batch = self.game.batch(self._size, seed, auto_reset=False, **options)
        else:
            self._batch.reset(rows)

    def observe(self) -> tuple[Array, dict[str, Any]]:
        return self.batch.observations(player=self.seat), {"action_mask": self.batch.action_masks()}

    def step(self, actions: Any, idle: Array) -> tuple[Array, Array, dict[str, Array]]:
        """Rewards, which rows ended, and how. The actions of ``idle`` rows are ignored."""
        batch, actions = self.batch, action_ids(actions, self._size)
        masks, before = batch.action_masks(), batch.scores()[:, self.seat]
        known = actions.clip(0, self.game.num_actions - 1)
        illegal = ((known != actions) | (masks[np.arange(len(batch)), known] == 0)) & ~idle
        if illegal.any() and not self._strict:
            warnings.warn("an illegal action lost its game; use action_masks()", stacklevel=3)
        replaced = idle if self._strict else idle | illegal
        done, _, shares = batch.step(np.where(replaced, masks.argmax(1), actions))
        scores, shares = batch.scores()[:, self.seat], shares[:, self.seat] * ~illegal
        # Losing all points held makes an illegal action no way out of a bad game.
        scores = np.where(illegal, np.minimum(before, 0), scores)
        rewards = (scores - before if self._dense else shares) * ~idle
        ending = {"score": scores, "win_share": shares, "illegal": illegal}
        return rewards.astype(np.float64), (done | illegal) & ~idle, ending


class Env(gymnasium.Env[Array, int]):
    """One game at a time. The options are those of :class:`VectorEnv`."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(self, game: Game | str, render_mode: str | None = None, **options: Any) -> None:
        self._learner = _Learner(1, game, **options)
        self.game = self._learner.game
        self.render_mode = one_of(render_mode, "render_mode", [None, *RENDER_MODES])
        self.observation_space = self._learner.observation_space
        self.action_space = self._learner.action_space

    def action_masks(self) -> Array:
        """1 for each legal action."""
        return np.asarray(self._learner.batch.action_masks()[0])

    def _observe(self) -> tuple[Array, dict[str, Any]]:
        observations, info = self._learner.observe()
        if self.render_mode == "human":
            self.render()
        return observations[0], {"action_mask": info["action_mask"][0]}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        self._learner.reset(seed)
        return self._observe()

    def step(self, action: int) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        rewards, ended, ending = self._learner.step([action], np.zeros(1, bool))
        observation, info = self._observe()
        if ended[0]:
            info |= {key: values[0].item() for key, values in ending.items()}
        return observation, float(rewards[0]), bool(ended[0]), False, info

    def render(self) -> Any:
        return rendered(self._learner.batch.state(0), self._learner.seat, self.render_mode)


class VectorEnv(gymnasium.vector.VectorEnv[Array, Array, Array]):
    """Many games, stepped in Rust. A finished one is reset by the next step.

    The options are ``players``, ``pack``, ``changes``, the learner's ``seat``, its ``opponents``
    (``"greedy"``), ``threads``, and:

    - ``reward``: ``"win"``, the share of the win at the end, or ``"score"``, the points gained.
    - ``illegal``: such an action loses the game (``"lose"``), or is an error (``"raise"``).
    """

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(self, game: Game | str, num_envs: int = 1, **options: Any) -> None:
        self.num_envs = check_int(num_envs, "num_envs", 1)
        self._learner = _Learner(self.num_envs, game, **options)
        self.game, self._ended = self._learner.game, np.zeros(self.num_envs, bool)
        self.single_observation_space = self._learner.observation_space
        self.single_action_space = self._learner.action_space
        self.observation_space = utils.batch_space(self.single_observation_space, self.num_envs)
        self.action_space = utils.batch_space(self.single_action_space, self.num_envs)

    def action_masks(self) -> Array:
        """As (games, actions), with 1 for each legal action."""
        return self._learner.batch.action_masks()

    def _observe(self) -> tuple[Array, dict[str, Any]]:
        observations, info = self._learner.observe()
        return observations, info | {"_action_mask": np.ones(self.num_envs, bool)}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        self._learner.reset(seed)
        self._ended = np.zeros(self.num_envs, bool)
        return self._observe()

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        rewards, ended, ending = self._learner.step(actions, self._ended)
        if self._ended.any():
            self._learner.reset(None, self._ended)
        self._ended, (observations, info) = ended.copy(), self._observe()
        for key, values in ending.items() if ended.any() else ():
            info |= {key: values * ended, f"_{key}": ended.copy()}
        return observations, rewards, ended, np.zeros(self.num_envs, bool), info


for _game in games():
    gymnasium.register(
        f"meeplesim/{_game.title().replace('-', '')}-v0",
        entry_point=f"{__name__}:Env",
        vector_entry_point=f"{__name__}:VectorEnv",
        kwargs={"game": _game},
    )
