"""Reads what tuning is to aim at, from a text such as ``score=55``."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache

import numpy as np

from meeplesim._base.checks import normalize, short_repr
from meeplesim._core import InputError
from meeplesim._sim.components import bannable
from meeplesim._sim.game import Game
from meeplesim.studies._measure.experiment import Experiment
from meeplesim.studies._measure.losses import denied_rows
from meeplesim.studies._measured import Measure, Target

# A median is surer than any one of its values, and the more so the more there are. So each
# gets so many times fewer games than a setting, at least and at most.
FEWER_GAMES_FOR_A_MEDIAN = (4, 12)
MAX_TARGETS = 24
FORMS = (
    "fair, score=N, COMPONENT (as strong as a typical one), "
    "COMPONENT.win_share_lost=X or COMPONENT.points_lost=X"
)


def read_targets(game: Game, given: object) -> list[Target | str]:
    """One target, or a list of them."""
    texts = list(given) if isinstance(given, list | tuple) else [given]
    if not 1 <= len(texts) <= MAX_TARGETS:
        raise InputError(f"give 1 to {MAX_TARGETS} targets, not {len(texts)}")
    targets = [_read_target(game, text) for text in texts]
    subjects = [it if isinstance(it, str) else it.component or it.measure for it in targets]
    for place, subject in enumerate(subjects):
        if subject in subjects[:place]:
            raise InputError(f"two targets are about the same thing: {short_repr(texts[place])}")
    return targets


def _read_target(game: Game, text: object) -> Target | str:
    """A bare component gives its key, whose target ``measured_targets`` must measure."""
    if not isinstance(text, str):
        raise _unknown_form(text)
    if "=" in text:
        return _read_equation(game, text)
    name = text.strip()
    if name.lower() == "fair":
        if game.players == 1:
            raise InputError("a solo game has no seats to make fair")
        return Target(Measure.WIN_SHARE, 1 / game.players)
    # An id without its kind is refused as a component, since that error suggests the whole key.
    is_an_id = any(key.endswith(f".{normalize(name)}") for key in game.components)
    if "." in name or is_an_id:
        return _one_component(game, name)
    raise _unknown_form(text)


def _unknown_form(text: object) -> InputError:
    return InputError(f"a target is {FORMS}; not {short_repr(text)}")


def _read_equation(game: Game, text: str) -> Target:
    name, _, number = text.partition("=")
    component, _, word = name.strip().rpartition(".")
    allowed = (Measure.WIN_SHARE_LOST, Measure.POINTS_LOST) if component else (Measure.SCORE,)
    if word not in allowed:
        raise _unknown_form(text)
    measure = Measure(word)
    value = _read_value(measure, number.strip())
    return Target(measure, value, _one_component(game, component) if component else None)


def _read_value(measure: Measure, number: str) -> float:
    try:
        value = float(number.removesuffix("%"))
    except ValueError:
        value = math.nan
    is_share = measure is Measure.WIN_SHARE_LOST
    if number.endswith("%"):
        value = value / 100 if is_share else math.nan
    if not math.isfinite(value) or (is_share and abs(value) > 1):
        wanted = "a share such as 0.03 or 3%" if is_share else "a number of victory points"
        raise InputError(f"the target's {measure} must be {wanted}, not {short_repr(number)}")
    return value


def _one_component(game: Game, name: str) -> str:
    keys = bannable(game, name)
    if len(keys) > 1:
        raise InputError(f"a target names one component, and `{name}` is {len(keys)}")
    return keys[0]


def measured_targets(
    experiment: Experiment, targets: Sequence[Target | str], games: int
) -> list[Target]:
    """A bare component's target is what is typically lost without as many copies of its peers."""
    entries = experiment.catalogue.entries
    # A skilled solo player nearly always meets the goal, so there victory points tell more.
    measure = Measure.POINTS_LOST if experiment.players == 1 else Measure.WIN_SHARE_LOST

    @cache
    def typical_a_copy(keys: tuple[str, ...]) -> float:
        fewer = int(np.clip(len(keys) // 2, *FEWER_GAMES_FOR_A_MEDIAN))
        few_games = max(1, games // fewer)
        rows = denied_rows(experiment, [entries[key] for key in keys], few_games).rows
        copies = np.array([entries[key].copies for key in rows["component"]])
        a_copy = (rows[measure] / copies).drop_nulls()
        return float(np.median(a_copy.to_numpy())) if len(a_copy) else 0.0

    def typical(key: str) -> Target:
        own = entries[key]
        peers = tuple(
            it.key
            for it in entries.values()
            if it.peer_group == own.peer_group and not it.only_way_to
        )
        return Target(measure, own.copies * typical_a_copy(peers or (key,)), key)

    return [typical(target) if isinstance(target, str) else target for target in targets]
