"""A PettingZoo AEC environment: ``env("carpe-diem", players=3)``."""

from __future__ import annotations

from typing import Any

import numpy as np

from meeplesim._api.game import Game
from meeplesim._base.checks import seed_or_new
from meeplesim.adapters._shared import BOUND, RENDER_MODES, game_from, needing, one_of, rendered

with needing("rl"):
    from gymnasium import spaces
    from pettingzoo import AECEnv

__all__ = ["Env", "env"]


class Env(AECEnv):  # type: ignore[misc]
    """Agents are ``player_0`` and so on. An observation has ``observation`` and ``action_mask``.

    The reward comes at the end: the share of the win or, with ``reward="score"``, the score. An
    illegal action raises IllegalActionError. ``reset(seed)`` deals game 0 of that seed, and each
    further ``reset()`` the next.
    """

    def __init__(self, game: Game, reward: str = "win", render_mode: str | None = None) -> None:
        super().__init__()
        name = f"{game.id.replace('-', '_')}_v0"
        self.metadata = {"name": name, "render_modes": RENDER_MODES, "is_parallelizable": False}
        self.game, self.render_mode = (
            game,
            one_of(render_mode, "render_mode", [None, *RENDER_MODES]),
        )
        self._reward = one_of(reward, "reward", ["win", "score"])
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        entries, actions = len(game.observation_names), game.num_actions
        self.action_spaces: dict[str, Any] = {
            a: spaces.Discrete(actions) for a in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-BOUND, BOUND, (entries,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._seed, self._deal = seed_or_new(None), -1
        self.game_state = game.new_state(self._seed)
        """The whole state. It sees everything."""

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._seed, self._deal = (
            (self._seed, self._deal + 1) if seed is None else (seed_or_new(seed), 0)
        )
        self.game_state = self.game.new_state(self._seed, self._deal)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self.game_state.current_player or 0]

    def observe(self, agent: str) -> dict[str, Any]:
        seat, state = self.possible_agents.index(agent), self.game_state
        mask = state.action_mask() * np.int8(seat == state.current_player)
        return {"observation": state.observation(seat), "action_mask": mask}

    def step(self, action: Any) -> None:
        state = self.game_state
        if state.is_terminal:
            self._was_dead_step(action)
            return
        state.apply(action)
        if state.current_player is not None:
            self.agent_selection = self.possible_agents[state.current_player]
        else:
            for agent, score, share in zip(
                self.agents, state.scores(), state.win_shares(), strict=True
            ):
                self.rewards[agent] = share if self._reward == "win" else float(score)
                self.terminations[agent] = True
                self.infos[agent] = {"score": score, "win_share": share}
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        return rendered(self.game_state, None, self.render_mode)

    def close(self) -> None:
        """It holds nothing to release."""


def env(
    game: Game | str,
    players: int | None = None,
    *,
    reward: str = "win",
    render_mode: str | None = None,
    **options: Any,
) -> Env:
    """From a loaded game, or from its id with ``players``, ``pack`` and ``changes``."""
    return Env(game_from(game, players=players, **options), reward, render_mode)
