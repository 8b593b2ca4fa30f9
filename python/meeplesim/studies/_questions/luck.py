"""``luck()``: how much of an outcome the deal explains, by playing each deal several times."""

from __future__ import annotations

import numbers
from functools import partial
from typing import Unpack

import numpy as np

from meeplesim._base.checks import check_int, short_repr
from meeplesim._core import InputError
from meeplesim._sim.agents import Agent, Agents
from meeplesim._sim.game import Game
from meeplesim._stats.estimates import Estimates, Floats
from meeplesim._stats.moments import Moments
from meeplesim.studies._asking import experiment_for, run_question, takes_options
from meeplesim.studies._finding import Finding, finding_of
from meeplesim.studies._measure.experiment import Experiment
from meeplesim.studies._measure.tables import main_columns, new_table
from meeplesim.studies._options import Options
from meeplesim.studies._present.luck import Luck, present_luck

DEFAULT_REPEATS = 8
MAX_REPEATS = 1000
DEFAULT_EXPLORE = 0.01


@takes_options
def luck(
    game: Game,
    games: int = 16_000,
    agents: Agents = "greedy",
    seed: int | None = None,
    *,
    repeats: int = DEFAULT_REPEATS,
    explore: float = DEFAULT_EXPLORE,
    **options: Unpack[Options],
) -> Finding:
    """How much of who wins, and of the scores, is explained by the deal?

    Each deal is played several times. The more alike those games end, the more the deal explains.
    The answer depends on the agent: one that always played a deal alike would give 100%.

    - ``games`` is how many to play in all.
    - ``repeats`` is how often each deal is played, from 2 to 1,000.
    - ``explore`` is the chance of a random step, which makes the repeats differ. It is given to any
      agent that names no such chance of its own.
    - The other arguments are those of ``Options``.

    The table has two rows:

    - ``outcome`` is ``winning`` or ``score``.
    - ``explained`` is the main value: the share of that outcome's variance that is due to the deal.
    """
    experiment = experiment_for(luck, locals())
    if not isinstance(explore, numbers.Real) or not 0 <= explore <= 1:
        raise InputError(f"explore is a chance from 0 to 1, not {short_repr(explore)}")
    repeats = check_int(repeats, "repeats", 2, MAX_REPEATS)
    return run_question(experiment, games, partial(ask_luck, repeats=repeats, explore=explore))


def ask_luck(
    experiment: Experiment,
    games: int,
    *,
    repeats: int = DEFAULT_REPEATS,
    explore: float = DEFAULT_EXPLORE,
) -> Finding:
    return finding_of(experiment, present_luck(measure_luck(experiment, games, repeats, explore)))


def _exploring(agent: Agent, chance: float) -> Agent:
    """A built-in agent with some random steps, so that its repeats differ."""
    if agent._built_in is None or agent._built_in.spec.explore:
        return agent
    return agent._in_style(f"{agent._style}:explore={chance:f}")


def measure_luck(
    experiment: Experiment,
    games: int,
    repeats: int = DEFAULT_REPEATS,
    explore: float = DEFAULT_EXPLORE,
) -> Luck:
    experiment = experiment.with_agent(_exploring(experiment.agent, explore))
    jobs = [experiment.job(repeat=repeat, explore=explore) for repeat in range(repeats)]
    # Every deal meets all members, so their differences are part of the noise.
    moments = Moments(members=1)
    for chunk in experiment.play_jobs("Luck", jobs, experiment.deals(games, games_a_deal=repeats)):
        by_repeat = list(chunk)
        wins = np.stack([results.win_shares for results in by_repeat], axis=1)
        scores = np.stack([results.scores for results in by_repeat], axis=1).astype(np.float64)
        both = np.stack([variance_terms(wins), variance_terms(scores)], axis=1)
        moments.add(by_repeat[0].first_deal, both)
    explained = explained_by_the_deal(moments, repeats)
    explained = explained.mapped(lambda share: np.clip(share, 0, 1))
    table = new_table({"outcome": ["winning", "score"], **main_columns("explained", explained)})
    return Luck(table, repeats)


def variance_terms(outcomes: Floats) -> Floats:
    """Each deal's terms for ``explained_by_the_deal``, from outcomes of (deals, repeats, seats).

    They are each seat's mean, then the sum of those means' squares, and last the sum of the seats'
    variances from repeat to repeat.
    """
    seat_means = outcomes.mean(1)
    seat_variances = outcomes.var(1, ddof=1)
    return np.column_stack([seat_means, np.square(seat_means).sum(1), seat_variances.sum(1)])


def explained_by_the_deal(moments: Moments, repeats: int) -> Estimates:
    """The share of an outcome's variance that lies between deals, and not between their repeats.

    The deals' means would vary even if the deal did not matter, since each is a mean of only a few
    repeats. That much is taken off first, so the share can come out a little below 0.
    """
    deals = moments.deals

    def share(means: Floats) -> Floats:
        seat_means = means[:, :-2]
        mean_of_squares = means[:, -2]
        within_deals = means[:, -1]
        spread_of_means = mean_of_squares - np.square(seat_means).sum(1)
        between_deals = spread_of_means * deals / (deals - 1) - within_deals / repeats
        return np.asarray(between_deals / (between_deals + within_deals))

    return moments.estimate(share)
