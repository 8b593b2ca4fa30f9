"""A whole study: the two sorts of row in its table of questions, and how those are asked."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import Any

from meeplesim.studies._finding import Finding, Study, finding_of, with_notes
from meeplesim.studies._measure.about import about_of, commands_for
from meeplesim.studies._measure.experiment import Experiment, GameCount
from meeplesim.studies._measure.tallies import Tallies, Tally
from meeplesim.studies._present.answer import Answer
from meeplesim.studies._present.strength import Strength
from meeplesim.studies._present.study import QUICK, study_title, study_topics

# It is shown each finding at once. The command sets this, and draws while the study plays on.
WHEN_FOUND: ContextVar[Callable[[Finding], object]] = ContextVar(
    "when_found", default=lambda _finding: None
)


@dataclass(frozen=True)
class OwnGames:
    """A question that plays games of its own."""

    name: str
    ask: Callable[[Experiment, int], Finding | None]
    """It is given its number of games. It returns None if the question does not arise."""
    share: float
    """Its games, as a share of the study's ``games``. With 0 it is left out."""
    tally: Callable[[Experiment], Tally[Any]] | None = None
    """It makes a tally of the seats' games, which ``ask`` finds in ``Report.tallies``."""
    leads: bool = False
    """Whether it stands first in the report, and tells what came of adapting the agents."""


@dataclass(frozen=True)
class SharedGames:
    """A question that only looks at the games of the seats."""

    name: str
    tally: Callable[[Experiment], Tally[Any]]
    present: Callable[[Any], Answer]
    leads = False


@dataclass(kw_only=True)
class Report:
    """A study that is under way, as the questions that build on each other see it."""

    quick: bool
    tolerance: float
    precision: float | None
    is_open_ended: bool
    """Whether the questions that can stop at a precision may play as long as that takes."""
    tallies: Tallies = field(default_factory=Tallies)
    """Those of all questions, by their names. The question of the seats shows them its games."""
    findings: dict[str, Finding] = field(default_factory=dict)
    """Those of the questions that are answered so far."""
    strength: Strength | None = None
    """All that was measured for that question, once it is answered."""

    def ask(
        self, questions: Sequence[OwnGames | SharedGames], experiment: Experiment, games: int
    ) -> Study:
        """The first question plays the games that the tallies are shown."""
        questions = [it for it in questions if isinstance(it, SharedGames) or it.share]
        self.tallies.by_name = {it.name: it.tally(experiment) for it in questions if it.tally}
        # Those that only look are answered as soon as the first has played, and can then be drawn.
        first, *others = questions
        for question in [first, *sorted(others, key=lambda it: isinstance(it, OwnGames))]:
            own = experiment if question.leads else replace(experiment, adaptation=None)
            if (finding := self._answer(question, own, games)) is not None:
                self.findings[question.name] = finding
                WHEN_FOUND.get()(finding)
        names = [it.name for it in sorted(questions, key=lambda it: not it.leads)]
        self.findings = {name: self.findings[name] for name in names if name in self.findings}

        headlines = [it for finding in self.findings.values() for it in finding._answer.headlines]
        return Study(
            study_title(experiment.game.pack.name, experiment.players),
            study_topics(headlines, commands_for(experiment).line("study") if self.quick else None),
            self.findings,
            with_notes(about_of(experiment), [QUICK] if self.quick else []),
        )

    def _answer(
        self, question: OwnGames | SharedGames, whole: Experiment, games: int
    ) -> Finding | None:
        """Each finding counts its own games, and the whole study counts each game once."""
        if isinstance(question, SharedGames):
            answer = question.present(self.tallies.result(question.name))
            seen = replace(whole, count=GameCount(games=self.tallies.games))
            return finding_of(seen, answer)
        part = replace(whole, count=GameCount(), share_of_study=question.share)
        finding = question.ask(part, max(1, round(games * question.share)))
        whole.count.games += part.count.games
        whole.count.training_games += part.count.training_games
        return finding
