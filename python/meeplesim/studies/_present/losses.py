"""Words how players fare without a component, and what to try about it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from meeplesim.studies._catalogue import CatalogueEntry
from meeplesim.studies._commands import Commands
from meeplesim.studies._measured import POINTS_A_SHARE
from meeplesim.studies._present.cells import Row
from meeplesim.studies._present.words import more_or_less, percent

# Each VP that a seat loses without a component takes about so many of its own to make up, since
# the seat would not always have got it.
POINTS_TO_MAKE_UP = 2
# After a change of its effect, a component's VP are tried so far to each side.
POINTS_TO_ADJUST = 6
TRIALS_AN_AMOUNT = 3


@dataclass(frozen=True)
class Loss:
    """One row of the strength table."""

    row: Row
    entry: CatalogueEntry
    is_solo: bool

    @property
    def gravity(self) -> float:
        """Its distance from the typical, as a win share."""
        distance: float = abs(self.row["above"] or 0)
        return distance / POINTS_A_SHARE if self.is_solo else distance

    @property
    def _is_dealt(self) -> bool:
        return bool(self.row["method"] == "dealt")

    @property
    def _games(self) -> str:
        return "games" if self.row["in_game"] in (1, None) else "the games that have it"

    @property
    def _typical_one(self) -> str:
        if self.row["copies"] > 1:
            return f"{self.row['copies']} typical {self.entry.kind.plural}"
        return f"a typical {self.row['like'] or self.entry.kind.noun}"

    def _wins_after(self, loss: str) -> str:
        return percent(self.row["wins_with"] - self.row[loss])

    def _scores_after(self, loss: str) -> str:
        return more_or_less(-self.row[loss], "VP")

    def in_full(self) -> str:
        """A sentence on how a player fares without it."""
        row = self.row
        with_it, without = percent(row["wins_with"]), self._wins_after("win_share_lost")
        if self._is_dealt:
            return (
                f"Players who are dealt it win {with_it} of games, and the others {without}. "
                f"They score {more_or_less(row['points_lost'], 'VP')}."
            )
        who = f"A player who may not {self.entry.kind.verb} it"
        points = self._scores_after("points_lost")
        if self.is_solo:
            return (
                f"{who} scores {points}, and reaches the goal in {without} of {self._games} "
                f"instead of {with_it}."
            )
        interval = f"{self._wins_after('high')} to {self._wins_after('low')}"
        return (
            f"{who} wins {without} of {self._games} ({interval}) instead of {with_it}, "
            f"and scores {points}."
        )

    def typical(self) -> str:
        """The sentence that follows that one."""
        if self._is_dealt:
            return "A typical one makes about no difference."
        if self.is_solo:
            outcome = f"score {self._scores_after('median_points')}"
        else:
            outcome = f"win {self._wins_after('median')}"
        return f"Without {self._typical_one} instead, they {outcome}."

    def after_practice(self) -> str:
        if self.row["retrained"] is None:
            return ""
        outcome = f"win {self._wins_after('retrained')}"
        if self.is_solo:
            outcome = f"score {self._scores_after('retrained_points')}"
        return f" After some practice at doing without {self.entry.name}, they {outcome}."

    def figure(self) -> str:
        """How a player fares, as a bare number."""
        if self.is_solo:
            return self._scores_after("points_lost")
        return (
            percent(self.row["wins_with"]) if self._is_dealt else self._wins_after("win_share_lost")
        )

    def in_short(self) -> str:
        """The same with what it means."""
        if self._is_dealt:
            return f"its owners win {self.figure()}"
        return f"a player {'scores' if self.is_solo else 'wins'} {self.figure()} without it"

    def against_typical(self) -> str:
        """Both figures as one clause."""
        if self._is_dealt:
            others = self._wins_after("win_share_lost")
            return f"players who are dealt it win {self.figure()} of games, and the others {others}"
        who = f"a player who may not {self.entry.kind.verb} it"
        if self.is_solo:
            own, typical = f"scores {self.figure()}", self._scores_after("median_points")
        else:
            own, typical = f"wins {self.figure()} of {self._games}", self._wins_after("median")
        return f"{who} {own}, against {typical} without {self._typical_one}"

    def remedy(self, commands: Commands, *, weaken: bool, whose: str = "") -> str:
        """A sentence with a command that tries values out, or nothing if it has none to try."""
        entry = self.entry
        opening = f"To {'weaken' if weaken else 'strengthen'} {whose}{entry.name}"
        if self._is_dealt:
            command = commands.line("rebalance", "--components", entry.key)
            return f"{opening}, change its VP. This finds them: {command}" if entry.points else ""
        lever = entry.weaker if weaken else entry.stronger
        if lever is None:
            return ""
        points_lost = abs((self.row["points_lost"] or 0) - (self.row["median_points"] or 0))
        points_off = POINTS_TO_MAKE_UP * points_lost
        if lever.coarser and points_off > lever.now:
            # A whole step of an effect may go too far, so the VP then make up the rest.
            effects = ", ".join(it.advice for it in lever.coarser)
            advice = f"{effects}, and adjust its VP. This looks for the values"
            points = range(lever.now - POINTS_TO_ADJUST, lever.now + POINTS_TO_ADJUST + 1)
            flags = [word for it in lever.coarser for word in _vary(it.key, it.values())]
            trials = 2 * POINTS_TO_ADJUST + TRIALS_AN_AMOUNT * (len(lever.coarser) - 1)
            flags += [*_vary(lever.key, points), "--trials", str(trials)]
        elif values := lever.values(points_off):
            advice = f"{lever.advice}. This looks for the value"
            flags = _vary(lever.key, values)
        else:
            return ""
        return f"{opening}, {advice}: {commands.tuning(entry.key, *flags)}"


def _vary(key: str, values: Sequence[int]) -> list[str]:
    return ["--vary", f"{key}={_as_range(values)}"]


def _as_range(values: Sequence[int]) -> str:
    """Values as ``--vary`` takes them."""
    ascending = sorted(values)
    is_unbroken = len(ascending) > 2 and ascending[-1] - ascending[0] == len(ascending) - 1
    return f"{ascending[0]}..{ascending[-1]}" if is_unbroken else ",".join(map(str, ascending))
