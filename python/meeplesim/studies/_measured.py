"""What each question has measured: all that passes from ``_measure`` to ``_present``.

Each ``table`` and ``figures`` is the one that the user gets. Its columns are listed in the
docstring of the question's public function.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Literal, NamedTuple, TypeAlias, TypedDict

import polars as pl

from meeplesim._stats.estimates import Floats
from meeplesim._stats.intervals import Interval
from meeplesim._stats.verdicts import Verdict
from meeplesim.studies._catalogue import Entry
from meeplesim.studies._commands import Commands

# A miss of this size matters, as a win share or in victory points.
SHARE_THAT_MATTERS = 0.02
POINTS_THAT_MATTER = 0.5


def as_solo_points(share: float) -> float:
    """A skilled solo player nearly always meets the goal, so there victory points tell more."""
    return share * (POINTS_THAT_MATTER / SHARE_THAT_MATTERS)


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
    """How many members beat their start. The others play as they did before."""
    trials: list[Trial]
    untried: list[str]
    """The keys of further changed components that are almost never used."""


@dataclass(frozen=True)
class Advice:
    """A change that evens the seats, and how they fared with it on fresh deals."""

    words: str
    """Such as "the 2nd seat starts with 1 food more"."""
    changes: dict[str, object]
    table: pl.DataFrame
    """It has a row for each seat, with its ``win_share`` as the main value."""
    verdicts: list[Verdict]


@dataclass(frozen=True)
class Seats:
    table: pl.DataFrame
    tolerance: float
    commands: Commands
    start_points: Advice | None
    """It is None if the pack's own start points are the evenest."""
    finer: Advice | None = None
    """The best of the finer levers. They are tried only if no start points are fair."""
    figures: pl.DataFrame | None = None


@dataclass(frozen=True)
class Points:
    table: pl.DataFrame
    figures: pl.DataFrame
    scores: Counter[int]
    """How often each final score came, in any seat."""


@dataclass(frozen=True)
class Usage:
    table: pl.DataFrame
    entries: Mapping[str, Entry]


@dataclass(frozen=True)
class Earnings:
    table: pl.DataFrame
    entries: Mapping[str, Entry]


@dataclass(frozen=True)
class Leads:
    table: pl.DataFrame
    figures: pl.DataFrame
    players: int


@dataclass(frozen=True)
class Luck:
    table: pl.DataFrame
    agent: str
    repeats: int


@dataclass(frozen=True)
class Skill:
    table: pl.DataFrame
    players: int


@dataclass(frozen=True, kw_only=True)
class Strength:
    table: pl.DataFrame
    figures: pl.DataFrame | None
    entries: Mapping[str, Entry]
    """Those of the table, in the order in which their kinds are told."""
    tolerance: float
    """It is a win share, or solo a number of victory points."""
    players: int
    games: int
    commands: Commands
    skipped_retraining: bool
    """Whether the agents could have learned to do without a component, but were given no games."""
    dead: Mapping[str, str]
    """A study adds the components that do next to nothing, each with the evidence in words."""
    rich: Mapping[str, str]
    """It also adds those that bring far more victory points than their kind, in the same way."""


@dataclass(frozen=True)
class Levels:
    table: pl.DataFrame
    games: int
    commands: Commands


class Difference(TypedDict):
    """One value in which two packs differ, as in the JSON. It is None in a pack that lacks it."""

    key: str
    a: object
    b: object


# In a comparison, the metric of a component is this and its key.
PICKS_OF = "picks of "


class Side(NamedTuple):
    """One pack of a comparison."""

    name: str
    entries: Mapping[str, Entry]


@dataclass(frozen=True, kw_only=True)
class Comparison:
    table: pl.DataFrame
    figures: pl.DataFrame | None
    """The strength of each component that has changed or moved."""
    players: int
    a: Side
    b: Side
    differences: list[Difference]
    warnings: list[str]
    """They name the differences that apply only to another number of players."""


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
    def scale(self) -> float:
        """The size of a miss that matters."""
        return SHARE_THAT_MATTERS if self.is_share else POINTS_THAT_MATTER

    @property
    def is_share(self) -> bool:
        return self.measure in (Measure.WIN_SHARE, Measure.WIN_SHARE_LOST)

    @property
    def is_fairness(self) -> bool:
        return self.measure is Measure.WIN_SHARE


def value_column(target: int) -> str:
    """The name of a target's column in the table of a tuning, by its place among the targets."""
    return "value" if target == 0 else f"value_{target + 1}"


@dataclass(frozen=True)
class Challenger:
    """The best setting, if it is not the original, and its test on fresh deals."""

    changes: dict[str, Any]
    figures: pl.DataFrame
    is_confirmed: bool
    """Whether it was clearly nearer the target than the original in that test."""
    is_at_an_end: bool
    """Whether one of its values is the least or the greatest of its range."""


@dataclass(frozen=True)
class Trials:
    """The settings that tuning has tried."""

    table: pl.DataFrame
    """Its first columns are the ``keys``, and its first row is the best setting."""
    targets: Sequence[Target]
    keys: list[str]
    original: Setting
    refused: int
    """How many settings made no valid pack."""
    challenger: Challenger | None
    original_is_on_target: bool
    original_is_decided: bool
    """Whether its intervals show that, and not only its estimates."""
    entries: Mapping[str, Entry]

    @property
    def changes(self) -> dict[str, Any]:
        """The changes that are confirmed as a gain."""
        if self.challenger is None or not self.challenger.is_confirmed:
            return {}
        return dict(self.challenger.changes)


class Band(NamedTuple):
    """Where each component of a set should lie."""

    strength: float
    """How far its loss may be from the median: a win share, or solo a number of victory points."""
    least_use: float


class Edit(NamedTuple):
    """One number that rebalancing has changed."""

    component: str
    key: str
    before: int
    after: int


@dataclass(frozen=True, kw_only=True)
class Rebalance:
    table: pl.DataFrame
    figures: pl.DataFrame
    entries: Mapping[str, Entry]
    edits: list[Edit]
    advice: Advice | None
    """The change for fair seats, if the new pack has one."""
    band: Band
    vary: Sequence[str]
    asked_for_fair_seats: bool
    players: int
    other_players: Sequence[int]
    """The other numbers of players that the pack serves."""
    solo_goal: int | None


@dataclass(frozen=True, kw_only=True)
class Combos:
    table: pl.DataFrame
    entries: Mapping[str, Entry]
    screened: int
    """How many pairs came together often enough to be screened."""
    tolerance: float
    """It is a win share, or solo a number of victory points."""
    players: int
    commands: Commands


@dataclass(frozen=True, kw_only=True)
class Strategies:
    table: pl.DataFrame
    tolerance: float
    even_share: float
    players: int


@dataclass(frozen=True, kw_only=True)
class Robustness:
    table: pl.DataFrame
    figures: pl.DataFrame | None
    """It is None if the pack has nothing to vary."""
    varied: Sequence[str] = ()
    """The sections of the pack in which some drawn one differs."""


class Log(NamedTuple):
    """People's games."""

    scores: Floats
    """As (games, seats)."""
    left_out: list[str]
    """The names of the games that had another number of players."""
    score_header: str
    """The header of the column that was taken for the scores."""


@dataclass(frozen=True, kw_only=True)
class Playtests:
    table: pl.DataFrame
    figures: pl.DataFrame
    log: Log
