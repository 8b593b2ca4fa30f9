"""``skill()``: each agent of a ladder against the one below it."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import NamedTuple, Unpack

import numpy as np
import polars as pl

from meeplesim._base.checks import short_repr
from meeplesim._core import InputError
from meeplesim._sim.about import describe, facts_of
from meeplesim._sim.agents import Agent, AgentLike, Agents, agent
from meeplesim._sim.game import Game
from meeplesim._sim.results import Results
from meeplesim._stats.estimates import Floats
from meeplesim.studies._asking import experiment_for, run_question, takes_options
from meeplesim.studies._finding import Finding, finding_of
from meeplesim.studies._measure.about import about_of
from meeplesim.studies._measure.adaptation import (
    TrainingPlan,
    plan_training,
    prepared,
)
from meeplesim.studies._measure.experiment import Experiment
from meeplesim.studies._measure.outcomes import margins
from meeplesim.studies._measure.tables import main_columns, new_table, side_columns
from meeplesim.studies._options import Options
from meeplesim.studies._present.skill import Skill, present_skill

GREEDY = "greedy"
SEARCH = "search:50"
# The levels of skill, each as the style of an agent.
LEVELS = ("beginner", "casual", GREEDY, SEARCH)
# Where search only checks what another agent found, it plays so many times fewer games.
SEARCH_IS_SLOWER = 8


@takes_options
def skill(
    game: Game,
    games: int = 2000,
    agents: Agents = "greedy",
    seed: int | None = None,
    *,
    ladder: Sequence[AgentLike] | None = None,
    **options: Unpack[Options],
) -> Finding:
    """Does skill pay? Each agent of a ladder plays against a table of the agent below it.

    It takes each seat in turn, on the same deals. Solo, both play each deal, and the higher score
    wins.

    - ``games`` is how many each pair of agents plays.
    - ``ladder`` is a list of two agents or more, the weakest first. The default is ``random``,
      ``beginner``, ``casual``, ``greedy`` and ``search:50``.
    - ``agents`` only lends its weights to that default ladder. ``about`` names those who played.
    - The other arguments are those of ``Options``.

    The table has a row for each agent but the weakest:

    - ``agent`` is its name, and ``against`` that of the one below.
    - ``win_share`` is the main value. With equal skill it is one over the number of players, and
      solo it is a half.
    - ``margin`` is its score less the mean of the others, in victory points.

    >>> game = ms.load("cave-vs-cave")
    >>> finding = ms.studies.skill(game, games=32, seed=1, ladder=["random", "greedy"])
    >>> finding.table["low"].item() > 0.5
    True
    """
    if ladder is None:
        return run_question(experiment_for(skill, locals()), games, ask_skill)
    if not isinstance(ladder, list | tuple) or len(ladder) < 2:
        raise InputError(f"a ladder is a list of two agents or more, not {short_repr(ladder)}")
    rungs = [agent(rung) for rung in ladder]
    names = [rung.name for rung in rungs]
    experiment = experiment_for(skill, locals() | {"ladder": names})
    if experiment.options["run"] is not None and any(rung._is_external for rung in rungs):
        raise InputError("a run folder takes only built-in agents, also in a ladder")
    sides = [experiment.with_agent(rung) for rung in rungs]
    plans = [plan_training([side], games) for side in sides]

    def ask(experiment: Experiment, games: int) -> Finding:
        adapted = [prepared(side, plan).agent for side, plan in zip(sides, plans, strict=True)]
        return ask_skill(experiment, games, adapted)

    return run_question(experiment, games, ask, TrainingPlan(), ladder=names)


def ask_skill(experiment: Experiment, games: int, ladder: Sequence[Agent] | None = None) -> Finding:
    if ladder is None:
        ladder = [experiment.agent._in_style(style) for style in ("random", *LEVELS)]
    rows = [
        match_of(experiment, upper, lower, games) for lower, upper in itertools.pairwise(ladder)
    ]
    measured = Skill(pl.concat(rows), experiment.players)
    about = about_of(experiment) | describe(experiment.game, facts_of(experiment.game, ladder))
    return finding_of(experiment, present_skill(measured), about=about)


class _Outcome(NamedTuple):
    """How the upper agent did in each deal."""

    win_share: Floats
    margin: Floats


def match_of(experiment: Experiment, upper: Agent, lower: Agent, games: int) -> pl.DataFrame:
    """One row of the table. Each deal is played by every line-up, and counts as their mean."""
    # The deals must go evenly through the members of the larger ensemble.
    experiment = max(
        experiment.with_agent(upper), experiment.with_agent(lower), key=lambda each: each.members
    )
    # Each line-up has its own streams, so that equal agents do not just repeat one game. A whole
    # cycle of repeats comes back to the same member.
    jobs = [
        experiment.job(agents=line_up, repeat=number * experiment.members)
        for number, line_up in enumerate(_line_ups(upper, lower, experiment.players))
    ]
    outcome_of = _solo_outcome if experiment.players == 1 else _outcome
    deals = experiment.deals(games, games_a_deal=len(jobs))
    win_share = experiment.new_moments(planned=len(deals))
    margin = experiment.new_moments(planned=len(deals))

    def is_decided() -> bool:
        found = win_share.estimate().as_shares()
        return not found.low[0] <= 1 / len(jobs) <= found.high[0]

    for chunk in experiment.play_jobs("Skill", jobs, deals, until=is_decided):
        by_line_up = list(chunk)
        outcome = outcome_of(by_line_up)
        win_share.add(by_line_up[0].first_deal, outcome.win_share[:, None])
        margin.add(by_line_up[0].first_deal, outcome.margin[:, None])
    return new_table(
        {
            "agent": [upper.name],
            "against": [lower.name],
            **main_columns("win_share", win_share.estimate().as_shares()),
            **side_columns("margin", margin.estimate()),
        }
    )


def _line_ups(upper: Agent, lower: Agent, players: int) -> list[tuple[Agent, ...]]:
    """The upper agent takes each seat in turn among lower ones. Solo, each plays alone."""
    if players == 1:
        return [(upper,), (lower,)]
    seats = range(players)
    return [tuple(upper if seat == taken else lower for seat in seats) for taken in seats]


def _outcome(by_seat: list[Results]) -> _Outcome:
    win_shares = [results.win_shares[:, seat] for seat, results in enumerate(by_seat)]
    leads = [margins(results)[:, seat] for seat, results in enumerate(by_seat)]
    return _Outcome(np.mean(win_shares, axis=0), np.mean(leads, axis=0))


def _solo_outcome(by_agent: list[Results]) -> _Outcome:
    """The higher score wins, and equal scores share the win."""
    upper, lower = by_agent
    margin = (upper.scores - lower.scores)[:, 0].astype(np.float64)
    return _Outcome((1 + np.sign(margin)) / 2, margin)
