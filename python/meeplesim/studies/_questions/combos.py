"""``combos()``: what two components are worth together, beyond what each is worth alone."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, Unpack

import numpy as np
import polars as pl
from numpy.typing import NDArray

from meeplesim._base.checks import check_int
from meeplesim._base.text import listed
from meeplesim._core import InputError
from meeplesim._sim.agents import Agents
from meeplesim._sim.components import matching
from meeplesim._sim.game import Game
from meeplesim._sim.job import Job
from meeplesim._sim.results import Results
from meeplesim._stats.estimates import Floats
from meeplesim._stats.moments import Moments, ratio
from meeplesim._stats.significance import holm
from meeplesim.studies._asking import experiment_for, run_question, takes_options
from meeplesim.studies._finding import Finding, finding_of
from meeplesim.studies._measure.about import commands_for
from meeplesim.studies._measure.examples import GAMES_FOR_AN_EXAMPLE, Example, typical_win
from meeplesim.studies._measure.experiment import FIRST_FRESH_DEAL, Experiment
from meeplesim.studies._measure.judging import verdict_among_many
from meeplesim.studies._measure.outcomes import count_events, leads_or_scores
from meeplesim.studies._measure.pairs import Candidate, PairsTally, Screened
from meeplesim.studies._measure.rescoring import Rescoring
from meeplesim.studies._measure.tables import main_columns, new_table, side_columns
from meeplesim.studies._measure.tallies import tallied
from meeplesim.studies._measured import in_judged_unit
from meeplesim.studies._options import MAX_GAMES, Options, check_games, check_tolerance
from meeplesim.studies._present.combos import Combos, present_combos
from meeplesim.studies._report import Report

MAX_PAIRS = 200
# The screening plays so many times the games of one case of a pair.
SCREENING_FACTOR = 8
DEFAULT_PAIRS = 8
# Components are meant to help each other a little, so a study's tolerance for a pair is wider.
PAIRS_ARE_COARSER = 2.5
# A seat has both of a pair, only the first, only the second, or neither.
CASES = list(itertools.product((True, False), repeat=2))
MAIN_COLUMNS = ("synergy", "low", "high", "sampling_error", "agent_error")
CASE_COLUMNS = ("wins_with_both", "wins_with_first", "wins_with_second", "wins_with_neither")
SIGNS = np.array([1, -1, -1, 1])
# The best pairs come with a game each.
EXAMPLES = 2
# Such a game is picked from about so many that have the pair, within a limit on all games.
GAMES_WITH_THE_PAIR = 24
MAX_GAMES_FOR_AN_EXAMPLE = 2000


@takes_options
def combos(
    game: Game,
    games: int = 5000,
    agents: Agents = "greedy",
    seed: int | None = None,
    *,
    components: str | Sequence[str] | None = None,
    pairs: int = DEFAULT_PAIRS,
    tolerance: float = 0.05,
    **options: Unpack[Options],
) -> Finding:
    """Which pairs of components are worth much more, or much less, together than apart?

    It screens all pairs in ordinary games, and tests the most striking on fresh deals. In a test
    the rivals are denied both components, and one seat may take both, only one, or neither. A
    scoring card is not denied, but is laid out for all or for none.

    - ``games`` is how many each of those cases plays. The screening plays eight times as many.
    - ``components`` are those to pair: patterns such as ``"rooms.*"``, or a list of keys. The
      default is all but the action tiles of Cave vs Cave, nearly all of which every player takes.
    - ``pairs`` is how many to test. A quarter of them are those that look worst together.
    - ``tolerance`` is the synergy that does not matter yet. It is a share, so 0.05 means 5
      percentage points, and solo 1.25 victory points.
    - The other arguments are those of ``Options``.

    The table has a row for each pair that was tested, with the greatest synergy first:

    - ``first`` and ``second`` are their keys, and ``first_name`` and ``second_name`` their names.
    - ``copies`` is how many there are of the more numerous. The tolerance holds for each copy.
    - ``points`` is the lead in victory points that both bring, less what each brings alone. Solo,
      and for two scoring cards, it is the same for the score.
    - ``synergy`` is the main value: the win share that so many points are worth in ordinary games.
      Solo, it is ``points``. Two scoring cards pay all players alike, so they have no win shares.
    - ``wins_with_both``, ``wins_with_first``, ``wins_with_second`` and ``wins_with_neither`` are
      the seat's win share in the four cases.
    - ``together`` is the share of players who had both in the ordinary games, and ``wins_together``
      their win share. These two are only observed.
    - ``p_value`` tests the synergy, and is corrected for the number of rows.
    - ``verdict`` is ``better together``, ``worse together``, ``in line`` or ``undecided``.

    >>> game = ms.load("cave-vs-cave")
    >>> pair = ["rooms.shelf", "rooms.tunnel"]
    >>> table = ms.studies.combos(game, 4000, "random", seed=1, components=pair).table
    >>> table.select("first", "second", "verdict").rows()
    [('rooms.shelf', 'rooms.tunnel', 'in line')]
    """
    experiment = experiment_for(combos, locals())
    games = check_games(games, MAX_GAMES // SCREENING_FACTOR)
    pairs = check_int(pairs, "pairs", 1, MAX_PAIRS)
    tolerance = check_tolerance(tolerance)
    tally = pairs_tally(experiment, components, pairs)

    def ask(experiment: Experiment, games: int) -> Finding:
        screened = tallied(experiment, "Screening", SCREENING_FACTOR * games, tally)
        return _ask(experiment, games, screened, tolerance)

    return run_question(experiment, games, ask)


def combos_in_report(report: Report, experiment: Experiment, games: int) -> Finding:
    screened = report.tallies.result("combos")
    return _ask(experiment, games, screened, PAIRS_ARE_COARSER * report.tolerance)


def pairs_tally(
    experiment: Experiment,
    components: str | Sequence[str] | None = None,
    pairs: int = DEFAULT_PAIRS,
) -> PairsTally:
    """The tally that screens these components for so many pairs."""
    entries = experiment.catalogue.entries.values()
    if components is None:
        # Every player takes nearly every action tile.
        keys = [entry.key for entry in entries if not entry.kind.are_meant_to_differ]
    elif len(keys := matching(experiment.game, components)) < 2:
        raise InputError(f"a pair takes two components, and these are {len(keys)}")
    return PairsTally(experiment, [entry for entry in entries if entry.key in keys], pairs)


def _ask(experiment: Experiment, games: int, screened: Screened, tolerance: float) -> Finding:
    """Each candidate plays so many ``games`` in each of its four cases, on fresh deals."""
    is_solo = experiment.players == 1
    tolerance = in_judged_unit(tolerance, experiment.players)
    count = len(screened.candidates)
    rescoring = None if is_solo else screened.rescoring

    def is_decided(candidate: Candidate, moments: Moments) -> bool:
        row = _row(candidate, moments, rescoring).row(0, named=True)
        # No correction for the other pairs is harsher than this.
        corrected = None if row["p_value"] is None else count * row["p_value"]
        return _verdict(row | {"p_value": corrected}, tolerance) != "undecided"

    rows = []
    for number, candidate in enumerate(screened.candidates, start=1):
        moments = _tested(experiment, candidate, games, f"Pair {number} of {count}", is_decided)
        rows.append(_row(candidate, moments, rescoring))
    table = _with_verdicts(pl.concat(rows), tolerance) if rows else _empty_table()
    cards = [key for key, role in experiment.game.components.items() if role == "laid out"]
    if not is_solo:
        table = _without_wins_where_shared(table, cards)
    measured = Combos(
        table=table.sort("points", descending=True, nulls_last=True, maintain_order=True),
        entries=experiment.catalogue.entries,
        screened=screened.pairs,
        tolerance=tolerance,
        players=experiment.players,
        commands=commands_for(experiment),
    )
    return finding_of(experiment, present_combos(measured), _examples(experiment, measured))


class _Arm(NamedTuple):
    """A job, and the seats in it that count."""

    job: Job
    seats: Sequence[int]
    allowed: frozenset[str]
    """Those of the pair's chosen components that these seats may pick."""


