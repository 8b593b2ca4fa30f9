"""``rebalance()`` and its arguments. ``rebalance_search`` does the work."""

from __future__ import annotations

import numbers
from collections.abc import Sequence
from typing import Unpack

from meeplesim._base.checks import check_int, short_repr
from meeplesim._base.text import listed
from meeplesim._core import InputError
from meeplesim._sim.agents import Agents
from meeplesim._sim.components import matching
from meeplesim._sim.game import Game
from meeplesim.studies._asking import experiment_for, run_question, takes_options
from meeplesim.studies._catalogue import CatalogueEntry
from meeplesim.studies._finding import Tuning
from meeplesim.studies._measure.adaptation import TrainingPlan
from meeplesim.studies._measure.dials import VARIABLES
from meeplesim.studies._measure.experiment import Experiment
from meeplesim.studies._measure.training import WITHOUT_ADAPTING, check_can_be_trained
from meeplesim.studies._measured import Band, in_judged_unit
from meeplesim.studies._options import MAX_GAMES, Options, check_games, check_share, check_switch
from meeplesim.studies._questions.rebalance_search import Search

MAX_ROUNDS = 60
MAX_LEAST_USE = 0.9


@takes_options
def rebalance(
    game: Game,
    games: int = 5000,
    agents: Agents = "greedy",
    seed: int | None = None,
    *,
    components: str | Sequence[str] | None = None,
    fixed: str | Sequence[str] = (),
    vary: str | Sequence[str] = "points",
    band: float = 0.03,
    least_use: float = 0.25,
    fair_seats: bool = False,
    rounds: int = 12,
    **options: Unpack[Options],
) -> Tuning:
    """Which values bring a whole set into a band of strength and of use, with few small changes?

    Each *round* measures the set, moves every component that lies outside the band, and lets the
    agents practise. The result is then confirmed on fresh deals, by agents that adapt to it anew.
    The answer's ``changes`` and ``game`` have it. A set that is in the band is left alone.

    A component that is far too strong is first tried with no VP at all. If that is not enough, and
    only points may vary, the search ends at once and says so.

    - ``games`` is as in ``strength()``, for each round. A confirmation plays twice as many.
    - ``components`` is the set: a key, a pattern such as ``"rooms.*"``, or a list of them. The
      default is the rooms of Cave vs Cave, and the scoring cards and frame parts of Carpe Diem.
      Fountain cards can be named too.
    - ``fixed`` names components of the set that must not change, in the same way. They are
      still judged.
    - ``vary`` is ``"points"``, ``"costs"``, ``"effects"`` or a list of them. Points and costs take
      turns. The cost of a scoring card is what one set asks for. No VP are taken below 0. Effects
      are the amounts that a component gives. They change only where the others will not do, and
      never fall below 1.
    - ``band`` is how far a component's loss, as in ``strength()``, may be from the median of its
      peers. It is a share, so 0.03 means 3 percentage points, and solo 0.75 victory points.
    - ``least_use`` is how often a component must be picked in the games that have it. For cards,
      and solo, only the games that offer it count.
    - ``fair_seats`` also adds the change that ``seats()`` advises, once the set has settled.
    - ``rounds`` is the most rounds to play.
    - The other arguments are those of ``Options``.

    The table has a row for each component of the set, with the strongest of the original first:

    - ``component``, ``name``, ``kind`` and ``text`` are as in ``strength()``, before any change.
    - ``after`` is the main value: how far its loss lies above the median, with the changes.
      ``before`` is the same without them.
    - ``use`` and ``use_before`` are how often it is picked. They are null for what is dealt.
    - ``steps`` is by how much it has changed in all. Below 0, it has been made weaker.
    - ``verdict`` and ``verdict_before`` go by the intervals. Each is ``in the band``,
      ``too strong``, ``too weak``, ``seldom used`` or ``undecided``.
    - ``resists`` says why it is still outside the band: it is ``fixed``, ``at its limit``,
      ``strong but seldom used`` or ``not settled``, or ``no whole step fits``.

    ``figures`` has each ``seat``'s win share and the mean score, with those ``before`` the changes.

    A component that has nothing to vary raises InputError.

    >>> game = ms.load("cave-vs-cave", changes={"rooms.shelf.points": 40})
    >>> found = ms.studies.rebalance(game, 400, "random", seed=1, components="rooms.shelf")
    >>> found.changes["rooms.shelf.points"] < 12
    True
    """
    experiment = experiment_for(rebalance, locals())
    if check_switch(fair_seats, "fair_seats") and game.players == 1:
        raise InputError("a solo game has no seats to make fair")
    if experiment.options["adapt"]:
        check_can_be_trained(experiment, WITHOUT_ADAPTING)
    vary = _check_vary(vary)
    entries = _check_set(experiment, components, vary)
    search = Search(
        start=experiment,
        entries=entries,
        fixed=_check_fixed(experiment, fixed, entries),
        vary=vary,
        band=_check_band(band, least_use, game.players),
        fair_seats=fair_seats,
        games=check_games(games, MAX_GAMES // 100),
        most_rounds=check_int(rounds, "rounds", 1, MAX_ROUNDS),
    )
    # The search adapts the agents to each edition itself.
    plan = TrainingPlan()
    return run_question(experiment, games, lambda *_: search.run(), plan, **search.settings())


def _check_vary(vary: object) -> list[str]:
    words = list(vary) if isinstance(vary, list | tuple) else [vary]
    if not words or not all(word in VARIABLES for word in words):
        raise InputError(
            f"vary is points, costs, effects or several of them, not {short_repr(vary)}"
        )
    return [word for word in VARIABLES if word in words]


def _check_band(band: object, least_use: object, players: int) -> Band:
    strength = check_share(band, "band")
    if not isinstance(least_use, numbers.Real) or not 0 <= float(least_use) <= MAX_LEAST_USE:
        raise InputError(
            f"least_use is a share of games from 0 to {MAX_LEAST_USE}, not {short_repr(least_use)}"
        )
    return Band(in_judged_unit(strength, players), float(least_use))


def _check_set(
    experiment: Experiment, components: str | Sequence[str] | None, vary: list[str]
) -> list[CatalogueEntry]:
    entries = experiment.catalogue.entries

    def can_vary(entry: CatalogueEntry) -> bool:
        return any(getattr(entry, word) is not None for word in vary)

    if components is None:
        return [it for it in entries.values() if it.kind.is_rebalanced and can_vary(it)]
    keys = matching(experiment.game, components)
    if not keys:
        raise InputError(f"components must name at least one, not {short_repr(components)}")
    for key in keys:
        if not can_vary(entries[key]):
            sections = dict.fromkeys(f"{it.section}.*" for it in entries.values() if can_vary(it))
            raise InputError(
                f"{key} has no {' or '.join(vary)} to vary; {listed(sections)} can be rebalanced, "
                "and tune takes any value"
            )
    return [entry for key, entry in entries.items() if key in keys]


def _check_fixed(
    experiment: Experiment, fixed: str | Sequence[str], entries: list[CatalogueEntry]
) -> frozenset[str]:
    keys = frozenset(matching(experiment.game, fixed))
    if keys >= {entry.key for entry in entries}:
        raise InputError("every component of the set is fixed, so nothing could change")
    return keys
