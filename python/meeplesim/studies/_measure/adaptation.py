"""Adapts the agents to an edited pack, and checks that they have understood what is new in it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from meeplesim._base.checks import thread_count
from meeplesim._model import weights
from meeplesim._runs.scheduler import Scheduler
from meeplesim._sim import adapting
from meeplesim._sim.adapting import Adapted, Plan
from meeplesim._sim.components import name_of
from meeplesim._sim.edits import changed_components
from meeplesim._stats.intervals import Interval
from meeplesim._stats.moments import Moments
from meeplesim.studies._measure.experiment import Experiment, GameCount
from meeplesim.studies._measure.tallies import tallied
from meeplesim.studies._measure.training import (
    WITHOUT_ADAPTING,
    WITHOUT_TRAINING,
    check_can_be_trained,
    trained,
)
from meeplesim.studies._measure.usage import UsageTally
from meeplesim.studies._measured import Adaptation, Outcome, Trial
from meeplesim.studies._options import check_games, check_training

# The checks do not depend on a study's seed, as adapting does not.
SEED = 0
# All members together play at most so many times a study's games, so a small one stays quick.
TRAINING_A_GAME = 16
# A shorter first stage is shorter by a power of this. With so few lengths, the cache is often hit.
SHORTER = 4
# A quick study goes on adapting only after a stage that has gained this much.
QUICK_LEAST_GAIN = 0.5
# Tuning trains for so many times fewer games for each setting.
SETTING_IS_SHORTER = 12
# So many games show how often each changed component is used.
GAMES_FOR_USAGE = 800
# A component is almost never used if fewer than this share of those who could take it do.
ALMOST_NEVER = 0.03
TRIAL_GAMES = 1000
# Each trial takes a second or more, so only so many of the least used components get one.
MAX_TRIALS = 8


class TrainingPlan(NamedTuple):
    """How the agents train before a study. At most one of the two is set."""

    training: int | None = None
    """The games a member that the user has asked for. They follow from the study's seed."""
    adapting: Plan | None = None

    def settings(self) -> dict[str, object]:
        """What a run folder stores of it. How long adapting takes may grow with the run."""
        return {"training": self.training, "adapt": self.adapting is not None}


def plan_training(
    sides: Sequence[Experiment],
    games: int | None,
    training: int | None = None,
    *,
    quick: bool = False,
) -> TrainingPlan:
    """One plan for all sides of a study of so many games, so that none is trained otherwise.

    Without ``games``, the agents adapt for as long as they need.
    """
    most = None if games is None else TRAINING_A_GAME * check_games(games)
    if (training := check_training(training)) is not None:
        if training:
            check_can_be_trained(sides[0], WITHOUT_TRAINING)
        return TrainingPlan(training=training)
    adapts = (adapting.needs_adapting(side.game, side.agent) for side in sides)
    if not (sides[0].options["adapt"] and any(adapts)):
        return TrainingPlan()
    check_can_be_trained(sides[0], WITHOUT_ADAPTING)
    first_stage = max(adapting.games_of_first_stage(side.game) for side in sides)
    while most is not None and first_stage > most:
        first_stage //= SHORTER
    least_gain = QUICK_LEAST_GAIN if quick else adapting.LEAST_GAIN
    return TrainingPlan(adapting=Plan(first_stage, most, least_gain))


def adapted_if_needed(experiment: Experiment, games: int | None) -> Experiment:
    """The experiment with agents that know its pack, unless the user has declined that."""
    return prepared(experiment, plan_training([experiment], games))


def prepared(experiment: Experiment, plan: TrainingPlan) -> Experiment:
    """The experiment after the planned training, with a record of how well that went."""
    if plan.adapting is not None:
        return _checked(experiment, _adapted(experiment, plan.adapting))
    if not (plan.training and experiment.agent._is_learned):
        return experiment
    agent = trained(experiment, plan.training).agent
    improved = sum(match["improved"] for match in weights.matches_of(agent._own_weights or b""))
    games = plan.training * experiment.members
    return _checked(experiment, Adapted(agent, games, improved, is_done=False))


def _adapted(experiment: Experiment, plan: Plan) -> Adapted:
    scheduler = experiment.scheduler
    adapted = adapting.adapt(
        experiment.game,
        experiment.agent,
        plan,
        scheduler.threads,
        experiment.progress,
        scheduler.weights,
    )
    experiment.count.training_games += adapted.games
    return adapted


def briefly_adapted(
    experiment: Experiment, games: int, shorter: int = SETTING_IS_SHORTER
) -> Experiment:
    """The experiment after a little training, for an agent that knows a similar pack.

    A member trains for no more than the ``games`` that the setting is then to play.
    """
    if not experiment.options["adapt"]:
        return experiment
    return trained(experiment, min(games, experiment.game._engine.adaptation_games // shorter))


def _checked(experiment: Experiment, adapted: Adapted) -> Experiment:
    """The experiment with the agent that has just been trained, and a record of how that went."""
    experiment = experiment.with_agent(adapted.agent)
    # These games are no part of the study, so they have their own seed, and are not stored.
    scheduler = Scheduler(experiment.scheduler.threads)
    apart = replace(experiment, seed=SEED, scheduler=scheduler, count=GameCount())
    unused = _almost_never_used(apart)
    adaptation = Adaptation(
        members=experiment.members,
        improved=adapted.improved,
        games=adapted.games,
        is_done=adapted.is_done,
        trials=[_trial(apart, key, taken) for key, taken in unused[:MAX_TRIALS]],
        untried=[key for key, _ in unused[MAX_TRIALS:]],
    )
    return replace(experiment, adaptation=adaptation)


def _almost_never_used(experiment: Experiment) -> list[tuple[str, float]]:
    """Such changed components, the least used first, each with the share of players who took it."""
    changed = changed_components(experiment.game)
    if not changed:
        return []
    greedy = experiment.with_agent(experiment.agent._in_style("greedy"))
    table = tallied(greedy, "Usage", GAMES_FOR_USAGE, UsageTally(greedy)).table
    taken = dict(table.select("component", "taken").fill_null(0).iter_rows())
    shares = sorted(((key, taken[key]) for key in changed), key=lambda pair: pair[1])
    return [(key, share) for key, share in shares if share < ALMOST_NEVER]


def _trial(experiment: Experiment, key: str, taken: float) -> Trial:
    """Let a player who is made to use a component meet players who are not."""
    game = experiment.game
    built_in = experiment.agent._built_in
    assert built_in is not None, "only a built-in agent is trained"
    sides = max(2, experiment.players)
    experiment.progress(f"Trying {key}", 0)
    played = game._engine.trial(
        agent=built_in,
        component=game._component_keys.index(key),
        deals_a_member=len(experiment.deals(TRIAL_GAMES, games_a_deal=sides)) // experiment.members,
        seed=SEED,
        threads=thread_count(experiment.scheduler.threads),
    )
    used = float(np.mean(played.use_shares))
    lead = Moments.of(np.array(played.leads)[:, None], members=1).estimate().interval()
    return Trial(
        component=key,
        name=name_of(game, key),
        taken=taken,
        used_if_forced=used,
        win_share=float(np.mean(played.win_shares)),
        even_share=1 / sides,
        lead=lead,
        outcome=_outcome(used, lead),
    )


def _outcome(used: float, lead: Interval) -> Outcome:
    if lead["low"] is not None and lead["low"] > 0:
        return "not understood"
    return "out of reach" if used < ALMOST_NEVER else "weak"
