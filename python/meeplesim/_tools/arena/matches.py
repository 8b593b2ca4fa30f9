"""Playing an arena's games."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from meeplesim._api.game import Game
from meeplesim._api.state import job_for
from meeplesim._model.agents import Seating
from meeplesim._protocol.bots import Bot, ForfeitError
from meeplesim._runs.scheduler import Scheduler
from meeplesim._sim.columns import Columns
from meeplesim._sim.job import Job, Progress
from meeplesim._tools.arena.totals import DealTotals, Lineup, Outcomes


class Forfeit(NamedTuple):
    """A game that a bot lost by failing. The report has these fields by name."""

    deal: int
    seat: int
    agent: int
    """The bot's place in the list of agents."""
    cause: str


def lineups(agents: int, seats: int) -> list[Lineup]:
    """Who sits where. Every order is played, since it matters whose neighbour one is."""
    if agents >= seats:
        groups = list(itertools.combinations(range(agents), seats))
    else:
        # Some agents must play several seats, so they take turns to have the most.
        groups = [
            tuple((first + seat) % agents for seat in range(seats)) for first in range(agents)
        ]
    return sorted({order for group in groups for order in itertools.permutations(group)})


class Matches:
    """Plays deals in every line-up of some agents. Close it, to end the processes of its bots."""

    def __init__(
        self,
        game: Game,
        agents: Sequence[Seating],
        seed: int,
        scheduler: Scheduler,
        progress: Progress,
    ) -> None:
        self.game = game
        self.agents = agents
        self.forfeits: list[Forfeit] = []
        self._scheduler = scheduler
        self._progress = progress
        self._finished_games = 0
        self._jobs = {
            lineup: job_for(game, tuple(agents[agent] for agent in lineup), seed)
            for lineup in lineups(len(agents), game.players)
        }

    @property
    def games_a_deal(self) -> int:
        return len(self._jobs)

    def play(self, deals: range) -> DealTotals:
        """Play each of these deals once in each line-up."""
        without_bots = [lineup for lineup, job in self._jobs.items() if not _has_bots(job)]
        outcomes = self._play_without_bots(without_bots, deals)
        for lineup, job in self._jobs.items():
            if _has_bots(job):
                outcomes[lineup] = self._play_with_bots(lineup, deals)
        return DealTotals.of(len(self.agents), outcomes)

    def _play_without_bots(self, some: list[Lineup], deals: range) -> dict[Lineup, Outcomes]:
        """These games go through the scheduler, which may use a cluster or a run folder."""

        def report(finished: int) -> None:
            self._progress(self._finished_games + finished)

        requests = [(self._jobs[lineup], deals) for lineup in some]
        games = len(requests) * len(deals)
        played = [_outcomes_of(each) for each in self._scheduler.stream(requests, games, report)]
        self._finished_games += games
        return dict(zip(some, played, strict=True))

    def _play_with_bots(self, lineup: Lineup, deals: range) -> Outcomes:
        """These games are played one by one, so that a forfeit ends only its own game."""
        games = [self._play_one(lineup, deal) for deal in deals]
        # The next line-up has the same deals, whose hidden things a bot has now seen.
        self.close()
        return Outcomes(
            scores=np.concatenate([game.scores for game in games]),
            win_shares=np.concatenate([game.win_shares for game in games]),
        )

    def _play_one(self, lineup: Lineup, deal: int) -> Outcomes:
        self._finished_games += 1
        self._progress(self._finished_games)
        try:
            return _outcomes_of(self._jobs[lineup].run(range(deal, deal + 1), threads=1))
        except ForfeitError as error:
            self.forfeits.append(Forfeit(deal, error.seat, lineup[error.seat], str(error)))
            return _forfeited_by(error.seat, self.game.players)

    def close(self) -> None:
        """End the processes of the bots. A bot starts anew when it is next asked for a step."""
        for agent in self.agents:
            if isinstance(agent.policy, Bot):
                agent.policy.close()


def _has_bots(job: Job) -> bool:
    return any(isinstance(agent.policy, Bot) for agent in job.agents)


def _outcomes_of(columns: Columns) -> Outcomes:
    return Outcomes(columns.scores.astype(np.float64), columns.win_shares)


def _forfeited_by(seat: int, players: int) -> Outcomes:
    """One game in which nobody has a score, and the other seats share the win."""
    shares = [0.0 if other == seat else 1 / (players - 1) for other in range(players)]
    return Outcomes(scores=np.full((1, players), np.nan), win_shares=np.array([shares]))
