"""A *tally* adds up what it sees in *ordinary* games, which have no bans. Tallies share them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

from meeplesim._sim.results import Results
from meeplesim.studies._measure.experiment import Experiment

Measured_co = TypeVar("Measured_co", covariant=True)
Measured = TypeVar("Measured")


class Tally(Protocol[Measured_co]):
    @property
    def event_kinds(self) -> Sequence[str]:
        """The kinds of event that it reads."""

    def add(self, results: Results) -> None: ...
    def result(self) -> Measured_co: ...


@dataclass
class Tallies:
    """Several tallies of the same games."""

    by_name: Mapping[str, Tally[Any]] = field(default_factory=dict)
    games: int = 0

    @property
    def event_kinds(self) -> list[str]:
        return sorted({kind for tally in self.by_name.values() for kind in tally.event_kinds})

    def add(self, results: Results) -> None:
        self.games += len(results)
        for tally in self.by_name.values():
            tally.add(results)

    def result(self, name: str) -> Any:
        return self.by_name[name].result()


def tallied(
    experiment: Experiment, stage: str, games: int, tally: Tally[Measured], first_deal: int = 0
) -> Measured:
    """Play so many games for one tally alone."""
    deals = experiment.deals(games, first=first_deal)
    for results in experiment.play(stage, deals, events=tally.event_kinds):
        tally.add(results)
    return tally.result()
