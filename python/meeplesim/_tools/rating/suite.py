"""The suite: a ladder and some puzzles for each game and number of players.

``benches/rating_suite.py`` writes its two files. Whatever changes them, or how a rung plays, makes
a new ``VERSION``, since ratings of two versions cannot be compared.
"""

from __future__ import annotations

import json
from importlib.resources import files
from typing import Any, NamedTuple

from meeplesim._sim.game import Game
from meeplesim._sim.state import State

VERSION = 1
# The puzzles come from deals of this seed.
PUZZLE_SEED = 2027


class Rung(NamedTuple):
    agent: str
    rating: int


class Puzzle(NamedTuple):
    """The game's last turn. It turns nothing up, and changes no score but its player's."""

    deal: int
    actions: str
    """The ids of the steps that lead to it, with spaces between."""
    best: int
    """The highest final score that its player can reach."""
    worst: int

    def state(self, game: Game) -> State:
        state = game.new_state(PUZZLE_SEED, self.deal)
        for action in self.actions.split():
            state.apply(int(action))
        return state


def key_of(game: Game) -> str:
    return f"{game.id} {game.players}"


def ladder_of(game: Game) -> list[Rung]:
    return [Rung(*pair) for pair in _read("ladders.json")[key_of(game)].items()]


def puzzles_of(game: Game) -> list[Puzzle]:
    return [Puzzle(*fields) for fields in _read("puzzles.json")[key_of(game)]]


def _read(name: str) -> Any:
    return json.loads(files(__package__).joinpath(name).read_text("utf-8"))
