"""A run folder's manifest, which says what the run is and how far it has come."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from meeplesim import _core
from meeplesim._base import formats
from meeplesim._base.checks import check_int, seed_or_new, short_repr
from meeplesim._base.files import PathLike, as_path
from meeplesim._base.outputs.protected import MANIFEST
from meeplesim._base.outputs.writing import write_text
from meeplesim._core import InputError
from meeplesim._sim.agents import Agent
from meeplesim._sim.game import Game, stored_game

# These settings hold a whole pack. Only a comparison has the second.
PACK_SETTINGS = ("pack", "variant")


@dataclass(kw_only=True)
class Manifest:
    format: int = formats.RUN.number
    version: str
    """The release that last wrote here."""
    games: int
    """How many were last asked for."""
    reached: int
    """The ``games`` of the last command that got to its end. No later one may ask for fewer."""
    finished: int | None = None
    """How many games the folder then held: a study plays more than its ``games``.

    It is None once another command has begun.
    """
    settings: dict[str, Any]
    """All that decides the games. Each command adds its own to the ``CommonSettings``."""

    def game(self) -> Game:
        settings = self.settings
        return stored_game(
            settings["game"], settings["players"], settings["pack"], settings["rules_revision"]
        )


@dataclass
class CommonSettings:
    command: str
    seed: int
    game: str
    players: int
    rules_revision: int
    pack: str
    agents: list[str]
    first_deal: int = 0


def agent_settings(game: Game, agents: Sequence[Agent]) -> dict[str, Any]:
    """Each agent's spec, and the hash that names its weights wherever their file lay."""
    agents = [agent._ready_for(game) for agent in agents]
    specs = [
        agent.name if agent._built_in is None else str(agent._built_in.spec.without_path())
        for agent in agents
    ]
    return {"agents": specs, "weights": [agent._weights_hash(game) for agent in agents]}


def run_settings(game: Game, agents: Sequence[Agent], own: Mapping[str, object]) -> dict[str, Any]:
    """A command's own settings, with its game and agents, as they read back from JSON."""
    takes_bots = own["command"] == "arena"
    if any(agent._is_external and not (takes_bots and agent._is_bot) for agent in agents):
        raise InputError(
            "a run folder takes only built-in agents, whose games follow from the seed, "
            "and in an arena bots"
        )
    # The first setting that differs is named, so those that others follow from come first.
    settings = {"command": None, **game._settings(), **agent_settings(game, agents), **own}
    as_stored: dict[str, Any] = json.loads(json.dumps(settings))
    return as_stored


def read_manifest(folder: Path) -> Manifest:
    manifest = formats.RUN.read(folder / MANIFEST, Manifest)
    try:
        common = formats.convert(manifest.settings, CommonSettings)
        check_int(manifest.games, "games", 0)
        check_int(common.seed, "seed", 0)
        check_int(common.first_deal, "first_deal", 0)
    except InputError as cause:
        raise InputError(f"{folder / MANIFEST}: {cause}") from None
    return manifest


def write_manifest(folder: Path, manifest: Manifest) -> None:
    stored = formats.RUN.header() | asdict(manifest)
    write_text(folder / MANIFEST, json.dumps(stored, indent=1) + "\n")


def stored_settings(run: PathLike | None) -> dict[str, Any]:
    """The settings of the run that is resumed. They are empty for a new one."""
    if run is None or not (as_path(run) / MANIFEST).exists():
        return {}
    return read_manifest(as_path(run)).settings


def seed_for(run: PathLike | None, given: int | None) -> int:
    """The given seed, or else that of the run which is resumed, or else a fresh one."""
    return seed_or_new(stored_settings(run).get("seed") if given is None else given)


def check_resumable(folder: Path, stored: Manifest, asked: Manifest) -> None:
    """Refuse to go on with a run if that would mix games of two kinds, or drop finished ones."""
    is_ours = (stored.version, stored.format) == (_core.VERSION, formats.RUN.number)
    if not is_ours and not _is_random_play(stored.settings):
        raise InputError(
            f"the run in {folder} was begun by meeplesim {short_repr(stored.version)} "
            f"(format {stored.format}), whose agents may play otherwise; go on with that release, "
            "or name another folder. open_run() still reads its games and its summary"
        )
    begun_with = stored.settings | stored.game()._settings()
    for key in asked.settings | begun_with:
        theirs = begun_with.get(key)
        ours = asked.settings.get(key)
        if theirs != ours:
            difference = f"the run in {folder} differs in its {key}"
            # A pack is too long to quote.
            if key not in PACK_SETTINGS:
                difference += f": {short_repr(theirs)}, not {short_repr(ours)}"
            raise InputError(f"{difference}; name another folder")
    if stored.reached > asked.games:
        raise InputError(f"{folder} holds a run of {stored.reached:,} games; it can only grow")


def _is_random_play(settings: Mapping[str, Any]) -> bool:
    """Such games are the same in every release. Events are not, since networks rate positions."""
    has_events = settings.get("events") or settings["command"] not in ("simulate", "arena")
    return not has_events and set(settings["agents"]) == {"random"}
