"""Tunes several components at once, as rebalancing does: each follows its own target."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from meeplesim.studies._measure.experiment import Experiment
from meeplesim.studies._measure.ranges import Space
from meeplesim.studies._measure.walk import Walk
from meeplesim.studies._measured import Setting, Target

# A component stops once it is this near its target, in units of what matters.
NEAR_ENOUGH = 0.5


class Track(NamedTuple):
    """One key's values, from the one that makes its component weakest to the strongest."""

    values: list[int]
    original: int
    """The place of the original value."""
    target: int
    """The place of its component's target among the targets."""


def tracks_of(experiment: Experiment, space: Space, targets: Sequence[Target]) -> list[Track]:
    """A track for each key, if each is the VP or a cost of its own target's component."""
    components = [target.component for target in targets]
    if len(targets) < 2 or len(targets) != len(space.keys) or None in components:
        return []
    entries = [experiment.catalogue.entries[key] for key in components if key is not None]
    tracks = []
    for key, original, labels in zip(space.keys, space.original, space.labels, strict=True):
        for number, entry in enumerate(entries):
            is_a_cost = entry.costs is not None and key in entry.costs.values
            if is_a_cost or (entry.points is not None and key in entry.points.values):
                values = sorted({int(label) for label in (original, *labels)}, reverse=is_a_cost)
                tracks.append(Track(values, values.index(int(original)), number))
    is_one_to_one = sorted(track.target for track in tracks) == list(range(len(targets)))
    return tracks if is_one_to_one and len(tracks) == len(space.keys) else []


def walk_all(
    tracks: Sequence[Track], surpluses_at: Callable[[Setting], list[float] | None], trials: int
) -> None:
    """Try settings until no component moves any more, or the pack refuses one."""
    walks = [Walk(-track.original, len(track.values) - 1 - track.original) for track in tracks]
    last = None
    for _ in range(trials + 1):
        pairs = list(zip(tracks, walks, strict=True))
        setting = tuple(track.values[track.original + walk.steps] for track, walk in pairs)
        if setting == last or (surpluses := surpluses_at(setting)) is None:
            return
        for track, walk in pairs:
            surplus = surpluses[track.target]
            walk.advance(surplus if abs(surplus) > NEAR_ENOUGH else 0)
        last = setting