def _arms(experiment: Experiment, pair: Sequence[str]) -> Iterator[_Arm]:
    """The ways in which a seat can be given each of the pair, or not.

    The rivals are always denied what is chosen. Otherwise they would take up what the seat leaves,
    and what they gain by a combination would cancel what the seat loses by it.

    A scoring card is never denied. A ban closes all spots beside it, and two such bans hinder a
    seat less than twice one, whatever the cards say. Some arms ask for deals that have the card,
    and each game counts for the case that its deal has brought.
    """
    roles = experiment.game.components
    chosen = [key for key in pair if roles[key] == "chosen"]
    cards = [key for key in pair if roles[key] == "laid out"]
    kinds = ["dealt"] if len(chosen) < len(pair) else []
    seats = range(experiment.players)
    all_bans = list(itertools.product(seats, chosen))

    for laid_out, allowed in itertools.product(_subsets(cards), _subsets(chosen)):
        # If no seat is allowed anything, one job does for all of them.
        for own in [[seat] for seat in seats] if allowed else [list(seats)]:
            bans = tuple(
                (who, key) for who, key in all_bans if who not in own or key not in allowed
            )
            job = experiment.recording(kinds, bans=bans, laid_out=laid_out)
            yield _Arm(job, own, frozenset(allowed))


