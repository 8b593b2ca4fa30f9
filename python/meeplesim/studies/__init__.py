"""Balance studies: one function for each question that a designer asks.

- ``seats``, ``strength``, ``usage``, ``earnings``, ``points``, ``leads``, ``luck`` and ``skill``
  each ask one question about a pack, and ``study`` asks them all.
- ``combos`` finds pairs that are broken together, and ``strategies`` ways to play that dominate.
- ``robustness`` shows whether a finding depends on what a pack has only guessed.
- ``compare`` shows what an edit changes, and ``drafts`` which of several packs is better balanced.
- ``tune`` finds the values that meet some targets, and ``rebalance`` those that balance a set.
- ``playtests`` sets people's scores beside the agents'.
- ``estimate`` gives an interval for a question of your own.

A question returns a ``Finding``, with ``sentences``, a polars ``table`` and ``plot()``. ``Options``
explains the arguments that all questions share, and ``Finding`` the columns that all tables share.

**To add a flag to a study**, change two files:

1. Add the keyword to the question's function in ``_questions/NAME.py``, with a line in its
   docstring, and use it there. The function ``study`` is in this file.
2. Add the flag to its command in ``_cli/studies.py`` or ``_cli/tuning.py``, and pass it on.

If the flag changes which games are played, also pass it to ``run_question`` as a setting. A run
folder then refuses to go on with another value.

A flag for all of them goes into ``_options.py``, and into ``Shared`` in ``_cli/reports.py``. Any
code that measures then finds it in ``experiment.options``.

**To add a question**, change three files. If it only looks at ordinary games, without bans, copy
``leads``: it has a ``Tally``, which is shown each chunk of games and then gives its result. If it
needs games of its own, copy ``luck``.

1. Write ``_present/NAME.py``. It has a record of what is measured, and a function that turns the
   record into sentences and charts. It plays no games.
2. Write ``_questions/NAME.py``. It has the public function, and fills that record.
3. In this file, export the function, and name it in the docstrings. Give it a row in the table of
   questions in ``study``: ``SharedGames`` for a tally, and otherwise ``OwnGames``.

The tests list the questions in ``tests/studies/test_reports.py``, and the manual lists them in
``docs/studies.md``. ``make promises`` records new names.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Unpack

from meeplesim._base.files import PathLike
from meeplesim._core import InputError
from meeplesim._sim.agents import Agents
from meeplesim._sim.game import Game
from meeplesim.studies._asking import experiment_for, run_question, takes_options
from meeplesim.studies._estimate import Estimate, estimate
from meeplesim.studies._finding import Finding, Study, Tuning
from meeplesim.studies._measure.adaptation import plan_training
from meeplesim.studies._measure.experiment import Experiment
from meeplesim.studies._measure.usage import UsageTally
from meeplesim.studies._options import Options, check_precision, check_tolerance
from meeplesim.studies._playtest_log import read_log
from meeplesim.studies._present.earnings import present_earnings
from meeplesim.studies._present.leads import present_leads
from meeplesim.studies._present.points import present_points
from meeplesim.studies._present.usage import present_usage
from meeplesim.studies._questions.changes import changes_in_report
from meeplesim.studies._questions.combos import combos, combos_in_report, pairs_tally
from meeplesim.studies._questions.compare import compare
from meeplesim.studies._questions.drafts import drafts
from meeplesim.studies._questions.earnings import EarningsTally, earnings
from meeplesim.studies._questions.leads import LeadsTally, leads
from meeplesim.studies._questions.levels import HeadlinesTally, levels_in_report
from meeplesim.studies._questions.luck import ask_luck, luck
from meeplesim.studies._questions.playtests import ask_playtests, playtests
from meeplesim.studies._questions.points import PointsTally, points
from meeplesim.studies._questions.rebalance import rebalance
from meeplesim.studies._questions.robustness import robustness, robustness_in_report
from meeplesim.studies._questions.seats import DEFAULT_GAMES, seats, seats_in_report
from meeplesim.studies._questions.skill import ask_skill, skill
from meeplesim.studies._questions.strategies import strategies
from meeplesim.studies._questions.strength import (
    Selection,
    dealt_tally,
    methods_for,
    strength,
    strength_in_report,
)
from meeplesim.studies._questions.tune import tune
from meeplesim.studies._questions.usage import usage
from meeplesim.studies._report import OwnGames, Report, SharedGames

__all__ = [
    "Estimate",
    "Finding",
    "Options",
    "Study",
    "Tuning",
    "combos",
    "compare",
    "drafts",
    "earnings",
    "estimate",
    "leads",
    "luck",
    "playtests",
    "points",
    "rebalance",
    "robustness",
    "seats",
    "skill",
    "strategies",
    "strength",
    "study",
    "tune",
    "usage",
]


@takes_options
def study(
    game: Game,
    games: int | None = None,
    agents: Agents = "greedy",
    seed: int | None = None,
    *,
    quick: bool = False,
    components: Selection | None = None,
    playtests: PathLike | None = None,
    score_column: str | Sequence[str] | None = None,
    log_title: str | Sequence[str] | None = None,
    precision: float | None = None,
    tolerance: float = 0.02,
    training: int | None = None,
    **options: Unpack[Options],
) -> Study:
    """Ask every question about one pack. ``save()`` on the answer writes the report.

    Its findings are ``seats``, ``strength``, ``levels``, ``usage``, ``earnings``, ``points``,
    ``leads``, ``luck`` and ``skill``. Each is what the function of that name gives, but for
    ``levels``. Those that only observe share the seats' games. A test of advice, of a pair or of a
    match stops once its verdict is clear, and then has a wider interval. Unless it is quick, it
    also has ``combos``, and for a reconstructed pack the ``robustness`` of the seats on ten drawn
    packs. For an edited pack, ``changes`` comes first. An agent of your own has no ``levels``.

    - ``games`` is how many the seats get, 40,000 unless given. The other questions are scaled to
      that, so the whole study plays many times more.
    - ``quick`` takes a first look: ``games`` defaults to 10,000 in Cave vs Cave and 2,400 in
      Carpe Diem, adapting ends sooner, and no loss is measured again after training.
    - ``components`` limits ``strength`` to these, and is as in ``strength()``.
    - ``playtests`` is a log of people's games, which adds that finding. It is as in
      ``playtests()``, and so are ``score_column`` and ``log_title``.
    - ``precision`` makes the seats play until their ``sampling_error`` is this small, and the
      components until theirs is four times that. Then ``games``, if given, is their limit.
    - ``tolerance`` is the distance in win share that still counts as fair, or as in line. For a
      pair it is 2.5 times as wide. Both it and ``precision`` are shares, so 0.02 means 2 percentage
      points.
    - ``training`` trains each member for so many games on this pack first, instead of adapting
      it. The study's seed decides that training, and it is not cached. With 0 there is neither.
    - The other arguments are those of ``Options``.

    ``changes`` has a row for each new or changed component, with the worst first.

    - ``change`` is ``added`` or ``changed``, and ``words`` says how, as ``Pack.diff()`` does.
    - ``in_game`` is the share of games that have it, and ``used`` that of the games which offer it
      in which somebody takes it.
    - ``uses_a_pick``, ``yields`` and ``points_a_use`` are what ``earnings()`` finds.
    - ``win_share_lost`` is the main value. It, ``median``, ``points_lost`` and ``above`` are as in
      ``strength()``.
    - ``verdict`` is ``not understood``, ``too strong``, ``may be far too strong``, ``dead``,
      ``too weak``, ``undecided``, ``not judged`` or ``in line``.

    ``levels`` asks whether the main results depend on who plays. Its table has a row for each such
    result and each of ``beginner``, ``casual``, ``greedy`` and ``search:50``.

    - ``headline`` names the result, ``group`` its chart, and ``agent`` who played.
    - ``value`` is the main value. Its ``unit`` is ``share``, or for a solo loss ``number``.
    - ``disagrees`` is true if it clearly differs from ``greedy``'s by more than the tolerance.
    - ``trend`` is the result's change from the weakest level to the strongest, along a straight
      line. Its ``verdict`` is ``rises``, ``falls``, ``steady`` or ``undecided``.

    It raises InputError for ``quick`` with ``precision``.

    >>> game = ms.load("cave-vs-cave", players=1)
    >>> found = ms.studies.study(game, games=8, agents="greedy:member=0", seed=1, quick=True)
    >>> list(found)
    ['seats', 'strength', 'levels', 'usage', 'earnings', 'points', 'leads', 'luck', 'skill']
    >>> found["luck"].question
    'How much is luck?'
    """
    experiment = experiment_for(study, locals())
    is_sized = games is not None
    precision = check_precision(precision)
    report = Report(
        quick=bool(quick),
        tolerance=check_tolerance(tolerance),
        precision=precision,
        is_open_ended=precision is not None and games is None,
    )
    games = _games_of_the_seats(experiment, games, report)
    methods = methods_for(experiment.game, components)
    if playtests is None and (score_column or log_title):
        raise InputError("a score column or a title is that of a log; give --playtests too")
    log = None if playtests is None else read_log(playtests, game, score_column, log_title)

    side_share = experiment.catalogue.pace.side_share
    has_levels = not experiment.agent._is_external
    # The table of questions, in the order of the report. A `share` is that of the seats' games.
    questions: list[OwnGames | SharedGames] = [
        OwnGames("seats", partial(seats_in_report, report), share=1),
        OwnGames("robustness", partial(robustness_in_report, report), share=0 if quick else 0.075),
        OwnGames(
            "strength",
            partial(strength_in_report, report, methods),
            share=0.08 if quick else experiment.catalogue.pace.strength_share,
            tally=dealt_tally(methods, precision),
        ),
        OwnGames("changes", partial(changes_in_report, report), share=0.08, leads=True),
        OwnGames(
            "combos",
            partial(combos_in_report, report),
            share=0 if quick else 0.08 * side_share,
            tally=pairs_tally,
        ),
        OwnGames(
            "levels",
            partial(levels_in_report, report),
            share=(0.12 if quick else 0.25) * side_share if has_levels else 0,
            tally=HeadlinesTally,
        ),
        SharedGames("usage", UsageTally, present_usage),
        SharedGames("earnings", EarningsTally, present_earnings),
        SharedGames("points", PointsTally, present_points),
        SharedGames("leads", LeadsTally, present_leads),
        OwnGames("luck", ask_luck, share=0.2),
        OwnGames("skill", ask_skill, share=0.06),
    ]
    if log is not None:
        ask = partial(ask_playtests, log=log)
        questions.append(OwnGames("playtests", ask, share=0.05))

    plan = plan_training([experiment], games if is_sized else None, training, quick=report.quick)
    return run_question(experiment, games, partial(report.ask, questions), plan, quick=report.quick)


def _games_of_the_seats(experiment: Experiment, games: int | None, report: Report) -> int:
    if report.quick and report.precision is not None:
        raise InputError("a study is either quick or runs to a precision")
    if games is not None:
        return games
    if report.precision is not None:
        # An ordinary interval of a win share reaches about one over the root of the games.
        return round(1 / report.precision**2)
    return experiment.catalogue.pace.quick_games if report.quick else DEFAULT_GAMES
