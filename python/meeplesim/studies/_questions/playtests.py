"""``playtests()``: people's scores beside those of each level of agent."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any, Unpack

import numpy as np
import polars as pl
from numpy.typing import NDArray

from meeplesim._base.files import PathLike
from meeplesim._base.text import ordinal
from meeplesim._sim.agents import Agents
from meeplesim._sim.game import Game
from meeplesim._stats.estimates import Estimates, Floats
from meeplesim._stats.moments import Moments
from meeplesim._stats.significance import SIGNIFICANCE, holm, p_values
from meeplesim.studies._asking import experiment_for, run_question, takes_options
from meeplesim.studies._finding import Finding, finding_of
from meeplesim.studies._measure.about import about_of
from meeplesim.studies._measure.experiment import Experiment
from meeplesim.studies._measure.tables import main_columns, new_table, side_columns
from meeplesim.studies._measured import Log
from meeplesim.studies._options import Options
from meeplesim.studies._playtest_log import read_log
from meeplesim.studies._present.playtests import Playtests, present_playtests
from meeplesim.studies._questions.skill import LEVELS, SEARCH_IS_SLOWER


@takes_options
def playtests(
    game: Game,
    log: PathLike,
    games: int = 2000,
    agents: Agents = "greedy",
    seed: int | None = None,
    *,
    score_column: str | Sequence[str] | None = None,
    log_title: str | Sequence[str] | None = None,
    **options: Unpack[Options],
) -> Finding:
    """Do your playtests look like this? It sets people's scores beside each level of agent.

    - ``log`` is a CSV file or an ``.xlsx`` workbook. It has a row for each player, with columns
      such as ``game``, ``seat`` and ``score``, or a row for each play, with columns such as
      ``seat 1`` or ``player 1 score``. Seats count from 0 or from 1, and may be missing.
    - ``score_column`` is the header of the scores, if the log leaves that unclear. A list names a
      column for each player.
    - ``log_title`` is what the log calls this game, if it has several titles and that is unclear.
    - ``games`` is how many each level plays.
    - ``agents`` only lends its weights to the levels.
    - The other arguments are those of ``Options``.

    The table has a row for each of ``random``, ``beginner``, ``casual``, ``greedy`` and
    ``search:50``:

    - ``agent`` names the level, and ``mean_score`` is the main value.
    - ``gap`` is the people's mean score less that, and ``p_value`` tests it.
    - ``fits`` is true for the level with the smallest gap. A level that scores less than a
      weaker one, since its players hinder each other, never fits.

    ``figures`` has the people's mean score, and each ``seat``'s lead over the others, beside those
    of the ``agents`` that fit best. ``within_chance`` says whether chance can explain a lead.

    ``about["log"]`` has the number of ``plays`` that were read, the ``columns``, and all that was
    ``left_out``. A log that has two readings raises InputError, which names the cell.

    >>> with open("log.csv", "w") as file:
    ...     print("game,seat,score", "1,1,57", "1,2,54", sep=chr(10), file=file)
    >>> found = ms.studies.playtests(ms.load("cave-vs-cave"), "log.csv", games=16, seed=1)
    >>> found.figures["value"].to_list()
    [55.5, 3.0, -3.0]
    """
    experiment = experiment_for(playtests, locals(), by_place=["log"])
    read = read_log(log, game, score_column, log_title)
    return run_question(experiment, games, partial(ask_playtests, log=read))


def ask_playtests(experiment: Experiment, games: int, *, log: Log) -> Finding:
    people = Moments.of(_terms(log.scores), members=1).estimate()
    levels = [experiment.agent._in_style(style) for style in ("random", *LEVELS)]
    rows, by_level = [], []
    for agent in levels:
        level = experiment.with_agent(agent)
        own_games = max(1, games // SEARCH_IS_SLOWER) if agent._kind == "search" else games
        moments = level.new_moments()
        for results in level.play(f"Playtests, {agent._style}", level.deals(own_games)):
            moments.add(results.first_deal, _terms(results.scores))
        by_level.append(moments.estimate())
        rows.append(_level_row(agent._style, by_level[-1].only(0), people.only(0)))

    table = pl.concat(rows)
    shows_its_skill = pl.col("mean_score") == pl.col("mean_score").cum_max()
    gaps = table.select(pl.when(shows_its_skill).then(pl.col("gap").abs())).to_series()
    best = int(gaps.arg_min() or 0)
    measured = Playtests(
        table=table.with_columns(fits=pl.int_range(pl.len()) == best),
        figures=_figures(log, by_level[best]),
        log=log,
    )
    read = {"plays": len(log.scores), "columns": log.columns, "left_out": log.left_out}
    about = about_of(experiment) | {"log": read}
    return finding_of(experiment, present_playtests(measured), about=about)


def _terms(scores: NDArray[Any]) -> Floats:
    """For each game: the mean score, and then each seat's lead over the others, unless solo."""
    means = scores.mean(1, keepdims=True)
    seats = scores.shape[1]
    leads = [(scores - means) * seats / (seats - 1)] if seats > 1 else []
    return np.column_stack([means, *leads])


def _level_row(name: str, agents: Estimates, people: Estimates) -> pl.DataFrame:
    gap = people.mean - agents.mean
    error = np.hypot(people.standard_error, agents.standard_error)
    return new_table(
        {
            "agent": [name],
            **main_columns("mean_score", agents),
            "gap": gap,
            "p_value": p_values(np.abs(gap), error, people.freedom),
        }
    )


def _figures(log: Log, agents: Estimates) -> pl.DataFrame:
    """The mean score of all plays, and each seat's lead in those whose seats are known."""
    mean_score = _figures_of(log.scores, agents).head(1)
    if not log.has_seats.any():
        return mean_score
    return pl.concat([mean_score, _figures_of(log.scores[log.has_seats], agents).slice(1)])


def _figures_of(scores: Floats, agents: Estimates) -> pl.DataFrame:
    people = Moments.of(_terms(scores), members=1).estimate()
    games, seats = scores.shape
    leads = range(seats if seats > 1 else 0)
    # A few games can show the same lead by chance, which is then no sign that it always would.
    spread = float(np.ptp(scores)) or 1
    unsure = people.never_certain(np.array([0, *[spread / games] * len(leads)]))
    # With two players, the second seat's lead only mirrors the first's, and is no further test.
    tested = unsure.p_values()[1:]
    corrected = tested if seats == 2 else holm(tested)
    table = new_table(
        {
            "metric": ["people's mean score", *(f"the {ordinal(it)} seat's lead" for it in leads)],
            "seat": pl.Series([None, *leads], dtype=pl.Int64),
            "unit": "number",
            **main_columns("value", unsure),
            **side_columns("agents", agents),
            "p_value": [np.nan, *corrected],
        }
    )
    is_chance = (pl.col("p_value") >= SIGNIFICANCE).fill_null(value=True)
    return table.with_columns(within_chance=pl.when(pl.col("seat").is_not_null()).then(is_chance))
