"""Brings what earlier releases stored into today's form. No other module knows an older one.

The engine does the same for weights.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any

from meeplesim import _core
from meeplesim._model import weights

# For a game and a revision of its rules: the house rules that still play that revision.
HOUSE_RULES = {("cave-vs-cave", 1): {"rules.solo.turn_up": "each_dig"}}

# The weights that came with releases 0.1.0 and 0.2.0 had so many members.
SHIPPED_MEMBERS = 8
# They had learned these packs.
SHIPPED_PACKS = ("d8b572c1ad7b3983", "2ba79dcaf68d9609")


def pack(game: str, players: int, text: str, revision: int) -> str:
    """A stored pack, with the house rules that make it play as it did under its revision."""
    engine = _core.Engine(game, players, stored=text)
    if revision >= engine.rules_revision:
        return text
    changes = [(key, json.dumps(value)) for key, value in HOUSE_RULES[engine.id, revision].items()]
    return _core.Engine(game, players, stored=text, changes=changes).pack_text()


def earlier_pack_hash(engine: _core.Engine) -> str:
    """The hash that this pack had up to 0.2.0, when an edit made its whole entry `custom`."""
    tables = _tables_in(json.loads(engine.pack_json()))
    for name, table in list(tables.items()):
        tables |= {f"{name}.{id}": entry for id, entry in _tables_in(table).items()}
    changes = []
    for key, entry in tables.items():
        sources = entry.get("sources", {})
        others = {name: source for name, source in sources.items() if source != "custom"}
        if others != sources:
            changes += [
                (f"{key}.source", '"custom"'),
                (f"{key}.sources", json.dumps(others or None)),
            ]
    text = engine.pack_text()
    return _core.Engine(engine.id, engine.players, stored=text, changes=changes).pack_hash()


def _tables_in(table: dict[str, Any]) -> dict[str, dict[str, Any]]:
    return {key: value for key, value in table.items() if isinstance(value, dict)}


def job_of_format_1(
    job: dict[str, Any],
    players: int,
    pack_hash: str,
    own_weights: Callable[[str], bytes | None],
) -> dict[str, Any]:
    """Add the ``networks``. ``own_weights`` gives the run's file for a hash, if it has one."""

    def networks(spec: str, weights_hash: str | None) -> dict[str, Any] | None:
        if weights_hash is None:
            return None
        file = own_weights(weights_hash)
        if file is None:
            members = SHIPPED_MEMBERS
            trained_here = pack_hash in SHIPPED_PACKS
        else:
            header = weights.header_of(file)
            members = header["members"]
            trained_here = pack_hash == header["pack_hash"] and players in header["players"]
        if ":member=" in spec:
            members = 1
        return {"members": members, "trained_here": trained_here, "shipped": file is None}

    return job | {"networks": list(map(networks, job["agents"], job["weights"]))}
