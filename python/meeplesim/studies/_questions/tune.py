"""``tune()``: tries settings of a pack against some targets, and tests the best on fresh deals."""

from __future__ import annotations

import itertools
import math
import numbers
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple, Unpack

import numpy as np
import polars as pl

from meeplesim._base.checks import check_int, short_repr
from meeplesim._core import InputError, PackError
from meeplesim._sim.agents import Agents
from meeplesim._sim.game import Game
from meeplesim._sim.results import Results
from meeplesim._stats.estimates import Estimates, Floats
from meeplesim._stats.moments import Formula, Moments
from meeplesim._stats.verdicts import verdict
from meeplesim.studies._asking import experiment_for, run_question, takes_options
from meeplesim.studies._finding import Tuning, finding_of, tuning_of
from meeplesim.studies._measure.adaptation import TrainingPlan, briefly_adapted
from meeplesim.studies._measure.denial import Denial, Pairing
from meeplesim.studies._measure.experiment import FIRST_FRESH_DEAL, Experiment
from meeplesim.studies._measure.ranges import Ranges, Space, draft_of
from meeplesim.studies._measure.tables import main_columns, new_table, side_columns
from meeplesim.studies._measure.targets import measured_targets, read_targets
from meeplesim.studies._measure.tracks import tracks_of, walk_all
from meeplesim.studies._measure.training import (
    WITHOUT_ADAPTING,
    WITHOUT_TRAINING,
    check_can_be_trained,
    trained,
)
from meeplesim.studies._measured import Setting, Target
from meeplesim.studies._options import Options, check_training
from meeplesim.studies._present.tune import Challenger, TriedSettings, present_tuning, value_column
from meeplesim.studies._questions.skill import GREEDY, SEARCH, SEARCH_IS_SLOWER

MAX_TRIALS = 10_000
# A setting's agent adapts from that of the nearest among so many settings before it.
SETTINGS_KEPT = 16


@takes_options
def tune(
    game: Game,
    ranges: Ranges,
    target: str | Sequence[str] = "fair",
    games: int = 8000,
    agents: Agents = "greedy",
    seed: int | None = None,
    *,
    trials: int = 40,
    penalty: float = 0.25,
    training: int | None = None,
    **options: Unpack[Options],
) -> Tuning:
    """Which values of a pack meet a target? It tries settings, and tests the best on fresh deals.

    A setting is one value for each key. The best wins only if it is clearly nearer the target than
    the original in that test. Then the answer's ``changes`` and ``game`` have it.

    - ``ranges`` gives the values to try for each dotted key, as a range or a list, such as
      ``{"rooms.state_room.cost.gold": range(5, 12)}``. A list may hold any values of a pack, as in
      ``{"rules.start_points.2p": [[0, 0], [0, 1]], "rules.tie_break": ["draw", "last_seat"]}``.
    - ``target`` is one of the forms below, or a list of them. Their misses are then added up,
      with 2 percentage points counting as much as half a victory point.
    - ``games`` is how many each setting plays.
    - ``trials`` is the most settings to try. If there are more, Optuna picks that many different
      ones, which needs ``meeplesim[tune]``. But where each key is the points or a cost of its own
      target's component, all move at once as in ``rebalance()``, which takes fewer trials.
    - ``penalty`` favours small changes. To move a value across its whole range, a setting must come
      nearer the target by ``penalty`` times 2 percentage points, or times half a victory point.
    - ``adapt`` first adapts the agent to ``game``, and then briefly to each setting, from the
      nearest one that was tried.
    - ``training`` trains each member for so many games on each setting instead. With 0 there is
      neither.
    - The other arguments are those of ``Options``.

    In a target, KEY is a component's key, and its losses are those of ``strength()``:

    - ``"fair"`` asks for even win shares.
    - ``"score=55"`` asks for a mean score.
    - ``"KEY"`` asks for a component as strong as a typical one, as ``strength()`` judges that.
    - ``"KEY.win_share_lost=3%"`` asks for a loss in percentage points.
    - ``"KEY.points_lost=1.5"`` asks for a loss in victory points.

    The table has a row for each setting that was tried, with the best first:

    - A column for each key has the setting. What is no whole number stands as text.
    - ``value`` is the main value: what the target is about. For ``fair`` it is how far the seats'
      win shares are from even, as a root mean square. Further targets have ``value_2``,
      ``value_3`` and so on.
    - ``distance`` is how far the setting is from the original, in widths of the ranges.
    - ``loss`` ranks the settings. It is the miss of the target, plus the penalty.

    ``figures`` has the test on fresh deals, or is None if the original was best. Its ``measure`` is
    the value of the ``original`` or of the ``winner``, their ``change``, or the ``gain`` in
    nearness to the target. Each stands once for your ``agent``, and once for a second one, for
    each ``target``, which counts from 1. With several, a last ``gain`` is that of all together.

    A key or an end of a range that the pack refuses raises PackError. A setting whose values do not
    go together is left out, with a note.

    >>> game = ms.load("cave-vs-cave", changes={"rules.start_points.2p": [0, 9]})
    >>> ranges = {"rules.start_points.2p[0]": [3, 9, 15]}
    >>> ms.studies.tune(game, ranges, "fair", games=400, agents="random", seed=1).changes
    {'rules.start_points.2p[0]': 9}
    """
    experiment = experiment_for(tune, locals())
    if not isinstance(penalty, numbers.Real) or not 0 <= penalty < math.inf:
        raise InputError(f"penalty must be a number from 0, not {short_repr(penalty)}")
    space = Space(game, ranges)
    trials = check_int(trials, "trials", 1, MAX_TRIALS)
    targets = read_targets(experiment.game, target)
    training = check_training(training)
    adapt = experiment.options["adapt"]
    if training or (training is None and adapt):
        check_can_be_trained(experiment, WITHOUT_TRAINING if training else WITHOUT_ADAPTING)

    def ask(experiment: Experiment, games: int) -> Tuning:
        aims = _Aims(measured_targets(experiment, targets, games), experiment.players)
        tried = _measure(_Tuner(experiment, space, aims, games, training, penalty), trials)
        finding = finding_of(experiment, present_tuning(tried))
        return tuning_of(finding, game, tried.changes, draft_of(game, tried.changes, "tuned"))

    # With `training`, each setting is trained from the agent as it was given.
    plan = None if training is None else TrainingPlan()
    return run_question(experiment, games, ask, plan, training=training, adapt=adapt)


