"""Adding up an arena's games by deal.

The games of one deal are not independent of each other, but the deals are. So every estimate rests
on these totals, and none on single games.
"""

from __future__ import annotations

import itertools
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
# For each seat, the place in the list of the agent that plays it.
Lineup: TypeAlias = tuple[int, ...]

# A forfeited solo game counts as this score, which loses to every real one.
FORFEITED_SOLO_SCORE = -1e18


class Outcomes(NamedTuple):
    """How the games of one line-up have ended. Both arrays are (deals, players)."""

    scores: Floats
    """They are NaN for every seat of a forfeited game."""
    win_shares: Floats


@dataclass(frozen=True)
class DealTotals:
    """How each agent has done on each deal, over all line-ups."""

    win_shares: Floats
    """Its mean share of the win for one seat, as (deals, agents)."""
    scores: Floats
    """Its mean score, as (deals, agents). It is NaN if any of its games there was forfeited."""
    wins: Floats
    """How often it finished ahead of each other agent, as (deals, agents, agents).

    A tie counts half for both.
    """

    @classmethod
    def of(cls, agents: int, outcomes: Mapping[Lineup, Outcomes]) -> DealTotals:
        """Add up the games of all line-ups, which have played the same deals."""
        deals, players = next(iter(outcomes.values())).scores.shape
        win_shares = np.zeros((deals, agents))
        scores = np.zeros((deals, agents))
        wins = np.zeros((deals, agents, agents))
        # The order is fixed, so that the sums round alike whichever games were played first.
        for lineup in sorted(outcomes):
            games = outcomes[lineup]
            for seat, agent in enumerate(lineup):
                win_shares[:, agent] += games.win_shares[:, seat]
                scores[:, agent] += games.scores[:, seat]
            _count_wins(wins, lineup, _standings(games))
        if players == 1:
            # Solo agents never meet, so their scores on the same deal are compared.
            everyone = tuple(range(agents))
            _count_wins(wins, everyone, np.nan_to_num(scores, nan=FORFEITED_SOLO_SCORE))
        seats_an_agent = len(outcomes) * players / agents
        win_shares /= seats_an_agent
        scores /= seats_an_agent
        return cls(win_shares, scores, wins)

    @property
    def deals(self) -> int:
        return len(self.wins)

    def first(self, deals: int) -> DealTotals:
        return DealTotals(self.win_shares[:deals], self.scores[:deals], self.wins[:deals])

    def followed_by(self, later: DealTotals) -> DealTotals:
        return DealTotals(
            win_shares=np.concatenate([self.win_shares, later.win_shares]),
            scores=np.concatenate([self.scores, later.scores]),
            wins=np.concatenate([self.wins, later.wins]),
        )

    def shares_of_first_agent(self) -> Floats:
        """On each deal, how often the first agent has finished ahead of the second, from 0 to 1."""
        return self.wins[:, 0, 1] / (self.wins[:, 0, 1] + self.wins[:, 1, 0])

    def leads_of_first_agent(self, *, is_solo: bool) -> Floats:
        """On each deal, how far the first agent is ahead of the second, from -1 to 1."""
        if is_solo:
            # A solo win share only says whether the goal was met, which both agents may do.
            return self.wins[:, 0, 1] - self.wins[:, 1, 0]
        return self.win_shares[:, 0] - self.win_shares[:, 1]


def _standings(games: Outcomes) -> Floats:
    """A number for each seat that is higher for a better finish."""
    # A victory point counts 2 and a win share at most 1, so the share only breaks ties.
    # In a forfeited game every score counts as 0, and the share alone decides.
    return 2.0 * np.nan_to_num(games.scores) + games.win_shares


def _count_wins(wins: Floats, lineup: Lineup, standings: Floats) -> None:
    """Add to ``wins`` the result between each two seats that different agents play."""
    for seat, other_seat in itertools.combinations(range(len(lineup)), 2):
        agent = lineup[seat]
        other_agent = lineup[other_seat]
        if agent == other_agent:
            continue
        # This is 1 for a win, 1/2 for a tie, and 0 for a loss.
        won = (1 + np.sign(standings[:, seat] - standings[:, other_seat])) / 2
        wins[:, agent, other_agent] += won
        wins[:, other_agent, agent] += 1 - won
