"""OpenSpiel games. Importing this registers each, as in ``meeplesim_carpe_diem(players=3)``.

A game opens with four chance nodes that choose the deal, so a state and its clones know the future.
A fair bot searches in ``resample_from_infostate``. Returns are win shares. The parameters are
``players`` and ``pack``, a file.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any, ClassVar

import numpy as np

import meeplesim as ms
from meeplesim import _core
from meeplesim._api.shells import rules_of
from meeplesim.adapters._shared import needing

with needing("openspiel"):
    import pyspiel

__all__ = ["Game", "State"]

CHANCE_NODES, OUTCOMES = 4, 256


@lru_cache(maxsize=16)
def _built_in(game: str, players: int | None) -> ms.Game:
    return ms.load(game, players)


def _game_type(game: ms.Game) -> Any:
    kinds, counts = pyspiel.GameType, rules_of(game).engine.player_counts
    return kinds(
        short_name=f"meeplesim_{game.id.replace('-', '_')}",
        long_name=f"{game.pack.name} (meeplesim)",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.CONSTANT_SUM if game.players > 1 else kinds.Utility.GENERAL_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=counts[-1],
        min_num_players=counts[0],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={"players": _built_in(game.id, None).players, "pack": ""},
    )


class Game(pyspiel.Game):  # type: ignore[misc]
    id: ClassVar[str]

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = params or {}
        players, pack = params.get("players"), params.get("pack")
        self._rules = ms.load(self.id, players, pack=pack) if pack else _built_in(self.id, players)
        info = pyspiel.GameInfo(
            num_distinct_actions=self._rules.num_actions,
            max_chance_outcomes=OUTCOMES,
            num_players=self._rules.players,
            min_utility=0.0,
            max_utility=1.0,
            utility_sum=1.0 if self._rules.players > 1 else None,
            max_game_length=self._rules.max_steps,
        )
        super().__init__(_game_type(self._rules), info, params)

    def new_initial_state(self) -> State:
        return State(self)

    def max_chance_nodes_in_history(self) -> int:
        return CHANCE_NODES

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _Observer:
        kind = iig_obs_type
        if kind and not (
            kind.public_info and kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        ):
            raise ms.InputError("the only observer is one player's view, public and private")
        return _Observer(self._rules)


class State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._rules = game._rules  # noqa: SLF001
        self._drawn: list[int] = []
        self.state: ms.State | None = None
        """Our own state, once the deal is chosen."""

    def current_player(self) -> Any:
        if self.state is None:
            return pyspiel.PlayerId.CHANCE
        seat = self.state.current_player
        return pyspiel.PlayerId.TERMINAL if seat is None else seat

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(outcome, 1 / OUTCOMES) for outcome in range(OUTCOMES)]

    def _legal_actions(self, player: int) -> list[int]:
        return [] if self.state is None else self.state.legal_actions()

    def _apply_action(self, action: int) -> None:
        if self.state is not None:
            self.state.apply(action)
        elif not 0 <= action < OUTCOMES:
            raise ms.IllegalActionError(f"a chance outcome is below {OUTCOMES}, not {action}")
        else:
            self._drawn.append(action)
            if len(self._drawn) == CHANCE_NODES:
                self.state = self._rules.new_state(0, int.from_bytes(self._drawn))

    def _action_to_string(self, player: int, action: int) -> str:
        chance = player == pyspiel.PlayerId.CHANCE
        return f"deal {action}" if chance else self._rules.action_name(action)

    def is_terminal(self) -> bool:
        return self.state is not None and self.state.is_terminal

    def returns(self) -> list[float]:
        if self.state is None or not self.state.is_terminal:
            return [0.0] * self._rules.players
        return self.state.win_shares()

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> State:
        """A state that the player cannot tell from this one, without a history."""
        world: State = self.get_game().new_initial_state()
        if self.state is not None:
            world.state = self.state.sample_world(player, int(sampler() * 2**53))
        return world

    def __str__(self) -> str:
        return f"dealing {self._drawn}" if self.state is None else _core.position(self.state)


class _Observer:
    """Both strings are the player's view: all that matters, but not how it came about."""

    def __init__(self, rules: ms.Game) -> None:
        self.tensor = np.zeros(len(rules.observation_names), np.float32)
        self.dict = {"observation": self.tensor}

    def set_from(self, state: State, player: int) -> None:
        self.tensor[:] = 0 if state.state is None else state.state.observation(player)

    def string_from(self, state: State, player: int) -> str:
        return "dealing" if state.state is None else _core.view(state.state, player)


for _id in ms.games():
    # OpenSpiel frees what it is given after Python has stopped, which only a class survives.
    _name = _id.title().replace("-", "")
    globals()[_name] = type(_name, (Game,), {"id": _id, "__module__": __name__})
    pyspiel.register_game(_game_type(_built_in(_id, None)), globals()[_name])