class _Chunk(NamedTuple):
    first_deal: int
    terms: Floats
    """As (deals, terms). Each target has some of them, whose means should all be its value."""


def _measure(tuner: _Tuner, trials: int) -> TriedSettings:
    experiment, space, targets = tuner.experiment, tuner.space, tuner.aims.targets
    # The original is always tried, whether the ranges hold it or not.
    tuner.loss(space.original)
    if space.size > trials and (tracks := tracks_of(experiment, space, targets)):
        walk_all(tracks, tuner.surpluses, trials)
    else:
        space.search(tuner.loss, trials, experiment.seed)

    rows = [row for row in tuner.rows.values() if row is not None]
    table = pl.concat(rows).sort("loss", "distance")
    best: Setting = table.row(0)[: len(space.keys)]
    return TriedSettings(
        table=table,
        targets=targets,
        keys=space.keys,
        original=space.original,
        refused=len(tuner.rows) - len(rows),
        challenger=None if best == space.original else tuner.challenge(best),
        original_is_on_target=all(abs(it) <= 1 for it in tuner.surpluses(space.original) or ()),
        original_is_decided=_is_decided(table.filter(distance=0).row(0, named=True), targets),
        entries=experiment.catalogue.entries,
    )


def _is_decided(row: dict[str, Any], targets: Sequence[Target]) -> bool:
    """Whether a setting clearly meets all targets, or clearly misses one."""
    verdicts = set()
    for number, target in enumerate(targets):
        prefix = f"{value_column(number)}_" if number else ""
        low, high = row[f"{prefix}low"], row[f"{prefix}high"]
        aim = 0 if target.is_fairness else target.value
        verdicts.add("undecided" if low is None else verdict(low, high, aim, target.scale))
    return "unfair" in verdicts or verdicts == {"fair"}


