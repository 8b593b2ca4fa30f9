"""The prompt, and the commands that both modes share."""

from __future__ import annotations

import math
import textwrap
from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from meeplesim import _core
from meeplesim._base.checks import short_repr
from meeplesim._base.text import ordinal, table
from meeplesim._core import Error, IllegalActionError, InputError
from meeplesim._render.replay import step_text
from meeplesim._sim import show
from meeplesim._sim.state import DEFAULT_HINTER, UNSEEN, State
from meeplesim._sim.table import Table
from meeplesim._tools.saving import SavedGame, adapted_if_edited

HELP = "Enter a step's number or name, or: hint, analyse, board, undo, save [FILE], quit, help."
LINE_WIDTH = 100
# A longer list of steps is set in several columns.
MAX_STEPS_IN_ONE_COLUMN = 12
MAX_STEPS_ANALYSED = 12
# A longer number is refused unread, since Python will not convert one with thousands of digits.
MAX_DIGITS = 9


class Line(NamedTuple):
    """What was typed at the prompt."""

    text: str
    command: str
    """Its first word, in lower case."""
    argument: str
    """All that follows the first word."""

    @classmethod
    def of(cls, typed: str) -> Line:
        text = typed.strip()
        command, _, argument = text.partition(" ")
        return cls(text, command.lower(), argument.strip())


class Terminal(ABC):
    """A game at the prompt. Each mode is a subclass, and fills in the abstract methods."""

    help_text = HELP

    def __init__(self, played: State | Table, saved: SavedGame) -> None:
        self._played = played
        self._saved = saved
        self.is_on_screen = False
        """Whether what is due has been shown since it last changed."""

    @abstractmethod
    def next_prompt(self) -> str | None:
        """Show what is due, and return the prompt for it. Once the game is over, that is None."""

    @abstractmethod
    def own_move(self) -> State:
        """The state to give advice on. It raises InputError unless it is the person's move."""

    @abstractmethod
    def undo(self, *, anyway: bool) -> None:
        """Take back the person's last choice. ``anyway`` means: even if it has shown something."""

    def run(self) -> None:
        """Read and obey lines until the game or the input ends. The game is saved after each."""
        print(self.help_text)
        try:
            while (prompt := self.next_prompt()) is not None:
                self._keep_saved()
                line = Line.of(input(prompt))
                if line.command in ("quit", "exit"):
                    break
                try:
                    self.obey(line)
                except Error as error:
                    print(textwrap.fill(str(error), LINE_WIDTH))
                self._keep_saved()
        except (EOFError, KeyboardInterrupt):
            # The cursor still stands after the prompt.
            print()
        finally:
            self._saved.keep_up()
        if self._saved.is_written:
            print(f"Saved {self._saved.path}")

    def _keep_saved(self) -> None:
        """The game can go on while the disk is full, and `save FILE` may find room elsewhere."""
        try:
            self._saved.keep_up()
        except InputError as error:
            print(f"The game is not saved: {error}")

    def obey(self, line: Line) -> None:
        """Carry out a command. Any other line is entered into the game."""
        match line.command:
            case "help" | "?" | "":
                print(self.help_text)
            case "hint":
                state = self.own_move()
                steps = state.hint(adapted_if_edited(DEFAULT_HINTER, state.game))
                print(f"Try: {', '.join(steps)}")
            case "analyse" | "analyze":
                _print_analysis(self.own_move())
            case "save":
                self._save(line.argument)
            case "board":
                self.is_on_screen = False
            case "undo":
                self.undo(anyway=line.argument.lower() == "anyway")
                self.is_on_screen = False
            case _:
                self.enter(line.text)
                self.is_on_screen = False

    def enter(self, text: str) -> None:
        """Play a step, by its name or by its number in the list on the screen."""
        name = self._name_of_step_number(text) if text.isdecimal() else text
        try:
            self._played.apply(name)
        except IllegalActionError:
            legal = self._legal_names()
            # In these cases, the error already says why the step cannot be played.
            if legal == [UNSEEN] or self._is_a_step_of_the_game(name):
                raise
            near = _core.nearest(name, legal, 1)
            hint = f"did you mean `{near[0]}`?" if near else "`board` lists them"
            raise InputError(f"{short_repr(name)} is no step here; {hint}") from None

    def _legal_names(self) -> list[str]:
        return [step["name"] for step in self._played.legal_steps()]

    def _name_of_step_number(self, digits: str) -> str:
        names = self._legal_names()
        if len(digits) > MAX_DIGITS or not 1 <= int(digits) <= len(names):
            raise InputError(f"the steps are numbered 1 to {len(names)}")
        return names[int(digits) - 1]

    def _is_a_step_of_the_game(self, name: str) -> bool:
        try:
            self._played.game.action_id(name)
        except IllegalActionError:
            return False
        return True

    def prompt_for_step(self, state: State, viewer: int) -> str | None:
        """Show the position with its steps, and return the prompt. Or show how the game ended."""
        if state.current_player is None:
            print(f"\n{state.text(viewer)}\n")
            print(show.outcome_text(state))
            return None
        if not self.is_on_screen:
            print(f"\n{state.text(viewer)}\n")
            _print_numbered(self._played.legal_steps())
            self.is_on_screen = True
        return f"{ordinal(state.current_player)} seat> "

    def _save(self, name: str) -> None:
        if name:
            self._saved.move_to(name)
        self._saved.save()
        print(f"Saved {self._saved.path}")


def _print_numbered(steps: list[dict[str, Any]]) -> None:
    """List the steps from 1, down each column in turn."""
    cells = [f"{number:3} {step_text(step)}" for number, step in enumerate(steps, 1)]
    width = max(map(len, cells)) + 1
    columns = 1 if len(cells) <= MAX_STEPS_IN_ONE_COLUMN else max(1, LINE_WIDTH // width)
    rows = math.ceil(len(cells) / columns)
    for row in range(rows):
        print("".join(cell.ljust(width) for cell in cells[row::rows]).rstrip())


def _print_analysis(state: State) -> None:
    rows = []
    for step in state.analyse(agent=adapted_if_edited("greedy", state.game))[:MAX_STEPS_ANALYSED]:
        lead = "-" if step["lead"] is None else f"{step['lead']:+.1f}"
        rows.append([step_text(step), f"{step['score']:.1f}", lead])
    print(table(["Step", "Expected score", "Lead"], rows))