def _subsets(keys: Sequence[str]) -> list[tuple[str, ...]]:
    return [some for size in range(len(keys) + 1) for some in itertools.combinations(keys, size)]


def _tested(
    experiment: Experiment,
    candidate: Candidate,
    games: int,
    stage: str,
    is_decided: Callable[[Candidate, Moments], bool],
) -> Moments:
    roles = {
        it.key: experiment.game.components[it.key] for it in (candidate.first, candidate.second)
    }
    arms = list(_arms(experiment, list(roles)))
    # What is dealt to a seat has no arms of its own, so the deal splits the games among its cases.
    games *= 2 ** list(roles.values()).count("dealt")
    games_a_deal = experiment.players if "chosen" in roles.values() else 1
    deals = experiment.deals(games, games_a_deal=games_a_deal, first=FIRST_FRESH_DEAL)
    moments = experiment.new_moments(planned=len(deals))
    until = partial(is_decided, candidate, moments)
    for chunk in experiment.play_jobs(stage, [arm.job for arm in arms], deals, until):
        terms: Any = 0
        for arm, results in zip(arms, chunk, strict=True):
            terms = terms + _terms(results, arm, roles)
        moments.add(results.first_deal, terms)
    return moments


def _terms(results: Results, arm: _Arm, roles: Mapping[str, str]) -> Floats:
    """As (games, 2, 8): for wins and for points, the sum and the number of seats in each case."""
    has_first, has_second = (_has(results, arm, key, role) for key, role in roles.items())
    # All at a table share two cards, so those show in the scores and not in any seat's lead.
    is_shared = set(roles.values()) == {"laid out"}
    points = results.scores if is_shared else leads_or_scores(results)
    outcomes = np.stack([results.win_shares, points], axis=1)[:, :, arm.seats]
    terms = []
    for first, second in CASES:
        is_in_case = ((has_first == first) & (has_second == second))[:, None, arm.seats]
        terms += [(outcomes * is_in_case).sum(2), is_in_case.sum(2).repeat(2, axis=1)]
    return np.stack(terms, axis=2)


def _has(results: Results, arm: _Arm, key: str, role: str) -> NDArray[np.bool_]:
    """Which seats of each game have a component, or are free to take it."""
    if role == "chosen":
        return np.full(results.scores.shape, key in arm.allowed)
    dealt = count_events(results, "dealt", [key])[:, 0] > 0
    # What is laid out for all counts for the first seat.
    return dealt if role == "dealt" else np.broadcast_to(dealt[:, :1], dealt.shape)