class _Aims:
    """The targets, and the formulas that read each from the means of all their terms."""

    def __init__(self, targets: Sequence[Target], players: int) -> None:
        self.targets = targets
        # Fairness has a term for each seat's win share. Any other target has the seats' mean.
        widths = [players if target.is_fairness else 1 for target in targets]
        ends = list(itertools.accumulate(widths))
        self.width = ends[-1]
        self._places = [slice(end - width, end) for end, width in zip(ends, widths, strict=True)]

    def miss(self, number: int, means: Floats) -> Floats:
        """How far a target's terms are from it, as the root of their mean squared distance."""
        distances = means[:, self._places[number]] - self.targets[number].value
        return np.asarray(np.sqrt(np.square(distances).mean(-1)))

    def value(self, number: int, means: Floats) -> Floats:
        """What a table shows: the seats' miss for fairness, and otherwise the measure itself."""
        if self.targets[number].is_fairness:
            return self.miss(number, means)
        return means[:, self._places[number].start]

    def total_miss(self, means: Floats) -> Floats:
        """The sum of all misses, each in units of what matters."""
        misses = [self.miss(number, means) / it.scale for number, it in enumerate(self.targets)]
        return np.asarray(sum(misses))


@dataclass
class _Tuner:
    experiment: Experiment
    space: Space
    aims: _Aims
    games: int
    training: int | None
    penalty: float
    rows: dict[Setting, pl.DataFrame | None] = field(default_factory=dict)
    """The table's row for each setting that is tried so far, or None if the pack refused it."""
    latest: deque[tuple[Setting, Experiment]] = field(
        default_factory=lambda: deque(maxlen=SETTINGS_KEPT)
    )
    """The settings that were tried last, each with the agent that has adapted to it."""

    def loss(self, setting: Setting) -> float:
        """How far a setting misses the targets, plus the penalty for its distance. Low is good."""
        if setting not in self.rows:
            self.rows[setting] = self._try(setting)
        row = self.rows[setting]
        return math.inf if row is None else float(row["loss"].item())

    def surpluses(self, setting: Setting) -> list[float] | None:
        """How far each value lies above its target, in units of what matters, unless refused."""
        self.loss(setting)
        if (row := self.rows[setting]) is None:
            return None
        return [
            (row[value_column(number)].item() - (0 if it.is_fairness else it.value)) / it.scale
            for number, it in enumerate(self.aims.targets)
        ]

    def _experiment_with(self, setting: Setting, start: Experiment | None = None) -> Experiment:
        """A setting's experiment. Its agent adapts from ``start``'s, or else from the original."""
        game = self.space.game_with(setting)
        if self.training is not None:
            return trained(self.experiment.with_game(game), self.training)
        return briefly_adapted((start or self.experiment).with_game(game), self.games)

    def _try(self, setting: Setting) -> pl.DataFrame | None:
        """Every setting plays the same deals, so that their luck does not decide the ranking."""
        by_nearness = sorted(self.latest, key=lambda tried: self.space.distance(setting, tried[0]))
        try:
            experiment = self._experiment_with(setting, by_nearness[0][1] if by_nearness else None)
        except PackError:
            return None
        self.latest.append((setting, experiment))
        aims = self.aims
        moments = experiment.new_moments()
        stage = f"Setting {len(self.rows) + 1}"
        for chunk in _play(experiment, aims, stage, _deals(experiment, aims, self.games)):
            moments.add(chunk.first_deal, chunk.terms[:, None])

        columns: dict[str, Any] = {
            key: [label] for key, label in zip(self.space.keys, setting, strict=True)
        }
        for number, target in enumerate(aims.targets):
            value = _bounded(target, moments.estimate(partial(aims.value, number)))
            columns |= (side_columns if number else main_columns)(value_column(number), value)
        distance = self.space.distance(setting)
        loss = moments.estimate(aims.total_miss).mean + self.penalty * distance
        return new_table(columns | {"distance": [distance], "loss": loss})

    def challenge(self, best: Setting) -> Challenger:
        """The best of many is partly lucky, so it meets the original again on fresh deals.

        That test decides. A second one shows whether another agent sees the same change. Both sides
        adapt anew from the same start, so that neither has had more training.
        """
        original = self._experiment_with(self.space.original)
        winner = self._experiment_with(best)
        deciding = _duel(original, winner, self.aims, self.games)

        agent = self.experiment.agent
        style = SEARCH if agent._kind == "greedy" else GREEDY
        # Only after search is the second agent the faster one.
        is_faster = agent._kind == "search"
        second_opinion = _duel(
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


def _duel(original: Experiment, winner: Experiment, aims: _Aims, games: int) -> pl.DataFrame:
    """Play both on the same fresh deals, and give their rows of the ``figures``.

    The last row is the gain that decides. With several targets, it is that of all together.
    """
    deals = _deals(original, aims, games, first=FIRST_FRESH_DEAL)
    original_chunks = _play(original, aims, "Confirming", deals)
    winner_chunks = _play(winner, aims, "Confirming", deals)
    moments = original.new_moments()
    for before, after in zip(original_chunks, winner_chunks, strict=True):
        moments.add(before.first_deal, np.column_stack([before.terms, after.terms])[:, None])

    def row(words: str, measure: str, number: int | None, estimates: Estimates) -> pl.DataFrame:
        is_share = number is not None and aims.targets[number].is_share
        labels = {
            "metric": [f"{words}, on fresh deals with {original.agent.name}"],
            "measure": [measure],
            "agent": [original.agent.name],
            "target": pl.Series([None if number is None else number + 1], dtype=pl.Int64),
            "unit": ["share" if is_share else "number"],
        }
        return new_table(labels | main_columns("value", estimates))

    rows = []
    are_several = len(aims.targets) > 1
    for number in range(len(aims.targets)):
        prefix = f"target {number + 1}: " if are_several else ""
        for measure, estimates in _duel_estimates(moments, aims, number).items():
            words = "nearer the target by" if measure == "gain" else measure
            rows.append(row(prefix + words, measure, number, estimates))
    if are_several:
        gain = moments.estimate(partial(_fall, aims, aims.total_miss)).never_certain()
        rows.append(row("the rank score falls by", "gain", None, gain))
    return pl.concat(rows)


def _fall(aims: _Aims, formula: Formula, means: Floats) -> Floats:
    """The first half of a duel's terms is the original's, and the second half the winner's."""
    return formula(means[:, : aims.width]) - formula(means[:, aims.width :])


def _duel_estimates(moments: Moments, aims: _Aims, number: int) -> dict[str, Estimates]:
    target = aims.targets[number]

    def original(means: Floats) -> Floats:
        return aims.value(number, means[:, : aims.width])

    def winner(means: Floats) -> Floats:
        return aims.value(number, means[:, aims.width :])

    def change(means: Floats) -> Floats:
        return winner(means) - original(means)

    return {
        "original": _bounded(target, moments.estimate(original)),
        "winner": _bounded(target, moments.estimate(winner)),
        "change": moments.estimate(change).never_certain(),
        "gain": moments.estimate(partial(_fall, aims, partial(aims.miss, number))).never_certain(),
    }


def _deals(experiment: Experiment, aims: _Aims, games: int, first: int = 0) -> range:
    denies = any(target.component is not None for target in aims.targets)
    return experiment.deals(games, games_a_deal=experiment.players if denies else 1, first=first)


def _play(experiment: Experiment, aims: _Aims, stage: str, deals: range) -> Iterator[_Chunk]:
    """All targets share the ordinary games."""
    denials = [Denial([it.component]) for it in aims.targets if it.component is not None]
    pairing = Pairing(experiment, denials)
    first_deal = deals.start
    needs_ordinary_games = pairing.needs_ordinary_games or len(denials) < len(aims.targets)
    jobs = [pairing.ordinary_job()] if needs_ordinary_games else []
    for chunk in experiment.play_jobs(stage, [*jobs, *pairing.jobs()], deals):
        ordinary = next(chunk) if jobs else None
        lost = pairing.lost(ordinary, chunk) if denials else None
        losses = iter(zip(lost.win_share.T, lost.points.T, strict=True) if lost else ())
        terms = np.column_stack([_terms(target, ordinary, losses) for target in aims.targets])
        yield _Chunk(first_deal, terms)
        first_deal += len(terms)


def _terms(
    target: Target, ordinary: Results | None, losses: Iterator[tuple[Floats, Floats]]
) -> Floats:
    """A target with a component takes the next of the losses of win share and of points."""
    if target.component is not None:
        win_share, points = next(losses)
        return win_share if target.is_share else points
    assert ordinary is not None, "ordinary games are played for such a target"
    return ordinary.win_shares if target.is_fairness else ordinary.scores.mean(1)


def _bounded(target: Target, values: Estimates) -> Estimates:
    """A miss is never negative."""
    return replace(values, low=values.low.clip(0)) if target.is_fairness else values
