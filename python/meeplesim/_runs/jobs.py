"""A job as a file, from which any of its games can be played again.

A job's *key* is the digest of that file's contents. It names the file, and the job's parts.
"""

from __future__ import annotations

import hashlib
import json
import re
from pathlib import Path
from typing import Any, NoReturn

from meeplesim._base.files import read_bytes, read_json_object
from meeplesim._base.outputs.writing import write_bytes, write_text
from meeplesim._core import InputError
from meeplesim._model.agents import BOT_PREFIX, Seating
from meeplesim._model.rules import Rules, restore_rules
from meeplesim._model.weights import MAX_WEIGHTS_BYTES
from meeplesim._runs.manifest import EARNINGS, agent_settings
from meeplesim._runs.parts import DamagedError
from meeplesim._sim.job import Job
from meeplesim._sim.lottery import Lottery


def digest(value: object) -> str:
    """Sixteen hex digits that name some plain data."""
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def write(folder: Path, job: Job, run_settings: dict[str, Any]) -> str:
    """Store a job, and its agents' weights unless they are the shipped ones. Returns its key."""
    pack = job.rules.pack_text
    settings = agent_settings(job.rules, job.agents)
    settings |= {
        "seed": job.seed,
        "repeat": job.repeat,
        "bans": job.bans,
        "events": job.events,
        "keep_games": job.keep_actions,
        # The manifest holds the run's own pack already.
        "pack": None if pack == run_settings["pack"] else pack,
    }
    if job.records_earnings:
        settings[EARNINGS] = True
    if job.lottery is not None:
        settings["lottery"] = {"keys": job.lottery.keys, "chance": job.lottery.chance}
    if job.lineup:
        settings["lineup"] = job.lineup
    if job.laid_out:
        settings["laid_out"] = job.laid_out
    if job.rules.revision != run_settings["rules_revision"]:
        settings["rules_revision"] = job.rules.revision
    by_hash = dict(zip(settings["weights"], job.agents, strict=True))
    for weights_hash, agent in by_hash.items():
        if agent.built_in is not None and agent.built_in.weights:
            _write_if_it_differs(_weights_path(folder, weights_hash), agent.built_in.weights)
    key = digest(settings)
    write_text(_job_path(folder, key), json.dumps(settings) + "\n")
    return key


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


def from_settings(folder: Path, settings: dict[str, Any], run_rules: Rules) -> Job:
    """The job that these settings describe, ready to replay its games."""
    pack = run_rules.pack_text if settings["pack"] is None else settings["pack"]
    revision = settings.get("rules_revision", run_rules.revision)
    rules = restore_rules(run_rules.id, run_rules.players, pack, revision)
    named = zip(settings["agents"], settings["weights"], strict=True)
    agents = tuple(_read_agent(folder, rules, spec, weights_hash) for spec, weights_hash in named)
    bans = tuple((seat, key) for seat, key in settings["bans"])
    lottery = None
    if drawn := settings.get("lottery"):
        lottery = Lottery(tuple(drawn["keys"]), drawn["chance"])
    laid_out = tuple(settings.get("laid_out", ()))
    for key in [*(key for _, key in bans), *(lottery.keys if lottery else ()), *laid_out]:
        if key not in rules.component_keys:
            raise InputError(f"the pack stored in {folder} has been changed: it lacks {key}")
    return Job(
        rules,
        agents,
        settings["seed"],
        repeat=settings["repeat"],
        bans=bans,
        lottery=lottery,
        laid_out=laid_out,
    )


class _StoredBot:
    """It stands for a bot, whose games are replayed from their steps. No stored command is run."""

    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __call__(self, _decision: object) -> NoReturn:
        raise InputError(f"the steps of {self.__name__} were not stored")


def _read_agent(folder: Path, rules: Rules, spec: str, weights_hash: str | None) -> Seating:
    if spec.startswith(BOT_PREFIX):
        return Seating(policy=_StoredBot(spec))
    # The hash comes from a file and goes into a path, so it must be nothing but a hash.
    if weights_hash is not None and re.fullmatch("[0-9a-f]{16}", str(weights_hash)):
        path = _weights_path(folder, weights_hash)
        if path.exists():
            agent = Seating.from_spec(spec, read_bytes(path, MAX_WEIGHTS_BYTES))
            return agent.named_as_trained(weights_hash)
    agent = Seating.from_spec(spec)
    return agent if agent.is_of_version_1(rules) else agent.with_shipped(rules, weights_hash)


def _job_path(folder: Path, key: str) -> Path:
    return folder / "jobs" / f"{key}.json"


def _weights_path(folder: Path, weights_hash: str) -> Path:
    return folder / "weights" / f"{weights_hash}.weights"
