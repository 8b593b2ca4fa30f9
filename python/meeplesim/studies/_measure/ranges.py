"""The values that tuning may try, and the search through them."""

from __future__ import annotations

import itertools
import math
import random
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from numbers import Number
from typing import Any, NamedTuple, TypeAlias

from meeplesim._base.checks import check_int, short_repr
from meeplesim._core import InputError, PackError
from meeplesim._sim.edits import lies_within, other_players_warning
from meeplesim._sim.game import Game, load
from meeplesim.studies._commands import as_flag
from meeplesim.studies._measured import Setting

# What users give: for each dotted key, the values to try.
Ranges: TypeAlias = Mapping[str, range | Sequence[Any]]

MAX_VALUES_A_KEY = 2000
# This stands for the original of a key that the pack leaves out, unless that is a number.
LEFT_OUT = "(left out)"
# Two packs count as the same if so many random games go alike with both.
PROBING_GAMES = 20_000
# These keys of an amount are 1 unless a pack gives them.
ONE_IF_LEFT_OUT = (".times", ".every")
# Optuna takes only seeds below this.
OPTUNA_SEEDS = 2**32


class Space:
    """Some keys of a pack, with the values that each may take."""

    def __init__(self, game: Game, ranges: Ranges) -> None:
        """It fails at once if the pack refuses an end of a range, and not after many games."""
        if not isinstance(ranges, Mapping) or not ranges:
            raise InputError(f"ranges must be a dict of keys and values, not {short_repr(ranges)}")
        for key, outer in itertools.permutations(ranges, 2):
            if lies_within(key, outer):
                raise InputError(f"{outer} would replace {key}; vary only one of them")
        self._game = game
        self._axes = [_axis_of(game, key, values) for key, values in ranges.items()]
        self.keys = list(ranges)
        self.original: Setting = tuple(axis.original for axis in self._axes)
        self.labels = [list(axis.values) for axis in self._axes]
        self.size = math.prod(map(len, self.labels))

    def changes(self, setting: Setting) -> dict[str, Any]:
        """The values of a setting that differ from the original."""
        by_key = zip(self.keys, self._axes, setting, strict=True)
        return {key: axis.values[label] for key, axis, label in by_key if label != axis.original}

    def game_with(self, setting: Setting) -> Game:
        """It raises PackError if these values do not go together."""
        return changed(self._game, self.changes(setting))

    def distance(self, setting: Setting, other: Setting | None = None) -> float:
        """How far a setting is from another, or from the original. A whole range counts as 1."""
        by_key = zip(self._axes, setting, other or self.original, strict=True)
        return sum(axis.distance(label, others) for axis, label, others in by_key)

    def is_at_an_end(self, setting: Setting) -> bool:
        return any(axis.is_an_end(label) for axis, label in zip(self._axes, setting, strict=True))

    def search(self, loss: Callable[[Setting], float], trials: int, seed: int) -> None:
        """Call ``loss`` with every setting, or if they are too many, with so many of them."""
        if self.size <= trials:
            # The agents adapt from one setting to the next, so the way leads out from the original.
            for setting in sorted(itertools.product(*self.labels), key=self.distance):
                loss(setting)
            return
        try:
            import optuna
        except ImportError:
            raise InputError(
                f"{self.size:,} settings are too many for {trials} trials; narrow the ranges, "
                'or search them with Optuna: pip install ".[tune]"'
            ) from None
        verbosity = optuna.logging.get_verbosity()
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        try:
            sampler = optuna.samplers.TPESampler(seed=seed % OPTUNA_SEEDS)
            _search_with(optuna.create_study(sampler=sampler), self.labels, loss, trials, seed)
        finally:
            optuna.logging.set_verbosity(verbosity)


