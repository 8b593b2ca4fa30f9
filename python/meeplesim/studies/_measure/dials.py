"""Turns a component's steps towards strong or weak into values of the pack."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from meeplesim.studies._catalogue import CatalogueEntry, Dial
from meeplesim.studies._measure.walk import Walk

# No component moves farther than this, whatever the pack would allow.
MAX_STEPS = 200
VARIABLES = ("points", "costs", "effects")


class _Step(NamedTuple):
    key: str
    value: int


class StepScale:
    """The steps of one component, each of which changes one number by one.

    Its gains and its costs take turns, so that neither changes by much.
    """

    def __init__(self, gains: Dial | None, costs: Dial | None = None) -> None:
        self.original = {
            key: value for dial in (gains, costs) if dial for key, value in dial.values.items()
        }
        # What is too weak is most often too dear, so there the costs come first.
        self._up = _in_turn(_falling(costs), _rising(gains))
        self._down = _in_turn(_falling(gains), _rising(costs))
        self.lowest = -len(self._down)
        self.highest = len(self._up)

    def changes(self, steps: int) -> dict[str, int]:
        return dict(self._up[:steps] if steps > 0 else self._down[:-steps])

    def new_walk(self) -> Walk:
        return Walk(self.lowest, self.highest)


class Course:
    """How one component moves. Its effects change only where its points and costs will not do.

    A step of an effect counts again with every use, so it is far coarser than the others.
    """

    def __init__(self, entry: CatalogueEntry, vary: Sequence[str]) -> None:
        points, costs, effects = (
            getattr(entry, word) if word in vary else None for word in VARIABLES
        )
        self._scales = StepScale(points, costs), StepScale(effects)
        self.original = self._scales[0].original | self._scales[1].original
        self.walk, self._effects = (scale.new_walk() for scale in self._scales)
        self.needs_effects = False
        """Whether it is known to be too strong with any points."""

    @property
    def steps(self) -> int:
        """Points that only make up for a step of an effect do not count."""
        makes_up = self.walk.steps * self._effects.steps < 0
        return self._effects.steps + (0 if makes_up else self.walk.steps)

    @property
    def has_other_effects(self) -> bool:
        return self._effects.steps != 0

    def changes(self) -> dict[str, int]:
        fine, coarse = self._scales
        return fine.changes(self.walk.steps) | coarse.changes(self._effects.steps)

    def advance(self, surplus: float, *, is_in_conflict: bool) -> None:
        """In a conflict, a step of its points or costs would mend one fault and worsen another."""
        is_stuck = is_in_conflict or self.walk.is_at_its_limit(surplus)
        is_too_rich = self.needs_effects and surplus > 0 and self.walk.steps <= 0
        if (is_stuck or is_too_rich) and not self._effects.is_at_its_limit(surplus):
            self._effects.advance(surplus)
        elif not is_in_conflict:
            self.walk.advance(surplus)

    def is_at_its_limit(self, surplus: float) -> bool:
        return self.walk.is_at_its_limit(surplus) and self._effects.is_at_its_limit(surplus)


def with_least_points(entry: CatalogueEntry) -> dict[str, int]:
    scale = StepScale(entry.points)
    return scale.changes(scale.lowest)


def _in_turn(first: Iterator[_Step], second: Iterator[_Step]) -> list[_Step]:
    steps = (step for pair in itertools.zip_longest(first, second) for step in pair if step)
    return list(itertools.islice(steps, MAX_STEPS))


def _falling(dial: Dial | None) -> Iterator[_Step]:
    """Each step lowers the greatest of its values."""
    if dial is None:
        return
    values = dict(dial.values)
    while values[key := max(values, key=values.__getitem__)] > dial.least:
        values[key] -= 1
        yield _Step(key, values[key])


def _rising(dial: Dial | None) -> Iterator[_Step]:
    """Each step raises the least of its values."""
    if dial is None:
        return
    values = dict(dial.values)
    while values[key := min(values, key=values.__getitem__)] < dial.most:
        values[key] += 1
        yield _Step(key, values[key])
