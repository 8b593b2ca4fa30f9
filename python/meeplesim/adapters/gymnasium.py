"""Gymnasium environments, in which one learner plays against agents or its own policies.

Importing this module registers an id for each game, such as ``meeplesim/CaveVsCave-v1``, for
``gymnasium.make`` and ``gymnasium.make_vec``. It needs the extra ``rl``.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from meeplesim._base.checks import check_int, short_repr
from meeplesim._base.libraries import naming_missing_libraries
from meeplesim._core import InputError
from meeplesim._sim.game import Game, games
from meeplesim.adapters._learner import Array, Learner, Mask
from meeplesim.adapters._shared import (
    RENDER_MODES,
    VERSION,
    check_choice,
    check_render_mode,
    class_name_of,
    rendered,
)
from meeplesim.adapters._spaces import flat_space, mask_space, tensor_spaces

with naming_missing_libraries():
    import gymnasium
    from gymnasium import spaces
    from gymnasium.vector import AutoresetMode
    from gymnasium.vector.utils import batch_space

__all__ = ["Env", "VectorEnv"]


class Env(gymnasium.Env[Any, int]):
    """One game at a time, in which you play one seat and opponents play the others.

    - ``game`` is a game's id, or a game from ``load()``.
    - ``render_mode`` is None, ``"ansi"``, ``"human"`` or ``"rgb_array"``. See ``render()``.

    It takes these options by keyword:

    - ``players``, ``pack`` and ``changes`` go with a game's id, as in ``load()``.
    - ``version`` is 1, which is the only one, as in the ids.
    - ``seat`` is the seat that you play, from 0, or ``"random"``. The default is the first.
    - ``opponents`` play every other seat. The default is ``"greedy"``. Give an agent, or a function
      as ``policy()`` takes it, which then sees tensors if you do. From a list of those, each seat
      draws one for each game.
    - ``tensors`` makes an observation a dict of the three ``batch.tensors()`` and ``action_mask``.
    - ``skip_forced`` plays a step for you whenever it is your only legal one.
    - ``reward`` is ``"win"`` by default, which pays your share of the win at the end. ``"score"``
      pays the victory points gained since your last step, which add up to your final score.
    - ``illegal`` is ``"lose"`` by default: an illegal action loses the game, with a warning. Its
      final score is the lowest that the pack allows. With ``"raise"``, it raises IllegalActionError
      instead.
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
        self._learner = Learner(1, game, **options)
        self.game = self._learner.game
        """The game that is played. It has the names of the actions and of the observed entries."""
        self.render_mode = check_render_mode(render_mode)
        """The mode that was given."""
        self.observation_space = _observation_space(self._learner)
        """A ``Box`` of float32, with an entry for each of ``game.observation_names``.

        With ``tensors`` it is a ``Dict``.
        """
        self.action_space: Any = spaces.Discrete(self.game.num_actions)
        """A ``Discrete`` space of ``game.num_actions``. Only a few are legal at any time."""

    def action_masks(self) -> Array:
        """An array with 1 for each action that is legal now, as sb3-contrib asks for it."""
        return np.asarray(self._learner.batch.action_masks()[0])

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Start a game, and let the opponents play up to your first step.

        A ``seed`` starts its deal 0, and each later call without one starts its next deal.
        If ``np_random`` is new or has been drawn from, the seed comes from there.
        ``options`` may name another ``deal`` of the seed, or a ``position``, which is a state or
        its dict.

        It returns the observation, and an info with the ``action_mask``. With a random seat, the
        info has your ``seat``. With a list of opponents, its ``opponents`` has each seat's place in
        that list, and -1 for yours.
        """
        super().reset(seed=seed)
        self._learner.reset(self._learner.seed_from(self.np_random, seed), options)
        return self._observe()

    def step(self, action: int) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Play the step with the id ``action``, and let the opponents play up to your next.

        It returns the observation, the reward, whether the game has ended, False (since no game is
        truncated), and an info with the ``action_mask``. At the end, the info also has your
        ``score`` and ``win_share``, and whether an ``illegal`` action has ended the game.
        After the end, a step does nothing and pays nothing.
        """
        outcome = self._learner.step([action])
        observation, info = self._observe()
        terminated = bool(self._learner.is_idle[0])
        if outcome.ended[0]:
            info |= {key: values[0].item() for key, values in outcome.final_info.items()}
        truncated = False
        return observation, float(outcome.rewards[0]), terminated, truncated, info

    def render(self) -> Any:
        """Show what your seat knows.

        The mode ``"ansi"`` returns text, and ``"rgb_array"`` a picture of 1280 by 832 pixels.
        ``"human"`` prints the text, as it does after each step.
        """
        return rendered(*self._learner.state(0), self.render_mode)

    def _observe(self) -> tuple[Any, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        drawn = {key: values[0] for key, values in self._learner.opponents.info().items()}
        observation = _row_of(self._learner.observations(), 0)
        return observation, {"action_mask": self.action_masks(), **drawn}


class VectorEnv(gymnasium.vector.VectorEnv[Any, Array, Array]):
    """Many games like those of ``Env``, which the engine steps together.

    - ``game`` is a game's id, or a game from ``load()``.
    - ``num_envs`` is the number of games at a time. Every array has a row for each.
    - ``autoreset_mode`` is one of Gymnasium's three. The default is ``NEXT_STEP``, as there.
    - ``max_episode_steps`` truncates a game after so many of your steps.

    The other options and the errors are those of ``Env``.

    >>> from meeplesim.adapters.gymnasium import VectorEnv
    >>> envs = VectorEnv("carpe-diem", 8, players=3, opponents="random")
    >>> observations, info = envs.reset(seed=1)
    >>> observations, rewards, terminated, _, info = envs.step(info["action_mask"].argmax(axis=1))
    >>> rewards.shape, bool(terminated.any())
    ((8,), False)
    """

    metadata = {**Env.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012
    """The modes of ``render()`` and of resetting, as Gymnasium asks for them."""

    def __init__(
        self,
        game: Game | str,
        num_envs: int = 1,
        *,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        **options: Any,
    ) -> None:
        self.num_envs = check_int(num_envs, "num_envs", 1)
        """The number of games at a time."""
        self._learner = Learner(self.num_envs, game, **options)
        self.render_mode = check_render_mode(render_mode)
        """The mode that was given."""
        self.autoreset_mode = _check_autoreset_mode(autoreset_mode)
        """When a finished row starts its next game."""
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        self._most_steps = _check_most_steps(max_episode_steps)
        self._steps = np.zeros(self.num_envs, np.int64)
        self.game = self._learner.game
        """The game that every row plays."""
        self.single_observation_space = _observation_space(self._learner)
        """The space of one row's observation, as in ``Env``."""
        self.single_action_space = spaces.Discrete(self.game.num_actions)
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
    ) -> tuple[Any, dict[str, Any]]:
        """Start a new game in every row, or in those of the option ``reset_mask``.

        With a ``seed``, game k of row i is that seed's deal ``i + k * num_envs``. Beside a mask, a
        seed holds for one game. The options ``deal`` and ``position`` are one for all rows, or a
        list with one for each. It returns what ``Env.reset()`` does, as arrays.
        """
        options = dict(options or {})
        which = self._check_mask(options.pop("reset_mask", None))
        super().reset(seed=seed)
        if which.any():
            self._learner.reset(self._learner.seed_from(self.np_random, seed), options, which)
        self._steps[which] = 0
        return self._observe()

    def step(self, actions: Array) -> tuple[Any, Array, Array, Array, dict[str, Any]]:
        """Play one of the ``actions`` in each row, and return what ``Env.step()`` does, as arrays.

        Beside each key of the info, such as ``score``, a mask such as ``_score`` marks the rows
        that it holds for. What becomes of a finished row depends on ``autoreset_mode``:

        - ``NEXT_STEP``: the next step ignores its action, and starts its next game.
        - ``SAME_STEP``: it starts its next game at once. The info has the end of the last one, in
          ``final_obs`` and ``final_info``.
        - ``DISABLED``: it ignores its actions, and gets no reward, until you reset it.
        """
        learner = self._learner
        was_idle = learner.is_idle.copy()
        outcome = learner.step(actions)
        self._steps += 1
        truncated = ~was_idle & (self._steps >= self._most_steps)
        learner.is_idle |= truncated

        final_info = _marked(outcome.final_info, outcome.ended) if outcome.ended.any() else {}
        if self.autoreset_mode == AutoresetMode.NEXT_STEP:
            self._start_next_games(was_idle)
        elif self.autoreset_mode == AutoresetMode.SAME_STEP and learner.is_idle.any():
            final_info = self._last_look(final_info)
            self._start_next_games(learner.is_idle.copy())
        observations, info = self._observe()
        return observations, outcome.rewards, outcome.ended, truncated, info | final_info

    def render(self) -> Any:
        """What ``Env.render()`` gives, as a tuple with an item for each row."""
        states = map(self._learner.state, range(self.num_envs))
        return tuple(rendered(state, seat, self.render_mode) for state, seat in states)

    def _check_mask(self, mask: Any) -> Mask:
        if mask is None:
            return np.ones(self.num_envs, np.bool_)
        which = np.array(mask)
        if which.dtype != np.bool_ or which.shape != (self.num_envs,):
            raise InputError(f"reset_mask must be {self.num_envs} booleans, not {short_repr(mask)}")
        return which

    def _start_next_games(self, which: Mask) -> None:
        if which.any():
            self._learner.reset(None, which=which)
            self._steps[which] = 0

    def _last_look(self, ends: dict[str, Array]) -> dict[str, Any]:
        """The ends of the games that are about to be replaced, in Gymnasium's own form."""
        is_over = self._learner.is_idle
        observations = self._learner.observations()
        final_obs = np.full(self.num_envs, None, object)
        for row in np.flatnonzero(is_over).tolist():
            final_obs[row] = _row_of(observations, row)
        final_info = _marked(self._plain_info(), is_over) | ends
        return {
            "final_obs": final_obs,
            "_final_obs": is_over.copy(),
            "final_info": final_info,
            "_final_info": is_over.copy(),
        }

    def _plain_info(self) -> dict[str, Array]:
        return {"action_mask": self.action_masks(), **self._learner.opponents.info()}

    def _observe(self) -> tuple[Any, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        everywhere = np.ones(self.num_envs, np.bool_)
        return self._learner.observations(), _marked(self._plain_info(), everywhere)


def _observation_space(learner: Learner) -> spaces.Space[Any]:
    game = learner.game
    if learner.sees_tensors:
        return spaces.Dict(tensor_spaces(game) | {"action_mask": mask_space(game)})
    return flat_space(game)


def _row_of(observations: Any, row: int) -> Any:
    if isinstance(observations, dict):
        return {key: values[row].copy() for key, values in observations.items()}
    return observations[row].copy()


def _marked(info: dict[str, Array], which: Mask) -> dict[str, Array]:
    """Each key with a mask of the rows that it holds for. The other rows are set to 0."""
    marked: dict[str, Array] = {}
    for key, values in info.items():
        values[~which] = 0
        marked |= {key: values, f"_{key}": which.copy()}
    return marked


def _check_autoreset_mode(mode: AutoresetMode | str) -> AutoresetMode:
    name = mode.value if isinstance(mode, AutoresetMode) else mode
    return AutoresetMode(check_choice(name, "autoreset_mode", [it.value for it in AutoresetMode]))


def _check_most_steps(steps: int | None) -> float:
    # Gymnasium writes -1 for no limit.
    return np.inf if steps is None or steps == -1 else check_int(steps, "max_episode_steps", 1)


def _register_games() -> None:
    for game_id in games():
        gymnasium.register(
            f"meeplesim/{class_name_of(game_id)}-v{VERSION}",
            entry_point=f"{__name__}:Env",
            vector_entry_point=f"{__name__}:VectorEnv",
            kwargs={"game": game_id},
        )


_register_games()
