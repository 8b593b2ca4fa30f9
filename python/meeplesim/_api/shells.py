"""The ways into and out of ``Game`` and ``State``, for the modules that those two import.

A state gives results, and results give states. A game gives a table, and a saved table gives its
game. So these functions are declared here, below all of them, and each class registers its own.
The bodies here run only for an argument of the wrong type.
"""

from __future__ import annotations

from functools import singledispatch
from typing import TYPE_CHECKING

from meeplesim._base.checks import short_repr
from meeplesim._core import InputError
from meeplesim._model.rules import Rules

if TYPE_CHECKING:
    from meeplesim._api.game import Game
    from meeplesim._api.state import State


@singledispatch
def rules_of(game: object) -> Rules:
    """What is inside a game. Its body is ``_rules_of`` in ``game.py``."""
    raise InputError(f"expected a game from load(), not {short_repr(game)}")


@singledispatch
def as_game(rules: object) -> Game:
    """The public game around some ``Rules``. Its body is ``_as_game`` in ``game.py``."""
    raise TypeError(f"expected Rules, not {short_repr(rules)}")


@singledispatch
def as_state(handle: object, game: Game) -> State:
    """A public state of this game, copied from a handle. ``state.py`` registers ``State`` here."""
    raise TypeError(f"expected a handle, not {short_repr(handle)}")
