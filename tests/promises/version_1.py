"""Fingerprints of how version 1 plays and learns. `version_1.json` has the true ones."""

import hashlib
from pathlib import Path

import meeplesim as ms
from tests.support.fixtures import fixtures_of

STORED = Path(__file__).with_suffix(".json")
SETUPS = [
    ("cave-vs-cave", 1),
    ("cave-vs-cave", 2),
    ("carpe-diem", 2),
    ("carpe-diem", 3),
    ("carpe-diem", 4),
]
GAMES_BY_STYLE = {"greedy": 16, "greedy:explore=0.1": 8, "search:1": 4, "search:300": 2}


def fingerprints(game_id, players, version):
    """`version` is what follows each agent's style. In release 0.1.0 that is nothing."""
    # Release 0.1.0 had only this reading of solo ruling 10.
    older_rules = {"rules.solo.turn_up": "each_dig"} if players == 1 else {}
    found = {}
    for pack, changes in {"built-in": {}, "edited": fixtures_of(game_id).house_rules}.items():
        game = ms.load(game_id, players, changes=older_rules | changes)
        for style, games in GAMES_BY_STYLE.items():
            found[f"{pack}, {style}"] = game.simulate(games, style + version, seed=1).checksum
        for style in ("greedy", "random"):
            events = game.simulate(4, style + version, seed=1, events=True).events
            standings = events.filter(kind="standing")["amount"].to_numpy()
            found[f"{pack}, standings of {style}"] = short_hash(standings.tobytes())
        training = ms.train(game, 16, start=f"greedy{version}:member=2", seed=1)
        found[f"{pack}, training"] = short_hash(training.weights)
    return found


def short_hash(data):
    return hashlib.sha256(data).hexdigest()[:16]
