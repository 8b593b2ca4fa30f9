"""Tunes components as rebalancing does: each follows its own target, step by step."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from meeplesim.studies._catalogue import CatalogueEntry
from meeplesim.studies._measure.experiment import Experiment
from meeplesim.studies._measure.ranges import Space
from meeplesim.studies._measure.walk import Walk
from meeplesim.studies._measured import Setting, Target

# A component stops once it is this near its target, in units of what matters.
NEAR_ENOUGH = 0.5
# The keys of one component take turns, and the coarsest goes first.
TURNS = ("effects", "costs", "points")

# For each target, how far a setting lies above it. It is None where the walk must end.
Surpluses: TypeAlias = Callable[[Setting], list[float] | None]


class Track(NamedTuple):
    """One key's values, from the one that makes its component weakest to the strongest."""

    labels: list[int | str]
    original: int
    """The place of the original value."""
    target: int
    """The place of its component's target among the targets."""
    turn: tuple[int, int]
    """The place of its sort among ``TURNS``, and its own among its component's keys of it."""


def tracks_of(experiment: Experiment, space: Space, targets: Sequence[Target]) -> list[Track]:
    """A track for each key, if each is an effect, a cost or the VP of a target's component."""
    components = [target.component for target in targets]
    if None in components:
        return []
    entries = [experiment.catalogue.entries[key] for key in components if key is not None]
    tracks: list[Track] = []
    for key, original, given in zip(space.keys, space.original, space.labels, strict=True):
        for number, entry in enumerate(entries):
            if sort := _sort_of(entry, key):
                # Only a cap that is left out is no number, and it allows the most.
                labels = list(dict.fromkeys([*given, original]))
                if isinstance(original, int):
                    labels.sort(reverse=sort == "costs")
                place = TURNS.index(sort)
                turn = place, sum(it.target == number and it.turn[0] == place for it in tracks)
                tracks.append(Track(labels, labels.index(original), number, turn))
    has_every_target = len({track.target for track in tracks}) == len(targets)
    return tracks if has_every_target and len(tracks) == len(space.keys) else []


def _sort_of(entry: CatalogueEntry, key: str) -> str | None:
    if entry.weaker and any(lever.key == key for lever in entry.weaker.coarser):
        return "effects"
    dials = {turn: getattr(entry, turn) for turn in TURNS}
    return next((turn for turn, dial in dials.items() if dial and key in dial.values), None)


def walk_all(tracks: Sequence[Track], surpluses_at: Surpluses) -> None:
    """The tracks of one turn move together, and then stay where they came nearest."""
    walks = [Walk(-track.original, len(track.labels) - 1 - track.original) for track in tracks]
    pairs = list(zip(tracks, walks, strict=True))

    def setting_now() -> Setting:
        return tuple(track.labels[track.original + walk.steps] for track, walk in pairs)

    for turn in sorted({track.turn for track in tracks}):
        moving = [(track, walk) for track, walk in pairs if track.turn == turn]
        last = None
        while (setting := setting_now()) != last:
            if (surpluses := surpluses_at(setting)) is None:
                return
            for track, walk in moving:
                surplus = surpluses[track.target]
                walk.advance(surplus if abs(surplus) > NEAR_ENOUGH else 0)
            last = setting
        for _, walk in moving:
            walk.steps = min(walk.misses, key=walk.misses.__getitem__)
