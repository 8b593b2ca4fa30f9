"""What tuning aims at, and how a pack is measured against it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from meeplesim._api.shells import rules_of
from meeplesim._base.checks import normalize, short_repr
from meeplesim._core import InputError
from meeplesim._model.components import bannable, kind_of
from meeplesim.studies import _denial
from meeplesim.studies._lab import Lab
from meeplesim.studies._tally import Floats

FORMS = (
    "fair, score=N, COMPONENT (as strong as the median of its kind), "
    "COMPONENT.win_share_lost=X or COMPONENT.points_lost=X"
)


@dataclass(frozen=True)
class Target:
    # One of win_share, score, win_share_lost and points_lost.
    measure: str
    value: float
    component: str = ""

    @property
    def is_share(self) -> bool:
        return self.measure.startswith("win_share")

    @property
    def scale(self) -> float:
        """A miss of this size matters."""
        return 0.02 if self.is_share else 0.5

    @property
    def words(self) -> str:
        if self.measure == "win_share":
            return "fair seats"
        if self.measure == "score":
            return f"a mean score of {self.value:g}"
        amount = f"{self.value:.1%} of win share" if self.is_share else f"{self.value:.2f} points"
        return f"a loss of {amount} without {self.component}"

    def deals(self, lab: Lab, games: int, first: int = 0) -> range:
        return lab.deals(games, lab.game.players if self.component else 1, first)

    def values(self, lab: Lab, stage: str, deals: range) -> Iterator[tuple[int, Floats]]:
        """Chunks of (deals, n), whose means should all be the target's value."""
        jobs = _denial.jobs(lab, [self.component]) if self.component else []
        for chunk in lab.play(stage, [lab.job(), *jobs], deals):
            runs = list(chunk)
            free, *denied = (run.win_shares if self.is_share else run.scores * 1.0 for run in runs)
            for seat, outcome in enumerate(denied):
                free = free - outcome * (np.arange(lab.game.players) == seat)
            values = free if self.measure == "win_share" else free.mean(1, keepdims=True)
            yield runs[0].first_deal, values.astype(np.float64)

    def miss(self, means: Floats) -> Floats:
        """The root mean square of the misses, along the last axis."""
        return np.asarray(np.sqrt(np.square(means - self.value).mean(-1)))


def read_target(lab: Lab, text: object, games: int) -> Target:
    if not isinstance(text, str):
        raise InputError(f"a target is {FORMS}; not {short_repr(text)}")
    name, equals, number = (part.strip() for part in text.partition("="))
    if name.lower() == "fair" and not equals:
        if lab.game.players == 1:
            raise InputError("a solo game has no seats to make fair")
        return Target("win_share", 1 / lab.game.players)
    is_an_id = any(key.endswith(f".{normalize(name)}") for key in lab.game.components)
    if not equals and ("." in name or is_an_id):
        return _median_of_its_kind(lab, _one(lab, name), games)
    component, _, measure = name.rpartition(".")
    if not equals or measure not in (
        ("win_share_lost", "points_lost") if component else ("score",)
    ):
        raise InputError(f"a target is {FORMS}; not {short_repr(text)}")
    try:
        value = float(number.removesuffix("%")) / (100 if number.endswith("%") else 1)
    except ValueError:
        value = math.nan
    if not math.isfinite(value) or (measure == "win_share_lost" and abs(value) > 1):
        wanted = "a share such as 0.03 or 3%" if measure == "win_share_lost" else "a number"
        raise InputError(f"the target's {measure} must be {wanted}, not {short_repr(number)}")
    return Target(measure, value, component and _one(lab, component))


def _one(lab: Lab, name: str) -> str:
    keys = bannable(rules_of(lab.game), name)
    if len(keys) > 1:
        raise InputError(f"a target names one component, and `{name}` is {len(keys)}")
    return keys[0]


def _median_of_its_kind(lab: Lab, key: str, games: int) -> Target:
    kind = [[other] for other in lab.game.components if kind_of(other) == kind_of(key)]
    losses = _denial.by_denial(lab, kind, lab.deals(games, lab.game.players))
    # A skilled solo player nearly always meets the goal, so there points tell more.
    if lab.game.players == 1:
        return Target("points_lost", float(np.median(losses.points.mean)), key)
    return Target("win_share_lost", float(np.median(losses.win_share.mean)), key)
