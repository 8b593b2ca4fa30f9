"""Playing an arena's games."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from meeplesim._protocol.bots import Bot
from meeplesim._runs.bot_games import BotGame, BotGames, Forfeited, Thinking
from meeplesim._runs.scheduler import Scheduler
from meeplesim._sim.agents import Agent
from meeplesim._sim.columns import Columns
from meeplesim._sim.game import Game
from meeplesim._sim.job import Job, Progress
from meeplesim._tools.arena import bot_games
from meeplesim._tools.arena.bot_games import has_bots
from meeplesim._tools.arena.totals import DealTotals, Lineup, Outcomes

if TYPE_CHECKING:
    from meeplesim._runs.folder import Folder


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
    """Plays deals in every line-up of some agents."""

    def __init__(
        self,
        game: Game,
        agents: Sequence[Agent],
        seed: int,
        scheduler: Scheduler,
        progress: Progress,
    ) -> None:
        self.game = game
        self.agents = agents
        self.forfeits: list[Forfeit] = []
        self.thinking = [Thinking()] * len(agents)
        """For each agent, over all games that were played."""
        self._scheduler = scheduler
        self._progress = progress
        self._finished_games = 0
        self._jobs = {
            lineup: Job(game, tuple(agents[agent] for agent in lineup), seed)
            for lineup in lineups(len(agents), game.players)
        }

    @property
    def games_a_deal(self) -> int:
        return len(self._jobs)

    def play(self, deals: range) -> DealTotals:
        """Play each of these deals once in each line-up."""
        without_bots = [lineup for lineup, job in self._jobs.items() if not has_bots(job)]
        outcomes = self._play_without_bots(without_bots, deals)
        for lineup, job in self._jobs.items():
            if has_bots(job):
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

    def retry_bots_that_never_played(self, folder: Folder) -> None:
        """Such a bot may have lacked a library, which its own files do not show."""
        with_bots = [lineup for lineup, job in self._jobs.items() if has_bots(job)]
        stores = {lineup: BotGames(folder, self._job_with_bots(lineup)) for lineup in with_bots}
        for number, agent in enumerate(self.agents):
            own = [store for lineup, store in stores.items() if number in lineup]
            if isinstance(agent._function, Bot) and all(store.has_only_forfeits() for store in own):
                for store in own:
                    store.forget_forfeits()

    def _job_with_bots(self, lineup: Lineup) -> Job:
        # One bot may be entered twice, and its line-ups must not then share their stored games.
        return replace(self._jobs[lineup], keep_actions=True, lineup=lineup)

    def _play_with_bots(self, lineup: Lineup, deals: range) -> Outcomes:
        """These games are played on this machine, and each is stored as it ends."""
        job = self._job_with_bots(lineup)
        folder = self._scheduler.folder
        store = None if folder is None else BotGames(folder, job)
        stored = [] if store is None else store.stored(deals)
        by_deal = {game.deal: self._count(lineup, game) for game in stored}

        missing = [deal for deal in deals if deal not in by_deal]
        with closing(bot_games.play(job, missing, self._scheduler.threads)) as played:
            for game in played:
                if store is not None:
                    store.write(game)
                by_deal[game.deal] = self._count(lineup, game)
        return Outcomes(
            scores=np.concatenate([by_deal[deal].scores for deal in deals]),
            win_shares=np.concatenate([by_deal[deal].win_shares for deal in deals]),
        )

    def _count(self, lineup: Lineup, game: BotGame) -> Outcomes:
        """Note one game of bots, and give its outcome."""
        self._finished_games += 1
        self._progress(self._finished_games)
        for agent, thinking in zip(lineup, game.thinking, strict=False):
            self.thinking[agent] = self.thinking[agent].plus(thinking)
        if not isinstance(game.end, Forfeited):
            return _outcomes_of(game.end)
        seat = game.end.seat
        self.forfeits.append(Forfeit(game.deal, seat, lineup[seat], game.end.cause))
        return _forfeited_by(lineup[seat], lineup)


def _outcomes_of(columns: Columns) -> Outcomes:
    return Outcomes(columns.scores.astype(np.float64), columns.win_shares)


def _forfeited_by(agent: int, lineup: Lineup) -> Outcomes:
    """One game in which nobody has a score, and the seats of the other agents share the win."""
    is_other = np.array([lineup]) != agent
    return Outcomes(np.full(is_other.shape, np.nan), is_other / max(1, is_other.sum()))
