"""Golden games: a deal, a whole game and the action ids, as text. `make golden` rewrites them."""

import hashlib
import json
import textwrap

import meeplesim as ms
from tests.support.helpers import SETUPS, folder_of

GAMES = 5000


def path(game):
    return folder_of(game.id) / "golden" / f"{game.id}-{game.players}p.txt"


def wrapped(text):
    return textwrap.wrap(text, 100, subsequent_indent="    ", break_on_hyphens=False)


def position(state):
    return [line for k, v in state.to_dict().items() for line in wrapped(f"{k}: {json.dumps(v)}")]


def digest(names):
    return hashlib.sha256("\n".join(names).encode()).hexdigest()[:16]


def render(game):
    results = game.simulate(GAMES, seed=1)
    best = int(results.scores.sum(axis=1).argmax())
    state = game.new_state(1, best)
    names = [game.action_name(action) for action in range(game.num_actions)]
    lines = [
        f"{game.id}, {game.players}p",
        f"checksum of {GAMES} random games with seed 1: {results.checksum}",
        f"{len(names)} action names: {digest(names)}",
        f"{len(game.observation_names)} observation names: {digest(game.observation_names)}",
        f"\n# Deal {best}, which has the most points",
        *position(state),
        "\n# Seat, id, step, and the number of legal steps",
    ]
    observations = []
    for action in results.replay(best).history:
        count = len(state.legal_actions())
        lines.append(f"{state.current_player} {action:4} {names[action]:44} {count:3}")
        state.apply(action)
        observations.append(str(state.observation(0).astype(int).tolist()))
    lines += [
        "\n# The end",
        *position(state),
        *wrapped(f"points: {json.dumps(state.points())}"),
        f"win shares: {state.win_shares()}",
        f"all observations of seat 0: {digest(observations)}",
    ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    for setup in SETUPS:
        game = ms.load(*setup)
        path(game).write_text(render(game), encoding="utf-8")
