"""``tune()`` and its arguments. ``tune_search`` does the work."""

from __future__ import annotations

import math
import numbers
from collections.abc import Sequence
from typing import Unpack

from meeplesim._base.checks import check_int, short_repr
from meeplesim._core import InputError
from meeplesim._sim.agents import Agents
from meeplesim._sim.game import Game
from meeplesim.studies._asking import experiment_for, run_question, takes_options
from meeplesim.studies._finding import Tuning, finding_of, tuning_of
from meeplesim.studies._measure.adaptation import TrainingPlan
from meeplesim.studies._measure.experiment import Experiment
from meeplesim.studies._measure.ranges import Ranges, Space, draft_of
from meeplesim.studies._measure.targets import read_targets
from meeplesim.studies._measure.training import (
    WITHOUT_ADAPTING,
    WITHOUT_TRAINING,
    check_can_be_trained,
)
from meeplesim.studies._options import Options, check_training
from meeplesim.studies._present.tune import present_tuning
from meeplesim.studies._questions.tune_search import Tuner

MAX_TRIALS = 10_000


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
      ones, which needs ``meeplesim[tune]``. But where each key is an effect, a cost or the points
      of a target's component, they move in that order as in ``rebalance()``, in fewer trials.
    - ``penalty`` favours small changes. To move a value across its whole range, a setting must come
      nearer the target by ``penalty`` times 2 percentage points, or times half a victory point.
    - ``adapt`` first adapts the agent to ``game``, and then briefly to each setting, from the
      nearest one that was tried. To the best it adapts anew, as in a study. If that changes a
      component's strength, the search starts over with those agents.
    - ``training`` trains each member for so many games on each setting instead. With 0 there is
      neither.
    - The other arguments are those of ``Options``.

    In a target, KEY is a component's key, and its losses are those of ``strength()``:

    - ``"fair"`` asks for even win shares.
    - ``"score=55"`` asks for a mean score.
    - ``"KEY"`` asks for a component as strong as a typical one, as ``strength()`` judges that.
      What is typical is measured again with the best setting.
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

    given_agent = experiment.agent

    def ask(experiment: Experiment, games: int) -> Tuning:
        tried = Tuner(
            experiment=experiment,
            given_agent=given_agent,
            space=space,
            wanted=targets,
            games=games,
            trials=trials,
            training=training,
            penalty=penalty,
        ).run()
        finding = finding_of(experiment, present_tuning(tried))
        return tuning_of(finding, game, tried.changes, draft_of(game, tried.changes, "tuned"))

    # With `training`, each setting is trained from the agent as it was given.
    plan = None if training is None else TrainingPlan()
    return run_question(experiment, games, ask, plan, training=training, adapt=adapt)
