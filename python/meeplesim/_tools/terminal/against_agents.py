"""The terminal's mode for a game that is played here, by people and agents."""

from __future__ import annotations

from collections.abc import Sequence

from meeplesim._api.agents import AgentLike, agent
from meeplesim._api.shells import rules_of
from meeplesim._api.state import State
from meeplesim._base.files import PathLike
from meeplesim._core import InputError
from meeplesim._sim import show
from meeplesim._tools.terminal.commands import Terminal


class AgainstAgents(Terminal):
    """It prompts only when a person has a choice, and plays all other steps by itself."""

    def __init__(
        self, state: State, agents: Sequence[AgentLike | None], seed: int, path: PathLike | None
    ) -> None:
        self._state = state
        self._seed = seed
        # A seat with None is a person's.
        self._agents = [None if each is None else agent(each) for each in agents]
        # Everything is shown as this seat sees it. It is the person who was last asked.
        self._viewer = self._agents.index(None)
        super().__init__(state, path)

    def entries(self) -> list[int]:
        return self._state.history

    def write(self, path: PathLike) -> None:
        self._state.record().save(path)

    def own_move(self) -> State:
        return self._state

    def next_prompt(self) -> str | None:
        self._play_until_a_person_chooses()
        if self._state.current_player is not None:
            self._viewer = self._state.current_player
        return self.prompt_for_step(self._state, self._viewer)

    def _play_until_a_person_chooses(self) -> None:
        state = self._state
        while state.current_player is not None and not self._is_a_persons_choice(state):
            mover = self._agents[state.current_player]
            action = state.legal_actions()[0] if mover is None else mover.choose(state, self._seed)
            print(show.step_as_seen(rules_of(state.game), state, action, self._viewer))
            state.apply(action)

    def _is_a_persons_choice(self, state: State) -> bool:
        seat = state.current_player
        is_a_persons_move = seat is not None and self._agents[seat] is None
        return is_a_persons_move and len(state.legal_actions()) > 1

    def undo(self) -> None:
        for _ in range(self._steps_since_last_choice()):
            self._state.undo()

    def _steps_since_last_choice(self) -> int:
        """This counts on a copy, so that the game stays as it is if no person has chosen yet."""
        earlier = self._state.clone()
        for steps in range(1, len(earlier.history) + 1):
            earlier.undo()
            if self._is_a_persons_choice(earlier):
                return steps
        raise InputError("you have made no choice to undo")