def _by_case(means: Floats) -> Floats:
    return np.stack([ratio(means[:, 2 * case :]) for case in range(len(CASES))], axis=1)


def _synergy(means: Floats) -> Floats:
    return np.asarray(_by_case(means) @ SIGNS)


def _row(candidate: Candidate, moments: Moments, rescoring: Rescoring | None) -> pl.DataFrame:
    """The synergy is measured in victory points, since those add up and win shares do not.

    Two components that each lift a seat from 50% to 80% of wins could never add up to 110%.
    """
    # Each case has a sum and then a count, as `_terms` lays them out.
    seats_by_case = moments.totals[0, 1::2]
    rarest_case = min(seats_by_case.min(), moments.deals)
    points = moments.estimate(_synergy).never_certain(cases=rarest_case).only(1)
    main = points if rescoring is None else points.mapped(rescoring.worth_of)
    with np.errstate(all="ignore"):
        wins_by_case = _by_case(moments.totals)[0]
    pair = candidate.first, candidate.second
    # Components of two kinds often have the same name.
    is_mixed = pair[0].kind != pair[1].kind
    names = [f"{it.name} ({it.kind.noun})" if is_mixed else it.name for it in pair]
    return new_table(
        {
            "first": [pair[0].key],
            "second": [pair[1].key],
            "first_name": [names[0]],
            "second_name": [names[1]],
            "copies": [max(it.copies for it in pair)],
            **main_columns("synergy", main),
            **side_columns("points", points),
            **{name: [share] for name, share in zip(CASE_COLUMNS, wins_by_case, strict=True)},
            "together": [candidate.together],
            "wins_together": [candidate.wins_together],
            "p_value": points.p_values(),
        }
    )


def _with_verdicts(table: pl.DataFrame, tolerance: float) -> pl.DataFrame:
    """The pairs were picked on other deals, so only the number of those tested is corrected for."""
    table = table.with_columns(p_value=holm(table["p_value"].to_numpy())).fill_nan(None)
    verdicts = [_verdict(row, tolerance) for row in table.rows(named=True)]
    return table.with_columns(verdict=pl.Series(verdicts, dtype=pl.String))


def _verdict(row: dict[str, Any], tolerance: float) -> str:
    if row["low"] is None or row["p_value"] is None:
        return "undecided"
    words = ("worse together", "in line", "better together")
    return verdict_among_many(row, 0, tolerance * row["copies"], words)


def _without_wins_where_shared(table: pl.DataFrame, cards: Sequence[str]) -> pl.DataFrame:
    """Two cards pay all players alike. Their VP are judged as any pair's are, but win no games."""
    is_shared = pl.col("first").is_in(cards) & pl.col("second").is_in(cards)
    in_wins = (*MAIN_COLUMNS, *CASE_COLUMNS)
    return table.with_columns(pl.when(~is_shared).then(name).alias(name) for name in in_wins)


def _empty_table() -> pl.DataFrame:
    names = ("first", "second", "first_name", "second_name")
    others = ("points", "points_low", "points_high", *CASE_COLUMNS, "together", "wins_together")
    texts = [(name, pl.String) for name in names]
    numbers = [(name, pl.Float64) for name in (*MAIN_COLUMNS, *others, "p_value")]
    return pl.DataFrame(schema=[*texts, ("copies", pl.Int64), *numbers, ("verdict", pl.String)])


def _examples(experiment: Experiment, combos: Combos) -> list[Example]:
    examples = []
    for row in combos.table.filter(verdict="better together").head(EXAMPLES).rows(named=True):
        pair = [combos.entries[row["first"]], combos.entries[row["second"]]]
        label = f"A typical win with {listed([row['first_name'], row['second_name']])}"
        has_a_card = any(entry.kind.felt_after == "dealt" for entry in pair)
        games = (
            4 * GAMES_FOR_AN_EXAMPLE
            if has_a_card
            else math.ceil(GAMES_WITH_THE_PAIR / row["together"])
        )
        examples += typical_win(experiment, label, pair, games=min(games, MAX_GAMES_FOR_AN_EXAMPLE))
    return examples
