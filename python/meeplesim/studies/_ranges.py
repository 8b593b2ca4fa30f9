"""The values that tuning may try, and the search through them."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

from meeplesim._api.game import Game, load
from meeplesim._base.checks import check_int, normalize, short_repr
from meeplesim._base.text import counted
from meeplesim._core import InputError, PackError

Ranges: TypeAlias = Mapping[str, range | Sequence[int]]
Setting: TypeAlias = tuple[int, ...]

MOST_VALUES = 2000
PROBES = 20_000


class Space:
    """Keys of a pack, with the whole numbers that each may take."""

    def __init__(self, game: Game, ranges: Ranges) -> None:
        if not isinstance(ranges, Mapping) or not ranges:
            raise InputError(f"ranges must be a dict of keys and values, not {short_repr(ranges)}")
        self.game, self.keys = game, list(ranges)
        self.values = [_values(key, values) for key, values in ranges.items()]
        stated = [_stated(game, key) for key in ranges]
        # Now, so that a range which the pack refuses fails before any game is played.
        for key, values in zip(self.keys, self.values, strict=True):
            if warning := for_others(str(key), game.players):
                raise InputError(warning)
            for value in (values[0], values[-1]):
                load(game.id, game.players, pack=game.pack, changes={key: value})
        self.original = tuple(
            _left_out(game, key) if value is None else value
            for key, value in zip(ranges, stated, strict=True)
        )

    def changes(self, setting: Setting) -> dict[str, int]:
        rows = zip(self.keys, setting, self.original, strict=True)
        return {key: value for key, value, original in rows if value != original}

    def load(self, setting: Setting) -> Game:
        game = self.game
        return load(game.id, game.players, pack=game.pack, changes=self.changes(setting))

    def distance(self, setting: Setting) -> float:
        """From the original, in widths of the ranges."""
        rows = zip(setting, self.original, self.values, strict=True)
        return sum(abs(new - old) / max(1, values[-1] - values[0]) for new, old, values in rows)

    @property
    def size(self) -> int:
        return math.prod(map(len, self.values))

    def search(self, loss: Callable[[Setting], float], trials: int, seed: int) -> None:
        """Tries all settings if there are no more than ``trials``, and else those Optuna picks."""
        if self.size <= trials:
            for setting in itertools.product(*self.values):
                loss(setting)
            return
        try:
            import optuna
        except ImportError:
            raise InputError(
                f"{self.size:,} settings are too many for {trials} trials; narrow the ranges, "
                "or install meeplesim[tune] to search them"
            ) from None
        verbosity = optuna.logging.get_verbosity()
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        try:
            study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed % 2**32))
            for _ in range(trials):
                trial = study.ask()
                rows = zip(self.keys, self.values, strict=True)
                picked = (
                    values[trial.suggest_int(key, 0, len(values) - 1)] for key, values in rows
                )
                study.tell(trial, loss(tuple(picked)))
        finally:
            optuna.logging.set_verbosity(verbosity)


def for_others(key: str, players: int) -> str | None:
    """A warning, if the key applies only to another number of players."""
    found = re.search(r"\.([1-9])p(?=$|[.\[])", key)
    if found and int(found[1]) != players:
        return (
            f"{key} changes nothing with {counted(players, 'player')}; give --players {found[1]}."
        )
    return None


def _values(key: str, values: Any) -> list[int]:
    if isinstance(values, tuple) and len(values) == 2:
        raise InputError(f"{key}: {values} is ambiguous; give range(low, high + 1), or a list")
    if (
        not isinstance(values, range | list | tuple)
        or not 1 <= len(values[: MOST_VALUES + 1]) <= MOST_VALUES
    ):
        raise InputError(
            f"{key}: expected 1 to {MOST_VALUES} whole numbers, not {short_repr(values)}"
        )
    return sorted({check_int(value, f"a value of {key}", -(2**31), 2**31) for value in values})


def _stated(game: Game, key: str) -> int | None:
    value = game.pack.get(".".join(map(normalize, str(key).split("."))))
    if value is not None and type(value) is not int:
        raise InputError(f"{key} is {short_repr(value)}; only a whole number can be tuned")
    return value


def _left_out(game: Game, key: str) -> int:
    """Most amounts that a pack leaves out are 0, but some have another default."""
    with suppress(PackError):
        zeroed = load(game.id, game.players, pack=game.pack, changes={key: 0})
        if len({each.simulate(PROBES, seed=0).checksum for each in (game, zeroed)}) == 1:
            return 0
    raise InputError(f"the pack leaves out {key}, whose default is not 0; set it before tuning it")
