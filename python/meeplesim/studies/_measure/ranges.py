"""The values that tuning may try, and the search through them."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import TypeAlias

from meeplesim._api.game import Game, load
from meeplesim._base.checks import check_int, short_repr
from meeplesim._base.text import counted
from meeplesim._core import InputError, PackError
from meeplesim.studies._measured import Setting

# What users give: for each dotted key, the values to try.
Ranges: TypeAlias = Mapping[str, range | Sequence[int]]

MAX_VALUES_A_KEY = 2000
# Two packs count as the same if so many random games go alike with both.
PROBING_GAMES = 20_000
# Optuna takes only seeds below this.
OPTUNA_SEEDS = 2**32
# This finds a number of players in a key, such as the 3 of `rules.start_points.3p[0]`.
PLAYERS_IN_A_KEY = re.compile(r"\.([1-9])p(?=$|[.\[])")


class Space:
    """Some keys of a pack, with the whole numbers that each may take."""

    def __init__(self, game: Game, ranges: Ranges) -> None:
        """It fails at once if the pack refuses an end of a range, and not after many games."""
        if not isinstance(ranges, Mapping) or not ranges:
            raise InputError(f"ranges must be a dict of keys and values, not {short_repr(ranges)}")
        self._game = game
        self._values = {key: _check_values(key, values) for key, values in ranges.items()}
        stated = {key: _stated_value(game, key) for key in ranges}
        for key, values in self._values.items():
            if warning := other_players_warning(str(key), game.players):
                raise InputError(warning)
            for end in (values[0], values[-1]):
                changed(game, {key: end})
        self.keys = list(ranges)
        self.original: Setting = tuple(
            _default_value(game, key) if value is None else value for key, value in stated.items()
        )

    def changes(self, setting: Setting) -> dict[str, int]:
        """The values of a setting that differ from the original."""
        by_key = zip(self.keys, setting, self.original, strict=True)
        return {key: value for key, value, original in by_key if value != original}

    def game_with(self, setting: Setting) -> Game:
        """It raises PackError if these values do not go together."""
        return changed(self._game, self.changes(setting))

    def distance(self, setting: Setting) -> float:
        """How far a setting is from the original. The width of a whole range counts as 1."""
        widths = [max(1, values[-1] - values[0]) for values in self._values.values()]
        by_key = zip(setting, self.original, widths, strict=True)
        return sum(abs(value - original) / width for value, original, width in by_key)

    def is_at_an_end(self, setting: Setting) -> bool:
        by_key = zip(setting, self._values.values(), strict=True)
        return any(value in (values[0], values[-1]) for value, values in by_key)

    def search(self, loss: Callable[[Setting], float], trials: int, seed: int) -> None:
        """Call ``loss`` with every setting, or if they are too many, with those Optuna picks."""
        size = math.prod(map(len, self._values.values()))
        if size <= trials:
            for setting in itertools.product(*self._values.values()):
                loss(setting)
            return
        try:
            import optuna
        except ImportError:
            raise InputError(
                f"{size:,} settings are too many for {trials} trials; narrow the ranges, "
                "or install meeplesim[tune] to search them"
            ) from None
        verbosity = optuna.logging.get_verbosity()
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        try:
            sampler = optuna.samplers.TPESampler(seed=seed % OPTUNA_SEEDS)
            search = optuna.create_study(sampler=sampler)
            for _ in range(trials):
                trial = search.ask()
                # Optuna picks a place in each list, since the values may have gaps.
                setting = tuple(
                    values[trial.suggest_int(key, 0, len(values) - 1)]
                    for key, values in self._values.items()
                )
                search.tell(trial, loss(setting))
        finally:
            optuna.logging.set_verbosity(verbosity)


def changed(game: Game, changes: Mapping[str, object]) -> Game:
    """The same game with some changes on top of its pack."""
    return load(game.id, game.players, pack=game.pack, changes=changes)


def other_players_warning(key: str, players: int) -> str | None:
    """A warning, if the key applies only to another number of players."""
    found = PLAYERS_IN_A_KEY.search(key)
    if found is None or int(found[1]) == players:
        return None
    return f"{key} changes nothing with {counted(players, 'player')}; give --players {found[1]}."


def _check_values(key: str, values: object) -> list[int]:
    """One key's values, ascending."""
    if isinstance(values, tuple) and len(values) == 2:
        raise InputError(f"{key}: {values} is ambiguous; give range(low, high + 1), or a list")
    # A range may be too long for len(), so this looks for one value too many.
    if not isinstance(values, range | list | tuple) or not values or values[MAX_VALUES_A_KEY:]:
        raise InputError(
            f"{key}: expected 1 to {MAX_VALUES_A_KEY} whole numbers, not {short_repr(values)}"
        )
    # The pack knows each key's own limits. This only keeps the numbers within their type.
    return sorted({check_int(value, f"a value of {key}", -(2**31), 2**31) for value in values})


def _stated_value(game: Game, key: str) -> int | None:
    """The pack's value at a key, or None if the pack leaves it out."""
    value = game.pack.get(key)
    if value is not None and type(value) is not int:
        raise InputError(f"{key} is {short_repr(value)}; only a whole number can be tuned")
    return value


def _default_value(game: Game, key: str) -> int:
    """Most amounts that a pack leaves out are 0, but not all. Games show whether this one is."""
    with suppress(PackError):
        zeroed = changed(game, {key: 0})
        as_it_is = game.simulate(PROBING_GAMES, seed=0)
        if zeroed.simulate(PROBING_GAMES, seed=0).checksum == as_it_is.checksum:
            return 0
    raise InputError(f"the pack leaves out {key}, whose default is not 0; set it before tuning it")
