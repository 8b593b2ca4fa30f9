"""A job as a file, from which any of its games can be played again."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from meeplesim._agents import MAX_WEIGHTS_BYTES, Agent
from meeplesim._core import InputError
from meeplesim._files import read_bytes, read_stored, replacing, write_text
from meeplesim._game import Game, restore
from meeplesim._runner import Job
from meeplesim._runs.parts import DamagedError


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def agent_settings(game: Game, agents: Sequence[Agent]) -> dict[str, Any]:
    if any(each._built_in is None for each in agents):
        raise InputError(
            "a run folder takes only built-in agents, whose games follow from the seed"
        )
    # A file is named by its hash, wherever it lay.
    names = [each._spec.partition(":weights=")[0] for each in agents]
    return {"agents": names, "weights": [(each._weights(game) or [None])[0] for each in agents]}


def write(folder: Path, job: Job, usual_pack: str) -> str:
    """Stores it with the agents' own weights. Returns its key, the digest of what was stored."""
    pack = job.game.pack._text
    described: dict[str, Any] = agent_settings(job.game, job.agents) | {
        "seed": job.seed,
        "repeat": job.repeat,
        "bans": job.bans,
        "events": job.events,
        "keep_games": job.keep_actions,
        "pack": None if pack == usual_pack else pack,
    }
    for each, name in dict(zip(job.agents, described["weights"], strict=True)).items():
        path = folder / "weights" / f"{name}.weights"
        weights = each._built_in and each._built_in[1]
        if weights and not (path.exists() and read_bytes(path, MAX_WEIGHTS_BYTES) == weights):
            with replacing(path) as scratch:
                scratch.write_bytes(weights)
    key = digest(described)
    write_text(folder / "jobs" / f"{key}.json", json.dumps(described) + "\n")
    return key


def read_settings(folder: Path, key: str) -> dict[str, Any]:
    path = folder / "jobs" / f"{key}.json"
    try:
        stored = read_stored(path, "job")
    except InputError:
        stored = {}
    if digest(stored) != key:
        raise DamagedError(f"{path} is damaged")
    return stored


def read(folder: Path, key: str, usual: Game) -> Job:
    stored, agents = read_settings(folder, key), []
    for spec, name in zip(stored["agents"], stored["weights"], strict=True):
        path = folder / "weights" / f"{name}.weights"
        # The shipped weights are not copied.
        own = re.fullmatch("[0-9a-f]{16}", str(name)) and path.exists()
        agent = Agent(spec, read_bytes(path, MAX_WEIGHTS_BYTES) if own else None)
        agents.append(agent._trained_as(name) if own else agent)
    game = usual if stored["pack"] is None else restore(usual.id, usual.players, stored["pack"])
    for _, banned in stored["bans"]:
        if banned not in game._component_keys:
            raise InputError(f"the pack stored in {folder} has been changed: it lacks {banned}")
    return Job(
        game,
        tuple(agents),
        stored["seed"],
        repeat=stored["repeat"],
        bans=tuple(map(tuple, stored["bans"])),
    )
