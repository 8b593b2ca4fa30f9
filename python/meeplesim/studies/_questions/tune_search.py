"""The search behind ``tune()``: it tries settings, ranks them, and tests the best."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import polars as pl

from meeplesim._core import PackError
from meeplesim._sim.agents import Agent
from meeplesim._stats.moments import Moments
from meeplesim._stats.verdicts import verdict
from meeplesim.studies._measure.adaptation import briefly_adapted, plan_training, prepared
from meeplesim.studies._measure.aims import Aims, bounded, duel, play_setting
from meeplesim.studies._measure.experiment import Experiment
from meeplesim.studies._measure.ranges import Space
from meeplesim.studies._measure.tables import main_columns, new_table, side_columns
from meeplesim.studies._measure.targets import measured_targets
from meeplesim.studies._measure.tracks import Track, tracks_of, walk_all
from meeplesim.studies._measure.training import trained
from meeplesim.studies._measured import Setting, Target
from meeplesim.studies._present.tune import Challenger, TriedSettings, value_column
from meeplesim.studies._questions.skill import GREEDY, SEARCH, SEARCH_IS_SLOWER

# A setting's agent adapts from that of the nearest among so many settings before it.
SETTINGS_KEPT = 16
# The search starts over if agents that adapt anew move a value so far, in units of what matters.
MISLEADING = 1.25


@dataclass(kw_only=True)
class Tuner:
    experiment: Experiment
    given_agent: Agent
    """The agent before any adapting."""
    space: Space
    wanted: Sequence[Target | str]
    """A component's key asks for it to be as strong as a typical one."""
    games: int
    trials: int
    training: int | None
    penalty: float
    aims: Aims = field(init=False)
    played: dict[Setting, Moments | None] = field(default_factory=dict)
    """The games of each setting that is tried so far, or None if the pack refused it."""
    latest: deque[tuple[Setting, Experiment]] = field(
        default_factory=lambda: deque(maxlen=SETTINGS_KEPT)
    )
    """The settings that were tried last, each with the agent that has adapted to it."""

    def run(self) -> TriedSettings:
        space = self.space
        self._search()
        table = self._table()
        best = self._best(table)
        original = table.filter(distance=0).row(0, named=True)
        surpluses = self._surpluses(space.original) or ()
        return TriedSettings(
            table=table,
            targets=self.aims.targets,
            keys=space.keys,
            original=space.original,
            refused=len(self.played) - len(table),
            challenger=None if best == space.original else self._challenge(best),
            original_is_on_target=all(abs(surplus) <= 1 for surplus in surpluses),
            original_is_decided=_is_decided(original, self.aims.targets),
            entries=self.experiment.catalogue.entries,
        )

    def _search(self) -> None:
        space = self.space
        self._take_aim(self.experiment)
        # The original is always tried, whether the ranges hold it or not.
        self._loss(space.original)
        is_too_large = space.size > self.trials
        tracks = tracks_of(self.experiment, space, self.aims.targets) if is_too_large else []
        self._try_settings(tracks)

        best = self._best(self._table())
        if best == space.original or not any(it.component for it in self.aims.targets):
            return
        [anew] = self._adapted_anew([best])
        # A broken component decides the games, so beside it a typical one seems to matter less.
        self._take_aim(anew)
        if self._starts_over(best, anew) or tracks:
            self._try_settings(tracks)

    def _try_settings(self, tracks: Sequence[Track]) -> None:
        """A setting that has been played is not played again."""
        if tracks:
            walk_all(tracks, self._surpluses)
        else:
            self.space.search(self._loss, self.trials, self.experiment.seed)

    def _starts_over(self, best: Setting, anew: Experiment) -> bool:
        """Play the best setting again, and forget the others if its figures turn out otherwise.

        Agents that come from a broken pack keep its habits, which can hide how strong a card is.
        """
        briefly = self._surpluses(best) or []
        self.played[best] = play_setting(anew, self.aims, self.games, "Checking the best")
        pairs = zip(briefly, self._surpluses(best) or [], strict=True)
        was_misled = any(abs(before - now) > MISLEADING for before, now in pairs)
        if was_misled:
            self.played = {it: self.played[it] for it in (self.space.original, best)}
            self.latest.clear()
        self.latest.appendleft((best, anew))
        return was_misled

    def _take_aim(self, experiment: Experiment) -> None:
        """What is typical is measured in this experiment's pack."""
        self.aims = Aims(measured_targets(experiment, self.wanted, self.games), experiment.players)

    def _table(self) -> pl.DataFrame:
        rows = [row for setting in self.played if (row := self._row(setting)) is not None]
        return pl.concat(rows).sort("loss", "distance")

    def _best(self, table: pl.DataFrame) -> Setting:
        return table.row(0)[: len(self.space.keys)]

    def _loss(self, setting: Setting) -> float:
        """How far a setting misses the targets, plus the penalty for its distance. Low is good."""
        row = self._row(setting)
        return math.inf if row is None else float(row["loss"].item())

    def _surpluses(self, setting: Setting) -> list[float] | None:
        """How far each value lies above its target, in units of what matters.

        It is None if the pack refuses the setting, or no trial is left for it.
        """
        if setting not in self.played and len(self.played) > self.trials:
            return None
        if (row := self._row(setting)) is None:
            return None
        return [
            (row[value_column(number)].item() - it.aim) / it.scale
            for number, it in enumerate(self.aims.targets)
        ]

    def _row(self, setting: Setting) -> pl.DataFrame | None:
        """A setting's row of the table. It is played if it has not been yet."""
        if setting not in self.played:
            self.played[setting] = self._try(setting)
        if (moments := self.played[setting]) is None:
            return None
        aims = self.aims
        columns: dict[str, Any] = {
            key: [label] for key, label in zip(self.space.keys, setting, strict=True)
        }
        for number, target in enumerate(aims.targets):
            value = bounded(target, moments.estimate(partial(aims.value, number)))
            columns |= (side_columns if number else main_columns)(value_column(number), value)
        distance = self.space.distance(setting)
        loss = moments.estimate(aims.total_miss).mean + self.penalty * distance
        return new_table(columns | {"distance": [distance], "loss": loss})

    def _try(self, setting: Setting) -> Moments | None:
        try:
            experiment = self._experiment_with(setting)
            stage = f"Setting {len(self.played) + 1}"
            moments = play_setting(experiment, self.aims, self.games, stage)
        except PackError:
            if setting == self.space.original:
                raise
            return None
        self.latest.append((setting, experiment))
        return moments

    def _nearest(self, setting: Setting) -> Experiment:
        by_nearness = sorted(self.latest, key=lambda tried: self.space.distance(setting, tried[0]))
        return by_nearness[0][1] if by_nearness else self.experiment

    def _experiment_with(self, setting: Setting) -> Experiment:
        """A setting's experiment. Its agent adapts from that of the nearest one that was tried."""
        game = self.space.game_with(setting)
        if self.training is not None:
            return trained(self.experiment.with_game(game), self.training)
        return briefly_adapted(self._nearest(setting).with_game(game), self.games)

    def _adapted_anew(self, settings: Sequence[Setting]) -> list[Experiment]:
        """As a study of each would have it. A brief practice leaves a broken pack's habits."""
        start = self.experiment.with_agent(self.given_agent)
        sides = [start.with_game(self.space.game_with(setting)) for setting in settings]
        if self.training is not None:
            return [trained(side, self.training) for side in sides]
        plan = plan_training(sides, self.games)
        return [prepared(side, plan) for side in sides]

    def _challenge(self, best: Setting) -> Challenger:
        """The best of many is partly lucky, so it meets the original again on fresh deals.

        That test decides. A second one shows whether another agent sees the same change. Both sides
        adapt anew from the same start, so that neither has had more training.
        """
        original, winner = self._adapted_anew([self.space.original, best])
        deciding = duel(original, winner, self.aims, self.games)

        agent = self.experiment.agent
        style = SEARCH if agent._kind == "greedy" else GREEDY
        # Only after search is the second agent the faster one.
        is_faster = agent._kind == "search"
        second_opinion = duel(
            original.with_agent(original.agent._in_style(style)),
            winner.with_agent(winner.agent._in_style(style)),
            self.aims,
            self.games if is_faster else max(1, self.games // SEARCH_IS_SLOWER),
        )
        return Challenger(
            changes=self.space.changes(best),
            figures=pl.concat([deciding, second_opinion]),
            is_confirmed=deciding.filter(measure="gain")["low"][-1] > 0,
            is_at_an_end=self.space.is_at_an_end(best),
        )


def _is_decided(row: dict[str, Any], targets: Sequence[Target]) -> bool:
    """Whether a setting clearly meets all targets, or clearly misses one."""
    verdicts = set()
    for number, target in enumerate(targets):
        prefix = f"{value_column(number)}_" if number else ""
        low, high = row[f"{prefix}low"], row[f"{prefix}high"]
        verdicts.add("undecided" if low is None else verdict(low, high, target.aim, target.scale))
    return "unfair" in verdicts or verdicts == {"fair"}
