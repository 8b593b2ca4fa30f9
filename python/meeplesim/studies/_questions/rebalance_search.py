"""The search behind ``rebalance()``: it moves what lies outside a band, and measures again."""

from __future__ import annotations

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import polars as pl

from meeplesim._base.text import ordinal
from meeplesim._model.edits import value_name
from meeplesim._sim.game import Game
from meeplesim._stats.verdicts import worst_gap
from meeplesim.studies._catalogue import CatalogueEntry
from meeplesim.studies._finding import Tuning, finding_of, tuning_of
from meeplesim.studies._measure.about import about_both, commands_for
from meeplesim.studies._measure.adaptation import adapted_if_needed, briefly_adapted
from meeplesim.studies._measure.band import Placement, narrowed, placements_in, verdicts_in
from meeplesim.studies._measure.dials import Course, with_least_points
from meeplesim.studies._measure.experiment import FIRST_FRESH_DEAL, Experiment
from meeplesim.studies._measure.ranges import changed, draft_of
from meeplesim.studies._measure.survey import Survey, survey_of
from meeplesim.studies._measure.tables import (
    component_columns,
    main_columns,
    new_table,
    side_columns,
)
from meeplesim.studies._measured import SHARE_THAT_MATTERS, Band
from meeplesim.studies._present.rebalance import Edit, Rebalance, present_rebalance
from meeplesim.studies._present.seats import Advice
from meeplesim.studies._questions.seats import measure_seats

# Between two rounds a member trains for this many times fewer games than in a whole adaptation.
ROUND_IS_SHORTER = 4
# The first measure and each confirmation play so many times the games of a round.
CONFIRMING_FACTOR = 2
MAX_CONFIRMATIONS = 3
# A first look for what no VP can mend plays so many times fewer games than a round. It is for the
# components that lie so many widths of the band above the typical.
FIRST_LOOK_IS_SHORTER = 4
FAR_OUTSIDE = 2
# A set of up to so many components is measured better than its peers are.
SMALL_SET = 8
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


class Edition(NamedTuple):
    """A pack, as agents that have adapted to it from the start find it."""

    experiment: Experiment
    changes: dict[str, Any]
    courses: dict[str, Course]
    survey: Survey


