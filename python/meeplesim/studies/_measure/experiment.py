"""``Experiment``: a game, its agents and a seed, with which a question plays ranges of deals."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from meeplesim._render.pictures import picture_of
from meeplesim._runs.scheduler import Scheduler
from meeplesim._sim.agents import Agent, count_members
from meeplesim._sim.events import EARNINGS, WITHOUT_EARNINGS
from meeplesim._sim.game import Game
from meeplesim._sim.job import Job
from meeplesim._sim.results import Results
from meeplesim._stats.moments import Moments
from meeplesim.studies._catalogue import Catalogue
from meeplesim.studies._games import catalogue_of
from meeplesim.studies._measure.precision import LOOKS, looks_within
from meeplesim.studies._measured import Adaptation
from meeplesim.studies._options import Options, check_games

# A variance takes two values.
MIN_DEALS_A_MEMBER = 2
# Deals are played so many at a time, which bounds the memory that events take.
DEALS_A_CHUNK = 1000
# What looked best on some deals was partly lucky there. So it is tested on the deals from this one
# on, which lie far beyond any that it was chosen by.
FIRST_FRESH_DEAL = 2**40


@dataclass
class GameCount:
    """Counts the games behind a finding."""

    games: int = 0
    training_games: int = 0


@dataclass(frozen=True)
class Experiment:
    """One call of a study. Those that are derived from it share its scheduler and its count."""

    game: Game
    agents: tuple[Agent, ...]
    """The agent in each seat. They all play alike."""
    seed: int
    options: Options
    """It has every key."""
    scheduler: Scheduler
    name: str = ""
    """The public function that was called."""
    command: str = ""
    """The Python call that repeats it."""
    inputs: tuple[Path, ...] = ()
    """The files that the call has read, which its report must not replace."""
    tolerance: float | None = None
    """That of the seats and the components, if the call has another than the usual one."""
    part: str = ""
    """The part of the work that is under way, such as "Round 2"."""
    count: GameCount = field(default_factory=GameCount)
    adaptation: Adaptation | None = None
    """What came of training the agent on this game, if that was done and checked."""
    share_of_study: float | None = None
    """Within a study: the games of the question under way, as a share of the study's."""

    @property
    def players(self) -> int:
        return self.game.players

    @property
    def agent(self) -> Agent:
        return self.agents[0]

    @property
    def members(self) -> int:
        return count_members(self.game, self.agents)

    @property
    def catalogue(self) -> Catalogue:
        return catalogue_of(self.game)

    @property
    def round_word(self) -> str:
        """What the rulebook calls a round."""
        return picture_of(self.game.pack._scene).ROUND.lower()

    def with_game(self, game: Game) -> Experiment:
        return replace(self, game=game, adaptation=None)

    def with_agent(self, agent: Agent) -> Experiment:
        return replace(self, agents=(agent,) * self.players)

    def progress(self, stage: str, share: float) -> None:
        if self.part:
            stage = f"{self.part}, {stage[:1].lower()}{stage[1:]}"
        if (progress := self.options["progress"]) is not None:
            progress(stage, share)

    def new_moments(self, planned: int = 0) -> Moments:
        """Empty sums for a mean and its interval, which keep each member's deals apart."""
        return Moments(self.members, planned)

    def job(self, **fields: Any) -> Job:
        """Its job, with these fields of ``Job`` changed."""
        return replace(Job(self.game, self.agents, self.seed), **fields)

    def recording(self, kinds: Sequence[str] | None, **fields: Any) -> Job:
        """Its job, with at least these kinds of event. None stands for all."""
        if kinds is not None and not kinds:
            return self.job(**fields)
        # A stored job's key tells only whether it has earnings, so it must have all other kinds.
        if kinds is not None and self.scheduler.folder is not None:
            kinds = None if set(kinds) & set(EARNINGS) else WITHOUT_EARNINGS
        return self.job(events=True, event_kinds=None if kinds is None else tuple(kinds), **fields)

    def deals(self, games: int, *, games_a_deal: int = 1, first: int = 0) -> range:
        """Enough deals for so many games, with equally many for each member."""
        games = check_games(games)
        games_a_cycle = games_a_deal * self.members
        deals_a_member = (games + games_a_cycle - 1) // games_a_cycle
        return range(first, first + max(deals_a_member, MIN_DEALS_A_MEMBER) * self.members)

    def play(self, stage: str, deals: range, *, events: Sequence[str] = ()) -> Iterator[Results]:
        """Play the deals once, and give the results chunk by chunk, with these kinds of event."""
        return itertools.chain.from_iterable(self.play_jobs(stage, [self.recording(events)], deals))

    def play_jobs(
        self,
        stage: str,
        jobs: Sequence[Job],
        deals: range,
        until: Callable[[], bool] | None = None,
    ) -> Iterator[Iterator[Results]]:
        """Play the deals once for each job. For each chunk of deals, give each job's results.

        Take all of one chunk before the next. Within a study, it ends at the first look at which
        ``until`` is true. That must go by ``Moments`` which know the planned deals.
        """
        games = len(jobs) * len(deals)
        until = None if self.share_of_study is None else until
        looks = looks_within(len(deals)) if until else []
        chunks, again = itertools.tee(_chunks(deals, has_looks=until is not None))
        requests = ((job, chunk) for chunk in again for job in jobs)

        def report(done: int) -> None:
            self.progress(stage, done / games)

        if any(job.has_external_seats for job in jobs):
            stream = self.scheduler.stream(requests, games, report)
        else:
            stream = self.scheduler.stream_ahead(requests, games, report, overlaps=len(jobs) > 1)

        def take(job: Job) -> Results:
            results = Results(job, next(stream))
            self.count.games += len(results)
            return results

        for chunk in chunks:
            yield map(take, jobs)
            if until and chunk.stop - deals.start in looks and until():
                return


def _chunks(deals: range, *, has_looks: bool) -> Iterator[range]:
    early = [look for look in LOOKS if has_looks and look < min(DEALS_A_CHUNK, len(deals))]
    cuts = itertools.chain([0], early, range(DEALS_A_CHUNK, len(deals), DEALS_A_CHUNK), [None])
    return (deals[start:stop] for start, stop in itertools.pairwise(cuts))
