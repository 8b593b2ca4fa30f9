"""``play()``: people play in a terminal or a browser."""

from __future__ import annotations

import sys
from collections.abc import Sequence

from meeplesim._base.checks import check_int, seed_or_new, short_repr
from meeplesim._base.files import PathLike
from meeplesim._core import InputError
from meeplesim._sim.agents import Agent, AgentLike, agent
from meeplesim._sim.game import Game
from meeplesim._sim.state import State
from meeplesim._sim.table import Table
from meeplesim._tools.local_game import LocalGame
from meeplesim._tools.saving import Players, SavedGame, adapted_if_edited, agents_in, holds
from meeplesim._tools.terminal.against_agents import AgainstAgents
from meeplesim._tools.terminal.following import Following

MAX_PORT = 65_535


def play(
    game: State | Table,
    agents: Sequence[AgentLike | None] | None = None,
    seed: int | None = None,
    *,
    out: PathLike | None = None,
    force: bool = False,
    web: bool = False,
    port: int | None = None,
) -> None:
    """Play a game in the terminal or a browser, or follow a real table, as ``meeplesim play`` does.

    In the terminal it shows the position, and reads steps and commands from standard input. Type
    ``help`` to list the commands. It returns when the game or the input ends, or at ``quit``.

    - ``game`` is a ``State`` to play on from, or a ``Table`` from ``game.follow()``. It is changed
      in place. A table has no use for ``agents`` and ``seed``.
    - ``agents`` has an agent for each seat, or None where a person plays. By default, you play the
      first seat against ``greedy``, unless ``out`` holds this game and names its agents. On an
      edited pack that is ``greedy:adapt``, and the hints come from adapted agents too.
    - ``seed`` decides the agents' random choices. Without one, a seed is drawn.
    - ``out`` is the file that the game is saved to after each entry. The default is a new file
      in the current folder, such as ``game.json``. A file that exists must hold this game so far.
    - ``force`` lets ``out`` replace another game.
    - ``web`` prints an address instead, at which a browser on this machine can play by clicking.
      Ctrl-C then returns.
    - ``port`` is that address's port. The default is any free one.

    It raises InputError if ``agents`` does not fit the seats or has no person in it, or if the game
    cannot be saved. A mistake at the prompt only prints a message.

    For example, ``ms.play(ms.load("cave-vs-cave").new_state(), ["search:200", None])`` puts you in
    the second seat.
    """
    if not isinstance(game, State | Table):
        raise InputError(f"play needs a State or a Table, not {short_repr(game)}")
    if port is not None and not web:
        raise InputError("a port is only for playing in a browser; add --web")
    if web and isinstance(game, Table):
        raise InputError("a real table is followed in the terminal, and not in a browser")
    if not web and (sys.stdin is None or sys.stdin.closed):
        raise InputError("playing in the terminal needs standard input, which is closed")
    if isinstance(game, Table):
        Following(game, SavedGame(game, out, force=force)).run()
        return
    if agents is None and out is not None and holds(out, game):
        agents = agents_in(out, game.game)
    seats = _check_seats(agents, game.game)
    saved = SavedGame(game, out, seats, force=force)
    # Any wait for adapting comes before the game, and not in the middle of it.
    seats = [each and each._ready_for(game.game) for each in seats]
    local_game = LocalGame(game, seats, seed_or_new(seed))
    if web:
        _play_in_a_browser(local_game, saved, port)
    else:
        AgainstAgents(local_game, saved).run()


def _play_in_a_browser(local_game: LocalGame, saved: SavedGame, port: int | None) -> None:
    from meeplesim._tools.web.server import serve_until_stopped
    from meeplesim._tools.web.web_game import WebGame

    port = 0 if port is None else check_int(port, "port", 1, MAX_PORT)
    serve_until_stopped(WebGame(local_game, saved), port)


def _check_seats(agents: Sequence[AgentLike | None] | None, game: Game) -> list[Agent | None]:
    players = game.players
    if agents is None:
        agents = Players().seated_with(adapted_if_edited("greedy", game), players)
    if not isinstance(agents, list | tuple) or len(agents) != players or None not in agents:
        raise InputError(f"name a player for each of {players} seats, and a person in one")
    return [None if each is None else agent(each) for each in agents]
