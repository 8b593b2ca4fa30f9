"""Playing in a terminal.

``commands`` has the prompt and what can be typed at it. It has two modes: ``against_agents`` plays
a game here, and ``following`` keeps up with one on a real table.
"""

from __future__ import annotations

from collections.abc import Sequence

from meeplesim._api.agents import AgentLike
from meeplesim._api.state import State
from meeplesim._api.table import Table
from meeplesim._base.checks import seed_or_new, short_repr
from meeplesim._base.files import PathLike
from meeplesim._core import InputError
from meeplesim._tools.terminal.against_agents import AgainstAgents
from meeplesim._tools.terminal.following import Following


def play(
    game: State | Table,
    agents: Sequence[AgentLike | None] | None = None,
    seed: int | None = None,
    *,
    out: PathLike | None = None,
) -> None:
    """Play a game in the terminal, or follow a real table there, as ``meeplesim play`` does.

    It shows the position, and reads steps and commands from standard input. Type ``help`` to list
    the commands. It returns when the game ends, the input ends, or you type ``quit``.

    - ``game`` is a ``State`` to play on from, or a ``Table`` from ``game.follow()``. It is changed
      in place. A table has no use for ``agents`` and ``seed``.
    - ``agents`` has an agent for each seat, or None where a person plays. By default, you play the
      first seat against ``greedy``.
    - ``seed`` decides the agents' random choices. Without one, a seed is drawn.
    - ``out`` is the file that the game is saved to on leaving, if it has changed. The default is a
      new file in the current folder, such as ``game.json``.

    It raises InputError if ``agents`` does not fit the seats or has no person in it, or if the game
    cannot be saved on leaving. A mistake at the prompt only prints a message.

    For example, ``ms.play(ms.load("cave-vs-cave").new_state(), ["search:200", None])`` puts you in
    the second seat.
    """
    if isinstance(game, Table):
        Following(game, out).run()
    elif isinstance(game, State):
        seats = _check_seats(agents, game.game.players)
        AgainstAgents(game, seats, seed_or_new(seed), out).run()
    else:
        raise InputError(f"play needs a State or a Table, not {short_repr(game)}")


def _check_seats(
    agents: Sequence[AgentLike | None] | None, players: int
) -> Sequence[AgentLike | None]:
    if agents is None:
        opponents = ["greedy"] * (players - 1)
        return [None, *opponents]
    if not isinstance(agents, list | tuple) or len(agents) != players or None not in agents:
        raise InputError(f"name a player for each of {players} seats, and a person in one")
    return agents
