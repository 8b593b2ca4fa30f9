"""Playing in a terminal: against agents, or beside a real table."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from typing import Any

from meeplesim import _core
from meeplesim._api.agents import AgentLike, agent
from meeplesim._api.shells import rules_of
from meeplesim._api.state import State
from meeplesim._api.table import Table, follower_of
from meeplesim._base.checks import seed_or_new, short_repr
from meeplesim._base.files import PathLike, as_path, unused_path
from meeplesim._base.text import counted, ordinal, table
from meeplesim._core import Error, IllegalActionError, InputError
from meeplesim._render.replay import step_text
from meeplesim._sim import show
from meeplesim._sim.follow import UNSEEN

HELP = "Enter a step's number or name, or: hint, analyse, board, undo, save [FILE], quit, help."
TABLE_HELP = (
    "Also: log, to list what you entered, and correct NUMBER TEXT, to mend a slip.\n"
    "When asked to tell, enter ids with spaces between; `meeplesim pack show GAME` draws them."
)
MOST_LISTED = 12


class _Terminal:
    """The commands that both ways of playing share."""

    help = HELP

    def __init__(self, game: State | Table, path: PathLike | None) -> None:
        self.game, self.path = game, path
        self.saved, self.shown = self.progress(), False

    def progress(self) -> object:
        return self.game.log if isinstance(self.game, Table) else self.game.history

    def prompt(self) -> str | None:
        """Shows what is due. None once the game is over."""
        raise NotImplementedError

    def own_move(self) -> State:
        raise NotImplementedError

    def undo(self) -> None:
        self.game.undo()

    def enter(self, line: str) -> None:
        if line.isdecimal():
            steps = self.game.legal_steps()
            if len(line) > 9 or not 1 <= int(line) <= len(steps):
                raise InputError(f"the steps are numbered 1 to {len(steps)}")
            line = steps[int(line) - 1]["name"]
        try:
            self.game.apply(line)
        except IllegalActionError:
            legal = [step["name"] for step in self.game.legal_steps()]
            if legal == [UNSEEN] or self.names_a_step(line):
                raise
            near = _core.nearest(line, legal, 1)
            hint = f"did you mean `{near[0]}`?" if near else "`board` lists them"
            raise InputError(f"{short_repr(line)} is no step here; {hint}") from None

    def names_a_step(self, line: str) -> bool:
        try:
            self.game.game.action_id(line)
        except IllegalActionError:
            return False
        return True

    def show(self, state: State, viewer: int, *, picture: bool = True) -> None:
        if self.shown:
            return
        print(f"\n{state.text(viewer)}\n" if picture else "")
        steps = [f"{n:3} {step_text(step)}" for n, step in enumerate(self.game.legal_steps(), 1)]
        width = max(map(len, steps)) + 1
        rows = -(-len(steps) // (max(1, 100 // width) if len(steps) > MOST_LISTED else 1))
        for row in range(rows):
            print("".join(step.ljust(width) for step in steps[row::rows]).rstrip())
        self.shown = True

    def save(self, name: str = "") -> None:
        if (
            name
            and as_path(name).exists()
            and (self.path is None or as_path(name) != as_path(self.path))
        ):
            raise InputError(f"{name} exists; choose another name")
        path = name or self.path or unused_path("game", ".json")
        (self.game if isinstance(self.game, Table) else self.game.record()).save(path)
        self.path, self.saved = path, self.progress()
        print(f"Saved {path}")

    def analyse(self) -> None:
        rows = self.own_move().analyse()[:MOST_LISTED]
        cells = [
            [
                step_text(row),
                f"{row['score']:.1f}",
                "-" if row["lead"] is None else f"{row['lead']:+.1f}",
            ]
            for row in rows
        ]
        print(table(["Step", "Expected score", "Lead"], cells))

    def obey(self, word: str, rest: str, line: str) -> None:
        if word == "hint":
            print(f"Try: {', '.join(self.own_move().hint())}")
        elif word in ("analyse", "analyze"):
            self.analyse()
        elif word == "save":
            self.save(rest)
        elif word in ("help", "?", ""):
            print(self.help)
        else:
            if word == "undo":
                self.undo()
            elif word != "board":
                self.enter(line)
            self.shown = False

    def run(self) -> None:
        print(self.help)
        try:
            while (prompt := self.prompt()) is not None:
                line = input(prompt).strip()
                word, _, rest = line.partition(" ")
                if word.lower() in ("quit", "exit"):
                    break
                try:
                    self.obey(word.lower(), rest.strip(), line)
                except Error as error:
                    print(textwrap.fill(str(error), 100))
        except (EOFError, KeyboardInterrupt):
            print()
        finally:
            if self.saved != self.progress():
                self.save()


class _Match(_Terminal):
    def __init__(
        self, state: State, agents: Sequence[AgentLike | None], seed: int, path: PathLike | None
    ) -> None:
        super().__init__(state, path)
        self.state, self.seed = state, seed
        self.agents = [None if each is None else agent(each) for each in agents]
        self.viewer = self.agents.index(None)

    def _is_a_choice(self, state: State) -> bool:
        seat = state.current_player
        return seat is not None and self.agents[seat] is None and len(state.legal_actions()) > 1

    def prompt(self) -> str | None:
        state = self.state
        while (seat := state.current_player) is not None and not self._is_a_choice(state):
            player = self.agents[seat]
            action = player.choose(state, self.seed) if player else state.legal_actions()[0]
            print(show.step_as_seen(rules_of(state.game), state, action, self.viewer))
            state.apply(action)
        if seat is None:
            print(
                f"\n{state.text(self.viewer)}\n\n{show.outcome_text(rules_of(state.game), state)}"
            )
            return None
        self.viewer = seat
        self.show(state, seat)
        return f"{ordinal(seat)} seat> "

    def own_move(self) -> State:
        return self.state

    def undo(self) -> None:
        earlier = self.state.clone()
        while earlier.history:
            earlier.undo()
            if self._is_a_choice(earlier):
                for _ in range(len(self.state.history) - len(earlier.history)):
                    self.state.undo()
                return
        raise InputError("you have made no choice to undo")


class _Following(_Terminal):
    help = f"{HELP}\n{TABLE_HELP}"

    def __init__(self, followed: Table, path: PathLike | None) -> None:
        super().__init__(followed, path)
        self.table = followed

    def prompt(self) -> str | None:
        if question := self.table.question:
            if not self.shown:
                print(textwrap.fill(f"Left: {' '.join(question.options)}", 100))
            self.shown = True
            return f"Tell {question.what} ({counted(question.count, 'id')})> "
        state = self.table.state
        if state.current_player is None:
            outcome = show.outcome_text(rules_of(state.game), state)
            print(f"\n{state.text(self.table.seat)}\n\n{outcome}")
            return None
        self.show(state, self.table.seat)
        return f"{ordinal(state.current_player)} seat> "

    def own_move(self) -> State:
        return State(follower_of(self.table).own_move(), self.table.game)

    def enter(self, line: str) -> None:
        (self.table.tell if self.table.question else super().enter)(line)

    def obey(self, word: str, rest: str, line: str) -> None:
        log = self.table.log
        if word == "log":
            for number, entry in enumerate(log, 1):
                print(f"{number:4} {entry if isinstance(entry, str) else '= ' + ' '.join(entry)}")
        elif word == "correct":
            which, _, text = rest.partition(" ")
            if which not in map(str, range(1, len(log) + 1)):
                raise InputError("give a number from the log, and then what it should have been")
            self.table.correct(int(which) - 1, text)
            self.shown = False
        else:
            super().obey(word, rest, line)


def play(
    game: State | Table,
    agents: Sequence[AgentLike | None] | None = None,
    seed: int | None = None,
    *,
    out: PathLike | None = None,
) -> None:
    """Play on from a state in the terminal, or follow a table there.

    ``agents`` has None for each seat that a person plays: the first, against ``greedy``, unless
    given. On leaving, the game is saved to ``out``, or else under a new name.
    """
    if isinstance(game, Table):
        return _Following(game, out).run()
    if not isinstance(game, State):
        raise InputError(f"play needs a State or a Table, not {short_repr(game)}")
    seats: Any = [None, *["greedy"] * (game.game.players - 1)] if agents is None else agents
    if not isinstance(seats, list | tuple) or len(seats) != game.game.players or None not in seats:
        raise InputError(
            f"name a player for each of {game.game.players} seats, and a person in one"
        )
    return _Match(game, seats, seed_or_new(seed), out).run()
