"""One game in a browser: what of the protocol a person may use, and the agents' replies."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from meeplesim._base.checks import short_repr
from meeplesim._core import IllegalActionError, InputError
from meeplesim._protocol import wire
from meeplesim._protocol.methods import Connection
from meeplesim._protocol.open_games import check_steps
from meeplesim._protocol.schema import ErrorCode
from meeplesim._protocol.server import failure, reply_to
from meeplesim._sim.state import DEFAULT_HINTER
from meeplesim._tools.local_game import LocalGame, TurnedUpError
from meeplesim._tools.saving import SavedGame, adapted_if_edited

# Each method with the parameters that it may have. Any other could show hidden things, as `save`
# does, or keep the game busy, as a hint by a long search would.
ALLOWED = {
    "status": {"id"},
    "undo": {"id", "steps", "anyway"},
    "steps": {"id", "seat", "words"},
    "picture": {"id", "seat", "format", "narrow", "columns"},
    "turns": {"id", "seat"},
    "hint": {"id", "seat"},
    "apply": {"id", "seat", "step", "steps"},
}


class WebGame:
    def __init__(self, local_game: LocalGame, saved: SavedGame) -> None:
        self.local_game = local_game
        self._saved = saved
        self._connection = Connection()
        self.game_id = self._connection.games.add(local_game.state)
        self._let_the_agents_play()

    def reply_to(self, request: Any) -> bytes:
        """The agents have replied, and the game is saved, before a person's step is answered."""
        request_id = request.get("id") if isinstance(request, dict) else None
        # Only such an id is safe to write back.
        request_id = request_id if type(request_id) is int else None
        try:
            method = self._checked_method(request)
            if method == "undo":
                check_steps(self.local_game.state, request["params"].get("steps"))
                self.local_game.undo(anyway=request["params"].get("anyway") is True)
                request = request | {"method": "status", "params": self._game}
            if method == "hint":
                hinter = adapted_if_edited(DEFAULT_HINTER, self.local_game.state.game)
                request = request | {"params": request["params"] | {"agent": hinter}}
            reply = reply_to(self._connection, request)
            if method not in ("apply", "undo"):
                return reply
            self._let_the_agents_play()
            self._save()
        except TurnedUpError as error:
            # The page asks the person again if an undo fails with this code.
            return wire.encode(failure(request_id, ErrorCode.ILLEGAL_STEP, str(error)))
        except (InputError, IllegalActionError) as error:
            return wire.encode(failure(request_id, ErrorCode.BAD_PARAMS, str(error)))
        if "error" in wire.decode(reply):
            return reply
        return reply_to(self._connection, request | {"method": "status", "params": self._game})

    @property
    def _game(self) -> dict[str, int]:
        return {"id": self.game_id}

    def _checked_method(self, request: Any) -> str:
        is_whole = isinstance(request, dict) and request.get("jsonrpc") == wire.JSON_RPC
        if not is_whole or type(request.get("id")) is not int:
            raise InputError("send one request at a time, with a whole number as its id")
        method, params = request.get("method"), request.get("params")
        if not isinstance(method, str) or method not in ALLOWED:
            raise InputError(f"a player may call {', '.join(ALLOWED)}; not {short_repr(method)}")
        if not isinstance(params, dict) or not params.keys() <= ALLOWED[method]:
            raise InputError(f"{method} takes only {', '.join(sorted(ALLOWED[method]))} here")
        if type(params.get("id")) is not int or params["id"] != self.game_id:
            raise InputError(f"the game's id is {self.game_id}")
        if "seat" in ALLOWED[method] and params.get("seat") != self.local_game.viewer:
            raise InputError(f"this page speaks for seat {self.local_game.viewer} only")
        return method

    def _let_the_agents_play(self) -> None:
        self.local_game.play_until_a_person_chooses(lambda _action: None)

    def _save(self) -> None:
        was_written = self._saved.is_written
        try:
            self._saved.keep_up()
        except InputError as error:
            raise InputError(f"The step is played, but not saved: {error}") from None
        if self._saved.is_written and not was_written:
            # Nobody may be reading the terminal any more, which must not stop the game.
            with suppress(OSError):
                print(f"The game is saved in {self._saved.path} after each step.", flush=True)
