"""How one component moves towards its aim, while others move at the same time."""

from __future__ import annotations

from dataclasses import dataclass, field

# A component that is farther than this from its aim, in widths of its band, doubles its stride.
# Once it has overshot, it halves every stride instead.
FAR = 1.0
# After so many changes of direction, no whole step is taken to fit.
MAX_TURNS = 3


@dataclass
class Walk:
    """A component's place, in whole steps from its original. A step up makes it stronger.

    It goes by the direction of each miss, and hardly by its size. How much one step does differs
    tenfold between components, and changes whenever the others move.
    """

    lowest: int
    highest: int
    steps: int = 0
    misses: dict[int, float] = field(default_factory=dict)
    """The size of the latest miss at each place where it has been."""
    _stride: int = 0
    _turns: int = 0
    _has_overshot: bool = False

    @property
    def is_torn(self) -> bool:
        """Whether it has gone to and fro, and has given up."""
        return self._turns >= MAX_TURNS

    def is_at_its_limit(self, surplus: float) -> bool:
        """Whether there is a surplus, or a lack, against which it can go no further."""
        return bool(surplus) and self.steps == (self.lowest if surplus > 0 else self.highest)

    def advance(self, surplus: float) -> None:
        """Move against a surplus of strength, in widths of the band. With 0 it stays."""
        self.misses[self.steps] = abs(surplus)
        if not surplus or self.is_torn:
            return
        direction = -1 if surplus > 0 else 1
        length = 1
        if direction * self._stride < 0:
            self._has_overshot = True
            if abs(self._stride) == 1:
                self._turns += 1
        if self._has_overshot:
            length = max(1, abs(self._stride) // 2)
        elif abs(surplus) > FAR:
            length = max(1, 2 * abs(self._stride))
        wanted = min(max(self.steps + direction * length, self.lowest), self.highest)
        if self.is_torn and self.misses.get(wanted, 0) >= abs(surplus):
            return
        self._go_to(wanted)

    @property
    def step_back(self) -> int | None:
        """The place one step nearer the original, unless it has been found to miss there."""
        place = self.steps - (1 if self.steps > 0 else -1)
        return place if self.steps and not self.misses.get(place) else None

    def go_back(self) -> None:
        if self.step_back is not None:
            self._go_to(self.step_back)

    def _go_to(self, place: int) -> None:
        if place != self.steps:
            self._stride = place - self.steps
            self.steps = place
