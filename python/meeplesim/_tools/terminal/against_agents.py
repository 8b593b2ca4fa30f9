"""The terminal's mode for a game that is played here, by people and agents."""

from __future__ import annotations

from meeplesim._api.shells import rules_of
from meeplesim._api.state import State
from meeplesim._sim import show
from meeplesim._tools.company import Company
from meeplesim._tools.saving import SavedGame
from meeplesim._tools.terminal.commands import Terminal


class AgainstAgents(Terminal):
    def __init__(self, company: Company, saved: SavedGame) -> None:
        self._company = company
        self._state = company.state
        super().__init__(company.state, saved)

    def own_move(self) -> State:
        return self._state

    def next_prompt(self) -> str | None:
        self._company.play_until_a_person_chooses(self._print_step)
        return self.prompt_for_step(self._state, self._company.viewer)

    def _print_step(self, action: int) -> None:
        state = self._state
        print(show.step_as_seen(rules_of(state.game), state, action, self._company.viewer))

    def undo(self) -> None:
        self._company.undo()
