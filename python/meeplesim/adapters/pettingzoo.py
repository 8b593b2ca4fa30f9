"""A PettingZoo environment, in which you play every seat in turn. It needs the extra ``rl``."""

from __future__ import annotations

from typing import Any

from meeplesim._base.checks import seed_or_new
from meeplesim._base.libraries import naming_missing_libraries
from meeplesim._sim.game import Game
from meeplesim.adapters._shared import (
    RENDER_MODES,
    VERSION,
    check_render_mode,
    check_reward,
    check_version,
    game_from,
    rendered,
    start_at,
)
from meeplesim.adapters._spaces import flat_space, mask_space, tensor_spaces

with naming_missing_libraries():
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.env_logger import EnvLogger

__all__ = ["Env", "env"]


def env(
    game: Game | str,
    players: int | None = None,
    *,
    reward: str = "win",
    render_mode: str | None = None,
    version: int = VERSION,
    tensors: bool = False,
    **options: Any,
) -> Env:
    """Make a PettingZoo environment, and return it as an ``Env``.

    - ``game`` is a game's id, or a game from ``load()``.
    - ``players``, and the options ``pack`` and ``changes``, go with a game's id, as in ``load()``.
    - ``reward``, ``render_mode``, ``version`` and ``tensors`` are those of ``Env``.

    A pack or a change that is not valid raises PackError, and any other bad argument InputError.

    >>> from meeplesim.adapters import pettingzoo
    >>> env = pettingzoo.env("carpe-diem", players=3)
    >>> env.reset(seed=1)
    >>> for name in env.agent_iter():
    ...     observation, reward, terminated, _, info = env.last()
    ...     env.step(None if terminated else observation["action_mask"].argmax())
    >>> env.game_state.is_terminal
    True
    """
    loaded = game_from(game, players=players, **options)
    return Env(loaded, reward, render_mode, version, tensors=tensors)


class Env(AECEnv):  # type: ignore[misc]
    """A game in PettingZoo's turn-based (AEC) form. Call ``reset()`` before you play.

    PettingZoo calls each seat an *agent*. A turn is several steps, so one often moves again.

    - ``game`` comes from ``load()``.
    - ``reward`` is what each seat is paid at the end: ``"win"`` for its share of the win, or
      ``"score"`` for its final score. Nothing is paid before.
    - ``render_mode`` is None, ``"ansi"``, ``"human"`` or ``"rgb_array"``. See ``render()``.
    - ``version`` is 1, which is the only one.
    - ``tensors`` makes ``observation`` the dict of ``state.tensors()``.

    Any other value raises InputError.
    """

    def __init__(
        self,
        game: Game,
        reward: str = "win",
        render_mode: str | None = None,
        version: int = VERSION,
        *,
        tensors: bool = False,
    ) -> None:
        super().__init__()
        check_version(version)
        self.metadata = {
            "name": f"{game.id.replace('-', '_')}_v{VERSION}",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        """The environment's name and the modes of ``render()``, as PettingZoo asks for them."""
        self.game = game
        """The game that is played. It has the names of the actions and of the observed entries."""
        self.render_mode = check_render_mode(render_mode)
        """The mode that was given."""
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        """The name of each seat, in order: ``player_0``, ``player_1`` and so on."""
        self.action_spaces: dict[str, Any] = {
            agent: spaces.Discrete(game.num_actions) for agent in self.possible_agents
        }
        """Each seat's ``action_space()``, by its name."""
        self.observation_spaces = {
            agent: _observation_space(game, tensors=tensors) for agent in self.possible_agents
        }
        """Each seat's ``observation_space()``, by its name."""
        self._sees_tensors = bool(tensors)
        self._reward = check_reward(reward)
        self._seed = seed_or_new(None)
        self._next_deal = 0
        self.game_state = game.new_state(self._seed)
        """The ``State`` of the game under way. It knows hidden things, so show it to no learner."""

    def observation_space(self, agent: str) -> Any:
        """The space of what ``observe()`` returns for the seat named ``agent``."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        """A ``Discrete`` space of ``game.num_actions``, for the seat named ``agent``."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a game.

        A ``seed`` starts its deal 0, and each later call without one starts its next deal.
        ``options`` may name another ``deal`` of the seed, or a ``position``, which is a state or
        its dict.
        """
        options = options or {}
        if seed is not None:
            self._seed = seed_or_new(seed)
            self._next_deal = 0
        if "position" in options:
            self.game_state = start_at(self.game, options["position"])
        else:
            self.game_state = self.game.new_state(self._seed, options.get("deal", self._next_deal))
        self._next_deal += 1
        # PettingZoo's own methods read all of these.
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self.game_state._mover_or_first]

    def observe(self, agent: str) -> dict[str, Any]:
        """What the seat named ``agent`` knows, as a dict with two keys.

        - ``observation`` has an entry for each of ``game.observation_names``, or the tensors.
        - ``action_mask`` has 1 for each legal action. It is all 0 unless this seat is to move.
        """
        seat = self.possible_agents.index(agent)
        mask = self.game_state.action_mask()
        if seat != self.game_state.current_player:
            mask.fill(0)
        read = self.game_state.tensors if self._sees_tensors else self.game_state.observation
        return {"observation": read(seat), "action_mask": mask}

    def step(self, action: Any) -> None:
        """Play the step with the id ``action``, for the seat that is to move.

        An illegal action raises IllegalActionError, and changes nothing. Once the game is over,
        each seat's info has its ``score`` and ``win_share``, and each seat steps once with None.
        """
        state = self.game_state
        if not self.agents:
            EnvLogger.warn_step_after_terminated_truncated()
            return
        if state.is_terminal:
            self._was_dead_step(action)
            return
        state.apply(action)
        if state.current_player is None:
            self._pay_and_terminate()
        else:
            self.agent_selection = self.possible_agents[state.current_player]
        if self.render_mode == "human":
            self.render()

    def _pay_and_terminate(self) -> None:
        scores = self.game_state.scores()
        win_shares = self.game_state.win_shares()
        for agent, score, win_share in zip(self.agents, scores, win_shares, strict=True):
            self.rewards[agent] = win_share if self._reward == "win" else float(score)
            self.terminations[agent] = True
            self.infos[agent] = {"score": score, "win_share": win_share}
        self._accumulate_rewards()

    def render(self) -> Any:
        """Show what the seat to move knows.

        The mode ``"ansi"`` returns text, and ``"rgb_array"`` a picture. ``"human"`` prints the
        text, as it does after each step.
        """
        return rendered(self.game_state, seat=None, mode=self.render_mode)

    def close(self) -> None:
        """Do nothing, since the environment holds nothing to release."""


def _observation_space(game: Game, *, tensors: bool) -> spaces.Dict:
    observation = spaces.Dict(tensor_spaces(game)) if tensors else flat_space(game)
    return spaces.Dict(observation=observation, action_mask=mask_space(game))
