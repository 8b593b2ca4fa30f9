"""The games that one client has open, and what each seat may ask of them."""

from __future__ import annotations

import itertools
from dataclasses import asdict
from typing import Any, NotRequired, TypedDict

from meeplesim._api.state import State
from meeplesim._api.table import Table, follower_of
from meeplesim._base.checks import check_int, short_repr
from meeplesim._core import IllegalActionError, InputError

MAX_OPEN_GAMES = 100_000


class Status(TypedDict):
    """Where an open game stands. ``schema.STATUS`` publishes this shape."""

    id: int
    current_player: int | None
    over: bool
    scores: NotRequired[list[int]]
    win_shares: NotRequired[list[float]]
    question: NotRequired[dict[str, Any]]


class OpenGames:
    """Games by their ids. Each is a ``State`` that is played here, or a followed ``Table``.

    Every method that takes an id raises InputError if no such game is open.
    """

    def __init__(self) -> None:
        self._games: dict[int, State | Table] = {}
        # No id is used twice, so a stale one can never reach another game.
        self._ids = itertools.count(1)

    def add(self, opened: State | Table) -> int:
        """Keep a game, and return its id."""
        if len(self._games) >= MAX_OPEN_GAMES:
            raise InputError(f"{MAX_OPEN_GAMES:,} games are open; close some")
        game_id = next(self._ids)
        self._games[game_id] = opened
        return game_id

    def close(self, game_id: int) -> None:
        if self._games.pop(game_id, None) is None:
            raise _not_open(game_id)

    def close_all(self) -> None:
        self._games.clear()

    def get(self, game_id: int) -> State | Table:
        try:
            return self._games[game_id]
        except KeyError:
            raise _not_open(game_id) from None

    def table(self, game_id: int) -> Table:
        """A game that must be a followed one."""
        opened = self.get(game_id)
        if not isinstance(opened, Table):
            raise InputError(f"game {game_id} is played here, and follows no table")
        return opened

    def seen_by(self, game_id: int, seat: int) -> State:
        """The state from which to show a seat what it knows. A table knows only its own seat."""
        opened = self.get(game_id)
        check_seat(opened, seat)
        if not isinstance(opened, Table):
            return opened
        if seat != opened.seat:
            raise InputError(f"only the sight of seat {opened.seat} is known")
        return opened.state

    def seen_by_mover(self, game_id: int, seat: int) -> State:
        """As ``seen_by``, for a seat that must be the one to move."""
        state = self.seen_by(game_id, seat)
        check_turn(self.get(game_id), seat)
        return state

    def status(self, game_id: int) -> Status:
        opened = self.get(game_id)
        if isinstance(opened, Table) and (question := opened.question) is not None:
            return {
                "id": game_id,
                "current_player": None,
                "over": False,
                "question": asdict(question),
            }
        state = opened.state if isinstance(opened, Table) else opened
        mover = state.current_player
        status: Status = {"id": game_id, "current_player": mover, "over": mover is None}
        if mover is None:
            status["scores"] = state.scores()
            status["win_shares"] = state.win_shares()
        return status


def check_seat(opened: State | Table, seat: int) -> None:
    check_int(seat, "seat", 0, opened.game.players - 1)


def check_turn(opened: State | Table, seat: int) -> None:
    """Refuse a seat that is not to move. While a table has a question open, no seat is."""
    state = follower_of(opened).answered_state() if isinstance(opened, Table) else opened
    mover = state.current_player
    if mover == seat:
        return
    check_seat(opened, seat)
    cause = "the game is over" if mover is None else f"seat {mover} is"
    raise IllegalActionError(f"seat {short_repr(seat)} is not to move: {cause}")


def _not_open(game_id: int) -> InputError:
    return InputError(f"there is no open game {short_repr(game_id)}")
