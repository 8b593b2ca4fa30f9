"""The questions of a whole study in their order, and how its games are shared among them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from meeplesim._stats.significance import SIGNIFICANCE
from meeplesim.studies._catalogue import Entry
from meeplesim.studies._finding import Finding, Study, finding_of, with_notes
from meeplesim.studies._measure import examples
from meeplesim.studies._measure.combos import (
    DEFAULT_PAIRS,
    PAIRS_ARE_COARSER,
    measure_combos,
    pairable,
)
from meeplesim.studies._measure.dealt import DealtWatcher
from meeplesim.studies._measure.earnings import EarningsWatcher
from meeplesim.studies._measure.examples import Example
from meeplesim.studies._measure.experiment import Experiment, Meter, Watcher
from meeplesim.studies._measure.leads import LeadsWatcher
from meeplesim.studies._measure.levels import measure_levels
from meeplesim.studies._measure.luck import exploring, measure_luck
from meeplesim.studies._measure.pairs import PairsWatcher
from meeplesim.studies._measure.playtests import measure_playtests
from meeplesim.studies._measure.points import PointsWatcher
from meeplesim.studies._measure.robustness import Sample, has_values_to_draw, measure_robustness
from meeplesim.studies._measure.seats import measure_seats
from meeplesim.studies._measure.skill import measure_skill
from meeplesim.studies._measure.strength import Plan, measure_strength, most_missed
from meeplesim.studies._measure.usage import UsageWatcher
from meeplesim.studies._measured import Log, Seats, Strength
from meeplesim.studies._present.adaptation import opening_topics
from meeplesim.studies._present.answer import Answer
from meeplesim.studies._present.combos import present_combos
from meeplesim.studies._present.earnings import dead_by_earnings, present_earnings, rich_by_earnings
from meeplesim.studies._present.leads import present_leads
from meeplesim.studies._present.levels import present_levels
from meeplesim.studies._present.luck import present_luck
from meeplesim.studies._present.playtests import present_playtests
from meeplesim.studies._present.points import present_points
from meeplesim.studies._present.robustness import present_robustness, seats_headline
from meeplesim.studies._present.seats import present_seats
from meeplesim.studies._present.skill import present_skill
from meeplesim.studies._present.strength import present_strength
from meeplesim.studies._present.study import study_title, study_topics
from meeplesim.studies._present.usage import dead_by_usage, present_usage

# Each question's `games`, as a share of the seats'.
STRENGTH_SHARE = 0.08
SKILL_SHARE = 0.06
PAIRS_SHARE = 0.08
PLAYTESTS_SHARE = 0.05
# The seats are measured again on so many drawn packs, each with this share.
PACKS = 10
PACK_SHARE = 0.125
# These only check a headline, so they shrink in a quick study.
SIDE_SHARES = {"advice": 1.0, "levels": 0.4, "luck": 0.5}
QUICK_SIDE_SHARES = {"advice": 0.5, "levels": 0.15, "luck": 0.2}
# Components are many, so their intervals may be so many times as wide as the seats'.
COMPONENTS_ARE_COARSER = 4
# So many of the strongest components are measured again at each level of skill.
COMPONENTS_AT_LEVELS = 3
QUICK_COMPONENTS_AT_LEVELS = 1


@dataclass(frozen=True, kw_only=True)
class Programme:
    size: int
    """The games for the seats, which all other questions are scaled to."""
    is_open_ended: bool
    """Whether the questions that can stop at a precision may play as long as that takes."""
    quick: bool
    tolerance: float
    precision: float | None
    components: Plan
    playtests: Log | None

    def run(self, experiment: Experiment) -> Study:
        # The study opens with what came of adapting, so its findings need not.
        answers = _Answers(replace(experiment, adaptation=None))
        self._ask_all(answers)
        about = experiment.about()
        by_question = {name: answer.topics for name, answer in answers.by_name.items()}
        return Study(
            study_title(experiment.game.pack.name, experiment.players),
            opening_topics(about) + study_topics(by_question, quick=self.quick),
            answers.findings,
            with_notes(about),
        )

    def _games(self, share: float) -> int:
        return max(1, round(self.size * share))

    def _ask_all(self, answers: _Answers) -> None:
        experiment = answers.experiment
        shares = dict(QUICK_SIDE_SHARES if self.quick else SIDE_SHARES)
        shares["levels"] *= experiment.catalogue.pace.side_share

        usage, earnings = UsageWatcher(experiment), EarningsWatcher(experiment)
        points, leads = PointsWatcher(experiment), LeadsWatcher(experiment)
        dealt = self._dealt_watcher(experiment)
        pairs = (
            None if self.quick else PairsWatcher(experiment, pairable(experiment), DEFAULT_PAIRS)
        )
        all_watchers = (usage, earnings, points, leads, dealt, pairs)
        watchers: list[Watcher[Any]] = [watcher for watcher in all_watchers if watcher]
        apart = experiment.for_question(1)
        seats = measure_seats(
            apart,
            None if self.is_open_ended else self.size,
            self.tolerance,
            self.precision,
            watchers=watchers,
            share_for_advice=shares["advice"],
        )
        self._add_seats(answers, apart, seats)
        used, earned = usage.result(), earnings.result()

        apart = experiment.for_question(STRENGTH_SHARE)
        strength = self._measure_strength(apart, dealt)
        dead = dead_by_usage(used) | dead_by_earnings(earned)
        strength = replace(strength, dead=dead, rich=rich_by_earnings(earned))
        answers.add(
            "strength", apart, present_strength(strength), examples.of_strength(apart, strength)
        )

        if pairs is not None:
            share = PAIRS_SHARE * experiment.catalogue.pace.side_share
            apart = experiment.for_question(share)
            tolerance = PAIRS_ARE_COARSER * self.tolerance
            combos = measure_combos(apart, pairs.result(), self._games(share), tolerance)
            answers.add("combos", apart, present_combos(combos), examples.of_combos(apart, combos))

        apart = experiment.for_question(shares["levels"])
        strongest = self._strongest(strength, experiment)
        levels = measure_levels(apart, self._games(shares["levels"]), strongest, self.tolerance)
        answers.add("levels", apart, present_levels(levels))

        watched = replace(experiment, meter=Meter(games=points.games))
        answers.add_watched("usage", watched, present_usage(used))
        answers.add_watched("earnings", watched, present_earnings(earned))
        answers.add_watched("points", watched, present_points(points.result()))
        answers.add_watched("leads", watched, present_leads(leads.result()))

        apart = exploring(experiment.for_question(shares["luck"]))
        answers.add("luck", apart, present_luck(measure_luck(apart, self._games(shares["luck"]))))
        apart = experiment.for_question(SKILL_SHARE)
        answers.add("skill", apart, present_skill(measure_skill(apart, self._games(SKILL_SHARE))))
        if self.playtests is not None:
            apart = experiment.for_question(PLAYTESTS_SHARE)
            playtests = measure_playtests(apart, self.playtests, self._games(PLAYTESTS_SHARE))
            answers.add("playtests", apart, present_playtests(playtests))

    def _add_seats(self, answers: _Answers, asked_in: Experiment, seats: Seats) -> None:
        """Where a pack is guessed, a full study says on how many others its seats fare alike."""
        answer = present_seats(seats)
        shown = examples.of_seats(asked_in, seats)
        experiment = answers.experiment
        if self.quick or experiment.players == 1 or not has_values_to_draw(experiment):
            answers.add("seats", asked_in, answer, shown)
            return
        apart = experiment.for_question(PACK_SHARE)
        own = Sample(seats.table, points=None)
        robustness = measure_robustness(apart, own, PACKS, self._games(PACK_SHARE), self.tolerance)
        [topic] = answer.topics
        verdict, *advice = topic.sentences
        topic = topic._replace(sentences=[verdict, seats_headline(robustness), *advice])
        answers.add("seats", asked_in, replace(answer, topics=[topic]), shown)
        answers.add("robustness", apart, present_robustness(robustness))

    def _dealt_watcher(self, experiment: Experiment) -> DealtWatcher | None:
        """With a precision, what is dealt gets games of its own, since it may need more."""
        keys = [entry.key for entry in self.components.dealt]
        return DealtWatcher(experiment, keys) if keys and self.precision is None else None

    def _measure_strength(self, experiment: Experiment, dealt: DealtWatcher | None) -> Strength:
        return measure_strength(
            experiment,
            None if self.is_open_ended else self._games(STRENGTH_SHARE),
            self.components,
            training=0 if self.quick else None,
            tolerance=self.tolerance,
            precision=None if self.precision is None else COMPONENTS_ARE_COARSER * self.precision,
            dealt=None if dealt is None else dealt.result(),
        )

    def _strongest(self, strength: Strength, experiment: Experiment) -> list[Entry]:
        """The first of each kind come first, and those that stand out before the others."""
        rows = most_missed(strength.table, strength.entries, is_solo=experiment.players == 1)
        # The first of a ranking that chance has made is no headline.
        is_chance = (rows["p_value"] >= SIGNIFICANCE).fill_null(value=False)
        rows = rows.filter(rows["kind"] != "groups", ~is_chance, rows["verdict"].ne_missing("weak"))
        is_plain = rows["verdict"].ne_missing("strong")
        count = QUICK_COMPONENTS_AT_LEVELS if self.quick else COMPONENTS_AT_LEVELS
        keys = rows.sort(is_plain, "place", maintain_order=True)["component"].head(count)
        return [strength.entries[key] for key in keys]


class _Answers:
    """The findings so far. It adds their games to the count of the whole study."""

    def __init__(self, experiment: Experiment) -> None:
        self.experiment = experiment
        self.by_name: dict[str, Answer] = {}
        self.findings: dict[str, Finding] = {}

    def add(
        self, name: str, asked_in: Experiment, answer: Answer, shown: Sequence[Example] = ()
    ) -> None:
        self.experiment.meter.games += asked_in.meter.games
        self.experiment.meter.training_games += asked_in.meter.training_games
        self.add_watched(name, asked_in, answer, shown)

    def add_watched(
        self, name: str, asked_in: Experiment, answer: Answer, shown: Sequence[Example] = ()
    ) -> None:
        """Add the answer of a question whose games are counted under another."""
        self.by_name[name] = answer
        self.findings[name] = finding_of(answer, asked_in.about(), shown)
