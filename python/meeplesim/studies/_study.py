"""``study()``: all questions about one pack, and how its games are shared among them."""

from __future__ import annotations

from concurrent.futures import Executor
from dataclasses import dataclass, replace

from meeplesim._api.agents import Agents
from meeplesim._api.game import Game
from meeplesim._base.checks import check_int
from meeplesim._base.files import PathLike
from meeplesim._core import InputError
from meeplesim.studies._arguments import check_precision, check_tolerance
from meeplesim.studies._finding import Finding, Study, with_notes
from meeplesim.studies._measure.adaptation import plan_training, prepared
from meeplesim.studies._measure.experiment import MAX_GAMES, Experiment, StageProgress
from meeplesim.studies._measure.leads import measure_leads
from meeplesim.studies._measure.levels import measure_levels
from meeplesim.studies._measure.luck import exploring, measure_luck
from meeplesim.studies._measure.points import measure_points
from meeplesim.studies._measure.seats import DEFAULT_GAMES, measure_seats
from meeplesim.studies._measure.skill import measure_skill
from meeplesim.studies._measure.strength import measure_strength, strongest_denied
from meeplesim.studies._measure.usage import measure_usage
from meeplesim.studies._present.adaptation import opening_sentences
from meeplesim.studies._present.leads import present_leads
from meeplesim.studies._present.levels import present_levels
from meeplesim.studies._present.luck import present_luck
from meeplesim.studies._present.points import present_points
from meeplesim.studies._present.seats import present_seats
from meeplesim.studies._present.skill import present_skill
from meeplesim.studies._present.strength import present_strength
from meeplesim.studies._present.study import study_sentences, study_title
from meeplesim.studies._present.usage import present_usage
from meeplesim.studies._questions import run_question

QUICK_GAMES = 1200
# Each question's `games`, as a share of the seats'.
SHARES_OF_GAMES = {
    "seats": 1.0,
    "strength": 0.08,
    "levels": 0.4,
    "usage": 0.5,
    "points": 0.5,
    "leads": 0.5,
    "luck": 0.5,
    "skill": 0.06,
}
# Components are many, so their intervals may be so many times as wide as the seats'.
COMPONENTS_ARE_COARSER = 4
# So many of the strongest components are measured again at each level of skill.
COMPONENTS_AT_LEVELS = 3
QUICK_COMPONENTS_AT_LEVELS = 1


@dataclass(frozen=True)
class _Plan:
    size: int
    """The games for the seats, which all other questions are scaled to."""
    is_open_ended: bool
    """Whether the questions that can stop at a precision may play as long as that takes."""
    quick: bool
    tolerance: float
    precision: float | None

    def games(self, question: str) -> int:
        return max(1, round(self.size * SHARES_OF_GAMES[question]))

    def limit(self, question: str) -> int | None:
        return None if self.is_open_ended else self.games(question)


