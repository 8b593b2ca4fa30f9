"""Trains an experiment's agent onward. A run folder keeps the weights, so that is done once."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from meeplesim._core import InputError
from meeplesim._sim.training import Lean, training_job
from meeplesim.studies._measure.experiment import Experiment

# The ways out for weights that cannot be trained.
WITHOUT_ADAPTING = "give adapt=False or --no-adapt"
WITHOUT_TRAINING = "give training=0 or --training 0"


def can_be_trained(experiment: Experiment) -> bool:
    """Whether its agent has networks, and not in a file of format 1, which can only play."""
    own = experiment.agent._weights_in(experiment.game)
    return own is not None and own.is_trainable


def check_can_be_trained(experiment: Experiment, way_out: str) -> None:
    """Call it before any game is played. An agent without networks passes, and stays as it is."""
    if experiment.agent._is_learned and not can_be_trained(experiment):
        raise InputError(
            f"this study would train {experiment.agent.name}, but its weights are of format 1, "
            f"which can only play; {way_out}, or make new weights with `meeplesim train`"
        )


def trained(
    experiment: Experiment,
    games: int,
    without: Sequence[str] = (),
    *,
    lean: Lean | None = None,
) -> Experiment:
    """The experiment after each member has trained for so many games, if its agent has networks.

    In that training all seats are denied the components ``without``, and follow the ``lean``.
    """
    agent, game, scheduler = experiment.agent, experiment.game, experiment.scheduler
    if not games or not agent._is_learned:
        return experiment

    def learn() -> bytes:
        job = training_job(game, games, experiment.seed, agent._built_in, without)
        job = replace(job, lean=lean)
        return scheduler.learn(job, partial(experiment.progress, "Training")).weights

    experiment.count.training_games += games * experiment.members
    start = [agent._weights_hash(game), experiment.members]
    recipe = [game.pack.hash, start, games, without, experiment.seed, *(lean or ())]
    return experiment.with_agent(agent._retrained(scheduler.weights(recipe, learn)))