def _search_with(
    search: Any,
    labels: list[list[int | str]],
    loss: Callable[[Setting], float],
    trials: int,
    seed: int,
) -> None:
    """Let an Optuna study pick a place in each list, since the values may have gaps."""
    rng = random.Random(seed)
    tried: set[tuple[int, ...]] = set()
    while len(tried) < trials:
        trial = search.ask()
        places = tuple(
            trial.suggest_int(str(axis), 0, len(each) - 1) for axis, each in enumerate(labels)
        )
        search.tell(
            trial, loss(tuple(each[place] for each, place in zip(labels, places, strict=True)))
        )
        if places in tried:
            # Optuna likes to repeat its best setting. The next trial is then a new one near that.
            near = list(places)
            while tuple(near) in tried:
                axis = rng.randrange(len(labels))
                near[axis] = min(max(near[axis] + rng.choice((-1, 1)), 0), len(labels[axis]) - 1)
            search.enqueue_trial({str(axis): place for axis, place in enumerate(near)})
        tried.add(places)


class _Axis(NamedTuple):
    """One key's values by their labels. A whole number is its own label, and they are ascending."""

    values: dict[int | str, Any]
    original: int | str

    def distance(self, label: int | str, other: int | str) -> float:
        if isinstance(label, str) or isinstance(other, str):
            return float(label != other)
        least, most = self._ends()
        return abs(label - other) / max(1, most - least)

    def is_an_end(self, label: int | str) -> bool:
        """A key with a single value to try has no range."""
        return isinstance(label, int) and label in self._ends() and len(self.values) > 1

    def _ends(self) -> tuple[int, int]:
        """The original is always tried, so a range reaches at least to that."""
        numbers = [each for each in (*self.values, self.original) if isinstance(each, int)]
        return min(numbers), max(numbers)


def _axis_of(game: Game, key: str, given: object) -> _Axis:
    values = _check_values(key, given)
    if warning := other_players_warning([str(key)], game.players):
        raise InputError(warning)
    stated = game.pack.get(key)
    if not all(map(_is_whole, values)):
        for value in values:
            changed(game, {key: value})
        original = LEFT_OUT if stated is None else as_flag(stated)
        return _Axis({as_flag(value): value for value in values}, original)

    if stated is not None and type(stated) is not int:
        raise InputError(f"{key} is {short_repr(stated)}; only a whole number can take a range")
    # The pack knows each key's own limits. This only keeps the numbers within their type.
    numbers = sorted({check_int(each, f"a value of {key}", -(2**31), 2**31) for each in values})
    for end in (numbers[0], numbers[-1]):
        changed(game, {key: end})
    number = _default_value(game, key) if stated is None else stated
    if number is None:
        return _Axis({str(each): each for each in numbers}, LEFT_OUT)
    return _Axis({each: each for each in numbers}, number)


def _is_whole(value: object) -> bool:
    """Any number counts, so that a fraction is refused as such."""
    return isinstance(value, Number) and not isinstance(value, bool)


def changed(game: Game, changes: Mapping[str, object]) -> Game:
    """The same game with some changes on top of its pack."""
    return load(game.id, game.players, pack=game.pack, changes=changes)


def draft_of(game: Game, changes: Mapping[str, object], how: str) -> Game:
    """The game with those changes, told from its parent by a name such as "v1, tuned"."""
    if not changes:
        return game
    parent = re.fullmatch(rf"(.*), {how}(?: (\d{{1,9}}))?", game.pack.name, re.DOTALL)
    stem, end = (parent[1], f" {int(parent[2] or 1) + 1}") if parent else (game.pack.name, "")
    return changed(game, {**changes, "name": f"{stem}, {how}{end}"})


def _check_values(key: str, values: object) -> list[Any]:
    if isinstance(values, tuple) and len(values) == 2:
        raise InputError(f"{key}: {values} is ambiguous; give range(low, high + 1), or a list")
    # A range may be too long for len(), so this looks for one value too many.
    if not isinstance(values, range | list | tuple) or not values or values[MAX_VALUES_A_KEY:]:
        raise InputError(
            f"{key}: expected 1 to {MAX_VALUES_A_KEY} values, not {short_repr(values)}"
        )
    return list(values)


def _default_value(game: Game, key: str) -> int | None:
    """Most amounts that a pack leaves out are 0, but a cap is not. Games show which this one is."""
    if key.endswith(ONE_IF_LEFT_OUT):
        return 1
    with suppress(PackError):
        zeroed = changed(game, {key: 0})
        as_it_is = game.simulate(PROBING_GAMES, seed=0)
        if zeroed.simulate(PROBING_GAMES, seed=0).checksum == as_it_is.checksum:
            return 0
    return None