def study(
    game: Game,
    games: int | None = None,
    agents: Agents = "greedy",
    seed: int | None = None,
    *,
    quick: bool = False,
    precision: float | None = None,
    tolerance: float = 0.02,
    training: int | None = None,
    adapt: bool = True,
    threads: int | None = None,
    run: PathLike | None = None,
    executor: Executor | None = None,
    progress: StageProgress | None = None,
) -> Study:
    """Ask every question about one pack. ``save()`` on the answer writes the report.

    Its findings are ``seats``, ``strength``, ``levels``, ``usage``, ``points``, ``leads``, ``luck``
    and ``skill``. Each is what the function of that name gives, but for ``levels``.

    - ``games`` is how many the seats get, 40,000 unless given. The other questions are scaled to
      that, so the whole study plays many times more.
    - ``quick`` takes a first look: ``games`` defaults to 1,200, adapting is shorter, and no loss is
      measured again after training.
    - ``precision`` makes the seats play until their ``sampling_error`` is this small, and the
      components until theirs is four times that. Then ``games``, if given, is their limit.
    - ``tolerance`` is the distance in win share that still counts as fair, or as in line. Both it
      and ``precision`` are shares, so 0.02 means 2 percentage points.
    - ``training`` trains each member for so many games on this pack first, instead of adapting
      it. The study's seed decides that training, and it is not cached. With 0 there is neither.
    - ``run`` is a folder that keeps the games, so that the same call resumes where it stopped.
    - ``executor`` is a ``concurrent.futures.Executor`` that plays ranges of deals elsewhere.
    - ``game``, ``agents``, ``seed``, ``adapt``, ``threads`` and ``progress`` are as in ``seats()``.

    ``levels`` asks whether the main results depend on who plays. Its table has a row for each such
    result and each of a careless ``greedy``, ``greedy`` and ``search:200``:

    - ``headline`` names the result, ``group`` its chart, and ``agent`` who played.
    - ``value`` is the main value, and its ``unit`` is ``share``.
    - ``disagrees`` is true if it clearly differs from ``greedy``'s by more than the tolerance.

    A bad argument raises InputError. So do ``quick`` with ``precision``, a Python agent, and a
    ``run`` that was begun with other settings.

    >>> game = ms.load("cave-vs-cave", players=1)
    >>> found = ms.studies.study(game, games=8, agents="greedy:member=0", seed=1, quick=True)
    >>> list(found)
    ['seats', 'strength', 'levels', 'usage', 'points', 'leads', 'luck', 'skill']
    >>> found["luck"].question
    'How much is luck?'
    """
    options = {
        "games": games,
        "quick": quick or None,
        "precision": precision,
        "tolerance": tolerance,
        "training": training,
    }
    experiment = Experiment.open(
        "study",
        game,
        agents,
        seed,
        options,
        adapt=adapt,
        threads=threads,
        progress=progress,
        run=run,
        executor=executor,
    )
    plan = _plan(games, bool(quick), check_tolerance(tolerance), check_precision(precision))
    if experiment.agent.is_external:
        raise InputError(
            "a whole study needs built-in agents, since only they can be denied things"
        )
    first = plan_training([experiment], plan.size, training, quick=plan.quick)
    settings = {"quick": plan.quick, "training": first.training, **first.settings()}
    with experiment.into(run, plan.size, **settings):
        found = _run_study(prepared(experiment, first), plan)
        experiment.scheduler.keep(found.summary)
    return found


def _plan(games: int | None, quick: bool, tolerance: float, precision: float | None) -> _Plan:
    if quick and precision is not None:
        raise InputError("a study is either quick or runs to a precision")
    if games is not None:
        size = check_int(games, "games", 1, MAX_GAMES)
    elif precision is not None:
        # An ordinary interval of a win share reaches about one over the root of the games.
        size = round(1 / precision**2)
    else:
        size = QUICK_GAMES if quick else DEFAULT_GAMES
    is_open_ended = precision is not None and games is None
    return _Plan(size, is_open_ended, quick, tolerance, precision)


def _run_study(experiment: Experiment, plan: _Plan) -> Study:
    # The study opens with what came of adapting, so its findings need not.
    findings = _run_questions(replace(experiment, adaptation=None), plan)
    for finding in findings.values():
        experiment.meter.games += finding.about["games"]
        experiment.meter.training_games += finding.about["training_games"]
    sentences = {name: finding.sentences for name, finding in findings.items()}
    about = experiment.about()
    return Study(
        study_title(experiment.game.pack.name, experiment.players),
        opening_sentences(about) + study_sentences(sentences, quick=plan.quick),
        findings,
        with_notes(about),
    )


def _run_questions(experiment: Experiment, plan: _Plan) -> dict[str, Finding]:
    # Each finding counts only its own games.
    apart = experiment.with_own_meter
    seats = run_question(
        apart(), measure_seats, present_seats, plan.limit("seats"), plan.tolerance, plan.precision
    )
    strength = run_question(
        apart(),
        measure_strength,
        present_strength,
        plan.limit("strength"),
        training=0 if plan.quick else None,
        tolerance=plan.tolerance,
        precision=None if plan.precision is None else COMPONENTS_ARE_COARSER * plan.precision,
    )
    count = QUICK_COMPONENTS_AT_LEVELS if plan.quick else COMPONENTS_AT_LEVELS
    strongest = strongest_denied(strength.table, count)
    levels = run_question(
        apart(), measure_levels, present_levels, plan.games("levels"), strongest, plan.tolerance
    )
    return {
        "seats": seats,
        "strength": strength,
        "levels": levels,
        "usage": run_question(apart(), measure_usage, present_usage, plan.games("usage")),
        "points": run_question(apart(), measure_points, present_points, plan.games("points")),
        "leads": run_question(apart(), measure_leads, present_leads, plan.games("leads")),
        "luck": run_question(exploring(apart()), measure_luck, present_luck, plan.games("luck")),
        "skill": run_question(apart(), measure_skill, present_skill, plan.games("skill")),
    }
