"""Moves all components that lie outside a band, lets the agents adapt, and measures again."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import polars as pl

from meeplesim._api.game import Game
from meeplesim._base.text import ordinal
from meeplesim._stats.verdicts import worst_gap
from meeplesim.studies._catalogue import Entry
from meeplesim.studies._measure.adaptation import adapted_if_needed, briefly_adapted
from meeplesim.studies._measure.dials import Ladder
from meeplesim.studies._measure.experiment import FIRST_FRESH_DEAL, Experiment
from meeplesim.studies._measure.ranges import changed
from meeplesim.studies._measure.seats import measure_seats
from meeplesim.studies._measure.standings import Standings, measure_standings
from meeplesim.studies._measure.tables import (
    component_columns,
    main_columns,
    new_table,
    side_columns,
)
from meeplesim.studies._measure.walk import Walk
from meeplesim.studies._measured import SHARE_THAT_MATTERS, Advice, Band, Edit, Rebalance

# Between two rounds a member trains for this many times fewer games than in a whole adaptation.
ROUND_IS_SHORTER = 4
# The first measure and each confirmation play so many times the games of a round.
CONFIRMING_FACTOR = 2
MAX_CONFIRMATIONS = 3
# The rounds aim this far inside the band, so that the noise of a confirmation leaves them in it.
STRENGTH_MARGIN = 0.05
USE_MARGIN = 0.2
# A step is taken back only if the component should then still lie this far inside the band.
MARGIN_TO_GO_BACK = 0.35
# The seats' question plays so many times the games of a round.
SEATS_FACTOR = 5
# Each round and each confirmation has deals of its own. The seats' advice has those between.
DEALS_A_ROUND = 2**34
FIRST_CONFIRMING_DEAL = 4 * FIRST_FRESH_DEAL

Row = Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class Brief:
    """What the user has asked for."""

    entries: Sequence[Entry]
    """The set that is to come into the band."""
    fixed: frozenset[str]
    vary: Sequence[str]
    band: Band
    fair_seats: bool
    games: int
    rounds: int


class Edition(NamedTuple):
    """A pack, as agents that have adapted to it from the start find it."""

    experiment: Experiment
    changes: dict[str, Any]
    steps: dict[str, int]
    standings: Standings


def measure_rebalance(start: Experiment, brief: Brief) -> tuple[Rebalance, Edition, Edition]:
    """``start`` has the agent before any adapting. The editions are the first and the best."""
    search = _Search(start, brief)
    first = search.edition("Before", first_deal=0)
    editions = [first]
    while len(editions) <= MAX_CONFIRMATIONS and search.improve_on(editions[-1]):
        first_deal = FIRST_CONFIRMING_DEAL + len(editions) * DEALS_A_ROUND
        editions.append(search.edition(f"Confirmation {len(editions)}", first_deal))
    best = min(editions, key=search.shortfall)
    return search.result(first, best), first, best


@dataclass
class _Search:
    start: Experiment
    brief: Brief
    rounds: int = 0
    advice: Advice | None = None
    has_asked_the_seats: bool = False
    ladders: dict[str, Ladder] = field(init=False)
    walks: dict[str, Walk] = field(init=False)

    def __post_init__(self) -> None:
        free = [entry for entry in self.brief.entries if entry.key not in self.brief.fixed]
        self.ladders = {entry.key: Ladder(entry, self.brief.vary) for entry in free}
        self.walks = {key: Walk(it.lowest, it.highest) for key, it in self.ladders.items()}
        self._original_rows: dict[str, Row] = {}

    def _changes(self) -> dict[str, Any]:
        changes: dict[str, Any] = {}
        for key, walk in self.walks.items():
            changes |= self.ladders[key].changes(walk.steps)
        return changes | (self.advice.changes if self.advice else {})

    def _game(self) -> Game:
        return changed(self.start.game, self._changes()) if self._changes() else self.start.game

    def _measure(self, experiment: Experiment, games: int, first_deal: int) -> Standings:
        likes = {entry.like for entry in self.brief.entries}
        whole_kinds = [it for it in self.start.catalogue.entries.values() if it.like in likes]
        standings = measure_standings(experiment, whole_kinds, games, first_deal)
        keys = [entry.key for entry in self.brief.entries]
        return standings._replace(table=standings.table.filter(pl.col("component").is_in(keys)))

    def edition(self, stage: str, first_deal: int) -> Edition:
        """Measure the present pack just as a study of it would, with agents that are new to it."""
        games = self.brief.games
        experiment = adapted_if_needed(self.start.with_game(self._game()).within(stage), games)
        standings = self._measure(experiment, CONFIRMING_FACTOR * games, first_deal)
        self._original_rows = self._original_rows or _by_key(standings)
        steps = {key: walk.steps for key, walk in self.walks.items()}
        return Edition(experiment, self._changes(), steps, standings)

    def improve_on(self, edition: Edition) -> bool:
        """Play rounds until nothing is left to move. It returns whether the pack has changed."""
        experiment, standings = edition.experiment, edition.standings
        band = self.brief.band
        if any(_surplus(row, band) for row in standings.table.rows(named=True)):
            while self._move(standings) and self.rounds < self.brief.rounds:
                experiment, standings = self._play_round(experiment)
        if self.brief.fair_seats and not self.has_asked_the_seats:
            self._even_the_seats(experiment)
        return self._changes() != edition.changes

    def _move(self, standings: Standings) -> bool:
        before = self._changes()
        aim = _narrowed(self.brief.band, STRENGTH_MARGIN, USE_MARGIN)
        rows = _by_key(standings)
        movable = [key for key in self.walks if not _is_in_conflict(rows[key], self.brief.band)]
        surpluses = {key: _surplus(rows[key], aim) for key in movable}
        strong = [key for key in movable if surpluses[key] > 0]
        places = [self.walks[key].steps for key in strong]
        for key in strong:
            self.walks[key].advance(surpluses[key])
        has_weakened = places != [self.walks[key].steps for key in strong]

        for key in (key for key in movable if key not in strong):
            # The weak gain as the strong lose, so one that is used enough waits for that.
            if surpluses[key] and has_weakened and not _lack_of_use(rows[key], aim):
                continue
            self.walks[key].advance(surpluses[key])
            if not surpluses[key] and self._can_go_back(self.walks[key], rows[key]):
                self.walks[key].go_back()
        return self._changes() != before

    def _can_go_back(self, walk: Walk, row: Row) -> bool:
        """Whether a smaller change should do, by a straight line to what the original showed."""
        if walk.step_back is None:
            return False
        original = self._original_rows[row["component"]]
        expected = {"is_clear": True}
        for name in ("above", "use"):
            if row[name] is None or original[name] is None:
                expected[name] = row[name]
            else:
                expected[name] = row[name] + (original[name] - row[name]) / abs(walk.steps)
        safe = _narrowed(self.brief.band, MARGIN_TO_GO_BACK, MARGIN_TO_GO_BACK)
        return not _surplus(expected, safe)

    def _play_round(self, last: Experiment) -> tuple[Experiment, Standings]:
        """The agents go on from the last round, and practise on other games than there."""
        self.rounds += 1
        games = self.brief.games
        now = self.start.with_game(self._game()).with_agent(last.agent)
        now = replace(now.within(f"Round {self.rounds}"), seed=now.seed ^ self.rounds)
        now = replace(briefly_adapted(now, games, ROUND_IS_SHORTER), seed=self.start.seed)
        return now, self._measure(now, games, self.rounds * DEALS_A_ROUND)

    def _even_the_seats(self, last: Experiment) -> None:
        self.has_asked_the_seats = True
        experiment = self.start.with_game(self._game()).with_agent(last.agent)
        games = SEATS_FACTOR * self.brief.games
        seats = measure_seats(experiment, games, SHARE_THAT_MATTERS, precision=None)
        if set(seats.table["verdict"]) == {"fair"}:
            return
        tested = [advice for advice in (seats.start_points, seats.finer) if advice is not None]
        gap = worst_gap(seats.table["win_share"])
        better = [advice for advice in tested if worst_gap(advice.table["win_share"]) < gap]
        self.advice = min(better, key=lambda it: worst_gap(it.table["win_share"]), default=None)

    def shortfall(self, edition: Edition) -> float:
        """How far all of an edition lies outside what was asked for, in widths of the band."""
        rows = edition.standings.table.rows(named=True)
        shortfall = sum(abs(_surplus(row, self.brief.band)) for row in rows)
        if self.brief.fair_seats:
            shortfall += max(0, worst_gap(edition.standings.seats.mean) / SHARE_THAT_MATTERS - 1)
        return shortfall

    def result(self, first: Edition, best: Edition) -> Rebalance:
        entries = {entry.key: entry for entry in self.brief.entries}
        after = best.standings.table
        before = first.standings.table.select(
            before="above",
            before_low="low",
            before_high="high",
            use_before="use",
            use_before_low="use_low",
            use_before_high="use_high",
            verdict_before=self._verdicts(first.standings.table),
        )
        resists = [self._obstacle(row, best) for row in after.rows(named=True)]
        table = new_table(component_columns([entries[key] for key in after["component"]]))
        table = table.hstack(before).hstack(after.drop("component", "is_clear"))
        table = table.rename({"above": "after"}).with_columns(
            steps=pl.Series([best.steps.get(key, 0) for key in after["component"]]),
            verdict=self._verdicts(after),
            resists=pl.Series(resists, dtype=pl.String),
        )
        edits = [
            Edit(component, key, ladder.original[key], value)
            for component, ladder in self.ladders.items()
            for key, value in ladder.changes(best.steps[component]).items()
        ]
        has_advice = self.advice and self.advice.changes.keys() <= best.changes.keys()
        return Rebalance(
            table=table.sort("before", descending=True, nulls_last=True, maintain_order=True),
            figures=_seat_figures(first.standings, best.standings),
            entries=entries,
            edits=edits,
            advice=self.advice if has_advice else None,
            band=self.brief.band,
            vary=self.brief.vary,
            asked_for_fair_seats=self.brief.fair_seats,
            players=self.start.players,
        )

    def _verdicts(self, table: pl.DataFrame) -> pl.Series:
        verdicts = [_verdict(row, self.brief.band) for row in table.rows(named=True)]
        return pl.Series(verdicts, dtype=pl.String)

    def _obstacle(self, row: Row, edition: Edition) -> str | None:
        """Why a component is still outside the band, if it is."""
        surplus = _surplus(row, self.brief.band)
        key = row["component"]
        if not surplus:
            return None
        if key not in self.walks:
            return "fixed"
        walk = self.walks[key]
        if _is_in_conflict(row, self.brief.band):
            return "strong but seldom used"
        if edition.steps[key] == (walk.lowest if surplus > 0 else walk.highest):
            return "at its limit"
        return "no whole step fits" if walk.is_torn else "not settled"


def _by_key(standings: Standings) -> dict[str, Row]:
    return {row["component"]: row for row in standings.table.rows(named=True)}


def _narrowed(band: Band, strength_margin: float, use_margin: float) -> Band:
    use = band.least_use + use_margin * min(band.least_use, 1 - band.least_use)
    return Band(band.strength * (1 - strength_margin), use)


def _strength_surplus(row: Row, band: Band) -> float:
    """Noise must move nothing, so a component counts only if it clearly differs from the median."""
    if not row["is_clear"] or row["above"] is None:
        return 0
    return math.copysign(max(0, abs(row["above"]) / band.strength - 1), row["above"])


def _lack_of_use(row: Row, band: Band) -> float:
    """It is 1 at half of the least use, and 2 at none."""
    if row["use"] is None or row["use"] >= band.least_use:
        return 0
    return float(2 * (1 - row["use"] / band.least_use))


def _is_in_conflict(row: Row, band: Band) -> bool:
    return _strength_surplus(row, band) > 0 and _lack_of_use(row, band) > 0


def _surplus(row: Row, band: Band) -> float:
    """How far a component lies above the band, or as a negative number below it."""
    surplus = _strength_surplus(row, band)
    return surplus if surplus > 0 else min(surplus, -_lack_of_use(row, band))


def _verdict(row: Row, band: Band) -> str:
    surplus = _strength_surplus(row, band)
    if surplus > 0:
        return "too strong"
    if _lack_of_use(row, band):
        return "seldom used"
    if surplus < 0:
        return "too weak"
    is_inside = row["above"] is not None and abs(row["above"]) <= band.strength
    return "in the band" if is_inside else "undecided"


def _seat_figures(before: Standings, after: Standings) -> pl.DataFrame:
    seats = range(len(after.seats.mean))
    metrics = [f"the {ordinal(seat)} seat's wins" for seat in seats]
    return new_table(
        {
            "metric": metrics if len(seats) > 1 else ["games in which the goal is met"],
            "seat": seats,
            "unit": "share",
            **side_columns("before", before.seats),
            **main_columns("value", after.seats),
        }
    )
