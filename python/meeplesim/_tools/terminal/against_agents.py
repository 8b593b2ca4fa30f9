"""The terminal's mode for a game that is played here, by people and agents."""

from __future__ import annotations

from meeplesim._api.shells import rules_of
from meeplesim._api.state import State
from meeplesim._base.files import PathLike
from meeplesim._sim import show
from meeplesim._tools.company import Company
from meeplesim._tools.terminal.commands import Terminal


class AgainstAgents(Terminal):
    def __init__(self, company: Company, path: PathLike | None) -> None:
        self._company = company
        self._state = company.state
        super().__init__(company.state, path)

    def entries(self) -> list[int]:
        return self._state.history

    def write(self, path: PathLike) -> None:
        self._state.record().save(path)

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
