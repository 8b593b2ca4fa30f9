"""What a command takes over from the run that it goes on with.

A run must not mix games of two kinds. So one that is resumed keeps its seed, its revision of the
rules, its version of the agents and its kinds of event, whatever a new run would get.
"""

from __future__ import annotations

import logging
from collections.abc import Sequence
from typing import Any

from meeplesim._base.checks import seed_or_new
from meeplesim._base.files import PathLike, as_path
from meeplesim._model.agents import Seating
from meeplesim._model.rules import Rules, restore_rules
from meeplesim._runs import manifest
from meeplesim._sim.events import WITHOUT_EARNINGS

_log = logging.getLogger("meeplesim")


class Begun:
    """The run in a folder, as far as it binds a command. Without a run, it binds nothing."""

    def __init__(self, path: PathLike | None) -> None:
        self._path = path
        self._settings: dict[str, Any] = {}
        if path is not None and (as_path(path) / manifest.MANIFEST).exists():
            self._settings = manifest.read_manifest(as_path(path))["settings"]

    def seed(self, given: int | None) -> int:
        """The given seed, or else the run's, or else a fresh one."""
        return seed_or_new(self._settings.get("seed") if given is None else given)

    def event_kinds(self) -> tuple[str, ...] | None:
        """The kinds of event that the run has recorded so far, if not all."""
        return (
            WITHOUT_EARNINGS if self._settings and manifest.EARNINGS not in self._settings else None
        )

    def rules(self, rules: Rules, side: manifest.Side = "pack") -> Rules:
        """These rules, in the revision that the run has played them under so far."""
        settings = self._settings
        if not settings or settings.get(side) != rules.pack_text:
            return rules
        revision = settings["rules_revision"]
        if side == "variant":
            revision = settings.get("variant_rules_revision", revision)
        # Two numbers of players may be at different revisions of the same rules.
        if settings.get("players") != rules.players or revision >= rules.revision:
            return rules
        _log.warning(
            "The run in %s keeps rules revision %s for its %s, since it was begun with that. "
            "A new folder gets the corrected rules.",
            self._path,
            revision,
            side,
        )
        return restore_rules(rules.id, rules.players, rules.pack_text, revision)

    def agents(self, rules: Rules, agents: Sequence[Seating]) -> tuple[Seating, ...]:
        """These agents, each in the version that the run has played it in so far."""
        specs = self._settings.get("agents")
        hashes = self._settings.get("weights")
        if not all(isinstance(each, list) and len(each) == len(agents) for each in (specs, hashes)):
            return tuple(agents)
        stored = zip(agents, self._settings["agents"], self._settings["weights"], strict=True)
        begun = tuple(self._agent(rules, *each) for each in stored)
        if any(now.built_in != then.built_in for now, then in zip(agents, begun, strict=True)):
            _log.warning(
                "The run in %s keeps the agents of version 1, since it was begun with those. "
                "A new folder gets the newest.",
                self._path,
            )
        return begun

    def _agent(self, rules: Rules, agent: Seating, spec: object, weights_hash: object) -> Seating:
        """One agent, given what the run has stored of it. Release 0.1.0 named no versions."""
        if agent.is_external:
            return agent
        if ":version=1" in str(spec):
            return agent.in_version_1()
        if manifest.needs_a_judge(self._settings) and manifest.JUDGE not in self._settings:
            return agent.as_in_first_release()
        return agent.with_shipped(rules, weights_hash)
