"""What names an experiment in an output: its ``about``, and the commands that load it again."""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from meeplesim._sim.about import describe_evidence, facts_of
from meeplesim._sim.edits import changed_keys
from meeplesim._sim.game import Game
from meeplesim.studies._commands import Commands, set_flags
from meeplesim.studies._measure.experiment import Experiment

# The number of the format of a study's JSON.
FORMAT = 1
DEFAULT_PLAYERS = 2
# This stands for a pack that a command cannot name. ``pack.export()`` gives its text.
UNSAVED_PACK = "YOUR-PACK.toml"
# More changes than these would make a command too long to read.
MAX_CHANGES = 8
OWN_AGENT = (
    "{} is your own agent, and played as it is. What needs our training is left out: adapting "
    "to a pack, practising without a component, and the levels of skill. The intervals allow for "
    "luck, but not for this one agent's habits."
)


def about_of(experiment: Experiment) -> dict[str, Any]:
    """It counts the games that are played so far."""
    described = describe_evidence(experiment.game, facts_of(experiment.game, experiment.agents))
    if experiment.agent._is_external:
        described["notes"].append(OWN_AGENT.format(experiment.agent.name))
    return {
        "format": FORMAT,
        "name": experiment.name,
        **described,
        "members": experiment.members,
        "seed": experiment.seed,
        "games": experiment.count.games,
        "training_games": experiment.count.training_games,
        "adaptation": experiment.adaptation,
        "command": experiment.command,
        "pack_text": experiment.game.pack._text,
    }


def about_both(experiment: Experiment, variant: Experiment) -> dict[str, Any]:
    """As ``about_of``, with what names a second pack under ``variant``."""
    ours = about_of(experiment)
    theirs = about_of(variant)
    return ours | {
        "notes": list(dict.fromkeys(ours["notes"] + theirs["notes"])),
        "variant": {key: theirs[key] for key in ("pack", "weights", "pack_text", "adaptation")},
    }


def names_of(games: Sequence[Game]) -> list[str]:
    """What tells some packs apart: their names, or else their files, or else their places."""
    names = [game.pack.name for game in games]
    files = [
        Path(it._origin.path).name if it._origin and it._origin.path else it.pack.name
        for it in games
    ]
    numbered = [f"{name} ({number})" for number, name in enumerate(names, start=1)]
    return next(each for each in (names, files, numbered) if len(set(each)) == len(games))


def commands_for(experiment: Experiment) -> Commands:
    game, agent = experiment.game, experiment.agent
    arguments = _pack_arguments(game)
    if game.players != DEFAULT_PLAYERS:
        arguments += ["--players", str(game.players)]
    # A command can name a bot, or a function that it has imported, but no other of the user's.
    if agent.name != "greedy" and (":" in agent.name or not agent._is_external):
        arguments += ["--agents", agent.name]
    if not experiment.options["adapt"]:
        arguments.append("--no-adapt")
    tuning_games = experiment.catalogue.pace.tuning_games
    return Commands(tuple(arguments), experiment.share_of_study, tuning_games, experiment.tolerance)


def _pack_arguments(game: Game) -> list[str]:
    if game._origin is None:
        return [UNSAVED_PACK if changed_keys(game) else game.id]
    changes = {key: json.loads(value) for key, value in game._origin.changes}
    # TOML has no value that removes a key.
    if len(changes) > MAX_CHANGES or None in changes.values():
        return [UNSAVED_PACK]
    path = game._origin.path
    return [Path(path).as_posix() if path else game.id, *set_flags(changes)]
