"""What a study knows of a pack's components: their words, their peers, and what to change in them.

Each game fills a catalogue in ``_games``.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Literal, NamedTuple

import numpy as np
import polars as pl

# Tuning takes a while for each value, so a lever has at most so many.
MAX_VALUES = 6
# The values reach so many times as far as the fault seems to need.
MARGIN = 2


class Lever(NamedTuple):
    """A value of the pack that makes a component weaker, or stronger."""

    advice: str
    """Such as "let it give fewer VP"."""
    key: str
    now: int
    farthest: int
    """The farthest value that is worth trying."""
    limit: int | None = None
    """If it is set, the value is the owner's VP, and may go so far to make up for a large fault."""
    coarser: tuple[Lever, ...] = ()
    """The levers to pull first, if the fault is greater than all of the owner's VP."""

    def values(self, points_off: float = 0) -> list[int]:
        """Those to try, the nearest first, if the component is so many VP from typical."""
        distance = abs(self.farthest - self.now)
        if self.limit is not None:
            wanted = round(MARGIN * points_off)
            distance = min(max(distance, wanted), abs(self.limit - self.now))
        farthest = self.now + np.sign(self.farthest - self.now) * distance
        values = np.linspace(self.now, farthest, MAX_VALUES + 1).round().astype(int).tolist()
        return [value for value in dict.fromkeys(values) if value != self.now]


class Dial(NamedTuple):
    """Some numbers of one component that rebalancing may change, within these limits."""

    values: Mapping[str, int]
    """By dotted key."""
    least: int
    most: int


@dataclass(frozen=True, kw_only=True)
class ComponentKind:
    """One section of a pack, such as the rooms."""

    noun: str
    """One of them, such as "room"."""
    verb: str = "take"
    participle: str = "taken"
    shares_games: bool = False
    """Whether their losses about add up, so that one game can deny several of them."""
    most_in_full: int | None = None
    """If more than so many are denied one at a time, they split the games of so many."""
    felt_after: Literal["offer", "dealt"] | None = None
    """The event before which a ban on one changes nothing. The ban must not change that event."""
    only_scores: bool = False
    """Whether one that earns nothing does nothing at all."""
    are_meant_to_differ: bool = False
    is_rebalanced: bool = False
    """Whether it belongs to the set that is rebalanced by default."""

    @property
    def plural(self) -> str:
        return f"{self.noun}s"


GROUPS = ComponentKind(noun="group", verb="use")


@dataclass(frozen=True, kw_only=True)
class CatalogueEntry:
    """One component."""

    key: str
    name: str
    kind: ComponentKind
    text: str = ""
    """Its rules text."""
    is_edited: bool = False
    """Whether it is new, or differs from the built-in one."""
    peer_group: str
    """It names the components that it is compared with, such as "action tile of stage 2"."""
    copies: int = 1
    is_picked_once: bool = False
    """Whether a game can see it picked at most once."""
    only_way_to: str | None = None
    """What cannot be done without it at the start, such as "dig". Then it has no peers."""
    shows: Sequence[str] = ()
    """The features by which it is also grouped."""
    weaker: Lever | None = None
    stronger: Lever | None = None
    points: Dial | None = None
    costs: Dial | None = None
    effects: Dial | None = None
    value_names: Mapping[str, str] = field(default_factory=dict)
    """The words for those keys of its dials that the key alone does not explain."""

    @property
    def section(self) -> str:
        """Where a pack has it, such as ``rooms``."""
        return "groups" if self.kind == GROUPS else self.key.partition(".")[0]

    @property
    def full_name(self) -> str:
        """Its name with its kind, since two kinds may have the same names."""
        return f"the {self.kind.noun} {self.name}"


@dataclass(frozen=True, kw_only=True)
class Pace:
    """How a study of one game spends its games."""

    quick_games: int
    """The ``games`` of a quick study."""
    strength_share: float
    """A full study measures a component as well as this share of its ``games`` would."""
    side_share: float
    """The levels of skill and the pairs get this share of their games, where games are slow."""
    lottery_chance: float
    """The chance that a game of the lottery denies a component to some seat."""
    lottery_games: int
    """The lottery plays so many times the games that a component would get alone."""
    lottery_worth: float
    """It then measures one that every game has as well as so many times those games would."""
    tuning_games: int | None = None
    """The ``games`` of a tuning that a report advises, if the default would take too long."""


@dataclass(frozen=True, kw_only=True)
class Catalogue:
    entries: Mapping[str, CatalogueEntry]
    """The components in play by their keys. The kinds that a designer changes most come first."""
    pace: Pace
    goods: Sequence[str]
    """What a seat can be given at the start."""
    redraw: Callable[[Random], dict[str, object]]
    """Draws changes that give other values to what is reconstructed, and keep all that is known."""


def grouped(name: str) -> CatalogueEntry:
    """The entry of a group of components that a user has named."""
    return CatalogueEntry(key=name, name=name, kind=GROUPS, peer_group="group")


def kinds_of(entries: Mapping[str, CatalogueEntry]) -> dict[str, ComponentKind]:
    """Each kind by its section of the pack, in the order of the entries."""
    return {entry.section: entry.kind for entry in entries.values()}


def rows_by_kind(
    table: pl.DataFrame, entries: Mapping[str, CatalogueEntry]
) -> dict[ComponentKind, pl.DataFrame]:
    """The rows of each kind that has any, in the order of the entries."""
    by_kind = {kind: table.filter(kind=section) for section, kind in kinds_of(entries).items()}
    return {kind: rows for kind, rows in by_kind.items() if not rows.is_empty()}
