"""The records and limits that both ``_measure`` and ``_present`` know."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple, TypeAlias, TypedDict

import numpy as np
import polars as pl
from numpy.typing import NDArray

from meeplesim._stats.estimates import Floats
from meeplesim._stats.intervals import Interval
from meeplesim.studies._catalogue import CatalogueEntry

# A miss of this size matters, as a win share or in victory points.
SHARE_THAT_MATTERS = 0.02
POINTS_THAT_MATTER = 0.5
POINTS_A_SHARE = POINTS_THAT_MATTER / SHARE_THAT_MATTERS


def in_judged_unit(share: float, players: int) -> float:
    """A win share, such as a tolerance, in the unit that losses are judged in.

    A skilled solo player nearly always meets the goal, so there victory points tell more.
    """
    return share * POINTS_A_SHARE if players == 1 else share


Outcome: TypeAlias = Literal["weak", "not understood", "out of reach"]


class Trial(TypedDict):
    """How a player fared who was made to use a component that the agents almost never use."""

    component: str
    name: str
    taken: float
    """The share of the free players who took it, of those to whom it lay open."""
    used_if_forced: float
    """The share of games in which the forced player got to use it."""
    win_share: float
    even_share: float
    """The win share that it would have had without being forced."""
    lead: Interval
    """Its lead over the free players, in victory points."""
    outcome: Outcome


class Adaptation(TypedDict):
    """What came of training the agents on a pack, as in the JSON."""

    members: int
    improved: int
    """How many members beat their start, in the first stage."""
    games: int
    """Those that all members together have played."""
    is_done: bool
    """Whether they went on until they had stopped improving."""
    trials: list[Trial]
    untried: list[str]
    """The keys of further changed components that are almost never used."""


@dataclass(frozen=True)
class Usage:
    table: pl.DataFrame
    entries: Mapping[str, CatalogueEntry]
    round: str
    """What the rulebook calls a round."""


# A value for each key that is tuned. One that is no whole number stands as its text in TOML.
Setting: TypeAlias = tuple[int | str, ...]


class Measure(StrEnum):
    """What a target is about. Users write the last three in a target."""

    WIN_SHARE = "win_share"
    SCORE = "score"
    WIN_SHARE_LOST = "win_share_lost"
    POINTS_LOST = "points_lost"


@dataclass(frozen=True)
class Target:
    """The value that tuning aims at. A win share is the aim for every seat."""

    measure: Measure
    value: float
    component: str | None = None
    """For a loss, the key of the component that a seat is denied."""

    @property
    def aim(self) -> float:
        """What a table should show. For fairness that is the seats' distance from even."""
        return 0 if self.is_fairness else self.value

    @property
    def scale(self) -> float:
        """The size of a miss that matters."""
        return SHARE_THAT_MATTERS if self.is_share else POINTS_THAT_MATTER

    @property
    def is_share(self) -> bool:
        return self.measure in (Measure.WIN_SHARE, Measure.WIN_SHARE_LOST)

    @property
    def is_fairness(self) -> bool:
        return self.measure is Measure.WIN_SHARE


class Band(NamedTuple):
    """Where each component of a set should lie."""

    strength: float
    """How far its loss may be from the median: a win share, or solo a number of victory points."""
    least_use: float


class Log(NamedTuple):
    """People's games."""

    scores: Floats
    """As (games, players)."""
    has_seats: NDArray[np.bool_]
    """For each game, whether its scores are in the order of the seats."""
    place: str
    """The file, and the sheet."""
    columns: dict[str, list[str]]
    """The headers that were taken for the ``scores``, the ``seats`` and the ``plays``."""
    left_out: dict[str, list[str]]
    """For each reason, the names of what was left out."""
    in_hidden_rows: int
    """How many of the games lie in rows that the spreadsheet hides."""
