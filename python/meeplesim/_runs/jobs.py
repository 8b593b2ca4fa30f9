"""A job as a file. Reading it needs no agent, so it opens whatever has become of those.

A job's *key* is the digest of that file's contents. It names the file, and the job's parts.
"""

from __future__ import annotations

import json
import re
from functools import partial
from pathlib import Path
from typing import Any

from meeplesim._base.files import read_bytes, read_json_object
from meeplesim._base.outputs.protected import MANIFEST
from meeplesim._base.outputs.writing import write_bytes, write_text
from meeplesim._base.text import digest
from meeplesim._core import InputError
from meeplesim._model import migrations
from meeplesim._model.weights import MAX_WEIGHTS_BYTES, is_whole
from meeplesim._runs.manifest import Manifest, agent_settings
from meeplesim._runs.parts import DamagedError
from meeplesim._sim.about import AgentFacts, describe_evidence
from meeplesim._sim.agents import Agent, trained_suffix
from meeplesim._sim.game import Game, shared_game, stored_game
from meeplesim._sim.job import Job
from meeplesim._sim.lottery import Lottery
from meeplesim._sim.state import State


def write(folder: Path, job: Job, run_settings: dict[str, Any]) -> str:
    """Store a job, and its agents' weights unless they are the shipped ones. Returns its key."""
    game = job.game._settings()
    settings = agent_settings(job.game, job.agents)
    settings |= {
        "seed": job.seed,
        "repeat": job.repeat,
        "bans": job.bans,
        "events": job.events,
        "keep_games": job.keep_actions,
        # The manifest holds the run's own pack already.
        "pack": None if game["pack"] == run_settings["pack"] else game["pack"],
    }
    if not job.is_random:
        settings["networks"] = [_networks_of(job.game, agent) for agent in job.agents]
    if job.records_earnings:
        settings["earnings"] = True
    if job.lottery is not None:
        settings["lottery"] = {"keys": job.lottery.keys, "chance": job.lottery.chance}
    if job.lineup:
        settings["lineup"] = job.lineup
    if job.laid_out:
        settings["laid_out"] = job.laid_out
    if game["rules_revision"] != run_settings["rules_revision"]:
        settings["rules_revision"] = game["rules_revision"]
    by_hash = dict(zip(settings["weights"], job.agents, strict=True))
    for weights_hash, agent in by_hash.items():
        if agent._own_weights:
            _write_if_it_differs(_weights_path(folder, weights_hash), agent._own_weights)
    key = digest(settings)
    write_text(_job_path(folder, key), json.dumps(settings) + "\n")
    return key


def _networks_of(game: Game, agent: Agent) -> dict[str, Any] | None:
    weights = agent._weights_in(game)
    if weights is None:
        return None
    return {
        "members": weights.members,
        "trained_here": agent.is_trained_on(game),
        "shipped": agent._own_weights is None,
    }


def _write_if_it_differs(path: Path, weights: bytes) -> None:
    if not path.exists() or read_bytes(path, MAX_WEIGHTS_BYTES) != weights:
        write_bytes(path, weights)


def read_settings(folder: Path, key: str) -> dict[str, Any]:
    """The contents of a job's file. It raises DamagedError unless they still have this key."""
    path = _job_path(folder, key)
    try:
        settings = read_json_object(path, "job")
    except InputError:
        settings = {}
    if digest(settings) != key:
        raise DamagedError(f"{path} is damaged")
    return settings


class StoredJob:
    """All that a run folder remembers of a job. ``Results`` take it in place of a ``Job``."""

    view = None

    def __init__(self, folder: Path, key: str, manifest: Manifest) -> None:
        run = manifest.settings
        settings = read_settings(folder, key)
        if (seats := len(settings["agents"])) != run["players"]:
            raise InputError(
                f"{folder / MANIFEST} has been changed: its games have {seats} players"
            )
        pack = settings["pack"] or run["pack"]
        self._version = manifest.version
        self._revision = settings.get("rules_revision", run["rules_revision"])
        self.game = stored_game(run["game"], run["players"], pack, self._revision)
        # Outputs name the pack as it was stored, even if it needs a house rule to play as it did.
        self._named_game = shared_game(self.game.id, self.game.players, pack)
        self._way_to_steps = "simulate() gives it from the same agents, seed and first_deal"
        if manifest.format == 1:
            self._way_to_steps = f"CHANGELOG.md says how meeplesim {self._version} can save them"
            own_weights = partial(_own_weights, folder)
            pack_hash = self._named_game.pack.hash
            settings = migrations.job_of_format_1(settings, run["players"], pack_hash, own_weights)
        self._settings = settings
        self._networks = settings.get("networks", [None] * len(settings["agents"]))
        self.seed: int = settings["seed"]
        self.bans = tuple((seat, key) for seat, key in settings["bans"])
        self.members: int = max(1 if each is None else each["members"] for each in self._networks)

    def describe(self) -> dict[str, Any]:
        as_played = {"version": self._version, "rules_revision": self._revision}
        return describe_evidence(self._named_game, self._agents()) | as_played

    def _agents(self) -> list[AgentFacts]:
        by_seat = self._settings["agents"], self._settings["weights"], self._networks
        return list(map(_agent_facts, *by_seat))

    def replay(self, deal: int, actions: list[int] | None) -> State:
        """One game from its steps. Only a random game can do without them."""
        agents = self._agents()
        if actions is None and not all(agent.is_random for agent in agents):
            raise InputError(
                f"the steps of deal {deal} were never stored, and a run folder keeps no agents "
                f"to play it again; {self._way_to_steps}"
            )
        lottery = self._settings.get("lottery")
        job = Job(
            game=self.game,
            agents=(Agent("random"),) * self.game.players,
            seed=self.seed,
            repeat=self._settings["repeat"],
            bans=self.bans,
            lottery=lottery and Lottery(tuple(lottery["keys"]), lottery["chance"]),
            laid_out=tuple(self._settings.get("laid_out", ())),
        )
        return job.replay(deal, actions)


def _agent_facts(
    spec: str, weights_hash: str | None, networks: dict[str, Any] | None
) -> AgentFacts:
    if weights_hash is None or networks is None:
        is_random = spec.partition(":")[0] == "random"
        return AgentFacts(spec, is_random=is_random, weights_hash=None, is_untrained=False)
    return AgentFacts(
        name=spec if networks["shipped"] else spec + trained_suffix(weights_hash),
        is_random=False,
        weights_hash=weights_hash,
        is_untrained=not networks["trained_here"],
    )


def _own_weights(folder: Path, weights_hash: str) -> bytes | None:
    # The hash comes from a file and goes into a path, so it must be nothing but a hash.
    path = _weights_path(folder, weights_hash)
    if not re.fullmatch("[0-9a-f]{16}", str(weights_hash)) or not path.exists():
        return None
    weights = read_bytes(path, MAX_WEIGHTS_BYTES)
    return weights if is_whole(weights) else None


def _job_path(folder: Path, key: str) -> Path:
    return folder / "jobs" / f"{key}.json"


def _weights_path(folder: Path, weights_hash: str) -> Path:
    return folder / "weights" / f"{weights_hash}.weights"
