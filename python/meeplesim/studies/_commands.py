"""The commands that a report advises. In a sentence, each stands between backticks."""

from __future__ import annotations

import itertools
import re
from collections.abc import Mapping
from dataclasses import dataclass

from meeplesim._base.shell import command_line
from meeplesim._base.text import as_toml
from meeplesim._stats.verdicts import to_two_digits


@dataclass(frozen=True)
class Commands:
    naming: tuple[str, ...]
    """The arguments that name the game, its pack and its agents."""
    share_of_study: float | None = None
    """Within a study: the question's games, as a share of the study's ``--games``."""
    tuning_games: int | None = None
    tolerance: float | None = None
    """A further study must judge by it too."""

    @property
    def is_in_a_study(self) -> bool:
        return self.share_of_study is not None

    def line(self, command: str, *flags: str) -> str:
        if command == "study" and self.tolerance is not None:
            flags += ("--tolerance", f"{100 * self.tolerance:g}%")
        return f"`{command_line(['meeplesim', command, *self.naming, *flags])}`"

    def tuning(self, component: str, *flags: str) -> str:
        """The command that makes a component as strong as a typical one."""
        games = ("--games", str(self.tuning_games)) if self.tuning_games else ()
        return self.line("tune", *flags, "--target", component, *games)

    def keys_of(self, component: str) -> str:
        """The command that lists a component's values. It takes only the game or its file."""
        return f"`{command_line(['meeplesim', 'pack', 'keys', self.naming[0], component])}`"

    def printing(self) -> str:
        """The command that prints the pack's changes. It takes no players and no agents."""
        of_the_pack = itertools.takewhile(
            lambda it: it not in ("--players", "--agents", "--no-adapt"), self.naming
        )
        return f"`{command_line(['meeplesim', 'pack', 'print', *of_the_pack])}`"

    def more_games(self, games: float) -> str:
        """The argument that gives a question so many games. A study names only one number."""
        return "more games" if self.is_in_a_study else f"`games={to_two_digits(games)}`"

    def longer_study(self, games: float) -> str:
        """The command of a study in which the question gets so many games."""
        return self.line("study", "--games", str(to_two_digits(games / (self.share_of_study or 1))))


def set_flags(changes: Mapping[str, object]) -> list[str]:
    return [word for key, value in changes.items() for word in ("--set", f"{key}={as_flag(value)}")]


def as_flag(value: object) -> str:
    """A value as a flag takes it, where a plain word needs no quotes."""
    is_a_word = isinstance(value, str) and re.fullmatch(r"(?!true|false|inf|nan)[a-z_]+", value)
    return str(value) if is_a_word else as_toml(value, for_a_shell=True)