@dataclass(kw_only=True)
class Search:
    start: Experiment
    """It has the agent before any adapting."""
    entries: Sequence[CatalogueEntry]
    """The set that is to come into the band."""
    fixed: frozenset[str]
    vary: Sequence[str]
    band: Band
    fair_seats: bool
    games: int
    most_rounds: int
    rounds: int = 0
    advice: Advice | None = None
    has_asked_the_seats: bool = False
    courses: dict[str, Course] = field(init=False)

    def __post_init__(self) -> None:
        free = [entry for entry in self.entries if entry.key not in self.fixed]
        self.courses = {entry.key: Course(entry, self.vary) for entry in free}

    def settings(self) -> dict[str, Any]:
        """What a run folder stores of it."""
        return {
            "components": [entry.key for entry in self.entries],
            "fixed": sorted(self.fixed),
            "vary": self.vary,
            "band": self.band,
            "fair_seats": self.fair_seats,
            "adapt": self.start.options["adapt"],
        }

    def run(self) -> Tuning:
        if "points" in self.vary:
            look = self.edition("A first look", FIRST_FRESH_DEAL, 1 / FIRST_LOOK_IS_SHORTER)
            beyond_points = self._too_strong_with_any_points(look)
            if beyond_points and len(self.vary) == 1:
                return self._tuning(look, look, beyond_points)
            for key in beyond_points:
                self.courses[key].needs_effects = True
            # Only the games differ, so the agents need not be checked again.
            first = self._surveyed(replace(look.experiment, part="Before"), 0, CONFIRMING_FACTOR)
        else:
            first = self.edition("Before", first_deal=0)
        editions = [first]
        original = placements_in(first.survey.table)
        while len(editions) <= MAX_CONFIRMATIONS and self.improve_on(editions[-1], original):
            first_deal = FIRST_CONFIRMING_DEAL + len(editions) * DEALS_A_ROUND
            editions.append(self.edition(f"Confirmation {len(editions)}", first_deal))
        return self._tuning(first, min(editions, key=self.shortfall), [])

    def _too_strong_with_any_points(self, look: Edition) -> list[str]:
        far_outside = look.survey.table.filter(pl.col("low") > FAR_OUTSIDE * self.band.strength)
        keys = [key for key in far_outside["component"] if key in self.courses]
        entries = [entry for entry in self.entries if entry.key in keys]
        changes = {key: it for entry in entries for key, it in with_least_points(entry).items()}
        table = look.survey.table
        if changes:
            bare = look.experiment.with_game(changed(self.start.game, changes))
            bare = briefly_adapted(replace(bare, part="Without VP"), self.games, ROUND_IS_SHORTER)
            games = max(1, self.games // FIRST_LOOK_IS_SHORTER)
            table = self._measure(bare, games, 2 * FIRST_FRESH_DEAL).table
        still_strong = table.filter(verdicts_in(table, self.band) == "too strong")
        return [key for key in still_strong["component"] if key in keys]

    def _tuning(self, first: Edition, best: Edition, beyond_points: list[str]) -> Tuning:
        answer = present_rebalance(self.result(first, best, beyond_points))
        about = about_both(first.experiment, best.experiment) if best.changes else None
        finding = finding_of(first.experiment, answer, about=about)
        return tuning_of(finding, self.start.game, best.changes, best.experiment.game)

    def _changes(self) -> dict[str, Any]:
        changes: dict[str, Any] = {}
        for course in self.courses.values():
            changes |= course.changes()
        return changes | (self.advice.changes if self.advice else {})

    def _game(self) -> Game:
        return draft_of(self.start.game, self._changes(), "rebalanced")

    def _measure(self, experiment: Experiment, games: int, first_deal: int) -> Survey:
        peer_groups = {entry.peer_group for entry in self.entries}
        entries = experiment.catalogue.entries.values()
        whole_kinds = [entry for entry in entries if entry.peer_group in peer_groups]
        keys = [entry.key for entry in self.entries]
        favoured = [it.key for it in self.entries if it.is_edited or len(keys) <= SMALL_SET]
        survey = survey_of(experiment, whole_kinds, games, first_deal, favoured)
        return survey._replace(table=survey.table.filter(pl.col("component").is_in(keys)))

    def edition(self, stage: str, first_deal: int, factor: float = CONFIRMING_FACTOR) -> Edition:
        """Measure the present pack just as a study of it would, with agents that are new to it."""
        experiment = replace(self.start.with_game(self._game()), part=stage)
        return self._surveyed(adapted_if_needed(experiment, self.games), first_deal, factor)

    def _surveyed(self, experiment: Experiment, first_deal: int, factor: float) -> Edition:
        survey = self._measure(experiment, max(1, round(factor * self.games)), first_deal)
        return Edition(experiment, self._changes(), copy.deepcopy(self.courses), survey)

    def improve_on(self, edition: Edition, original: Mapping[str, Placement]) -> bool:
        """Play rounds until nothing is left to move. It returns whether the pack has changed."""
        experiment, survey = edition.experiment, edition.survey
        band = self.band
        if any(each.surplus(band) for each in placements_in(survey.table).values()):
            while self._move(survey, original) and self.rounds < self.most_rounds:
                experiment, survey = self._play_round(experiment)
        # The agents of a confirmation may find the seats more uneven than those of the rounds did.
        seems_unfair = worst_gap(edition.survey.seats.mean) > SHARE_THAT_MATTERS
        if self.fair_seats and not self.advice and (seems_unfair or not self.has_asked_the_seats):
            self._even_the_seats(experiment)
        return self._changes() != edition.changes

    def _move(self, survey: Survey, original: Mapping[str, Placement]) -> bool:
        before = self._changes()
        aim = narrowed(self.band, STRENGTH_MARGIN, USE_MARGIN)
        now = placements_in(survey.table)
        surpluses = {key: now[key].surplus(aim) for key in self.courses}
        strong = [key for key in self.courses if surpluses[key] > 0]
        for key in strong:
            is_in_conflict = now[key].is_in_conflict(self.band)
            self.courses[key].advance(surpluses[key], is_in_conflict=is_in_conflict)
        has_weakened = self._changes() != before

        for key, course in self.courses.items():
            # The weak gain as the strong lose, so one that is used enough waits for that.
            waits = surpluses[key] and has_weakened and not now[key].lack_of_use(aim)
            if key in strong or waits:
                continue
            course.advance(surpluses[key], is_in_conflict=False)
            if not surpluses[key] and self._can_go_back(course, now[key], original[key]):
                course.walk.go_back()
        return self._changes() != before

    def _can_go_back(self, course: Course, now: Placement, original: Placement) -> bool:
        """Whether a smaller change should do, by a straight line to what the original showed."""
        if course.walk.step_back is None or course.has_other_effects:
            return False
        expected = now.one_step_towards(original, abs(course.walk.steps))
        return not expected.surplus(narrowed(self.band, MARGIN_TO_GO_BACK, MARGIN_TO_GO_BACK))

    def _play_round(self, last: Experiment) -> tuple[Experiment, Survey]:
        """The agents go on from the last round, and practise on other games than there."""
        self.rounds += 1
        games = self.games
        now = self.start.with_game(self._game()).with_agent(last.agent)
        now = replace(now, part=f"Round {self.rounds}", seed=now.seed ^ self.rounds)
        now = replace(briefly_adapted(now, games, ROUND_IS_SHORTER), seed=self.start.seed)
        return now, self._measure(now, games, self.rounds * DEALS_A_ROUND)

    def _even_the_seats(self, last: Experiment) -> None:
        self.has_asked_the_seats = True
        experiment = self.start.with_game(self._game()).with_agent(last.agent)
        games = SEATS_FACTOR * self.games
        seats = measure_seats(experiment, games, SHARE_THAT_MATTERS, precision=None)
        if set(seats.table["verdict"]) == {"fair"}:
            return
        tested = [advice for advice in (seats.start_points, seats.finer) if advice is not None]
        gap = worst_gap(seats.table["win_share"])
        better = [advice for advice in tested if worst_gap(advice.table["win_share"]) < gap]
        self.advice = min(better, key=lambda it: worst_gap(it.table["win_share"]), default=None)

    def shortfall(self, edition: Edition) -> float:
        """How far all of an edition lies outside what was asked for, in widths of the band."""
        survey = placements_in(edition.survey.table).values()
        shortfall = sum(abs(each.surplus(self.band)) for each in survey)
        if self.fair_seats:
            shortfall += max(0, worst_gap(edition.survey.seats.mean) / SHARE_THAT_MATTERS - 1)
        return shortfall

    def result(self, first: Edition, best: Edition, beyond_points: list[str]) -> Rebalance:
        game = self.start.game
        entries = {entry.key: entry for entry in self.entries}
        after = best.survey.table
        before = first.survey.table.select(
            before="above",
            before_low="low",
            before_high="high",
            use_before="use",
            use_before_low="use_low",
            use_before_high="use_high",
            verdict_before=verdicts_in(first.survey.table, self.band),
        )
        resists = [
            "at its limit" if key in beyond_points else self._obstacle(key, each, best)
            for key, each in placements_in(after).items()
        ]
        steps = {key: course.steps for key, course in best.courses.items()}
        table = new_table(component_columns([entries[key] for key in after["component"]]))
        table = table.hstack(before).hstack(
            after.drop("component", "p_value", "standard_error", "is_dead")
        )
        table = table.rename({"above": "after"}).with_columns(
            steps=pl.Series([steps.get(key, 0) for key in after["component"]]),
            verdict=verdicts_in(after, self.band),
            resists=pl.Series(resists, dtype=pl.String),
        )
        edits = [
            Edit(component, _value_name(entries[component], key), course.original[key], value)
            for component, course in best.courses.items()
            for key, value in course.changes().items()
        ]
        has_advice = self.advice and self.advice.changes.keys() <= best.changes.keys()
        return Rebalance(
            table=table.sort("before", descending=True, nulls_last=True, maintain_order=True),
            figures=_figures(first.survey, best.survey),
            entries=entries,
            edits=edits,
            beyond_points=beyond_points,
            commands=commands_for(self.start),
            advice=self.advice if has_advice else None,
            band=self.band,
            vary=self.vary,
            asked_for_fair_seats=self.fair_seats,
            players=self.start.players,
            other_players=[n for n in game._engine.player_counts if n != game.players],
            solo_goal=game.pack.get("rules.solo.goal"),
        )

    def _obstacle(self, key: str, placement: Placement, edition: Edition) -> str | None:
        """Why a component is still outside the band, if it is."""
        surplus = placement.surplus(self.band)
        if not surplus:
            return None
        if key not in self.courses:
            return "fixed"
        if placement.is_in_conflict(self.band):
            return "strong but seldom used"
        if edition.courses[key].is_at_its_limit(surplus):
            return "at its limit"
        return "no whole step fits" if self.courses[key].walk.is_torn else "not settled"


def _value_name(entry: CatalogueEntry, key: str) -> str:
    return entry.value_names.get(key) or value_name(key.removeprefix(entry.key))


def _figures(before: Survey, after: Survey) -> pl.DataFrame:
    labels = {"metric": ["the mean score"], "seat": pl.Series([None], dtype=pl.Int64)}
    values = side_columns("before", before.score) | main_columns("value", after.score)
    score = new_table({**labels, "unit": "number", **values})
    return pl.concat([_seat_figures(before, after), score])


def _seat_figures(before: Survey, after: Survey) -> pl.DataFrame:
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
